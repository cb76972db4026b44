"""How each candidate is-a edge stands to the others."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import permutations
from math import log1p

from ontograft.assembly.support import Support, canonical, is_stated, mass
from ontograft.evidence import Relation
from ontograft.ontology import Claim

_LIKELY = 0.5


class Surroundings:
    """The graph of the likely edges, by the chances that the sources' own strengths give them."""

    def __init__(self, chances: Mapping[Claim, float], support: Support) -> None:
        self._chances, self._support = chances, support
        self._parents: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._children: defaultdict[str, float] = defaultdict(float)
        self._said: defaultdict[str, float] = defaultdict(float)
        self._stated = {
            (child, parent) for child, _, parent in filter(lambda claim: is_stated(support[claim]), chances)
        }
        for (child, _, parent), chance in chances.items():
            self._children[parent] += chance
            self._said[child] += chance * ((child, parent) in self._stated)
            if chance >= _LIKELY:
                self._parents[child][parent] = chance
        self._sizes = Counter(parent for parents in self._parents.values() for parent in parents)
        self._shared = Counter(
            pair for parents in self._parents.values() for pair in permutations(parents, 2)
        )
        self._above = cache(self._ancestors)

    def features(self) -> Iterator[tuple[str, list[float]]]:
        claims = self._chances
        yield "reverse", [self._above(parent).get(child, 0.0) for child, _, parent in claims]
        for name, relation in (("part-of", Relation.PART_OF), ("synonyms", Relation.SYNONYM)):
            yield (
                name,
                [
                    mass(self._support.get(canonical(child, relation, parent), ()))
                    for child, _, parent in claims
                ],
            )
        others = [max(self._children[claim.object] - chance, 0) for claim, chance in claims.items()]
        yield "width", [log1p(count) for count in others]
        yield "stated parents", [log1p(self._said[claim.subject]) for claim in claims]
        rows = [self._beside(child, parent) for child, _, parent in claims]
        for at, name in enumerate(("stated rival", "inferred rival", "refines", "implied", "siblings agree")):
            yield name, [row[at] for row in rows]

    def _beside(self, child: str, parent: str) -> tuple[float, ...]:
        """Weigh the child's other parents: beside this one, above it, below it, and sharing children."""
        stated = inferred = refines = implied = agreement = 0.0
        parents = self._parents.get(child, {})
        for other, chance in parents.items():
            if other != parent:
                up, down = self._above(parent).get(other, 0.0), self._above(other).get(parent, 0.0)
                refines, implied = max(refines, chance * up), max(implied, chance * down)
                if not (up or down) and (child, other) in self._stated:
                    stated = max(stated, chance)
                elif not (up or down):
                    inferred = max(inferred, chance)
                siblings = self._shared.get((other, parent), 0) - (parent in parents)
                agreement = max(agreement, siblings / (self._sizes[other] + 1))
        return stated, inferred, refines, implied, agreement

    def _ancestors(self, node: str) -> dict[str, float]:
        """Give the node and those that likely edges lead up to, each with the chance of its best path."""
        found, queue = {node: 1.0}, [node]
        for current in queue:
            for parent, step in self._parents.get(current, {}).items():
                if (chance := found[current] * step) > found.get(parent, _LIKELY / 2):
                    found[parent] = chance
                    queue.append(parent)
        return found
