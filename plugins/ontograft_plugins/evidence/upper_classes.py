"""Propose wordnet nodes as new classes above the concepts that have no parent."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ontograft.concepts import Concept
from ontograft.context import Context
from ontograft.lexicon import Lexicon
from ontograft_plugins.evidence.senses import Chances, Senses, is_vague, words_of

SURE = 0.8
"""The lowest node that this share of a word's senses lies under is taken."""
LIKELY = 0.6
SHARED_BY = 3
WIDEST = 400
"""A node with more under it says too little of a word, whose sense in the domain may be a figurative one."""


class Proposal(NamedTuple):
    child: Concept
    parent: Concept
    node: str
    chance: float


class UpperClasses:
    """An oboe, a clarinet and a bassoon get woodwind."""

    def __init__(
        self, wordnet: Lexicon, senses: Senses, named: Mapping[str, Mapping[Concept, float]], context: Context
    ) -> None:
        self._wordnet, self._senses, self._named, self._context = wordnet, senses, named, context
        self._known = {concept for concepts in named.values() for concept in concepts}
        self._concepts: dict[tuple[str, str], Concept | None] = {}
        self._added: set[Concept] = set()

    def above(self, orphans: Mapping[Concept, Chances]) -> Iterator[Proposal]:
        """Give each orphan the nearest parent that it shares with others."""
        reach = {concept: self._reach(chances) for concept, chances in orphans.items()}
        shared = Counter(node for nodes in reach.values() for node in nodes)
        return filter(None, (self._choose(concept, nodes, shared) for concept, nodes in reach.items()))

    def _reach(self, chances: Chances) -> dict[str, float]:
        """Give the chance that the word lies under each node."""
        reach: defaultdict[str, float] = defaultdict(float)
        for sense, chance in chances.items():
            for node in self._senses.ancestors(sense):
                reach[node] += chance
        return {
            node: chance
            for node, chance in reach.items()
            if chance >= SURE and self._senses.size[node] <= WIDEST
        }

    def _choose(self, child: Concept, nodes: Mapping[str, float], shared: Counter[str]) -> Proposal | None:
        for node in sorted(nodes, key=lambda node: (self._senses.size[node], node)):
            parent = self._concept(node, child.lang) if shared[node] >= SHARED_BY else None
            if parent and parent != child:
                return Proposal(child, parent, node, min(nodes[node], 1.0))
        return None

    def _concept(self, node: str, lang: str) -> Concept | None:
        if (node, lang) not in self._concepts:
            self._concepts[node, lang] = self._named_or_new(node, lang)
        return self._concepts[node, lang]

    def _named_or_new(self, node: str, lang: str) -> Concept | None:
        """Give the concept that means this node, or a new one under a word that means nothing else here."""
        corpus, words = self._context.corpora.get(lang), words_of(self._wordnet, node, lang)
        if corpus is None or is_vague(self._wordnet, node, corpus.language):
            return None
        for known, chance in self._named.get(node, {}).items():
            if chance >= LIKELY:
                return known
        terminology = self._context.terminology
        concept = terminology.concept(terminology.analyse(lang, words[:1])[0]) if words else None
        if concept is None or concept in self._known or concept in self._added:
            return None
        self._added.add(concept)
        return concept
