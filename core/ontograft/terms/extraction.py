"""Gather a corpus's candidates from its counts, and merge the variants of one term."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ontograft.corpus import Corpus, Ints
from ontograft.errors import OntograftError, unknown
from ontograft.fingerprints import Pieces, Prints, locate
from ontograft.terms.candidates import Candidates, Floats
from ontograft.terms.counting import Occurrences, Readings
from ontograft.terms.kinds import Kind
from ontograft.terms.marks import Mask, one_of
from ontograft.terms.totals import Counted
from ontograft.terms.usage import TermUses
from ontograft.terms.words import Words
from ontograft.workers import Workers


def extract_candidates(counted: Counted, domain: Mask, category: str | None, workers: Workers) -> Candidates:
    """Make a candidate of each term's readings. `domain` has the documents of the `category`."""
    words, found, readings = counted.words, counted.occurrences, counted.readings
    prints, variant, typical = _variants(readings)
    sample, counts = readings.last[typical], np.bincount(variant, readings.times, len(prints)).astype(np.intp)
    main = _commonest_spacing(words, found.start[sample], found.end[sample], counts)
    defined = locate(prints, counted.defined.reshape(-1)).reshape(-1, 2)
    meanings = _meanings(main[defined[defined[:, 0] >= 0]].tolist())
    main = _spelt_out(words, meanings, main[variant], found, len(main))[main]

    kept = main == np.arange(len(main))
    numbers = (np.cumsum(kept) - 1)[main].astype(np.int32)
    candidate, size = numbers[variant], int(kept.sum())
    owner = candidate[found.reading]
    alone = found.whole if category is None else found.whole & domain[_documents(words, found.start)]
    with workers.meanwhile(
        lambda: (_variety(owner, found, alone, size), _uses(readings, candidate, typical[kept]))
    ) as sums:
        start, end, owners, whole, example = _by_candidate(found, owner, sample[kept])
        variety, uses = sums()
    return Candidates(
        words,
        start,
        end,
        owners,
        whole,
        example,
        prints,
        numbers,
        uses,
        counted.word_uses,
        variety,
        domain,
        category,
    )


def check_domain(corpora: Mapping[str, Corpus], category: str | None) -> None:
    """Refuse a domain that is the category of no document."""
    known = {
        name for corpus in corpora.values() for document in corpus.documents for name in document.categories
    }
    if category is not None and category not in known:
        raise OntograftError(f"terms.domain: {unknown('category', category, known)}")


def in_domain(corpus: Corpus, category: str | None) -> Mask:
    """Say of each document whether it is of the category; without one, all are."""
    return np.array(
        [category is None or category in document.categories for document in corpus.documents], bool
    )


def _documents(words: Words, at: Ints) -> Ints:
    return np.searchsorted(words.corpus.document_starts, words.first[at], "right").astype(np.int32) - 1


def _variants(readings: Readings) -> tuple[Prints, NDArray[np.intp], NDArray[np.intp]]:
    """Give the distinct spellings, sorted, the one of each reading, and the commonest reading of each."""
    prints, variant = np.unique(readings.prints, return_inverse=True)
    weight = readings.times.astype(np.int64) << 24 | readings.shape
    best, typical = np.zeros(len(prints), np.int64), np.zeros(len(prints), np.intp)
    np.maximum.at(best, variant, weight)
    leading = np.flatnonzero(best[variant] == weight)
    typical[variant[leading]] = leading
    return prints, variant, typical


def _by_candidate(found: Occurrences, owner: Ints, sample: Ints) -> tuple[Ints, Ints, Ints, Mask, Ints]:
    """Sort the occurrences by their owner, and give the new place of each candidate's sample too."""
    ordered = np.sort(owner.astype(np.int64) << 32 | np.arange(len(owner)))
    example = np.searchsorted(ordered, np.arange(len(sample)) << 32 | sample).astype(np.int32)
    owner = (ordered >> 32).astype(np.int32)
    ordered &= 0xFFFFFFFF
    return found.start[ordered], found.end[ordered], owner, found.whole[ordered], example


def _uses(readings: Readings, candidate: Ints, main: NDArray[np.intp]) -> TermUses:
    """Add up the uses of each candidate's readings. Most have only their `main` one."""
    others = np.ones(len(candidate), bool)
    others[main] = False
    sums = np.ascontiguousarray(readings.uses.take(main, axis=0).T)
    for total, counts in zip(sums, readings.uses[others].T, strict=True):
        np.add.at(total, candidate[others], counts)
    return TermUses(*sums)


def _variety(owner: Ints, found: Occurrences, alone: Mask, size: int) -> Floats:
    owners = owner[alone].astype(np.int64) << 32
    sides = []
    for context in (found.left, found.right):
        pairs = np.sort(owners | context[alone])
        distinct = np.append(True, pairs[1:] != pairs[:-1])[: len(pairs)]
        sides.append(np.bincount(pairs[distinct] >> 32, minlength=size))
    return np.minimum(*sides).astype(np.float64)


def _commonest_spacing(words: Words, start: Ints, end: Ints, counts: NDArray[np.intp]) -> Ints:
    """Give for each variant the commonest that differs only in spaces: `wind farm` for `windfarm`."""
    first, last = words.kind[start], words.kind[end - 1]
    # Where adjectives are inflected, a compound is not the phrase: `Jungfrau` is not `junge Frau`.
    kinds = (Kind.NOUN,) if words.rules.genders else (Kind.NOUN, Kind.ADJECTIVE)
    single = (end - start == 1) & one_of(first, Kind.NOUN, Kind.ADJECTIVE)
    open_to = np.flatnonzero(single | ((end - start <= 3) & one_of(first, *kinds) & (last == Kind.NOUN)))
    pieces = Pieces.of_packed(words.packed.without(" "))
    solid = pieces.join(words.type, start[open_to], end[open_to])
    order = np.lexsort((-counts[open_to], solid))
    leads = np.append(True, solid[order][1:] != solid[order][:-1])[: len(order)]
    main = np.arange(len(start), dtype=np.int32)
    main[open_to[order]] = open_to[order][leads][np.cumsum(leads) - 1]
    return main


def _meanings(definitions: Iterable[Sequence[int]]) -> dict[int, int]:
    """Give each acronym the long form on which two thirds of its definitions agree."""
    found: dict[int, Counter[int]] = defaultdict(Counter)
    for short, long in definitions:
        found[short][long] += 1
    return {
        short: long
        for short, longs in found.items()
        for long, times in longs.items()
        if 3 * times >= 2 * longs.total() and long not in found
    }


def _spelt_out(
    words: Words, meanings: Mapping[int, int], variant: Ints, found: Occurrences, size: int
) -> Ints:
    """Send each acronym to its long form, unless it is used far from it, perhaps for something else."""
    wanted = np.zeros(size, bool)
    wanted[[*meanings, *meanings.values()]] = True
    at = np.flatnonzero(wanted[variant][found.reading])
    numbers, start = variant[found.reading[at]].tolist(), found.start[at]
    documents: dict[int, list[int]] = defaultdict(list)
    for number, document in zip(numbers, _documents(words, start).tolist(), strict=True):
        documents[number].append(document)
    letters = dict(zip(numbers, words.letters[words.type[start]].tolist(), strict=True))
    target = np.arange(size, dtype=np.int32)
    for short, long in meanings.items():
        explained = set(documents[long])
        far = sum(document not in explained for document in documents[short])
        # Two letters stand for many things; more letters seldom have a second meaning in one corpus.
        if far <= max(len(documents[short]) - far, 3) * (1 if letters[short] <= 2 else 10):
            target[short] = long
    return target
