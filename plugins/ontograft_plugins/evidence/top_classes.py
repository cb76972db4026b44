"""The top of the tree: a few dozen general classes, such as device, substance and person."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ontograft.concepts import LISTED, Concept, Origin, Role
from ontograft.context import Context
from ontograft.evidence import Evidence, Findings, Relation
from ontograft_plugins.evidence.classifier import LISTED_NOUN, Classifier, Verdict
from ontograft_plugins.evidence.inventory import Inventory
from ontograft_plugins.evidence.names import NAME_METHODS

SHARED_BY = 3
"""A class with fewer members gives way to its parent."""
MAJORITY = 0.7
"""The share of an unclear word's children that must agree on a class."""
ALIAS = 0.95
SUBCLASS = 0.99
ALIKE = 0.2
"""The strength of the reason that two things are of one class."""


class TopClassSource:
    """Places what its name does not place, and objects to claims that lead from one top class to another."""

    def find(self, context: Context) -> Findings:
        found: list[Evidence] = []
        inventory = Inventory(context)
        spoken = {concept.lang for concept in inventory.concepts}
        for lang in context.corpora:
            if context.background and lang in spoken:
                top = _Top(lang, inventory, context)
                found += (*top.checks(), *top.placements(), *top.synonyms())
        return Findings(found)


class _Top:
    """The top classes of one language, as they apply to one run's concepts."""

    def __init__(self, lang: str, inventory: Inventory, context: Context) -> None:
        self._lang, self._inventory, self._terminology = lang, inventory, context.terminology
        self._classifier = Classifier(context.corpora[lang].language, context.wordnets)
        self._has_seed = any(concept.origin is Origin.SEED for concept in inventory.concepts)
        self._verdict = cache(self._classify)
        self._namings = self._concepts()
        self._classes = {
            label: replace(main, labels={lang: label}) if main.origin is Origin.ADDED else main
            for label, (main, *_) in self._namings.items()
        }

    def checks(self) -> Iterator[Evidence]:
        for child, parent in self._inventory.stated:
            if (other := self._verdict(parent)) and (own := self._verdict(child) or self._by_children(child)):
                if own.path[-1] != other.path[-1]:
                    reason = f"against it: one is under “{own.path[-1]}”, the other under “{other.path[-1]}”"
                    yield Evidence(child, Relation.IS_A, parent, "class-clash", 0.0, reason, count=0)
                elif other.path[0] in own.path:
                    reason = f"both are under “{other.path[0]}”"
                    yield Evidence(child, Relation.IS_A, parent, "same-class", ALIKE, reason, count=0)

    def placements(self) -> Iterator[Evidence]:
        tops, unplaced = set(self._classes.values()), self._inventory.unplaced(NAME_METHODS)
        verdicts = {
            child: found for child in unplaced if child not in tops and (found := self._class_of(child))
        }
        members = Counter(label for found in verdicts.values() for label in found.path)
        used = [label for label in self._classes if self._is_usable(label, members[label])]
        for label in used:
            above = self._classifier.paths[label][1:]
            verdicts[self._classes[label]] = Verdict(above, SUBCLASS, "both are among the top classes")
        for child, (path, chance, reason) in verdicts.items():
            if parent := next((self._classes[label] for label in path if label in used), None):
                yield self._inventory.is_a(child, parent, "top-class", chance, reason)

    def synonyms(self) -> Iterator[Evidence]:
        for main, *others in self._namings.values():
            for other in others:
                if other.role is Role.CLASS and other.origin is Origin.TEXT:
                    reason, quotes = "both name one top class", self._inventory.example(other)
                    yield Evidence(other, Relation.SYNONYM, main, "top-class", ALIAS, reason, quotes, count=0)

    def _concepts(self) -> dict[str, list[Concept]]:
        """Give the concepts that each top class's labels name: first the user's own, then the text's."""
        labels = {label: (label, *entry.aliases) for label, entry in self._classifier.classes.items()}
        phrases = self._terminology.analyse(self._lang, [text for texts in labels.values() for text in texts])
        named = {phrase.text: self._terminology.concept(phrase) for phrase in phrases}
        return {
            label: sorted(dict.fromkeys(named[text] for text in texts), key=_precedence)
            for label, texts in labels.items()
        }

    def _is_usable(self, label: str, members: int) -> bool:
        """Say whether a class earns its place, and its label cannot mean something else in this run.

        A seed has a top of its own, to which none is added.
        """
        concept = self._classes[label]
        if self._inventory.is_class(concept):
            return label.casefold() not in self._classifier.unclear
        return members >= SHARED_BY and concept.role is not Role.INDIVIDUAL and not self._has_seed

    def _class_of(self, concept: Concept) -> Verdict | None:
        """Believe the children only where the word has such a sense: those of *option* may all be drugs."""
        if found := self._verdict(concept):
            return found
        found = self._by_children(concept) if self._is_readable(concept) else None
        return found if found and self._classifier.allows(concept.phrases[0], found.path[0]) else None

    def _by_children(self, concept: Concept) -> Verdict | None:
        """Give an unclear word the class that most of its children have: *vessel* above *blood vessel*."""
        verdicts = [*filter(None, map(self._verdict, self._inventory.children.get(concept, ())))]
        votes = Counter(label for found in verdicts for label in found.path)
        shares = {label: count / (len(verdicts) + 0.5) for label, count in votes.items()}
        paths = [self._classifier.paths[label] for label in shares if shares[label] >= MAJORITY]
        if path := max(paths, key=len, default=()):
            return Verdict(path, LISTED_NOUN * shares[path[0]], "most of its children are of this class")
        return None

    def _classify(self, concept: Concept) -> Verdict | None:
        return self._classifier.classify(concept.phrases[0]) if self._is_readable(concept) else None

    def _is_readable(self, concept: Concept) -> bool:
        named = any(phrase.keys and phrase.lang == self._lang for phrase in concept.phrases[:1])
        return named and concept.role is not Role.INDIVIDUAL


def _precedence(concept: Concept) -> tuple[bool, bool, int]:
    is_class = concept.role is Role.CLASS
    return concept.origin not in LISTED, not is_class, -concept.frequency * is_class
