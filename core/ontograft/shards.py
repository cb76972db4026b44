"""The annotation of some documents, apart from their text, and how such shards are joined."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontograft.corpus import COLUMNS, Corpus, Ints, Spans, ranges
from ontograft.documents import Document
from ontograft.errors import OntograftError
from ontograft.fingerprints import Numbering, Pieces
from ontograft.language import Language
from ontograft.strings import Packed

_WORDS = ("form", "lemma", "key")
_Columns = dict[str, NDArray[Any]]
_Layers = dict[str, Spans]


@dataclass(frozen=True, eq=False)
class Shard:
    """A `Corpus` less its documents and language: what goes to and from workers, and into the cache."""

    strings: Packed
    columns: Mapping[str, NDArray[Any]]
    sentence_starts: Ints
    document_starts: Ints
    layers: Mapping[str, Spans]

    @classmethod
    def of(cls, corpus: Corpus, packed: Packed | None = None) -> Shard:
        """The parts of a corpus share its strings, so these may come `packed` already."""
        columns = {name: getattr(corpus, name) for name in COLUMNS}
        used, columns, layers = _compact(len(corpus.strings), columns, dict(corpus.layers))
        strings = (packed or Packed.of(corpus.strings)).take(used)
        return cls(strings, columns, corpus.sentence_starts, corpus.document_starts, layers)

    def corpus(self, documents: Sequence[Document], language: Language) -> Corpus:
        return Corpus(
            language,
            documents,
            self.strings.unpack(),
            sentence_starts=self.sentence_starts,
            document_starts=self.document_starts,
            layers=self.layers,
            offset=0,
            **self.columns,
        )

    def take(self, positions: Sequence[int] | NDArray[np.integer[Any]]) -> Shard:
        """Give the shard of the documents at these positions, in this order."""
        chosen = np.asarray(positions, np.int32)
        if np.array_equal(chosen, np.arange(len(self.document_starts) - 1)):
            return self
        starts, ends = self.document_starts[chosen], self.document_starts[chosen + 1]
        document_starts = _offsets(ends - starts)
        shifts = document_starts[:-1] - starts

        def moved(firsts: Ints) -> tuple[Ints, Ints]:
            low, high = np.searchsorted(firsts, starts), np.searchsorted(firsts, ends)
            return ranges(low, high, np.int32), np.repeat(shifts, high - low)

        layers = {}
        for name, spans in self.layers.items():
            kept, shift = moved(spans.start)
            layers[name] = Spans(spans.start[kept] + shift, spans.end[kept] + shift, spans.label[kept])
        kept, shift = moved(self.sentence_starts[:-1])
        sentence_starts = np.append(self.sentence_starts[kept] + shift, document_starts[-1:])
        tokens = ranges(starts, ends, np.int32)
        columns = {name: column[tokens] for name, column in self.columns.items()}
        strings = self.strings
        if len(tokens) < self.document_starts[-1]:
            used, columns, layers = _compact(len(strings), columns, layers)
            strings = strings.take(used)
        return Shard(strings, columns, sentence_starts, document_starts, layers)

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Give the shard as arrays of numbers, which can be stored without pickle."""
        names = json.dumps(list(self.layers)).encode()
        spans = {
            f"layer{number}": np.stack([layer.start, layer.end, layer.label])
            for number, layer in enumerate(self.layers.values())
        }
        starts = {"sentences": self.sentence_starts, "documents": self.document_starts}
        strings = {"codes": self.strings.codes, "lengths": self.strings.lengths}
        return {"layers": np.frombuffer(names, np.uint8), **strings, **self.columns, **starts, **spans}

    @classmethod
    def from_arrays(cls, stored: Mapping[str, NDArray[Any]]) -> Shard:
        names = json.loads(stored["layers"].tobytes())
        layers = {name: Spans(*stored[f"layer{number}"]) for number, name in enumerate(names)}
        columns = {name: stored[name] for name in COLUMNS}
        return cls(
            Packed(stored["codes"], stored["lengths"]),
            columns,
            stored["sentences"],
            stored["documents"],
            layers,
        )


