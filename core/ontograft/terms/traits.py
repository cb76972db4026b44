"""What speaks against a candidate in any field, as its corpus and its language's lists show."""

from __future__ import annotations

import re
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ontograft.corpus import Ints, Tag
from ontograft.terms.candidates import Candidates, Floats
from ontograft.terms.kinds import Kind
from ontograft.terms.marks import Mark, Mask, has
from ontograft.terms.shapes import head_words

_SYMBOL = re.compile(r"[^\w ]\W|[\d²³¹₀-₉]|[a-z][α-ω]|[α-ω][a-z]")
_DATE = re.compile(r"\d{4}|\d+(?:st|nd|rd|th|e|er|de|ste)\b")


class Traits:
    """Each property has one entry per candidate."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates, self._words = candidates, candidates.words
        self._counts, self._uses = self._words.counts, candidates.word_uses

    @cached_property
    def fragment(self) -> Mask:
        """Whether it only ever occurs inside a longer phrase, as `axis wind turbine` does."""
        return np.asarray((self._candidates.variety == 0) & (self._candidates.pos == Tag.NOUN))

    @cached_property
    def boilerplate(self) -> Mask:
        """Whether it is repeated between the same words, as in a page header."""
        alone = self._candidates.alone
        return (alone >= 4) & (self._candidates.variety <= np.sqrt(alone) / 2 + 0.1)

    @cached_property
    def symbolic(self) -> Mask:
        """Whether it holds a date, or a scrap of a formula or citation: `v0`, `KB05`, but not `the CO2`."""
        words = self._words
        odd, counting = np.zeros((2, len(self._counts)), bool)
        acronyms = self._uses.acronym
        odd[(words.letters <= 2) & ((acronyms < 10) | (2 * acronyms < self._counts))] = True
        dates = []
        for at in words.unusual.tolist():
            if _SYMBOL.search(spelling := words.spellings[at]):
                odd[at], counting[at] = True, spelling[0].isdigit()
                dates += [at] if _DATE.match(spelling) else []
        odd &= (self._share(self._uses.after_determiner) < 0.25) | (self._counts < 3)
        odd[dates] = True
        return np.asarray((self._candidates.mean_within(odd) > 0) | counting[self._head_type])

    @cached_property
    def numbered(self) -> Mask:
        """Whether it holds a word that mostly stands beside a number: a unit, or `Figure`."""
        words = self._words
        referring = (self._share(self._uses.before_number) > 0.5) & (self._counts > 2)
        short = words.letters <= 3
        unit = self._share(self._uses.after_number) > np.where(short, 0.3, 0.6) + 0.5 * ~short * (
            self._counts < 3
        )
        return self._candidates.mean_within(unit | referring) > 0

    @cached_property
    def generic(self) -> Mask:
        """Whether it holds a noun like `example` or `number`."""
        return self._candidates.within(self._words.marked(Mark.GENERIC) & self._words.of_kind(Kind.NOUN)) > 0

    @cached_property
    def broad_head(self) -> Mask:
        """Whether its head is a noun like `system` or `level`."""
        return has(self._words.marks[self._head], Mark.BROAD)

    @cached_property
    def links(self) -> Floats:
        """The number of its prepositions."""
        return self._candidates.within(self._words.of_kind(Kind.LINK))

    @cached_property
    def definite(self) -> Mask:
        """Whether it holds an article, as `speed of the rotor` does."""
        return self._candidates.within(self._words.marked(Mark.ARTICLE)) > 0

    @cached_property
    def vague(self) -> Mask:
        """Whether it is a broad noun alone, or with what it is of: `effect`, `effect of wind`."""
        # Where the head comes first, a preposition without an article is how compounds are made.
        attached = self.definite if self._words.corpus.language.head == "left" else self.links > 0
        return np.asarray(self.broad_head & ((self._candidates.length == 1) | attached))

    @cached_property
    def described(self) -> Mask:
        """Whether it holds an adjective of degree that is not bound to it as in `small intestine`."""
        candidates, words = self._candidates, self._words
        alone = words.marked(Mark.DEGREE)[candidates.start[candidates.example]] & (candidates.length == 1)
        described = (candidates.within(words.describing) > 0) | alone
        described[self._bound[0]] = False
        return np.asarray(described)

    @cached_property
    def nested(self) -> Mask:
        """Whether it is nearly always cut from more: `[low] frequency noise`, `[in] situ hybridization`."""
        candidates, words = self._candidates, self._words
        nested = (candidates.length > 1) & (candidates.share_of(candidates.alone) < 0.12)
        nested &= (candidates.variety < 5) | (self.links > 0)  # `jugular vein` stands alone often enough
        nested[self._bound[1]] = True
        common = self._counts >= 8
        governed = common & (self._share(self._uses.after_preposition) > 0.9)
        if words.corpus.language.head == "right":
            nested |= governed[words.type[candidates.start[candidates.example]]]
        else:  # `[en] vertu [de]`, `législation relative [à]`
            governing, last = (
                common & (self._share(self._uses.before_preposition) > 0.85),
                candidates.end[candidates.example] - 1,
            )
            nested |= governing[words.type[last]] & (
                governed[words.type[last]] | (words.kind[last] != Kind.NOUN)
            )
        return np.asarray(nested)

    @cached_property
    def verbal(self) -> Mask:
        """Whether it may be a clause: it ends in what is mostly a verb (`horse moves`), or holds a plural."""
        candidates, words = self._candidates, self._words
        last = candidates.end[candidates.example] - 1
        finite = (self._uses.verb > 0.6 * self._counts)[words.type[last]] & (
            words.kind[last] != Kind.PARTICIPLE
        )
        verbal = (candidates.length > 1) & finite
        if words.corpus.language.head == "right":
            inside = (
                words.inflected
                & words.of_kind(Kind.NOUN)
                & np.roll(words.of_kind(Kind.NOUN, Kind.ADJECTIVE), -1)
            )
            # Terms such as `customs duty` show themselves by recurring.
            verbal |= (candidates.within(inside) > inside[last]) & (candidates.variety < 3)
        return np.asarray(verbal)

    @cached_property
    def stray(self) -> Mask:
        """Whether it is a verb whose word is nearly always something else, and so likely a wrong tag."""
        candidates = self._candidates
        return np.asarray(
            (candidates.pos == Tag.VERB) & (5 * candidates.frequency < self._counts[self._head_type])
        )

    @cached_property
    def nominal(self) -> Mask:
        """Whether it is used as the head of a noun phrase, and not only as an adjective or a bare name is."""
        candidates = self._candidates
        adjective = candidates.share_of(candidates.uses.adjective)
        used = candidates.share_of(candidates.uses.nominal) > np.where(adjective > 0.15, 0.4, 0.05)
        return np.asarray(used | (candidates.length > 1) | ((candidates.frequency < 3) & (adjective == 0)))

    @cached_property
    def lettered(self) -> Mask:
        """Whether it holds a letter or numeral, as `T cell` does, and `radius R` too."""
        return self._candidates.within(self._words.of_kind(Kind.LETTER)) > 0

    @cached_property
    def _bound(self) -> tuple[NDArray[np.intp], Ints]:
        """The phrases whose rest seldom occurs without their adjective of degree, and those rests."""
        candidates = self._candidates
        start, end = candidates.start[candidates.example], candidates.end[candidates.example]
        at = np.flatnonzero(
            self._words.describing[start] & (candidates.length > 2) & (candidates.variety >= 3)
        )
        rest = candidates.lookup(start[at] + 1, end[at])
        bound = (rest >= 0) & (candidates.frequency[at] > 0.6 * candidates.frequency[rest])
        return at[bound], rest[bound]

    @cached_property
    def _head(self) -> Ints:
        candidates = self._candidates
        return head_words(
            self._words, candidates.start[candidates.example], candidates.end[candidates.example]
        )

    @cached_property
    def _head_type(self) -> Ints:
        return self._words.type[self._head]

    def _share(self, counts: Ints) -> Floats:
        """Give a number of each word type's occurrences as a share of them."""
        return np.asarray(counts / np.maximum(self._counts, 1))
