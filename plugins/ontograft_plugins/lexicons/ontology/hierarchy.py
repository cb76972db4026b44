"""The classes and individuals in an ontology's triples, and the links that it asserts between them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations

from ontograft.errors import OntograftError
from ontograft.iris import local_name
from ontograft.lexicon import Lexicon, Link, LinkType
from ontograft_plugins.lexicons.ontology.triples import (
    LABEL,
    OBO,
    OWL,
    RDF,
    RDFS,
    SKOS,
    SKOS_XL,
    SUBCLASS,
    TYPE,
    Triples,
    is_blank,
)
from ontograft_plugins.lexicons.parts import Pointer, links_of

MAX_DISJOINT = 2_000
"""The most classes in one disjointness axiom, each pair of which becomes a link."""

_HYPERNYM = Pointer(LinkType.HYPERNYM)
_HOLONYM = Pointer(LinkType.HOLONYM)
_DISJOINT = Pointer(LinkType.DISJOINT)
_BETWEEN_NAMES = {
    f"{SKOS}broader": _HYPERNYM,
    f"{SKOS}narrower": Pointer(LinkType.HYPERNYM, backwards=True),
    f"{SKOS}related": Pointer(LinkType.RELATED),
    f"{OWL}disjointWith": _DISJOINT,
    f"{OBO}BFO_0000050": _HOLONYM,
}
_PART_OF = re.compile(r"(?!(has|not|member)[ _-])(.+[ _-])?(is)?part[ _-]?of|BFO_0000050", re.IGNORECASE)
_NOT_CONTENT = ("_", "http://www.w3.org/2001/XMLSchema#", RDF, RDFS, OWL, SKOS, SKOS_XL)


class Hierarchy:
    """What Protégé shows without a reasoner. Deprecated entities and `owl:Thing` are left out."""

    def __init__(self, triples: Triples) -> None:
        self._pairs = pairs = triples.pairs
        self._first, self._rest = dict(pairs[f"{RDF}first"]), dict(pairs[f"{RDF}rest"])
        self._intersections = dict(pairs[f"{OWL}intersectionOf"])
        part_of = _part_of_properties(triples)
        partitive = {node for node, name in pairs[f"{OWL}onProperty"] if name in part_of}
        fillers = pairs[f"{OWL}someValuesFrom"] + pairs[f"{OWL}hasValue"]
        self._wholes = {node: whole for node, whole in fillers if node in partitive}
        deprecated = {node for node, value, _ in triples.texts[f"{OWL}deprecated"] if value in ("true", "1")}
        deprecated.update(triples.typed(f"{OWL}DeprecatedClass"))

        def content(nodes: list[str]) -> dict[str, None]:
            return dict.fromkeys(
                node for node in nodes if not node.startswith(_NOT_CONTENT) and node not in deprecated
            )

        hierarchy = pairs[SUBCLASS] + pairs[f"{SKOS}broader"] + pairs[f"{SKOS}narrower"]
        declared = triples.typed(f"{OWL}Class", f"{RDFS}Class", f"{SKOS}Concept")
        self.classes = content([*declared, *(node for pair in hierarchy for node in pair)])
        members = [
            node for node, type in pairs[TYPE] if type in self.classes or type == f"{OWL}NamedIndividual"
        ]
        others = set(triples.typed(f"{OWL}Ontology", f"{SKOS}ConceptScheme"))
        self.individuals = content(
            [node for node in members if node not in self.classes and node not in others]
        )

    def links(self) -> list[Link]:
        nodes = self.classes | self.individuals
        stated = Lexicon("", {}, (), links_of(self._stated(), nodes))
        defined = [
            link
            for link in links_of(self._defined(), nodes)
            if link.type is not LinkType.HYPERNYM or link.target not in stated.ancestors(link.source)
        ]
        return list(dict.fromkeys([*stated.links, *defined]))

    def _defined(self) -> Iterator[tuple[str, Pointer, str]]:
        """A class that is defined as "B and ..." is a kind of B."""
        for node, expression in self._pairs[f"{OWL}equivalentClass"]:
            if is_blank(expression):
                yield from self._implied(node, expression, _HYPERNYM)
        for node, head in self._intersections.items():
            if node in self.classes:
                for expression in self._list(head):
                    yield from self._implied(node, expression, _HYPERNYM)

    def _stated(self) -> Iterator[tuple[str, Pointer, str]]:
        pairs = self._pairs
        for node, expression in pairs[SUBCLASS]:
            yield from self._implied(node, expression, _HYPERNYM)
        for node, expression in pairs[TYPE]:
            if node in self.individuals:
                yield from self._implied(node, expression, Pointer(LinkType.INSTANCE_OF))
        for predicate, pointer in _BETWEEN_NAMES.items():
            yield from ((source, pointer, target) for source, target in pairs[predicate])
        for node, head in pairs[f"{OWL}disjointUnionOf"]:
            yield from ((member, _HYPERNYM, node) for member in self._list(head))
        for _, head in pairs[f"{OWL}members"] + pairs[f"{OWL}disjointUnionOf"]:
            members = [member for member in self._list(head) if member in self.classes]
            if len(members) > MAX_DISJOINT:
                raise OntograftError(f"an axiom makes more than the limit of {MAX_DISJOINT} classes disjoint")
            yield from ((one, _DISJOINT, other) for one, other in combinations(members, 2))

    def _implied(self, node: str, expression: str, pointer: Pointer) -> Iterator[tuple[str, Pointer, str]]:
        """Give the named classes and the wholes among the conjuncts of a class expression."""
        queue, seen = [expression], set()
        for current in queue:
            if not is_blank(current):
                yield node, pointer, current
            elif current in self._wholes:
                yield node, _HOLONYM, self._wholes[current]
            elif current in self._intersections and current not in seen:
                seen.add(current)
                queue += self._list(self._intersections[current])

    def _list(self, head: str) -> list[str]:
        cells: dict[str, str] = {}
        while head in self._first and head not in cells:
            cells[head] = self._first[head]
            head = self._rest.get(head, "")
        return list(cells.values())


def _part_of_properties(triples: Triples) -> set[str]:
    """Find the properties that are named "part of", such as the FMA's `regional_part_of`."""
    used = {name for _, name in triples.pairs[f"{OWL}onProperty"]}
    names = [(node, local_name(node)) for node in used]
    names += [(node, text) for node, text, _ in triples.texts[LABEL] if node in used]
    return {node for node, name in names if _PART_OF.fullmatch(name)}
