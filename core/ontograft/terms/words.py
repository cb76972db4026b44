"""A corpus as the words that terms are made of: tokens joined by hyphens are one word, and are never cut."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from ontograft.corpus import Corpus, Ints, Tag
from ontograft.fingerprints import Pieces, Prints
from ontograft.strings import Packed
from ontograft.terms.kinds import Kind, word_kinds
from ontograft.terms.marks import WRITING, Mark, Marks, Mask, among, has, mark_tokens, one_of
from ontograft.terms.options import TermRules

HYPHENS = frozenset("-‐‑–")
_HYPHEN = re.compile("[-‐‑–]")
VERB_MARK = "\t"
"""Ends the spelling of a verb, which is known by its lemma and kept apart from the noun."""
_LATIN = 0x250
_BOUND = 0.2
"""An adjective of degree is bound to a noun if it has this share of the noun's occurrences."""


@dataclass(frozen=True, eq=False)
class Words:
    """The columns up to `inflected` have one entry per word."""

    corpus: Corpus
    rules: TermRules
    first: Ints
    """The first token of each word, then the number of tokens."""
    type: Ints
    """The position in `spellings`."""
    kind: NDArray[np.uint8]
    marks: Marks
    """Those of the last token. A word with hyphens is on no list."""
    opens: Mask
    """Whether the word begins a sentence; then one more `True`."""
    inflected: Mask
    """Whether the word differs from its lemma, other than by the capital of a first word or a heading."""
    spellings: list[str]
    """Each word type's keys, each followed by a space. A term is identified by those of its words, joined."""
    packed: Packed
    """The same, for work on all of them at once."""
    counts: Ints
    """How often each word type occurs."""

    def __len__(self) -> int:
        return len(self.type)

    @cached_property
    def last(self) -> Ints:
        """The last token of each word."""
        return self.first[1:] - 1

    @cached_property
    def tag(self) -> NDArray[np.uint8]:
        """The tag of each word's last token."""
        return self.corpus.tag[self.last]

    @cached_property
    def describing(self) -> Mask:
        """Whether a word is an adjective of degree, and not bound to a noun as `small` is to `intestine`."""
        describing = self.marked(Mark.DEGREE)
        at = np.flatnonzero(describing)
        is_noun = np.append(self.of_kind(Kind.NOUN), False)
        noun = np.where(is_noun[at + 1] | (self.corpus.language.head == "right"), at + 1, at - 1)
        at, types = at[is_noun[noun]], self.type[noun[is_noun[noun]]]
        pairs = self.type[at].astype(np.int64) << 32 | types
        _, pair, together = np.unique(pairs, return_inverse=True, return_counts=True)
        describing[at[together[pair] >= np.maximum(_BOUND * self.counts[types], 3)]] = False
        return describing

    @cached_property
    def pieces(self) -> Pieces:
        return Pieces.of_packed(self.packed)

    @cached_property
    def letters(self) -> Ints:
        """The length of each word type."""
        return self.packed.lengths - 1

    @cached_property
    def unusual(self) -> NDArray[np.intp]:
        """The word types that have anything but Latin letters and spaces."""
        codes, ends = self.packed.codes, self.packed.ends
        plain = np.array([chr(code).isalpha() or chr(code) == " " for code in range(_LATIN)] + [False])
        return np.unique(np.searchsorted(ends, np.flatnonzero(~plain.take(codes, mode="clip")), "right"))

    def prints(self, start: Ints, end: Ints) -> Prints:
        """Give the fingerprints of runs of words."""
        return self.pieces.join(self.type, start, end)

    def spelling(self, start: int, end: int) -> str:
        """Give what identifies a run of words."""
        return "".join([self.spellings[number] for number in self.type.data[start:end]])

    def marked(self, bits: int) -> Mask:
        """Say of each word whether it has any of these marks."""
        return has(self.marks, bits)

    def of_kind(self, *kinds: Kind) -> Mask:
        """Say of each word whether it is of one of these kinds."""
        return one_of(self.kind, *kinds)