def _compact(size: int, columns: _Columns, layers: _Layers) -> tuple[NDArray[np.intp], _Columns, _Layers]:
    """Give the strings that anything refers to, and the columns and layers with ids into those."""
    is_used = np.zeros(size, bool)
    for ids in (*(columns[name] for name in _WORDS), *(spans.label for spans in layers.values())):
        is_used[ids] = True
    new = np.cumsum(is_used, dtype=np.int32) - 1
    return (
        np.flatnonzero(is_used),
        {name: new.take(column) if name in _WORDS else column for name, column in columns.items()},
        {name: Spans(spans.start, spans.end, new.take(spans.label)) for name, spans in layers.items()},
    )


class Buffers:
    """Named columns that grow, so that their parts need not be kept. Each has the type of its first part."""

    def __init__(self) -> None:
        self._room: dict[str, NDArray[Any]] = {}
        self._filled: dict[str, int] = {}

    def add(self, parts: Mapping[str, NDArray[Any]]) -> None:
        for name, part in parts.items():
            end = self._filled.get(name, 0)
            self.padded(name, end + len(part), part)[end:] = part

    def padded(self, name: str, rows: int, like: NDArray[Any]) -> NDArray[Any]:
        """Give a column, lengthened with zeros."""
        room, filled = self._room.setdefault(name, like[:0]), self._filled.get(name, 0)
        if rows > len(room):  # what is never written takes no memory
            self._room[name] = np.zeros((3 * rows, *room.shape[1:]), room.dtype)
            self._room[name][:filled] = room[:filled]
        self._filled[name] = rows
        return self._room[name][:rows]

    def pop(self, name: str) -> NDArray[Any]:
        return self._room.pop(name)[: self._filled.pop(name)]


class Joiner:
    """Puts shards end to end as they come."""

    def __init__(self) -> None:
        self._ids = Numbering()
        self._strings: list[Packed] = []
        self._buffers = Buffers()
        self._layers: set[str] = set()
        self._tokens = 0
        self.positions: list[int] = []
        """Where each document that has been added belongs."""

    def add(self, positions: Iterable[int], shard: Shard) -> None:
        offset = self._tokens
        self._tokens += int(shard.document_starts[-1])
        if self._tokens > np.iinfo(np.int32).max:
            raise OntograftError("the corpus has more than the limit of 2**31 tokens in one language")
        new, fresh = self._ids.add(Pieces.of_packed(shard.strings).codes)
        self._strings.append(shard.strings.take(fresh))
        arrays = {name: new[column] if name in _WORDS else column for name, column in shard.columns.items()}
        arrays["sentences"] = shard.sentence_starts[:-1] + offset
        arrays["documents"] = shard.document_starts[:-1] + offset
        for name, spans in shard.layers.items():
            arrays[f"{name} start"], arrays[f"{name} end"] = spans.start + offset, spans.end + offset
            arrays[f"{name} label"] = new[spans.label]
        self._buffers.add({name: array.astype(_type(name), copy=False) for name, array in arrays.items()})
        self._layers.update(shard.layers)
        self.positions += positions

    def finish(self) -> Shard:
        """Give the documents in order. The strings are sorted, so no id depends on how the text was cut."""
        strings = Packed.joined(self._strings)
        order = strings.order()
        new = np.empty_like(order)
        new[order] = np.arange(len(order))

        def array(name: str) -> NDArray[Any]:
            values = self._buffers.pop(name)
            return new[values] if name in _WORDS or name.endswith(" label") else values

        end = np.int32(self._tokens)
        layers = {
            name: Spans(array(f"{name} start"), array(f"{name} end"), array(f"{name} label"))
            for name in sorted(self._layers)
        }
        columns = {name: array(name) for name in COLUMNS}
        starts = np.append(array("sentences"), end), np.append(array("documents"), end)
        return Shard(strings.take(order), columns, *starts, layers).take(np.argsort(self.positions))


def divide(documents: Sequence[Document], positions: Sequence[int], size: int) -> Iterator[list[int]]:
    """Cut the documents at these positions into runs of about `size` characters."""
    run: list[int] = []
    length = 0
    for position in positions:
        run.append(position)
        length += len(documents[position].text)
        if length >= size:
            yield run
            run, length = [], 0
    if run:
        yield run


def _type(name: str) -> type[np.integer[Any]]:
    return np.uint8 if name == "tag" else np.int32


def _offsets(lengths: NDArray[np.integer[Any]]) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
