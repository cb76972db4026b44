"""The matcher: what the sentences that fit a pattern claim."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from ontograft.concepts import Concept, Role
from ontograft.corpus import Corpus, Ints
from ontograft.evidence import Relation
from ontograft.terms import Terminology
from ontograft_plugins._shared.patterns.naming import Filler, Namer, labelled
from ontograft_plugins._shared.patterns.notation import Pattern, Slot
from ontograft_plugins._shared.patterns.phrases import Phrases
from ontograft_plugins._shared.patterns.sites import Site, Sites
from ontograft_plugins._shared.patterns.slots import Chain, Slots
from ontograft_plugins._shared.patterns.table import Rule

_BETWEEN_CLASSES = (Relation.SIBLING, Relation.RELATED)
"""These hold for every second noun, and matter only for classes."""


class Claim(NamedTuple):
    """What one sentence says of two concepts."""

    subject: Filler
    object: Filler
    rule: Rule

    @property
    def certainty(self) -> float:
        return self.subject.certainty * self.object.certainty

    @property
    def spans(self) -> list[tuple[int, int]]:
        """The tokens to mark. A class that the pattern itself names has none."""
        return [(filler.start, filler.end) for filler in (self.subject, self.object) if filler.end]

    def moved(self, tokens: int) -> Claim:
        """Give the claim with its places so many tokens further on."""
        return Claim(self.subject.moved(tokens), self.object.moved(tokens), self.rule)


Matches: TypeAlias = dict[tuple[int, int], list[Claim]]


Kinds: TypeAlias = Callable[[str], list[Concept]]


def named_kinds(lang: str, terminology: Terminology) -> Kinds:
    """Make the function that gives, and remembers, the class that a pattern's `<label>` names, if any."""
    return cache(lambda label: list(labelled([label], lang, terminology).values()))


class _Sides(NamedTuple):
    """The phrases in the slots, and how sure the later right ones are. An open left slot has none yet."""

    left: list[Chain]
    right: list[Chain]
    certainty: float


class Matcher:
    """Applies patterns to the corpus of one language, or to a part of it."""

    def __init__(self, corpus: Corpus, terminology: Terminology, kinds: Kinds | None = None) -> None:
        self.corpus, self._kinds = corpus, kinds or named_kinds(corpus.language.code, terminology)
        self._mentions = terminology.mentions[corpus.language.code].within(
            corpus.offset, corpus.offset + len(corpus)
        )
        self.phrases = phrases = Phrases(corpus, self._mentions)
        self.namer = Namer(phrases, terminology)
        self.slots = Slots(self.namer)
        self._sites = Sites(phrases)
        asks = phrases.tokens.has_word(("?",), corpus.sentence_starts[1:] - 1)
        self._questions = phrases.of_sentences(asks)

    @cached_property
    def classes(self) -> Ints:
        """For each phrase, the position of the class that it names as a whole, or -1."""
        phrases, mentions, terminology = self.phrases, self._mentions, self.namer.terminology
        if not len(mentions):
            return np.full(len(phrases), -1, np.int32)
        at = np.searchsorted(mentions.start, phrases.core).clip(max=len(mentions) - 1)
        exact = (mentions.start[at] == phrases.core) & (mentions.end[at] == phrases.end)
        is_class = np.array([concept.role is Role.CLASS for concept in terminology.concepts])
        return np.where(exact & is_class[mentions.label[at]], mentions.label[at], -1).astype(np.int32)

    def apply(self, rules: Iterable[Rule]) -> list[Claim]:
        """Give the claims of these rules. Where several fit the same two phrases, the first one counts."""
        matches: Matches = {}
        for rule in rules:
            matches |= self.match(rule, matches)
        return [claim for claims in matches.values() for claim in claims if claim.rule.precision]

    def match(self, rule: Rule, taken: Container[tuple[int, int]] = ()) -> Matches:
        """Give a rule's claims by the two phrases beside its words, but for the pairs of phrases `taken`."""
        sites = self._sites.find(
            rule.pattern, self.classes >= 0 if rule.relation in _BETWEEN_CLASSES else None
        )
        asks = self._questions.data
        free = (site for site in sites if site[:2] not in taken and not asks[max(site[:2])])
        closing = self._sites.closing(rule.pattern.after, sites) if rule.pattern.after else set()
        return {site[:2]: claims for site in free if (claims := self._read(rule, site, closing)) is not None}

    def _read(self, rule: Rule, site: Site, closing: set[int]) -> list[Claim] | None:
        """Give the claims at a site, or None if what stands around the slots does not fit the pattern."""
        sides = self._sides(rule.pattern, site)
        if sides is None or (rule.pattern.after and sides.right[-1][1] not in closing):
            return None
        objects = self._objects(rule, site, sides)
        if not self._agrees(rule, objects, not rule.subject_first):
            return None
        subjects = self._terms(rule, site, sides, rule.subject_first) if objects else []
        if not self._agrees(rule, subjects, rule.subject_first):
            return None
        claims = (Claim(one, other, rule) for one in subjects for other in objects)
        return [claim for claim in claims if not _is_circular(claim)]

    def _sides(self, pattern: Pattern, site: Site) -> _Sides | None:
        slots, sides = self.slots, _Sides([], [], 1)
        if pattern.before:
            opens = self._sites.opens(pattern.before).data
            sides.left.extend(slots.chains_from_opening(site.left, opens, pattern.left is Slot.LIST))
            if not sides.left:
                return None
        if pattern.right is Slot.LIST:
            sides = _Sides(
                sides.left, *slots.chains_after(site.right, site.left >= 0 and slots.is_subject(site.left))
            )
        elif pattern.right:
            sides.right.append((site.right, self.namer.last_complement(site.right)))
        return sides

    def _objects(self, rule: Rule, site: Site, sides: _Sides) -> list[Filler]:
        pattern = rule.pattern
        if pattern.kind:
            return [Filler(kind, 0, 0) for kind in self._kinds(pattern.kind)]
        if rule.relation is not Relation.IS_A:
            return self._terms(rule, site, sides, not rule.subject_first)
        if rule.subject_first:
            genus = self.slots.genus_after(site.right, site.place)
        elif sides.left:
            genus = self.namer.genus(sides.left[0][0])
        else:
            genus = self.slots.genus_before(site.left, sides.right if pattern.right is Slot.LIST else None)
        return [genus] if genus else []

    def _terms(self, rule: Rule, site: Site, sides: _Sides, first: bool) -> list[Filler]:
        """Give the whole terms in the first slot, or in the second."""
        slots = self.slots
        if not first:
            return slots.members(sides.right, sides.certainty, site.place)
        if not sides.left:
            return slots.members_before(site.left, rule.pattern.left is Slot.LIST)
        if rule.relation is Relation.IS_A and site.right >= 0:
            return slots.subjects(sides.left, site.right)
        return slots.members(sides.left)

    def _agrees(self, rule: Rule, fillers: list[Filler], first: bool) -> bool:
        slot = rule.pattern.left if first else rule.pattern.right
        return slot is not Slot.NPS or all(map(self.namer.is_plural, fillers))


def _is_circular(claim: Claim) -> bool:
    """Say whether a claim has one concept twice, or describes one thing: the climate is a dry climate."""
    one, other = claim.subject.concept, claim.object.concept
    if one == other or claim.rule.relation is not Relation.IS_A:
        return one == other
    subject, object = one.label.lower(), other.label.lower()
    return object.endswith(f" {subject}") or (len(subject) > 4 and object.endswith(subject))
