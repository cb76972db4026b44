"""The concepts that want a parent, and what the earlier sources have said of them."""

from collections import defaultdict
from collections.abc import Container
from functools import cached_property
from itertools import chain

import numpy as np

from ontograft.concepts import Concept, Origin, Role
from ontograft.context import Context
from ontograft.evidence import Evidence, Quote, Relation

LIKELY = 0.5
"""Weaker evidence, or a worse term, would not make a class: no work is spent on it."""
SURE = 0.6
"""Stronger evidence places a concept."""
DEFINED = 0.85
TRANSLATION = 0.65
"""A translated label is often wider or narrower than the concept."""
READABLE_LENGTH = 22
"""The number of tokens in a sentence that makes a good example."""


class Inventory:
    """A run's classes and individuals, with the further concepts that is-a evidence has brought in."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._is_a = [
            item for item in chain(context.known, context.evidence) if item.relation is Relation.IS_A
        ]
        chosen = (concept for concept in context.terminology.concepts if concept.role is not Role.TERM)
        likely = [item for item in self._is_a if item.strength >= LIKELY]
        children = (item.subject for item in likely if item.subject.score >= LIKELY)
        brought = {concept.id: concept for concept in chain(chosen, children)}
        brought |= {
            item.object.id: item.object
            for item in likely
            if item.subject.id in brought and item.object.id not in brought
        }
        self.concepts: list[Concept] = list(brought.values())

    @cached_property
    def parents(self) -> dict[Concept, dict[Concept, float]]:
        """Each concept's candidate parents so far, with the chance that at least one reason holds."""
        found: defaultdict[Concept, dict[Concept, float]] = defaultdict(dict)
        for item in self._is_a:
            chances = found[item.subject]
            chances[item.object] = 1 - (1 - chances.get(item.object, 0.0)) * (1 - item.strength)
        return dict(found)

    @cached_property
    def children(self) -> dict[Concept, list[Concept]]:
        """The concepts that are surely under each."""
        found: dict[Concept, list[Concept]] = {}
        for child, parents in self.parents.items():
            for parent in (parent for parent, chance in parents.items() if chance >= SURE):
                found.setdefault(parent, []).append(child)
        return found

    @cached_property
    def stated(self) -> list[tuple[Concept, Concept]]:
        """The child and parent of each claim that a sentence makes."""
        items = (item for item in self._context.evidence if item.relation is Relation.IS_A and item.count)
        return list(dict.fromkeys((item.subject, item.object) for item in items))

    @cached_property
    def defined(self) -> set[Concept]:
        """The concepts that a definition under their own name places."""
        return {item.subject for item in self._is_a if item.method == "genus" and item.strength >= DEFINED}

    def is_class(self, concept: Concept) -> bool:
        """Say whether a concept is a class, or will be added as the parent of several."""
        return concept.role is Role.CLASS or len(self.children.get(concept, ())) > 1

    def unplaced(self, methods: Container[str]) -> list[Concept]:
        """Give the classes that neither the seed nor one of these methods puts under a class."""
        placed = {
            item.subject
            for item in self._is_a
            if item.method in methods and item.strength >= SURE and self.is_class(item.object)
        }
        concepts = dict.fromkeys((*self.concepts, *self.children))
        return [c for c in concepts if c not in placed and c.origin is not Origin.SEED and self.is_class(c)]

    def is_a(self, child: Concept, parent: Concept, method: str, strength: float, reason: str) -> Evidence:
        """Make evidence that no sentence states. It quotes a use of the child, if the text has one."""
        return Evidence(
            child, Relation.IS_A, parent, method, round(strength, 3), reason, self.example(child), count=0
        )

    def example(self, concept: Concept) -> tuple[Quote, ...]:
        if concept.id in self._examples:
            return self._examples[concept.id]
        found: tuple[Quote, ...] = ()
        if concept.id in self._uses:
            lang, start, end = self._uses[concept.id]
            found = (self._context.corpora[lang].quote((start, end)),)
        return self._examples.setdefault(concept.id, found)

    @cached_property
    def _examples(self) -> dict[str, tuple[Quote, ...]]:
        listed = {concept.id for concept in self._context.terminology.concepts}
        return {
            concept.id: item.quotes[:1]
            for item in self._is_a
            for concept in (item.subject, item.object)
            if item.quotes and concept.id not in listed
        }

    @cached_property
    def _uses(self) -> dict[str, tuple[str, int, int]]:
        terminology = self._context.terminology
        uses: dict[str, tuple[str, int, int]] = {}
        for lang, corpus in self._context.corpora.items():
            mentions = terminology.mentions[lang]
            length = np.diff(corpus.sentence_starts)[corpus.sentence[mentions.start]]
            order = np.argsort(np.abs(length - READABLE_LENGTH).clip(5, 255).astype(np.uint8), kind="stable")
            best = np.full(len(terminology.concepts), -1)
            best[mentions.label[order[::-1]]] = order[::-1]  # of repeated positions, the last one stays
            for position in np.flatnonzero(best >= 0).tolist():
                use = (lang, int(mentions.start[best[position]]), int(mentions.end[best[position]]))
                uses.setdefault(terminology.concepts[position].id, use)
        return uses


def translation_trust(concept: Concept, lang: str) -> float:
    """Give the share of its strength that evidence keeps if it rests on a concept's label in `lang`."""
    return 1.0 if lang == concept.lang else TRANSLATION
