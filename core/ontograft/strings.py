"""Many strings in two arrays, which go to a worker or a file without a Python object for each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontograft.corpus import ranges

_CODEC = ("utf-32-le", "surrogatepass")


@dataclass(frozen=True, eq=False)
class Packed:
    codes: NDArray[np.unsignedinteger[Any]]
    """The characters of all strings, end to end."""
    lengths: NDArray[np.int32]

    @classmethod
    def of(cls, strings: Sequence[str]) -> Packed:
        codes = np.frombuffer("".join(strings).encode(*_CODEC), np.uint32)
        narrow = codes.astype(np.min_scalar_type(codes.max(initial=0)))
        return cls(narrow, np.fromiter(map(len, strings), np.int32, len(strings)))

    @classmethod
    def joined(cls, parts: Sequence[Packed]) -> Packed:
        parts = parts or [cls.of(())]
        return cls(np.concatenate([p.codes for p in parts]), np.concatenate([p.lengths for p in parts]))

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def ends(self) -> NDArray[np.intp]:
        return np.cumsum(self.lengths, dtype=np.intp)

    def take(self, chosen: NDArray[np.integer[Any]]) -> Packed:
        """Give the strings at these positions."""
        ends, lengths = self.ends[chosen], self.lengths[chosen]
        return Packed(self.codes.take(ranges(ends - lengths, ends, np.intp)), lengths)

    def without(self, character: str) -> Packed:
        """Remove a character from all strings."""
        found = self.codes == np.uint32(ord(character))
        removed = np.diff(np.searchsorted(np.flatnonzero(found), self.ends), prepend=0)
        return Packed(self.codes[~found], (self.lengths - removed).astype(np.int32))

    def unpack(self) -> list[str]:
        separator = next(code for code in count() if code not in self.codes)
        codes = np.insert(self.codes.astype("<u4"), self.ends, separator)
        return str(codes.data, *_CODEC).split(chr(separator))[:-1]

    def order(self) -> NDArray[np.int32]:
        """Give the positions of the strings in sorted order."""
        # Python sorts twice as fast if numpy has roughly sorted by the first characters.
        codes, starts = np.append(self.codes, np.uint8(0)), self.ends - self.lengths
        rough = np.zeros(len(self), np.uint64)
        for offset in range(8):
            letters = codes.take(starts + offset, mode="clip").astype(np.uint8) * (offset < self.lengths)
            rough = rough << np.uint64(8) | letters
        order = np.argsort(rough)
        strings = self.take(order).unpack()
        return order[sorted(range(len(strings)), key=strings.__getitem__)].astype(np.int32)
