"""What term scorers score."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ontograft.corpus import Corpus, Ints, Tag
from ontograft.fingerprints import Prints, locate
from ontograft.terms.kinds import CONTENT, Kind
from ontograft.terms.marks import Mask, one_of
from ontograft.terms.shapes import head_words
from ontograft.terms.usage import TermUses, WordUses
from ontograft.terms.words import VERB_MARK, Words

if TYPE_CHECKING:
    from ontograft.terms.names import Names
    from ontograft.terms.traits import Traits

Floats: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Candidates:
    """The possible terms of one language, numbered from 0, with all their occurrences, nested ones too.

    Variants are one candidate. The columns up to `whole` have an entry per occurrence, sorted by candidate,
    and count in `words`; the properties have an entry per candidate.
    """

    words: Words
    start: Ints
    end: Ints
    owner: Ints
    whole: Mask
    """Whether it stands on its own, and not inside a longer compound or after a modifier."""
    example: Ints
    """For each candidate, an occurrence of its main variant, tagged as most are."""
    prints: Prints
    """The fingerprints of all variants, sorted."""
    numbers: Ints
    """The candidate of each of those."""
    uses: TermUses
    """How often each candidate is used in each way, in the domain."""
    word_uses: WordUses
    variety: Floats
    """In how many distinct contexts each candidate stands on its own, on the side that has fewer.

    A context is the next two words. A page header or a formula has one, however often it is repeated.
    """
    domain: Mask
    """Which documents are of the domain. Any others are there for contrast."""
    category: str | None = None
    """The category that makes the domain, if the run names one."""

    def __len__(self) -> int:
        return len(self.example)

    @property
    def corpus(self) -> Corpus:
        return self.words.corpus

    def text(self, number: int) -> str:
        """Give a candidate's keys, joined by spaces."""
        return self.spelling(number).strip()

    def spelling(self, number: int) -> str:
        """Give what identifies a candidate."""
        at = self.example.item(number)
        if self.pos.item(number) == Tag.VERB:
            lemma: int = self.corpus.lemma.item(self.words.first[self.start[at]])
            return self.corpus.strings[lemma].lower() + VERB_MARK
        return self.words.spelling(self.start.item(at), self.end.item(at))

    def occurrences(self, number: int) -> slice:
        """Give the place of a candidate's occurrences in `start`, `end` and `owner`."""
        return slice(self.offsets.item(number), self.offsets.item(number + 1))

    def lookup(self, start: Ints, end: Ints) -> Ints:
        """Give the candidate that each run of words spells, or -1."""
        at = locate(self.prints, self.words.prints(start, end))
        return np.where(at < 0, -1, self.numbers[at]).astype(np.int32)

    def total(self, values: NDArray[Any]) -> Floats:
        """Sum a value over each candidate's occurrences in the domain."""
        counted = values if self.category is None else values * self.counted
        return _sums(counted, self.offsets)

    def share(self, values: NDArray[Any]) -> Floats:
        """Average a value over each candidate's occurrences in the domain."""
        return self.share_of(self.total(values))

    def within(self, values: NDArray[Any]) -> Floats:
        """Sum a value of words over the words of each candidate."""
        members, offsets = self._members
        return _sums(values[members], offsets)

    def mean_within(self, values: NDArray[Any]) -> Floats:
        """Average a value of word types over each candidate's words, without prepositions and articles."""
        members, offsets = self._members
        content = one_of(self.words.kind[members], *CONTENT)
        sums = _sums(values[self.words.type[members]] * content, offsets)
        return sums / np.maximum(_sums(content, offsets), 1)

    @cached_property
    def _members(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The words of all examples, and where those of each begin."""
        offsets = np.append(0, np.cumsum(self.length))
        return np.arange(offsets[-1]) + np.repeat(
            self.start[self.example] - offsets[:-1], self.length
        ), offsets

    @cached_property
    def traits(self) -> Traits:
        """What speaks against each candidate."""
        from ontograft.terms.traits import Traits

        return Traits(self)

    @cached_property
    def names(self) -> Names:
        """How much each candidate is like a name."""
        from ontograft.terms.names import Names

        return Names(self)

    @cached_property
    def offsets(self) -> Ints:
        """The first occurrence of each candidate, then the number of occurrences."""
        return np.append(0, np.cumsum(np.bincount(self.owner, minlength=len(self)))).astype(np.int32)

    @cached_property
    def document(self) -> Ints:
        """The document of each occurrence."""
        return self.corpus.document[self.words.first[self.start]]

    @cached_property
    def counted(self) -> Mask:
        """Whether each occurrence is in the domain."""
        return np.ones(len(self.owner), bool) if self.category is None else self.domain[self.document]

    @cached_property
    def head(self) -> Ints:
        """The head word of each occurrence."""
        return head_words(self.words, self.start, self.end)

    @cached_property
    def size(self) -> int:
        """The number of words in the domain, punctuation included."""
        return int(np.diff(np.searchsorted(self.words.first, self.corpus.document_starts))[self.domain].sum())

    @cached_property
    def frequency(self) -> Ints:
        """The number of occurrences in the domain."""
        return self.uses.all

    @cached_property
    def alone(self) -> Floats:
        """The number of those that stand on their own."""
        return self.total(self.whole)

    def share_of(self, counts: NDArray[Any]) -> Floats:
        """Give a number of each candidate's occurrences as a share of them."""
        return np.asarray(counts / np.maximum(self.frequency, 1))

    @cached_property
    def first_in_document(self) -> Mask:
        """Whether each occurrence is its candidate's first in that document."""
        return np.logical_or(np.diff(self.owner, prepend=-1), np.diff(self.document, prepend=-1))

    @cached_property
    def length(self) -> Ints:
        """The number of words."""
        return (self.end - self.start)[self.example]

    @cached_property
    def pos(self) -> NDArray[np.uint8]:
        """The commonest part of speech: `Tag.NOUN`, `Tag.ADJ` or `Tag.VERB`."""
        kind = self.words.kind[self.start] * (self.end - self.start == 1)
        adjective = 2 * _sums(one_of(kind, Kind.ADJECTIVE), self.offsets) > np.diff(self.offsets)
        verb = one_of(kind[self.example], Kind.VERB, Kind.PARTICIPLE)
        return np.select([verb, adjective], [Tag.VERB, Tag.ADJ], Tag.NOUN).astype(np.uint8)


def _sums(values: NDArray[Any], offsets: NDArray[np.integer]) -> Floats:
    """Sum each run of values; none may be empty."""
    kind = np.float64 if values.dtype.kind == "f" else np.int32
    return np.add.reduceat(values, offsets[:-1], dtype=kind).astype(np.float64)
