"""Tell which concepts of two ontologies are the same: by id, or else by label."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ontograft.iris import local_id
from ontograft.lexicon import Label, Lexicon


class Matches(NamedTuple):
    """The gold node of each learned node that has one. No gold node is matched twice."""

    by_id: Mapping[str, str]
    by_label: Mapping[str, str]


class _Index:
    """A lexicon's nodes by their local names, and its labels by their plain text."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.nodes: dict[str, list[str]] = {}
        for node in lexicon.nodes:
            self.nodes.setdefault(_plain_id(node), []).append(node)
        self.labels: dict[str, list[Label]] = {}
        # Where a file has nothing but ids, they may be words.
        for label in lexicon.labels or [Label(node, "", node, True) for node in lexicon.nodes]:
            self.labels.setdefault(_plain(label.text), []).append(label)


_gold_indexes: WeakKeyDictionary[Lexicon, _Index] = WeakKeyDictionary()
"""An experiment matches many small results with one large gold standard."""


def match_nodes(learned: Lexicon, gold: Lexicon) -> Matches:
    """Match equal ids, then equal local names of IRIs, then preferred labels, then any labels.

    A name or label that several free nodes share matches none of them.
    """
    if gold not in _gold_indexes:
        _gold_indexes[gold] = _Index(gold)
    ours, theirs = _Index(learned), _gold_indexes[gold]
    by_id = {node: node for node in learned.nodes if node in gold.nodes}
    by_id |= _unambiguous(
        ((a, b) for name, nodes in ours.nodes.items() for a in nodes for b in theirs.nodes.get(name, ())),
        by_id,
    )
    if ids_mislead(by_id, learned, gold):
        by_id = {}
    found = dict(by_id)
    pairs = list(_equal_labels(ours, theirs))
    for preferred in ((True, True), (True, False), (False, True), (False, False)):
        found |= _unambiguous(
            ((a.node, b.node) for a, b in pairs if (a.preferred, b.preferred) == preferred), found
        )
    return Matches(by_id, {node: partner for node, partner in found.items() if node not in by_id})


def _unambiguous(pairs: Iterable[tuple[str, str]], taken: Mapping[str, str]) -> dict[str, str]:
    """Keep the pairs of free nodes in which neither has another free partner."""
    claimed = set(taken.values())
    forward: dict[str, set[str]] = {}
    backward: dict[str, set[str]] = {}
    for node, partner in pairs:
        if node not in taken and partner not in claimed:
            forward.setdefault(node, set()).add(partner)
            backward.setdefault(partner, set()).add(node)
    return {
        node: partner
        for node, (partner, *others) in forward.items()
        if not others and len(backward[partner]) == 1
    }


def _equal_labels(ours: _Index, theirs: _Index) -> Iterator[tuple[Label, Label]]:
    for text, labels in ours.labels.items():
        yield from ((a, b) for b in theirs.labels.get(text, ()) for a in labels if _same_language(a, b))


def _same_language(first: Label, second: Label) -> bool:
    return not first.lang or not second.lang or first.lang.partition("-")[0] == second.lang.partition("-")[0]


def _plain_id(node: str) -> str:
    """Make `FMA:7088`, `http://.../fma7088` and `http://...#FMA_7088` the same."""
    return re.sub(r"^([a-z]+)[:_](?=\d)", r"\1", local_id(node).casefold())


def _plain(text: str) -> str:
    return " ".join(re.split(r"[\s_\-‐]+", unicodedata.normalize("NFKC", text).casefold())).strip()


def ids_mislead(pairs: Mapping[str, str], learned: Lexicon, gold: Lexicon) -> bool:
    """Say whether the labels contradict most pairs, as they do where two files both number their rows."""
    agreement = []
    for node, partner in pairs.items():
        if node == partner and "://" in node:
            continue  # an IRI names one thing everywhere
        theirs = [label for label in gold.labels_of(partner) if label.text != partner]
        ours = [label for label in learned.labels_of(node) if label.text != node]
        if comparable := [(a.text, b.text) for b in theirs for a in ours if _same_language(a, b)]:
            agreement.append(any(a == b or _plain(a) == _plain(b) for a, b in comparable))
    return 2 * sum(agreement) < len(agreement)
