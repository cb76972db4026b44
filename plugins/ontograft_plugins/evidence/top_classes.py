"""The top of the tree: a few dozen general classes, such as device, substance and person."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from ontograft.concepts import Concept, Origin, Role
from ontograft.context import Context
from ontograft.evidence import Evidence, Findings, Relation
from ontograft_plugins.evidence.classifier import LISTED_NOUN, Classifier, Verdict
from ontograft_plugins.evidence.inventory import LISTED, Inventory
from ontograft_plugins.evidence.names import NAME_METHODS

SHARED_BY = 3
"""A class with fewer members gives way to its parent."""
ALIAS = 0.95
MAJORITY = 0.7
ALIKE = 0.2
"""The strength of the reason that two things are of one class."""


class TopClassSource:
    """Places what its name does not place, and objects to claims that lead from one top class to another."""

    def find(self, context: Context) -> Findings:
        if not context.background:
            return Findings()
        top = _Top(context)
        return Findings([*top.checks(), *top.placements(), *top.synonyms()])


class _Top:
    def __init__(self, context: Context) -> None:
        self._context, self._inventory = context, Inventory(context)
        self._classifiers = {
            lang: Classifier(corpus.language, context.wordnets) for lang, corpus in context.corpora.items()
        }
        self._verdict = cache(self._classify)
        self._namings = {
            (lang, label): concepts for lang in self._classifiers for label, concepts in self._concepts(lang)
        }
        self._classes = {key: concepts[0] for key, concepts in self._namings.items()}

    def checks(self) -> Iterator[Evidence]:
        for child, parent in self._inventory.stated:
            own, other = self._verdict(child) or self._by_children(child), self._verdict(parent)
            if own and other and child.lang == parent.lang:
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
        members = Counter((child.lang, label) for child, found in verdicts.items() for label in found.path)
        used = {key for key in members if self._is_usable(*key, members[key])}

        def place(
            child: Concept, lang: str, path: tuple[str, ...], chance: float, reason: str
        ) -> Iterator[Evidence]:
            for label in [label for label in path if (lang, label) in used][:1]:
                yield self._inventory.is_a(child, self._classes[lang, label], "top-class", chance, reason)

        for child, (path, chance, reason) in verdicts.items():
            yield from place(child, child.lang, path, chance, reason)
        for (lang, label), concept in self._classes.items():
            if (lang, label) in used or self._is_usable(lang, label, 0):
                above = self._classifiers[lang].paths[label][1:]
                yield from place(concept, lang, above, 0.99, "both are among the top classes")

    def synonyms(self) -> Iterator[Evidence]:
        for main, *others in self._namings.values():
            for other in others:
                if other.role is Role.CLASS and other.origin is Origin.TEXT and main.role is Role.CLASS:
                    reason, quotes = "both name one top class", self._inventory.example(other)
                    yield Evidence(other, Relation.SYNONYM, main, "top-class", ALIAS, reason, quotes, count=0)

    def _concepts(self, lang: str) -> Iterator[tuple[str, list[Concept]]]:
        """Give the concepts that each top class's labels name: first the user's own, then the text's."""
        terminology, classes = self._context.terminology, self._classifiers[lang].classes
        texts = [text for label, entry in classes.items() for text in (label, *entry.aliases)]
        named = {phrase.text: terminology.concept(phrase) for phrase in terminology.analyse(lang, texts)}
        for label, entry in classes.items():
            concepts = dict.fromkeys(named[text] for text in (label, *entry.aliases))
            yield label, sorted(concepts, key=lambda c: (c.origin not in LISTED, -c.frequency * (c.role is Role.CLASS)))

    def _is_usable(self, lang: str, label: str, members: int) -> bool:
        """Say whether a class earns its place, and its label cannot mean something else in this run."""
        concept = self._classes[lang, label]
        if self._inventory.is_class(concept):
            return label.casefold() not in self._classifiers[lang].unclear
        return members >= SHARED_BY and concept.role is not Role.INDIVIDUAL

    def _classify(self, concept: Concept) -> Verdict | None:
        phrase = concept.phrases[0] if concept.phrases else None
        if not phrase or not phrase.keys or phrase.lang != concept.lang or concept.role is Role.INDIVIDUAL:
            return None
        return self._classifiers[concept.lang].classify(phrase)

    def _by_children(self, concept: Concept) -> Verdict | None:
        """Give an unclear word the class that most of its children have: *vessel* above *blood vessel*."""
        verdicts = [found for child in self._inventory.children.get(concept, ()) if (found := self._verdict(child))]
        votes = Counter(found.path[-1] for found in verdicts)
        for label, count in votes.most_common(1):
            if (share := count / (len(verdicts) + 0.5)) >= MAJORITY:
                return Verdict((label,), LISTED_NOUN * share, "most of its children are of this class")
        return None

    def _class_of(self, concept: Concept) -> Verdict | None:
        """Believe the children only where the word has such a sense: those of *option* may all be drugs."""
        if found := self._verdict(concept):
            return found
        found, classifier = self._by_children(concept), self._classifiers.get(concept.lang)
        fits = found and classifier and concept.phrases and classifier.allows(concept.phrases[0], found.path[0])
        return found if fits else None
