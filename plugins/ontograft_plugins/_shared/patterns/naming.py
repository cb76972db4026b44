"""Which concept a noun phrase names, and which class it puts a thing in."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from math import prod
from typing import NamedTuple

from ontograft.concepts import Concept, Origin, Role
from ontograft.corpus import Tag
from ontograft.terms import Terminology, TermRules
from ontograft_plugins._shared.patterns.phrases import NOUNS, Link, Phrases

MAX_COMPLEMENTS = 3
TRIMMED = 0.95
"""How sure a class is that lost modifiers: nearly every thin bone is a bone."""
CUT_OFF = 0.92
"""How sure a class is that lost its complement: a group of cells is a group, but hardly usefully so."""
BROAD = 0.85
"""How sure a class is that has only a broad noun for a name: system, condition."""
UNSPECIFIC = 0.7
"""How sure it is that `the layer` or `the center of the saddle` names a kind, and not just one thing."""
JOINERS = ("-", "/", "'s", "’s")

CITATION = re.compile(r"et al\b|(19|20)\d\d[a-z]? [),;]")

_IN_CITATION = (Tag.PROPN, Tag.CCONJ, Tag.SYM)
_LINKS = tuple(Link)
_NOMINAL = {tag.name for tag in NOUNS}


class Filler(NamedTuple):
    """A concept in a slot, its tokens, and how sure it is that the sentence means it there."""

    concept: Concept
    start: int
    end: int
    certainty: float = 1.0

    def doubted(self, factor: float) -> Filler:
        return Filler(self.concept, self.start, self.end, self.certainty * factor)

    def moved(self, tokens: int) -> Filler:
        return (
            Filler(self.concept, self.start + tokens, self.end + tokens, self.certainty) if self.end else self
        )


class Number(Enum):
    PLURAL = auto()
    BARE = auto()
    """Without an article: a mass noun, or a plural that does not show."""
    INDEFINITE = auto()
    DEFINITE = auto()
    NAME = auto()


def labelled(labels: Iterable[str], lang: str, terminology: Terminology) -> dict[str, Concept]:
    """Give the concept for each label that the run may use."""
    texts = sorted(labels)
    concepts = zip(texts, map(terminology.concept, terminology.analyse(lang, texts)), strict=True)
    return {text: found for text, found in concepts if not terminology.closed or found.role is Role.CLASS}


class Namer:
    """Resolves phrases, given by their numbers, to concepts."""

    def __init__(self, phrases: Phrases, terminology: Terminology) -> None:
        self.phrases = phrases
        self.grammar = phrases.grammar
        self.terminology = terminology
        corpus = self.corpus = phrases.corpus
        self._strings = corpus.strings
        # Single items come out of a memoryview several times faster than out of an array.
        self._form, self._lemma, self._key = corpus.form.data, corpus.lemma.data, corpus.key.data
        self.tag = phrases.tokens.tag.data
        self.start, self.core, self.head = phrases.start.data, phrases.core.data, phrases.head.data
        self.end, self.rear = phrases.end.data, phrases.rear.data
        self.link, self.previous, self.next = phrases.link.data, phrases.previous.data, phrases.next.data
        rules = self.rules = corpus.language.settings("terms", TermRules)
        self._vague = rules.generic | self.grammar.vague | self.grammar.kinds | self.grammar.collections
        self._judging = rules.never | rules.degree
        self._in_term, self._sentence_start = phrases.in_term.data, phrases.tokens.sentence_start.data
        self._classes: dict[tuple[int, ...], Concept | None] = {}

    def word(self, token: int) -> str:
        return self._strings[self._form[token]].lower() if 0 <= token < len(self._form) else ""

    def noun(self, phrase: int) -> str:
        """Give the lemma of the head, in lower case."""
        return self.lemma(self.head[phrase])

    def lemma(self, token: int) -> str:
        return self._strings[self._lemma[token]].lower()

    def head_lemma(self, filler: Filler) -> str:
        return self.noun(self._phrase(filler))

    def is_plural(self, filler: Filler) -> bool:
        return self.number(self._phrase(filler)) is Number.PLURAL

    def following(self, phrase: int) -> Link:
        """Say how the next phrase is joined to this one."""
        after = self.next[phrase]
        return _LINKS[self.link[after] if after >= 0 else 0]

    def last_complement(self, phrase: int) -> int:
        """Give the last phrase of `the head of the bone of the arm`, from the first."""
        while self.following(phrase) is Link.OF:
            phrase = self.next[phrase]
        return phrase

    def number(self, phrase: int) -> Number:
        head, opening = self.head[phrase], self.word(self.start[phrase])
        if self.tag[head] == Tag.PROPN:
            return Number.NAME
        if opening in self.grammar.indefinite:
            return Number.INDEFINITE
        if opening in self.grammar.singular:
            return Number.DEFINITE
        if self.word(head) != self.noun(phrase):
            return Number.PLURAL
        return Number.DEFINITE if self.tag[self.start[phrase]] == Tag.DET else Number.BARE

    def whole(self, first: int, last: int, place: int = 0) -> Filler | None:
        """Give the concept that these phrases name with all their words from `place` on."""
        start, end, noun = max(self.core[first], place), self.end[last], self.noun(first)
        opening = map(self.word, range(max(self.start[first], place), start + 1))
        if not self.grammar.pointing.isdisjoint(opening) or self._is_cut(first, last) or self._is_cited(last):
            return None
        while start < self.head[first] and not self._in_term[start + 1] and self._only_counts(start):
            start += 1
        alone = end - start == 1
        if not alone and (concept := self._known(range(start, end))):
            return Filler(concept, start, end)
        unqualified = alone or first != last
        if noun in (self._vague if unqualified else self.rules.generic) or self._is_titled(
            start, self.head[first]
        ):
            return None
        concept, judged = self._named(start, end), self._is_judged(start, end)
        # "The long ligament" describes a thing; "the long plantar ligament" recurs, since it names one.
        if concept is None or (judged and concept.frequency < 2):
            return None
        unspecific = judged or (unqualified and (noun in self.rules.broad or noun in self.grammar.relational))
        return Filler(concept, start, end, UNSPECIFIC if unspecific else 1)

    def genus(self, phrase: int, place: int = 0) -> Filler | None:
        """Give the class that a phrase puts a thing in: the longest good term around its head."""
        while self.following(phrase) is Link.OF and self.noun(phrase) in self.grammar.kinds:
            phrase, place = self.next[phrase], 0
        number, words = self.number(phrase), map(self.word, range(self.start[phrase], self.end[phrase]))
        if number is Number.NAME or not self.grammar.denying_modifiers.isdisjoint(words):
            return None
        start, head, noun = max(self.core[phrase], place), self.head[phrase], self.noun(phrase)
        complemented = self.following(phrase) is Link.OF
        role = complemented and noun in self.grammar.relational
        for left, right in self._around(phrase, start):
            cut = complemented and right <= self.end[phrase]
            if right - left > 1 and (self.terminology.closed or not (role and cut)):
                concept = self._known(range(left, right))
                if concept and self._is_established(concept, left, right):
                    return Filler(concept, left, right, CUT_OFF if cut else 1)
        concept = None if noun in self._vague or role else self._named(head, head + 1)
        if concept is None or concept.role is Role.INDIVIDUAL:
            return None
        doubts = (
            (CUT_OFF, complemented),
            (
                BROAD,
                complemented and number is Number.DEFINITE,
            ),  # "the summit of" is a role more than "a fold of"
            (BROAD, noun in self.rules.broad),
            (TRIMMED, head > start and self.tag[head - 1] != Tag.ADJ),
        )
        return Filler(concept, head, head + 1, prod(factor for factor, applies in doubts if applies))

    def with_head(self, modifier: int, phrase: int) -> Filler | None:
        """Give the term that the first phrase of `liver and muscle cells` stands for, if it is known."""
        start, end = self.core[modifier], self.end[modifier]
        concept = self._known([*range(start, end), self.head[phrase]])
        return Filler(concept, start, end) if concept else None

    def _phrase(self, filler: Filler) -> int:
        return bisect_right(self.start, filler.start) - 1

    def _around(self, phrase: int, start: int) -> Iterator[tuple[int, int]]:
        """List the runs of tokens that hold the head, longest first."""
        head, last = self.head[phrase], phrase
        ends = list(range(head + 1, self.end[phrase] + 1))
        while self.following(last) is Link.OF and len(ends) <= MAX_COMPLEMENTS:
            last = self.next[last]
            ends.append(self.end[last])
        for right in reversed(ends):
            for left in range(start, head + 1):
                if left == start or "-" not in (self.word(left - 1), self.word(left)):
                    yield left, right

    def _is_established(self, concept: Concept, start: int, end: int) -> bool:
        """Say whether a class of several words is more than a noun that is being described."""
        if concept.origin is not Origin.TEXT:
            return True
        return not self._is_judged(start, end) and (
            concept.frequency > 1 or Tag.ADJ not in self.tag[start:end]
        )

    def _is_judged(self, start: int, end: int) -> bool:
        return any(
            self.tag[token] not in NOUNS and self.lemma(token) in self._judging for token in range(start, end)
        )

    def _is_titled(self, start: int, head: int) -> bool:
        """Say whether an inflected noun introduces the head: the *metals* copper and tin."""
        nouns = (
            token
            for token in range(start, head)
            if self.tag[token] == Tag.NOUN and self.tag[token + 1] in NOUNS
        )
        return any(self.word(token) != self.lemma(token) for token in nouns)

    def _only_counts(self, token: int) -> bool:
        """Say whether a word is like "two" or "various" in front of a term."""
        word = self.word(token)
        counts = (self.tag[token] == Tag.NUM and word.isalpha()) or word in self.grammar.quantifiers
        return counts and self.word(token + 1) != "-"

    def _is_cited(self, phrase: int) -> bool:
        """Say whether a name is an author's, as in `Ash and Berg 2003` or `Ash et al.`."""
        token = self.head[phrase]
        if self.tag[token] != Tag.PROPN:
            return False
        while (
            not self._sentence_start[token + 1]
            and self.tag[token] in _IN_CITATION
            and self.word(token) != "et"
        ):
            token += 1
        return CITATION.match(f"{self.word(token)} {self.word(token + 1)}") is not None

    def _is_cut(self, first: int, last: int) -> bool:
        """Say whether a name goes on beyond these phrases, as in `XX/XY`, `bone-forming` or `Air Inuit`."""
        start, end = self.start[first], self.end[last]
        named = self.tag[start] == Tag.PROPN and self.tag[start - 1] in (Tag.PROPN, Tag.X)
        if (named or self.word(start - 1) in JOINERS) and not self._sentence_start[start - 1]:
            return True
        goes_on = self.tag[end] in (Tag.PROPN, Tag.X) or (
            self.tag[end] == Tag.NOUN and self.tag[end - 1] == Tag.PROPN
        )
        return not self._sentence_start[end] and (goes_on or self.word(end) in JOINERS)

    def _named(self, start: int, end: int) -> Concept | None:
        """Give the class, or in an open run any noun, that exactly these tokens name."""
        if self.terminology.closed and end - start > 1:
            return None
        concept = self.terminology.at(self.corpus, start, end)
        if concept is None or concept.role is Role.CLASS:
            return concept
        return concept if not self.terminology.closed and concept.pos in _NOMINAL else None

    def _known(self, tokens: Sequence[int]) -> Concept | None:
        """Give the class that has these words as a label, with or without their articles."""
        keys = tuple([self._key[token] for token in tokens])
        if keys not in self._classes:
            plain = tuple(self._key[token] for token in tokens if self.tag[token] != Tag.DET)
            lang = self.corpus.language.code
            found = (
                concept
                for variant in dict.fromkeys((keys, plain))
                for concept in self.terminology.find(lang, [self._strings[key] for key in variant])
            )
            self._classes[keys] = next((concept for concept in found if concept.role is Role.CLASS), None)
        return self._classes[keys]
