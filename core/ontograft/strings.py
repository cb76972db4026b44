"""Many strings in two arrays, which go to a worker or a file without a Python object for each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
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

    def take(self, chosen: NDArray[np.integer[Any]]) -> Packed:
        """Give the strings at these positions."""
        ends, lengths = np.cumsum(self.lengths)[chosen], self.lengths[chosen]
        return Packed(self.codes[ranges(ends - lengths, ends, np.intp)], lengths)

    def unpack(self) -> list[str]:
        text, ends = self.codes.astype("<u4").tobytes().decode(*_CODEC), np.cumsum(self.lengths)
        return [text[start:end] for start, end in zip((ends - self.lengths).data, ends.data, strict=True)]

    def order(self) -> NDArray[np.int32]:
        """Give the positions of the strings in sorted order."""
        # Python sorts twice as fast if numpy has roughly sorted by the first characters.
        codes, starts = np.append(self.codes, np.uint8(0)), np.cumsum(self.lengths) - self.lengths
        rough = np.zeros(len(self), np.uint64)
        for offset in range(8):
            letters = codes.take(starts + offset, mode="clip").astype(np.uint8) * (offset < self.lengths)
            rough = rough << np.uint64(8) | letters
        order = np.argsort(rough)
        strings = self.take(order).unpack()
        return order[sorted(range(len(strings)), key=strings.__getitem__)].astype(np.int32)
