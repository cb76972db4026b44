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
        codes, lengths = texts.codes, texts.lengths
        powers = np.full(lengths.max(initial=0) + 1, _BASE, np.uint64)
        powers[0] = 1
        np.cumprod(powers, out=powers)
        ends = np.cumsum(lengths)
        sums = np.zeros(len(codes) + 1, np.uint64)
        np.cumsum(codes * powers[np.repeat(ends - 1, lengths) - np.arange(len(codes))], out=sums[1:])
        return cls(sums[ends] - sums[ends - lengths], powers[lengths])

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


def _bucket(prints: Prints, bits: int) -> NDArray[np.int64]:
    return (prints >> np.uint64(64 - bits)).view(np.int64)
