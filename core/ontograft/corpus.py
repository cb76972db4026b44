"""Annotated text, in columns."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import islice
from operator import lt
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ontograft.documents import Document
from ontograft.evidence import Quote
from ontograft.language import Language

Ints: TypeAlias = NDArray[np.int32]
N = TypeVar("N", bound=np.integer)

COLUMNS = ("form", "lemma", "key", "tag", "start", "end")
SHARD_TOKENS = 1_000_000
"""In smaller shards, more of the time goes to the words that they all have."""
QUOTE_MARGIN = 240
"""The most characters that a quote keeps on either side of what it shows."""


class Tag(IntEnum):
    """The parts of speech of Universal Dependencies."""

    X = 0
    ADJ = 1
    ADP = 2
    ADV = 3
    AUX = 4
    CCONJ = 5
    DET = 6
    INTJ = 7
    NOUN = 8
    NUM = 9
    PART = 10
    PRON = 11
    PROPN = 12
    PUNCT = 13
    SCONJ = 14
    SYM = 15
    VERB = 16


@dataclass(frozen=True, eq=False)
class Spans:
    """Runs of tokens, `start[i]` up to but not including `end[i]`, sorted by start, each with a number."""

    start: Ints
    end: Ints
    label: Ints

    @classmethod
    def empty(cls) -> Spans:
        none = np.zeros(0, np.int32)
        return cls(none, none, none)

    def __len__(self) -> int:
        return len(self.start)

    def within(self, start: int, end: int) -> Spans:
        """Give the spans that begin among these tokens, counted from the first of them."""
        own = slice(*np.searchsorted(self.start, np.array([start, end], self.start.dtype)))
        return Spans(self.start[own] - start, self.end[own] - start, self.label[own])

    def covered(self, size: int, chosen: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]:
        """Say of each of `size` tokens whether a span, or a `chosen` one, holds it. They must not overlap."""
        steps = np.zeros(size + 1, np.int8)
        steps[self.start if chosen is None else self.start[chosen]] += 1
        steps[self.end if chosen is None else self.end[chosen]] -= 1
        return np.cumsum(steps[:-1], dtype=np.int8) > 0


@dataclass(frozen=True, eq=False)
class Corpus:
    """The documents of one language. Each column has an entry per token; words are ids into `strings`."""

    language: Language
    documents: Sequence[Document]
    strings: Sequence[str]
    form: Ints
    """The token as written, less soft hyphens, ligatures and line-end hyphenation."""
    lemma: Ints
    key: Ints
    """What terms are matched on: the form without case, spelling variation and nominal inflection.

    It does not depend on the tag, so a label has the same keys on its own as in a sentence.
    """
    tag: NDArray[np.uint8]
    start: Ints
    """Where the token begins in its document's text."""
    end: Ints
    sentence_starts: Ints
    """The first token of each sentence, then the number of tokens."""
    document_starts: Ints
    """The first token of each document, then the number of tokens."""
    layers: Mapping[str, Spans]
    """Further annotation, labelled with ids into `strings`. The spans of one layer do not overlap.

    `chunk`: NP (with its determiner, without what a preposition attaches), VG (verb group).
    `name`: PER, ORG, LOC, OTH. `quantity`: DATE, TIME, MONEY, PERCENT, NUMBER.
    `compound`: one token, labelled with the lemmas of its parts, as in `Forschung+Ausgabe`.
    A preprocessor may add others.
    """
    offset: int = 0
    """If this is a `part` of a corpus, the number of tokens before it."""

    def __len__(self) -> int:
        return len(self.form)

    @cached_property
    def ids(self) -> Mapping[str, int]:
        """The id of each string."""
        if all(map(lt, self.strings, islice(self.strings, 1, None))):
            return _SortedIds(self.strings)
        return {string: number for number, string in enumerate(self.strings)}

    @cached_property
    def sentence(self) -> Ints:
        """The sentence of each token."""
        return _members(self.sentence_starts)

    @cached_property
    def document(self) -> Ints:
        """The document of each token."""
        return _members(self.document_starts)

    @cached_property
    def is_form(self) -> NDArray[np.bool_]:
        """Whether a token is written as each string."""
        found = np.zeros(len(self.strings), np.bool_)
        found[self.form] = True
        return found

    def has_form(self, string: str) -> bool:
        """Say whether a token is written like this."""
        number = self.ids.get(string)
        return number is not None and self.is_form.item(number)

    def layer(self, name: str) -> Spans:
        """Give a layer, which is empty if the preprocessor does not make it."""
        return self.layers.get(name) or Spans.empty()

    def cuts(self) -> list[slice]:
        """Divide the documents into one or more shards of about `SHARD_TOKENS`, whatever works on them."""
        marks = np.linspace(0, len(self), max(round(len(self) / SHARD_TOKENS), 1), endpoint=False)
        firsts = np.unique(np.searchsorted(self.document_starts[:-2], marks)).tolist()
        return list(map(slice, firsts, [*firsts[1:], len(self.document_starts) - 1]))

    def part(self, documents: slice) -> Corpus:
        """Give a run of documents as a corpus that shares this one's columns and strings."""
        document_starts = self.document_starts[documents.start : documents.stop + 1]
        start, end = int(document_starts[0]), int(document_starts[-1])
        first, last = np.searchsorted(self.sentence_starts, document_starts[[0, -1]])
        part = replace(
            self,
            documents=self.documents[documents],
            sentence_starts=self.sentence_starts[first : last + 1] - start,
            document_starts=document_starts - start,
            layers={name: spans.within(start, end) for name, spans in self.layers.items()},
            offset=self.offset + start,
            **{name: getattr(self, name)[start:end] for name in COLUMNS},
        )
        vars(part)["ids"] = self.ids
        return part

    def sentence_around(self, token: int) -> tuple[int, int]:
        """Give the first token of a token's sentence, and that of the next."""
        starts = self.sentence_starts.data
        following = bisect_right(starts, token)
        return starts[following - 1], starts[following]

    def quote(self, *spans: tuple[int, int]) -> Quote:
        """Quote the sentence that holds these runs of tokens, and mark them."""
        first, last = min(start for start, _ in spans), max(end for _, end in spans) - 1
        document = self.documents[bisect_right(self.document_starts.data, first) - 1]
        start, end = self.start.data, self.end.data
        opening, closing = self.sentence_around(first)
        if last >= closing:
            closing = self.sentence_around(last)[1]
        left = max(start[opening], start[first] - QUOTE_MARGIN)
        right = min(end[closing - 1], end[last] + QUOTE_MARGIN)
        marks = tuple([(start[a] - left, end[b - 1] - left) for a, b in sorted(spans)])
        return Quote(document.id, document.text[left:right], marks)


class _SortedIds(Mapping[str, int]):
    """A run's strings are sorted, and a dictionary of millions would cost more than it saves."""

    def __init__(self, strings: Sequence[str]) -> None:
        self._strings = strings

    def __getitem__(self, string: str) -> int:
        at = bisect_left(self._strings, string) if isinstance(string, str) else len(self)
        if at == len(self._strings) or self._strings[at] != string:
            raise KeyError(string)
        return at

    def __iter__(self) -> Iterator[str]:
        return iter(self._strings)

    def __len__(self) -> int:
        return len(self._strings)


def ranges(starts: NDArray[np.integer], ends: NDArray[np.integer], dtype: type[N]) -> NDArray[N]:
    """List every position of some runs, one run after the other."""
    lengths = ends - starts
    places: NDArray[N] = np.repeat((ends - np.cumsum(lengths, dtype=np.intp)).astype(dtype), lengths)
    np.add(places, np.arange(len(places), dtype=dtype), out=places)
    return places


def _members(starts: Ints) -> Ints:
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))
