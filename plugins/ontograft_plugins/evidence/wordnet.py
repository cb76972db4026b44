"""Is-a and part-of from a general wordnet, in the senses that fit the domain."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from math import sqrt

from ontograft.concepts import LISTED, Concept, Origin, Role
from ontograft.context import Context
from ontograft.evidence import Evidence, Findings, Relation
from ontograft.lexicon import Lexicon, LinkType
from ontograft_plugins.evidence.inventory import SURE, Inventory
from ontograft_plugins.evidence.senses import Chances, Senses, is_vague, lies_under, look_up, noun_senses
from ontograft_plugins.evidence.upper_classes import UpperClasses

TRUST = 0.92
PER_STEP = 0.85
"""Each further step up keeps this share of the strength."""
BY_HEAD = 0.75
"""The share that is left when only the head of a name is in the wordnet."""
BY_SYNONYM = 0.7
RARER = 0.45
"""The share that is left for a parent when a commoner term names the same node."""
OVERRULED = 0.5
"""The share that is left for a term that the text defines itself."""
WHOLE = 0.8
"""A wordnet's whole is often only a typical one."""
LEAST_STRENGTH = 0.15
CLASH = 0.15
"""Two words clash if their senses share less than this chance of being in one realm."""


class WordnetSource:
    def find(self, context: Context) -> Findings:
        inventory = Inventory(context)
        readings = (_Reading(wordnet, inventory, context) for wordnet in context.wordnets)
        return Findings([item for reading in readings for item in reading.evidence()])


def _fit(chance: float) -> float:
    """Raise the chance of a likely sense, since another term of the domain lies under it.

    An unlikely one stays so, or a class would have its children in one sense and its parent in another.
    """
    return sqrt(chance) if chance >= 0.5 else chance


