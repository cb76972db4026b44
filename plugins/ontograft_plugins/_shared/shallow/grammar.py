"""Finite-state grammars: each token becomes one byte, and the rules become one regular expression."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache
from itertools import chain, repeat

import numpy as np

from ontograft.corpus import Ints, Spans, Tag
from ontograft.errors import OntograftError, unknown
from ontograft_plugins._shared.shallow.columns import Column, Tags, spans_of
from ontograft_plugins._shared.shallow.dictionary import lower_all
from ontograft_plugins._shared.shallow.segments import Segments
from ontograft_plugins._shared.shallow.settings import Grammar
from ontograft_plugins._shared.shallow.shapes import Shape
from ontograft_plugins._shared.shallow.vocabulary import Vocabulary

EDGE = 0xFF
"""Stands between sentences."""
MOST = 12
"""What `*` and `+` repeat at most, so that a page of numbers cannot make matching quadratic."""
_NOTATION = re.compile(r"[A-Z][A-Z_]*|\((?!\?)|[*+]|\s+")
_OPERATORS = {"(": "(?:", "*": f"{{0,{MOST}}}", "+": f"{{1,{MOST}}}"}


class Matcher:
    def __init__(self, name: str, grammar: Grammar, vocabulary: Vocabulary) -> None:
        self._source = source = f"{vocabulary.language.folder / 'grammar.toml'}: [{name}]"
        self._vocabulary, self._classes = vocabulary, list(grammar.classes.values())
        self._unlisted = sum(1 << bit for bit, c in enumerate(self._classes) if not c.words)
        self._listed: dict[str, int] = {}
        for bit, word_class in enumerate(self._classes):
            for word in word_class.words:
                self._listed[word] = self._listed.get(word, self._unlisted) | 1 << bit
        self._by_form = Column(vocabulary.forms, self._form_bits, np.int32)
        self._by_tag = self._bits(Tag, (c.tags for c in self._classes))
        self._by_shape = self._bits(Shape, (c.shapes for c in self._classes))
        names = [*Tag.__members__, *grammar.classes]
        self._patterns = {name: f"\\x{code:02x}" for code, name in enumerate(names)}
        self._patterns |= {"EDGE": f"\\x{EDGE:x}", "ANY": f"[^\\x{EDGE:x}]"}
        for part, pattern in grammar.parts.items():
            self._patterns[part] = f"(?:{self._translate(pattern)})"
        self._labels = vocabulary.strings.numbers(grammar.rules)
        rules = "|".join(f"({self._translate(pattern)})" for pattern in grammar.rules.values())
        if grammar.starts:
            rules = f"(?={self._translate('|'.join(sorted(grammar.starts)))})(?:{rules})"
        try:
            self._find = re.compile(rules.encode()).finditer
        except re.error as error:
            raise OntograftError(f"{source}: a pattern is malformed: {error.msg}") from None

    def find(self, segments: Segments, tags: Tags) -> Spans:
        """Find the rules' matches, leftmost first and within sentences."""
        if not len(self._labels):
            return Spans.empty()
        edges = np.flatnonzero(np.append(segments.first, True))
        text = np.insert(self._symbols(segments, tags), edges, EDGE).tobytes()
        found = ((*match.span(), match.lastindex) for match in self._find(text))
        table = np.fromiter(chain.from_iterable(found), np.int32).reshape(-1, 3)
        start, end, rule = table[table[:, 1] > table[:, 0]].T
        shift = np.searchsorted(edges + np.arange(len(edges)), start)
        return spans_of(start - shift, end - shift, self._labels[rule - 1])

    def _symbols(self, segments: Segments, tags: Tags) -> Tags:
        """Give each token the first word class that it is in, or else its tag."""
        bits = self._by_form[segments.form] & self._by_tag.take(tags) & self._by_shape.take(segments.shape)
        lowest = np.bitwise_count((bits & -bits) - 1)
        return np.where(bits > 0, len(Tag) + lowest, tags).astype(np.uint8)

    def _form_bits(self, forms: Sequence[str]) -> Ints:
        words = lower_all(forms)
        bits = np.fromiter(map(self._listed.get, words, repeat(self._unlisted)), np.int32, len(words))
        endings = {word[-6:] for word in words} if any(c.ending for c in self._classes) else set()
        classes_of = cache(self._vocabulary.morphology.classes_of)
        for bit, word_class in enumerate(self._classes):
            if word_class.ending:
                fitting = set(filter(re.compile(f"(?:{word_class.ending})$").search, endings))
                bits[[word[-6:] not in fitting for word in words]] &= ~(1 << bit)
            if needed := set(word_class.can_be):
                rows = np.flatnonzero(bits & 1 << bit)
                bits[rows[[not needed.issubset(classes_of(words[row])) for row in rows.tolist()]]] &= ~(
                    1 << bit
                )
        return bits

    def _bits(self, kind: type[IntEnum], allowed: Iterable[frozenset[str]]) -> Ints:
        bits = np.zeros(len(kind), np.int32)
        for bit, names in enumerate(allowed):
            if bit > 30:
                raise OntograftError(f"{self._source}: a grammar has at most 31 word classes")
            for name in sorted(names or kind.__members__):
                if name not in kind.__members__:
                    raise OntograftError(
                        f"{self._source}: {unknown(kind.__name__.lower(), name, kind.__members__)}"
                    )
                bits[kind[name]] |= 1 << bit
        return bits

    def _translate(self, pattern: str) -> str:
        def translated(found: re.Match[str]) -> str:
            if found[0][0].isupper() and found[0] not in self._patterns:
                raise OntograftError(f"{self._source}: {unknown('name', found[0], self._patterns)}")
            return self._patterns.get(found[0]) or _OPERATORS.get(found[0], "")

        return _NOTATION.sub(translated, pattern)