def split_words(
    corpus: Corpus, rules: TermRules, acronyms: Mapping[str, str], stopwords: Iterable[str] = ()
) -> Words:
    """Find a corpus's words. `acronyms` gives the forms that are known by another key than their own."""
    joined = _joined(corpus)
    first = np.append(np.flatnonzero(~joined), len(corpus)).astype(np.int32)
    opens = np.zeros(len(corpus) + 1, bool)
    opens[corpus.sentence_starts] = True
    types, spellings = _types(corpus, first, rules, acronyms)
    marks = mark_tokens(corpus, rules, stopwords)
    kind = word_kinds(corpus, first, marks)
    marks, single = marks[first[1:] - 1], np.diff(first) == 1
    marks[~single] &= WRITING
    # An acronym that is known as one is a noun, even if it is spelt like `IT` or `CAN`.
    short = np.flatnonzero(has(marks, Mark.ACRONYM) & single)
    kind[short[among(corpus, acronyms)[corpus.form[first[short]]]]] = Kind.NOUN
    inflected = _inflected(corpus, first[1:] - 1, marks)
    counts = np.bincount(types, minlength=len(spellings)).astype(np.int32)
    return Words(
        corpus,
        rules,
        first,
        types,
        kind,
        marks,
        opens[first],
        inflected,
        spellings,
        Packed.of(spellings),
        counts,
    )


def spell(keys: Iterable[str], rules: TermRules) -> str:
    """Give what identifies a term with these keys: hyphens and possessive endings make no difference."""
    parts = _HYPHEN.sub(" ", " ".join([key for key in keys if key not in rules.possessives])).split()
    return " ".join(parts) + " " if parts else ""


def divide(token: str) -> list[str]:
    """Cut a token at its hyphens, and leave them out."""
    return [token] if token.isalnum() else [part for part in _HYPHEN.split(token) if part]


def _inflected(corpus: Corpus, tokens: Ints, marks: Marks) -> Mask:
    differs = (corpus.form != corpus.lemma)[tokens]
    cased = np.flatnonzero(differs & has(marks, Mark.CAPITAL | Mark.UPPER))
    lengths = np.fromiter(map(len, corpus.strings), np.int32, len(corpus.strings))
    differs[cased] = lengths[corpus.form[tokens[cased]]] != lengths[corpus.lemma[tokens[cased]]]
    return np.asarray(differs)


def _joined(corpus: Corpus) -> Mask:
    """Say of each token whether it continues the word before it."""
    joined = np.zeros(len(corpus), bool)
    at = np.flatnonzero(among(corpus, HYPHENS)[corpus.form[1:-1]]) + 1
    at = at[(corpus.end[at - 1] == corpus.start[at]) & (corpus.sentence[at - 1] == corpus.sentence[at + 1])]
    at = at[~one_of(corpus.tag[at - 1], Tag.PUNCT) & ~one_of(corpus.tag[at + 1], Tag.PUNCT)]
    # After a gap, the hyphen ends a line (`horizontal-` `axis`) or stands for a word (`on- and offshore`).
    continues = one_of(corpus.tag[at + 1], Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB)
    at = at[(corpus.end[at] == corpus.start[at + 1]) | continues]
    joined[at] = joined[at + 1] = True
    return joined


def _types(
    corpus: Corpus, first: Ints, rules: TermRules, acronyms: Mapping[str, str]
) -> tuple[Ints, list[str]]:
    strings, keys, forms = corpus.strings, corpus.key[first[:-1]], corpus.form[first[:-1]]
    used = np.flatnonzero(np.bincount(keys))
    spellings = [
        f"{key} " if key.isalnum() or key in HYPHENS else spell([key], rules)
        for key in map(strings.__getitem__, used.tolist())
    ]
    numbers = {spelling: number for number, spelling in enumerate(dict.fromkeys(spellings))}
    table = np.zeros(len(strings), np.int32)
    table[used] = list(map(numbers.__getitem__, spellings))
    types = table[keys]

    @cache
    def number(*keys: str) -> int:
        return numbers.setdefault(spell(keys, rules), len(numbers))

    short = np.flatnonzero(among(corpus, acronyms)[forms])
    types[short] = [number(acronyms[strings[form]]) for form in forms[short].tolist()]
    long, key = np.flatnonzero(np.diff(first) > 1), corpus.key.data
    types[long] = [
        number(*map(strings.__getitem__, key[start:end]))
        for start, end in zip(first[long].tolist(), first[long + 1].tolist(), strict=True)
    ]
    return types, list(numbers)
