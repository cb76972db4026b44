"""Acronyms that a text defines in brackets, after Schwartz and Hearst (2003), with a stricter match."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from ontograft.corpus import Corpus, Tag
from ontograft.terms.marks import is_acronym
from ontograft.terms.words import HYPHENS

_FUNCTION_TAGS = frozenset({Tag.ADP, Tag.DET, Tag.CCONJ, Tag.PART})
_LONGEST = 14
"""The most tokens in a long form."""


class Definition(NamedTuple):
    """An acronym, without a plural ending, and the tokens of the long form that it stands for."""

    short: str
    start: int
    end: int


def singular(acronym: str) -> str:
    """Take the plural ending off `HAWTs`."""
    return acronym[:-1] if acronym.endswith("s") and acronym[-2].isupper() else acronym


def find_definitions(corpus: Corpus) -> list[Definition]:
    """Find `long form (LF)` and `LF (long form)`."""
    form, ids = corpus.form.data, corpus.ids
    is_short = cache(lambda number: is_acronym(corpus.strings[number]))
    opening = np.flatnonzero(corpus.form[1:-2] == ids.get("(", -1)) + 1
    closed = np.isin(corpus.form[opening + 2], [ids.get(mark, -1) for mark in ");,"])
    inside = [at for at in opening[closed].tolist() if is_short(form[at + 1])]
    outside = [at for at in opening.tolist() if is_short(form[at - 1])]
    return [*_before(corpus, inside), *_within(corpus, outside)]


def acronym_keys(corpus: Corpus, acronyms: Collection[str]) -> dict[str, str]:
    """Give each form of these acronyms its key. One that is also a word (`MM`, `mm`) keeps its capitals."""
    keys = {}
    for short in acronyms:
        spelt_as_word = corpus.has_form(short.lower()) or corpus.has_form(short.capitalize())
        keys[short] = keys[f"{short}s"] = short if spelt_as_word else short.lower()
    return keys


def _before(corpus: Corpus, brackets: Sequence[int]) -> Iterator[Definition]:
    for bracket in brackets:
        short = singular(corpus.strings[corpus.form[bracket + 1]])
        least = max(corpus.sentence_around(bracket)[0], bracket - _LONGEST)
        for start in range(least, bracket):  # the longest first: `embryonic endoderm (EE)`
            if _abbreviates(short, corpus, start, bracket):
                yield Definition(short, start, bracket)
                break


def _within(corpus: Corpus, brackets: Sequence[int]) -> Iterator[Definition]:
    for bracket in brackets:
        short = singular(corpus.strings[corpus.form[bracket - 1]])
        following = corpus.form[bracket : bracket + _LONGEST + 2].tolist()
        if corpus.ids.get(")") in following:
            end = bracket + following.index(corpus.ids[")"])
            if end > bracket + 1 and _abbreviates(short, corpus, bracket + 1, end):
                yield Definition(short, bracket + 1, end)


def _abbreviates(short: str, corpus: Corpus, start: int, end: int) -> bool:
    if _plain(corpus.strings[corpus.form[start]])[:1] != _plain(short)[:1]:
        return False
    tags = corpus.tag[start:end].tolist()
    forms = [corpus.strings[number] for number in corpus.form[start:end].tolist()]
    if tags[0] in _FUNCTION_TAGS or tags[-1] in _FUNCTION_TAGS or sum(map(len, forms)) < len(short) + 4:
        return False
    if any(short in form or not (form[0].isalnum() or form in HYPHENS or form[0] in "'’") for form in forms):
        return False
    words = tuple(
        (_plain(form), tag in _FUNCTION_TAGS or before in HYPHENS)
        for form, tag, before in zip(forms, tags, ["", *forms], strict=False)
        if form not in HYPHENS
    )
    return _spells(_plain(short), words)


def _spells(letters: str, words: Sequence[tuple[str, bool]]) -> bool:
    """Say whether each word gives its initial, and perhaps more letters. An optional word may give none."""
    if not words:
        return not letters
    (word, optional), rest = words[0], words[1:]
    if letters[:1] == word[:1]:
        position = 0
        for taken, letter in enumerate(letters, 1):
            position = word.find(letter, position) + 1
            if not position:
                break
            if _spells(letters[taken:], rest):
                return True
    return optional and _spells(letters, rest)


@lru_cache(maxsize=4096)
def _plain(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(c))
