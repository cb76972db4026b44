"""Pairs of words that share sentences, in any order (Xu, Kurz, Piskorski and Schmeier 2002, section 4.3).

Of N sentences, a have both words, b and c one of them and d neither; E = (a + b)(a + c) / N.

    mutual-information = log2(a / E)                                   (Church and Hanks 1989)
    log-likelihood     = 2 (f(a) + f(b) + f(c) + f(d) + f(N)
                            - f(a+b) - f(a+c) - f(b+d) - f(c+d)),  f(x) = x ln x    (Dunning 1993)
    t-test             = (a - E) / sqrt(a)
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from ontograft.corpus import Corpus, Ints, Tag
from ontograft.errors import OntograftError, unknown
from ontograft.evidence import Table

MEASURES = ("log-likelihood", "mutual-information", "t-test")
KINDS: Mapping[str, tuple[tuple[Tag, ...], tuple[Tag, ...]]] = {
    "noun-noun": ((Tag.NOUN, Tag.PROPN), (Tag.NOUN, Tag.PROPN)),
    "verb-noun": ((Tag.VERB,), (Tag.NOUN,)),
    "adjective-noun": ((Tag.ADJ,), (Tag.NOUN, Tag.PROPN)),
}
SAME_CLAUSE = 0.7
"""The share of their sentences in which a verb and a noun must stand in one clause."""
MAX_SENTENCE = 150
"""Longer sentences count as several, since pairs grow with the square of the length."""
_BLOCK = 500_000
"""How many occurrences are paired at a time, which bounds the memory."""


class Collocation(NamedTuple):
    """Two lemmas, their score, and how many sentences have both, the first and the second."""

    kind: str
    first: str
    second: str
    score: float
    together: int
    first_count: int
    second_count: int


def association(
    measure: str, both: ArrayLike, first: ArrayLike, second: ArrayLike, total: ArrayLike
) -> NDArray[np.float64]:
    """Score pairs from their counts. Each measure is negative where a pair is rarer than by chance."""
    check_names(measure)
    a, row, column, n = (np.asarray(count, np.float64) for count in (both, first, second, total))
    expected = row * column / n
    if measure == "mutual-information":
        return np.asarray(np.log2(a / expected))
    if measure == "t-test":
        return np.asarray((a - expected) / np.sqrt(a))
    cells = _xlogx(a) + _xlogx(row - a) + _xlogx(column - a) + _xlogx(n - row - column + a) + _xlogx(n)
    margins = _xlogx(row) + _xlogx(column) + _xlogx(n - row) + _xlogx(n - column)
    return np.asarray(2 * np.abs(cells - margins) * np.sign(a - expected))


def check_names(measure: str, kinds: Iterable[str] = ()) -> None:
    """Refuse a measure or a kind of pair that does not exist."""
    if measure not in MEASURES:
        raise OntograftError(unknown("measure", measure, MEASURES))
    for kind in kinds:
        if kind not in KINDS:
            raise OntograftError(unknown("kind of collocation", kind, KINDS))


class Collocations:
    """The content words of a corpus by sentence. A sentence that is repeated word for word counts once."""

    def __init__(self, corpus: Corpus, category: str | None = None) -> None:
        self.corpus = corpus
        counted = _content_words(corpus) & _counted(corpus, category)[corpus.sentence]
        self._tokens = tokens = np.flatnonzero(counted).astype(np.int32)
        position = tokens - corpus.sentence_starts[corpus.sentence[tokens]]
        self._sentence_starts = (position // MAX_SENTENCE * MAX_SENTENCE - position + tokens).astype(np.int32)
        self._by_sentence = _Index(corpus, tokens, self._sentence_starts)
        self.sentences = self._by_sentence.size

    def best(
        self,
        kind: str,
        measure: str = MEASURES[0],
        min_count: int = 2,
        top: int | None = None,
        clauses: bool = True,
    ) -> list[Collocation]:
        """Rank the pairs that share at least `min_count` sentences, and more than by chance.

        With `clauses`, a verb and a noun are left out unless they mostly share a clause too.
        """
        check_names(measure, [kind])
        left, right = (self._by_sentence.counts(tags) for tags in KINDS[kind])
        rows, columns = np.flatnonzero(left >= min_count), np.flatnonzero(right >= min_count)
        found: list[Collocation] = []
        floor, strings = 0.0, self.corpus.strings
        for block in np.array_split(rows, 1 + left[rows].sum() // _BLOCK):
            pairs = self._by_sentence.pairs(kind, block, columns).tocoo()
            often = pairs.data >= min_count
            row, column, both = pairs.row[often], pairs.col[often], pairs.data[often]
            first, second = block[row], columns[column]
            scores = association(measure, both, left[first], right[second], self.sentences).round(6)
            keep = (
                (scores > 0)
                & (scores >= floor)
                & ((first < second) if kind == "noun-noun" else (first != second))
            )
            if clauses and kind == "verb-noun" and keep.any():
                near = self._by_clause.pairs(kind, block, columns).sorted_indices()[row, column]
                keep &= near >= SAME_CLAUSE * both
            if top and np.count_nonzero(keep) > top:
                floor = np.partition(scores[keep], -top)[-top]
                keep &= scores >= floor
            table = (
                values[keep].tolist() for values in (first, second, scores, both, left[first], right[second])
            )
            found += (
                _in_order(Collocation(kind, strings[a], strings[b], *rest))
                for a, b, *rest in zip(*table, strict=True)
            )
        found.sort(key=lambda pair: (-pair.score, -pair.together, pair.first, pair.second))
        return found[: top or None]

    def score(self, kind: str, first: str, second: str, measure: str = MEASURES[0]) -> float:
        """Score one pair of lemmas; 0 if they share no sentence."""
        one, other = (
            len(self._by_sentence.column(*word)[0]) for word in zip(KINDS[kind], (first, second), strict=True)
        )
        both = len(self.places(kind, first, second))
        return float(association(measure, both, one, other, self.sentences)) if both else 0.0

    def places(self, kind: str, first: str, second: str) -> list[tuple[int, int]]:
        """Give the tokens of two lemmas in each sentence that has both, the nearest pairs first."""
        words = zip(KINDS[kind], (first, second), strict=True)
        (units, one), (other_units, other) = (self._by_sentence.column(*word) for word in words)
        _, here, there = np.intersect1d(units, other_units, assume_unique=True, return_indices=True)
        pairs = zip(one[here].tolist(), other[there].tolist(), strict=True)
        return sorted(pairs, key=lambda pair: abs(pair[0] - pair[1]))

    @cached_property
    def _by_clause(self) -> _Index:
        corpus = self.corpus
        breaks = np.isin(corpus.form, [corpus.ids.get(mark, -1) for mark in ",;:–—"]) | (
            corpus.tag == Tag.SCONJ
        )
        breaks[self._sentence_starts] = True
        return _Index(corpus, self._tokens, np.cumsum(breaks, dtype=np.int32)[self._tokens])


class _Index:
    """Which lemmas stand in which units of text. `units` has a rising number for each of the `tokens`."""

    def __init__(self, corpus: Corpus, tokens: Ints, units: Ints) -> None:
        self._corpus, self._tokens = corpus, tokens
        new = np.diff(units, prepend=-1) != 0
        self._unit, self.size = np.cumsum(new, dtype=np.int32) - 1, int(new.sum())
        self._built: dict[tuple[Tag, ...], tuple[sparse.csc_array, Ints]] = {}

    def counts(self, tags: tuple[Tag, ...]) -> Ints:
        """Count the units of each lemma."""
        return np.asarray(np.diff(self._incidence(tags)[0].indptr), np.int32)

    def pairs(self, kind: str, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> sparse.csr_array:
        """Count the units that each of some lemmas shares with each of some others."""
        left, right = (self._incidence(tags)[0] for tags in KINDS[kind])
        return left[:, rows].T @ right[:, columns].tocsr()

    def column(self, tags: tuple[Tag, ...], lemma: str) -> tuple[Ints, Ints]:
        """Give a lemma's units, and its first token in each."""
        (matrix, tokens), number = self._incidence(tags), self._corpus.ids.get(lemma)
        own = slice(0) if number is None else slice(matrix.indptr[number], matrix.indptr[number + 1])
        return matrix.indices[own], tokens[own]

    def _incidence(self, tags: tuple[Tag, ...]) -> tuple[sparse.csc_array, Ints]:
        if tags not in self._built:
            self._built[tags] = self._build(tags)
        return self._built[tags]

    def _build(self, tags: tuple[Tag, ...]) -> tuple[sparse.csc_array, Ints]:
        corpus, height = self._corpus, max(self.size, 1)
        chosen = np.isin(corpus.tag[self._tokens], tags)
        tokens = self._tokens[chosen]
        cells, at = np.unique(
            corpus.lemma[tokens].astype(np.int64) * height + self._unit[chosen], return_index=True
        )
        lemmas, units = np.divmod(cells, height)
        starts = np.searchsorted(lemmas, np.arange(len(corpus.strings) + 1))
        units, starts = units.astype(np.int32), starts.astype(np.int32)
        matrix = sparse.csc_array(
            (np.ones(len(cells), np.int32), units, starts), shape=(height, len(starts) - 1)
        )
        return matrix, tokens[at]


