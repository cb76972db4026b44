"""64-bit polynomial hashes of text, so that millions of phrases are compared without making strings of them.

They compose: the fingerprint of `a + b` is `value(a) * scale(b) + value(b)`. They depend on the text alone,
so they are the same in every corpus and run.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ontograft.corpus import Ints
from ontograft.strings import Packed

Prints: TypeAlias = NDArray[np.uint64]

_BASE = 0x9E3779B97F4A7C15
_MASK = 2**64 - 1
_BATCH = 4096
"""So many texts are hashed at a time, which keeps the work in the processor's cache."""


def fingerprint(text: str) -> int:
    """Hash one text."""
    value = 0
    for character in text:
        value = (value * _BASE + ord(character)) & _MASK
    return value


class Pieces(NamedTuple):
    """The fingerprints of some texts, ready to be joined."""

    value: Prints
    scale: Prints

    @classmethod
    def of(cls, texts: Sequence[str]) -> Pieces:
        return cls.of_packed(Packed.of(texts))

    @classmethod
    def of_packed(cls, texts: Packed) -> Pieces:
        ends = texts.ends
        starts, firsts = ends - texts.lengths, np.arange(0, len(texts), _BATCH)
        longest = int(np.add.reduceat(texts.lengths, firsts).max(initial=0))
        up, down = _powers(_BASE, longest), _powers(pow(_BASE, -1, 2**64), longest)[1:]
        value, sums = np.empty(len(texts), np.uint64), np.zeros(longest + 1, np.uint64)
        for first in firsts.tolist():
            batch, origin = slice(first, first + _BATCH), starts[first]
            start, end = starts[batch] - origin, ends[batch] - origin
            np.cumsum(texts.codes[origin : origin + end[-1]] * down[: end[-1]], out=sums[1 : end[-1] + 1])
            value[batch] = (sums[end] - sums[start]) * up[end]
        return cls(value, up[texts.lengths])

    @property
    def codes(self) -> Prints:
        """The fingerprints with the lengths mixed in, since a leading NUL changes no fingerprint."""
        return self.value + self.scale

    def extend(self, prints: Prints, pieces: NDArray[np.integer]) -> Prints:
        """Append one piece to each fingerprint."""
        return np.asarray(prints * self.scale[pieces] + self.value[pieces])

    def join(self, column: NDArray[np.integer], start: Ints, end: Ints) -> Prints:
        """Give the fingerprint of each run of pieces `column[start:end]`."""
        prints = np.zeros(len(start), np.uint64)
        active, offset = np.flatnonzero(end > start), 0
        while len(active):
            prints[active] = self.extend(prints[active], column[start[active] + offset])
            offset += 1
            active = active[start[active] + offset < end[active]]
        return prints


class Index:
    """Finds many texts at once among distinct others, at a fraction of the cost of a dictionary."""

    def __init__(self, pieces: Pieces) -> None:
        order = np.argsort(pieces.codes)
        self._codes, self._positions = pieces.codes[order], np.append(order, -1).astype(np.int32)

    def find(self, texts: Sequence[str]) -> Ints:
        """Give the position of each text, or -1."""
        return self._positions[locate(self._codes, Pieces.of(texts).codes)]


class Numbering:
    """Numbers distinct fingerprints as they come, batch by batch."""

    def __init__(self) -> None:
        self._prints: Prints = np.zeros(0, np.uint64)
        self._numbers: Ints = np.zeros(0, np.int32)

    def __len__(self) -> int:
        return len(self._prints)

    def add(self, prints: Prints) -> tuple[Ints, NDArray[np.intp]]:
        """Give the number of each, and the positions of the new ones, in the order of their numbers."""
        wanted, which = np.unique(prints, return_inverse=True)
        at = np.searchsorted(self._prints, wanted)
        new = at == len(self)
        new[~new] = self._prints[at[~new]] != wanted[~new]
        numbers = (np.cumsum(new) + len(self) - 1).astype(np.int32)
        numbers[~new] = self._numbers[at[~new]]
        self._prints = np.insert(self._prints, at[new], wanted[new])
        self._numbers = np.insert(self._numbers, at[new], numbers[new])
        places = np.empty(len(wanted), np.intp)
        places[which] = np.arange(len(prints))
        return numbers[which], places[new]


def locate(table: Prints, prints: Prints) -> Ints:
    """Give the position of each fingerprint in a sorted table, or -1."""
    found = np.full(len(prints), -1, np.int32)
    if len(table):
        # A binary search misses the cache at every step, so a bitmap first rules out most absent ones.
        bits = min(len(table).bit_length() + 3, 24)
        present = np.zeros(1 << bits, bool)
        present[_bucket(table, bits)] = True
        maybe = np.flatnonzero(present[_bucket(prints, bits)])
        if len(table) > 10_000:  # in sorted order, each search finds most of its path in the cache
            maybe = maybe[np.argsort(prints[maybe])]
        at = np.minimum(np.searchsorted(table, prints[maybe]), len(table) - 1)
        hit = table[at] == prints[maybe]
        found[maybe[hit]] = at[hit]
    return found


def _powers(base: int, highest: int) -> Prints:
    powers = np.full(highest + 1, base, np.uint64)
    powers[0] = 1
    return np.cumprod(powers)


def _bucket(prints: Prints, bits: int) -> NDArray[np.int64]:
    return (prints >> np.uint64(64 - bits)).view(np.int64)
