"""Count the words and possible terms of one shard. It is a pure function, so it can run anywhere."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontograft.corpus import Ints
from ontograft.fingerprints import Pieces, Prints
from ontograft.language import Language
from ontograft.shards import Shard
from ontograft.strings import Packed
from ontograft.terms.acronyms import Definition
from ontograft.terms.kinds import LETTERS
from ontograft.terms.marks import Mark, Mask
from ontograft.terms.options import TermRules
from ontograft.terms.shapes import long_forms, possible_terms
from ontograft.terms.usage import Counts, contexts, stand_alone, term_uses, word_uses
from ontograft.terms.words import Words, spell, split_words

WORD_COLUMNS = ("first", "type", "kind", "marks", "opens", "inflected")
_MIXER = np.uint64(0x2545F4914F6CDD1D)


class Method(NamedTuple):
    """What all shards of a corpus are counted with."""

    language: Language
    rules: TermRules
    acronyms: Mapping[str, str]
    """The key of each acronym that is known."""
    stopwords: Sequence[str]
    max_words: int


class Task(NamedTuple):
    method: Method
    shard: Shard
    definitions: Sequence[Definition]
    domain: Mask
    """Which of the shard's documents are of the domain."""


class Occurrences(NamedTuple):
    """The runs of words that may be terms, in the order of the text."""

    start: Ints
    end: Ints
    reading: Ints
    whole: Mask
    """Whether it stands on its own."""
    unsure: Mask
    """Whether that depends on an adjective of degree, which only the whole corpus can judge."""
    left: NDArray[np.uint32]
    """A code of its context on that side."""
    right: NDArray[np.uint32]


class Readings(NamedTuple):
    """Each spelling of a possible term has a reading for each sequence of kinds that it occurs with."""

    prints: Prints
    shape: Ints
    """A code of 24 bits for the sequence."""
    last: Ints
    """Its last occurrence."""
    times: Ints
    uses: Counts
    """A row of `TermUses`, in the domain."""

    @property
    def codes(self) -> Prints:
        return _codes(self.prints, self.shape)


class Tally(NamedTuple):
    """A shard, counted. Positions and numbers are its own."""

    words: Mapping[str, NDArray[Any]]
    """The columns of `Words`."""
    spellings: Packed
    codes: Prints
    """Their fingerprints."""
    word_uses: Counts
    """A row of `WordUses` for each word type."""
    occurrences: Occurrences
    readings: Readings
    defined: Prints
    """A row for each definition: the acronym and its long form."""


def count_shard(task: Task) -> Tally:
    """Find the shard's words and possible terms, and count how each is used."""
    language, rules, acronyms, stopwords, max_words = task.method
    corpus = task.shard.corpus((), language)
    words = split_words(corpus, rules, acronyms, stopwords)
    long_start, long_end, shorts = long_forms(words, task.definitions)
    start, end, prints = possible_terms(words, max_words, long_start, long_end)
    reading, readings = _readings(words, start, end, prints, task.domain[corpus.document[words.first[start]]])
    whole = stand_alone(words, start, end, np.zeros(len(words), bool))
    unsure = ~whole & stand_alone(words, start, end, words.marked(Mark.DEGREE))
    short_prints = Pieces.of([spell([acronyms[short]], rules) for short in shorts]).value
    return Tally(
        {name: getattr(words, name) for name in WORD_COLUMNS},
        words.packed,
        words.pieces.codes,
        _sums(words.type, word_uses(words), len(words.spellings)),
        Occurrences(start, end, reading, whole, unsure, *contexts(words, start, end)),
        readings,
        np.stack([short_prints, words.prints(long_start, long_end)], axis=1),
    )


def _readings(words: Words, start: Ints, end: Ints, prints: Prints, counted: Mask) -> tuple[Ints, Readings]:
    """Give the reading of each run, and the counts of the readings."""
    shape = (Pieces.of(LETTERS).join(words.kind, start, end) * _MIXER >> np.uint64(40)).astype(np.int32)
    _, reading, times = np.unique(_codes(prints, shape), return_inverse=True, return_counts=True)
    last = np.zeros(len(times), np.int32)
    np.maximum.at(last, reading, np.arange(len(reading), dtype=np.int32))
    uses = _sums(reading, [mask & counted for mask in term_uses(words, start, end)], len(times))
    return reading.astype(np.int32), Readings(prints[last], shape[last], last, times.astype(np.int32), uses)


def _codes(prints: Prints, shape: Ints) -> Prints:
    return prints + shape.astype(np.uint64) * _MIXER


def _sums(owner: NDArray[np.integer[Any]], masks: Sequence[Mask], size: int) -> Counts:
    """Give each owner a row with its number of places in each mask, in as few bytes as that takes."""
    sums = np.stack([np.bincount(owner.compress(mask), minlength=size) for mask in masks], axis=1)
    return sums.astype(np.uint16 if sums.max(initial=0) < 2**16 else np.int32)
