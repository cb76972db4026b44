"""A hierarchy that stays consistent as edges are offered to it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from graphlib import TopologicalSorter

Pair = tuple[str, str]


class Hierarchy:
    """Edges from child to parent, with no cycle.

    No concept comes under both of a `disjoint` pair, and no path leads from the first of a `forbidden`
    pair to the second.
    """

    def __init__(self, disjoint: Iterable[Pair] = (), forbidden: Iterable[Pair] = ()) -> None:
        self.parents: defaultdict[str, set[str]] = defaultdict(set)
        self.children: defaultdict[str, set[str]] = defaultdict(set)
        self._disjoint: defaultdict[str, set[str]] = defaultdict(set)
        self._forbidden: defaultdict[str, set[str]] = defaultdict(set)
        for first, second in disjoint:
            self._disjoint[first].add(second)
            self._disjoint[second].add(first)
        for child, parent in forbidden:
            self._forbidden[child].add(parent)

    def above(self, node: str) -> set[str]:
        """Give a node and its ancestors."""
        return _reach(node, self.parents)

    def below(self, node: str) -> set[str]:
        """Give a node and its descendants."""
        return _reach(node, self.children)

    def add(self, child: str, parent: str, *, certain: bool = False) -> bool:
        """Add an edge unless it is inconsistent. A certain one is refused only if it closes a cycle."""
        gained = self.above(parent)
        if child in gained or (not certain and self._contradicts(child, gained)):
            return False
        self.parents[child].add(parent)
        self.children[parent].add(child)
        return True

    def allows(self, child: str, parent: str) -> bool:
        """Say whether an edge would be consistent, and new."""
        gained = self.above(parent)
        return (
            child not in gained and parent not in self.above(child) and not self._contradicts(child, gained)
        )

    def remove(self, child: str, parent: str) -> None:
        self.parents[child].discard(parent)
        self.children[parent].discard(child)

    def discard(self, node: str) -> None:
        for parent in list(self.parents[node]):
            self.remove(node, parent)
        for child in list(self.children[node]):
            self.remove(child, node)

    def from_leaves(self) -> list[str]:
        """List the nodes, each after all that are under it."""
        graph = {node: sorted(self.children[node]) for node in sorted(self.children)}
        return list(TopologicalSorter(graph).static_order())

    def edges(self) -> set[Pair]:
        """Give the edges that no others imply."""
        return {(child, parent) for child in list(self.parents) for parent in self.nearest(child)}

    def nearest(self, child: str) -> set[str]:
        """Give the parents that are not also ancestors of other parents."""
        parents = self.parents[child]
        if len(parents) < 2:
            return set(parents)
        return parents.difference(*(self.above(parent) - {parent} for parent in parents))

    def _contradicts(self, child: str, gained: Set[str]) -> bool:
        excluded = (
            set().union(*(self._disjoint.get(node, ()) for node in gained)) if self._disjoint else set()
        )
        if not excluded and not self._forbidden:
            return False
        return not excluded.isdisjoint(gained) or any(
            not gained.isdisjoint(self._forbidden.get(node, ()))
            or (excluded and not excluded.isdisjoint(self.above(node)))
            for node in self.below(child)
        )


def _reach(start: str, steps: Mapping[str, Set[str]]) -> set[str]:
    found, queue = {start}, [start]
    for node in queue:
        for step in steps.get(node, ()):
            if step not in found:
                found.add(step)
                queue.append(step)
    return found