class _Reading:
    """One wordnet, as it applies to one run's concepts."""

    def __init__(self, wordnet: Lexicon, inventory: Inventory, context: Context) -> None:
        self._wordnet, self._inventory, self._context = wordnet, inventory, context
        listed = {concept: self._listed(concept) for concept in inventory.concepts}
        self._senses = Senses(wordnet, (senses for found in listed.values() for _, senses in found))
        self._own: dict[Concept, dict[str, float]] = {concept: {} for concept in listed}
        self._named: defaultdict[str, dict[Concept, float]] = defaultdict(dict)
        for concept, found in listed.items():
            chances = self._own[concept]
            for share, senses in found:
                for sense, chance in self._senses.chances(senses).items():
                    chances[sense] = max(chances.get(sense, 0.0), chance * share)
            for sense, chance in chances.items():
                if self._may_name(concept, sense):
                    self._named[sense][concept] = chance
        for named in self._named.values():
            if len(named) > 1:
                usual = max(named, key=lambda concept: (concept.frequency + 1) * named[concept])
                named.update({other: chance * RARER for other, chance in named.items() if other != usual})

    def evidence(self) -> Iterator[Evidence]:
        yield from self._objections()
        inventory = self._inventory
        placed = {
            child
            for child, parents in inventory.parents.items()
            if any(chance >= SURE and inventory.is_class(parent) for parent, chance in parents.items())
        }
        orphans: dict[Concept, Chances] = {}
        for concept, own in self._own.items():
            if chances := own or (
                {} if concept in placed or concept.role is Role.TERM else self._of_head(concept)
            ):
                found = list(self._links(concept, chances))
                yield from found
                is_sure = any(item.relation is Relation.IS_A and item.strength >= SURE for item in found)
                if own and not is_sure and concept not in placed and inventory.is_class(concept):
                    orphans[concept] = chances
        upper = UpperClasses(self._wordnet, self._senses, self._named, self._context)
        for child, parent, node, chance in upper.above(orphans):
            yield inventory.is_a(child, parent, "upper-class", TRUST * chance, self._reason(node))

    def _objections(self) -> Iterator[Evidence]:
        """Object to the text's claims where the wordnet knows both names and has them apart."""
        realms = cache(lambda concept: self._senses.realms(self._own[concept] or self._of_head(concept)))
        for child, parent in self._inventory.stated:
            if child in self._own and parent in self._own:
                own, other = realms(child), realms(parent)
                shared = sum(min(chance, other.get(realm, 0.0)) for realm, chance in own.items())
                if own and other and shared < CLASH:
                    yield self._objection(
                        child, parent, "wordnet-clash", "has them as things of unlike kinds"
                    )
                if lies_under(self._own[child], self._own[parent], self._senses.ancestors) is False:
                    yield self._objection(
                        child, parent, "wordnet-apart", "has both, but not the one under the other"
                    )

    def _objection(self, child: Concept, parent: Concept, method: str, reason: str) -> Evidence:
        return Evidence(
            child, Relation.IS_A, parent, method, 0.0, f"against it: {self._wordnet.name} {reason}", count=0
        )

    def _may_name(self, concept: Concept, node: str) -> bool:
        """A text that speaks much of an *entity* or a *unit* means something narrower than a wordnet does."""
        corpus = self._context.corpora.get(concept.lang)
        vague = corpus and concept.origin not in LISTED and is_vague(self._wordnet, node, corpus.language)
        return concept.role is not Role.INDIVIDUAL and not vague

    def _listed(self, concept: Concept) -> list[tuple[float, list[str]]]:
        """Give the senses of each of a concept's labels, and how much the label counts."""
        individual = concept.role is Role.INDIVIDUAL
        found = []
        for phrase in concept.phrases:
            senses = look_up(self._wordnet, phrase)
            fitting = [sense for sense in senses if (sense in self._wordnet.individuals) == individual]
            if fitting or concept.origin is Origin.TEXT:  # a list of terms does not show which are names
                senses = fitting
            if senses and not phrase.text.isupper():  # an acronym means something else in every field
                found.append((1.0 if concept.prefers(phrase) else BY_SYNONYM, senses))
        return found

    def _links(self, concept: Concept, chances: Chances) -> Iterator[Evidence]:
        own = bool(self._own[concept])
        votes: defaultdict[tuple[Relation, Concept], float] = defaultdict(float)
        nodes: dict[Concept, str] = {}
        for sense in sorted(chances, key=lambda sense: -chances[sense]):
            if chances[sense] >= LEAST_STRENGTH / 2:
                for relation, other, node, fit in self._neighbours(sense, concept):
                    votes[relation, other] += chances[sense] * fit
                    nodes.setdefault(other, node)
        for (relation, other), vote in votes.items():
            # A head that only stands in other names often means something else in each of them.
            strength = (
                TRUST * min(vote, 1) ** (2 if concept.role is Role.TERM else 1) * (1 if own else BY_HEAD)
            )
            strength *= OVERRULED if concept in self._inventory.defined and relation is Relation.IS_A else 1
            if other != concept and strength >= LEAST_STRENGTH:
                method = "wordnet" if own else "wordnet-head"
                item = self._inventory.is_a(concept, other, method, strength, self._reason(nodes[other]))
                yield item if relation is Relation.IS_A else replace(item, relation=relation)

    def _neighbours(self, sense: str, concept: Concept) -> Iterator[tuple[Relation, Concept, str, float]]:
        """Give a sense's wholes, and the concepts above it, on each path as far as the first sure class."""
        own = bool(self._own[concept])
        for node in self._wordnet.targets(sense, LinkType.HOLONYM) if own else ():
            for whole, chance in self._named.get(node, {}).items():
                yield Relation.PART_OF, whole, node, WHOLE * _fit(chance)
        seen: set[Concept] = {concept}
        steps, queue = {sense: 0}, [sense]
        for node in queue:
            named = {} if own and node == sense else self._named.get(node, {})
            for parent in [parent for parent in named if parent not in seen]:
                seen.add(parent)
                yield Relation.IS_A, parent, node, _fit(named[parent]) * PER_STEP ** max(steps[node] - 1, 0)
            if max(named.values(), default=0) < SURE:
                further = [above for above in self._wordnet.parents(node) if above not in steps]
                steps |= dict.fromkeys(further, steps[node] + 1)
                queue += further

    def _of_head(self, concept: Concept) -> Chances:
        """Give the senses of the longest end of the name that the wordnet has."""
        if not concept.phrases or concept.role is Role.INDIVIDUAL:
            return {}
        phrase = concept.phrases[0]
        head = phrase.head
        ends = [" ".join(phrase.keys[start : head + 1]) for start in range(max(head - 2, 0), head + 1)]
        for end in (*ends, *phrase.parts[-1:]):
            senses = noun_senses(self._wordnet, end, phrase.lang)
            if senses := [sense for sense in senses if sense not in self._wordnet.individuals]:
                return self._senses.chances(senses)
        return {}

    def _reason(self, node: str) -> str:
        """Show the sense that was meant by its words and its own parent."""
        words = ", ".join(label.text for label in self._wordnet.labels_of(node)[:3])
        wider = [
            label.text for above in self._wordnet.parents(node) for label in self._wordnet.labels_of(above)
        ]
        return f"{self._wordnet.name} has it under “{words}”" + (f", a kind of “{wider[0]}”" if wider else "")
