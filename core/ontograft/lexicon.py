"""One interface to wordnets, ontologies and term tables, as seed, dictionary or gold standard."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple


class LinkType(StrEnum):
    """Read as "source has this target": the `HYPERNYM` of dog is animal, the `HOLONYM` of blade is rotor."""

    HYPERNYM = "hypernym"
    INSTANCE_OF = "instance_of"
    HOLONYM = "holonym"
    """Parts only: the next two are for a group's members and for what a thing is made of."""
    MEMBER_OF = "member_of"
    SUBSTANCE_OF = "substance_of"
    ANTONYM = "antonym"
    PERTAINYM = "pertainym"
    ENTAILS = "entails"
    CAUSES = "causes"
    RELATED = "related"
    DISJOINT = "disjoint"


class Label(NamedTuple):
    """A word for a node. `lang` is empty where the file does not say."""

    node: str
    lang: str
    text: str
    preferred: bool


class Link(NamedTuple):
    source: str
    type: LinkType
    target: str


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Nodes (classes or synsets), their labels and the links between them. A link is stored one way only.

    A word's labels come in the order of its senses, the commonest first, where the source has one.
    """

    name: str
    nodes: Mapping[str, str]
    """The id of each node, with its part of speech (`NOUN`, `VERB`, `ADJ`, `ADV`, or empty if unknown)."""
    labels: Sequence[Label]
    links: Sequence[Link]
    glosses: Mapping[str, str] = field(default_factory=dict)
    individuals: frozenset[str] = frozenset()
    """The nodes that are named things rather than kinds."""
    iri: str | None = None
    own_ids: bool = False
    """Whether the file states the ids, so that they are to be kept even where they equal the labels."""

    def senses(self, word: str, lang: str | None = None) -> list[str]:
        """List the nodes that a word names, whatever its case."""
        found = self._by_word.get(word.casefold(), ())
        return list(dict.fromkeys(label.node for label in found if lang is None or label.lang in (lang, "")))

    def labels_of(self, node: str) -> Sequence[Label]:
        return self._by_node.get(node, ())

    def targets(self, node: str, type: LinkType) -> Sequence[str]:
        """Follow links forwards: a node's hypernyms, its wholes."""
        return self._forward.get(type, {}).get(node, ())

    def sources(self, node: str, type: LinkType) -> Sequence[str]:
        """Follow links backwards: a node's hyponyms, its parts."""
        return self._backward.get(type, {}).get(node, ())

    def parents(self, node: str) -> list[str]:
        """List what a node is directly a kind or an instance of."""
        return [*self.targets(node, LinkType.HYPERNYM), *self.targets(node, LinkType.INSTANCE_OF)]

    def ancestors(self, node: str) -> dict[str, int]:
        """Give everything that a node is a kind or an instance of, with its distance, nearest first."""
        distances = {node: 0}
        queue = [node]
        for current in queue:
            for parent in self.parents(current):
                if parent not in distances:
                    distances[parent] = distances[current] + 1
                    queue.append(parent)
        del distances[node]
        return distances

    @cached_property
    def _by_word(self) -> dict[str, list[Label]]:
        index: dict[str, list[Label]] = {}
        for label in self.labels:
            index.setdefault(label.text.casefold(), []).append(label)
        return index

    @cached_property
    def _by_node(self) -> dict[str, list[Label]]:
        index: dict[str, list[Label]] = {}
        for label in self.labels:
            index.setdefault(label.node, []).append(label)
        return index

    @cached_property
    def _forward(self) -> dict[LinkType, dict[str, list[str]]]:
        index: dict[LinkType, dict[str, list[str]]] = {type: {} for type in LinkType}
        for source, type, target in self.links:
            index[type].setdefault(source, []).append(target)
        return index

    @cached_property
    def _backward(self) -> dict[LinkType, dict[str, list[str]]]:
        index: dict[LinkType, dict[str, list[str]]] = {type: {} for type in LinkType}
        for source, type, target in self.links:
            index[type].setdefault(target, []).append(source)
        return index