def collocation_table(found: Mapping[str, Sequence[Collocation]]) -> Table:
    """Give `collocations.tsv` from each language's collocations."""
    rows = [
        (lang, *pair._replace(score=round(pair.score, 3))) for lang, pairs in found.items() for pair in pairs
    ]
    return Table(("lang", *Collocation._fields), rows)


def _xlogx(x: NDArray[np.float64]) -> NDArray[np.float64]:
    return x * np.log(np.maximum(x, 1))


def _in_order(pair: Collocation) -> Collocation:
    if pair.kind != "noun-noun" or pair.first <= pair.second:
        return pair
    return Collocation(
        pair.kind, pair.second, pair.first, pair.score, pair.together, pair.second_count, pair.first_count
    )


def _content_words(corpus: Corpus) -> NDArray[np.bool_]:
    """Say which tokens count: not stop words, dates, amounts, or the first parts of hyphenated words."""
    counts = np.isin(corpus.tag, (Tag.NOUN, Tag.PROPN, Tag.VERB, Tag.ADJ))
    lemmas = np.flatnonzero(np.bincount(corpus.lemma[counts], minlength=1))
    usable = np.zeros(len(corpus.strings), np.bool_)
    words = map(corpus.strings.__getitem__, lemmas.tolist())
    stop = corpus.language.stop_words
    usable[lemmas] = [len(word) > 1 and word[0].isalpha() and word.lower() not in stop for word in words]
    counts &= usable[corpus.lemma]
    hyphens = np.flatnonzero(corpus.form[1:] == corpus.ids.get("-", -1))
    counts[hyphens[corpus.end[hyphens] == corpus.start[hyphens + 1]]] = False
    return np.asarray(counts & ~corpus.layer("quantity").covered(len(corpus)))


def _counted(corpus: Corpus, category: str | None) -> NDArray[np.bool_]:
    """Say which sentences are in the category, and the first of their wording there."""
    chosen = np.array([category in (None, *document.categories) for document in corpus.documents], np.bool_)
    sentences = np.flatnonzero(chosen[corpus.document[corpus.sentence_starts[:-1]]])
    forms, bounds = corpus.form.data, corpus.sentence_starts.tolist()
    firsts = {forms[bounds[at] : bounds[at + 1]].tobytes(): at for at in sentences[::-1].tolist()}
    counted = np.zeros(len(bounds) - 1, np.bool_)
    counted[list(firsts.values())] = True
    return counted
