"""Choose among a candidate's spellings the label that people would write for it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ontograft.corpus import Ints, Tag
from ontograft.terms.acronyms import singular
from ontograft.terms.candidates import Candidates
from ontograft.terms.inflection import Inflector
from ontograft.terms.marks import ROMAN, Mark, is_acronym
from ontograft.terms.phrases import PhraseReader

_MANY = 100
"""From this many occurrences on, numpy counts them faster than Python."""
_SETTLED = 6
"""A term that is seen in this many contexts, and never in its base form, may have none."""


class Spelling(NamedTuple):
    """One way in which a term is written: how often, and the tokens of one place."""

    text: str
    times: int
    start: int
    forms: list[str]


def spellings_of(reader: PhraseReader, starts: Ints, ends: Ints) -> list[Spelling]:
    """Count the spellings of these runs of tokens, commonest first."""
    found = []
    for start, end, times in _distinct(reader, starts, ends):
        forms = reader.forms(start, end)
        found.append(Spelling(reader.text(start, forms), times, start, forms))
    found.sort(key=lambda spelling: (-spelling.times, spelling.text.swapcase()))
    return found


def _distinct(reader: PhraseReader, starts: Ints, ends: Ints) -> Iterable[Sequence[int]]:
    """Give the start, end and count of the first run with each sequence of forms."""
    if len(starts) < _MANY:
        seen: dict[bytes, list[int]] = {}
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            seen.setdefault(reader.form[start:end].tobytes(), [start, end, 0])[2] += 1
        return seen.values()
    codes = np.zeros(len(starts), np.int64)
    for offset in range((ends - starts).max()):
        codes = codes * 0x2545F4914F6CDD1D + reader.corpus.form[np.minimum(starts + offset, ends - 1)]
    _, first, times = np.unique(codes, return_index=True, return_counts=True)
    return zip(starts[first].tolist(), ends[first].tolist(), times.tolist(), strict=True)


class Labeller:
    """Knows how a corpus writes each word."""

    def __init__(self, candidates: Candidates, reader: PhraseReader) -> None:
        self._candidates, self._reader, self._rules = candidates, reader, candidates.words.rules
        corpus = self._corpus = candidates.corpus
        size = len(corpus.strings)
        self._is_name, self._variety = candidates.names.is_name, candidates.variety
        self._inflector = Inflector(reader, self._rules)
        words = candidates.words
        lower, keys = words.marked(Mark.LOWER), corpus.key[words.last]
        # A capital says something only in running text: after a word in lower case, in the same sentence.
        telling = np.roll(lower, 1) & ~lower & ~words.opens[:-1]
        self._lower = np.bincount(keys[lower], minlength=size).data
        self._capital = np.bincount(keys[telling], minlength=size).data

    def name(self, number: int) -> tuple[list[Spelling], tuple[str, ...]]:
        """Give a candidate's label and then its acronym, and its spellings in the text."""
        candidates = self._candidates
        own, first = candidates.occurrences(number), candidates.words.first
        found = spellings_of(self._reader, first[candidates.start[own]], first[candidates.end[own]])
        texts = tuple(dict.fromkeys([spelling.text for spelling in found]))
        pos = candidates.pos.item(number)
        if pos == Tag.VERB:
            lemma = self._corpus.strings[self._reader.lemma[found[0].start]].lower()
            return [self._respelt(found[0], [lemma])], texts
        if len(found) == 1:
            return [self._label(found, number)], texts
        if self._rules.capital_nouns and pos == Tag.ADJ:
            found = [spelling for spelling in found if spelling.text.islower()] or found
        short = next((s for s in found if len(s.forms) == 1 and is_acronym(s.text)), None)
        if short and (full := [s for s in found if len(s.text) >= len(singular(short.text)) + 4]):
            return [self._label(full, number), self._respelt(short, [singular(short.text)])], texts
        return [self._label(found, number)], texts

    def _label(self, found: list[Spelling], number: int) -> Spelling:
        reader, inflector = self._reader, self._inflector
        if self._is_name[number]:
            return next((spelling for spelling in found if not spelling.text.isupper()), found[0])
        best, base = found[0], None
        if len(found) > 1:
            base = next((s for s in found if inflector.is_base(reader.head(s.start, s.forms))), None)
            if self._rules.genders:  # there, a form that was written is safer than one that is made
                best = base or min(found, key=lambda spelling: len(spelling.text))
        settled = base is None and self._variety.item(number) >= _SETTLED
        head = reader.head(best.start, best.forms)
        return self._respelt(best, inflector.base(self._cased(best), best.start, head, settled))

    def _respelt(self, spelling: Spelling, forms: list[str]) -> Spelling:
        if forms == spelling.forms:
            return spelling
        return Spelling(self._reader.text(spelling.start, forms), spelling.times, spelling.start, forms)

    def _cased(self, spelling: Spelling) -> list[str]:
        """Undo the capitals of a heading or of a sentence's first word."""
        if spelling.text.islower():
            return spelling.forms
        shouted = spelling.text.isupper() and len(spelling.text) > 6
        return [self._word(form, at, shouted) for at, form in enumerate(spelling.forms, spelling.start)]

    def _word(self, form: str, at: int, shouted: bool) -> str:
        reader = self._reader
        function_word = shouted and reader.tag[at] in (Tag.DET, Tag.ADP)
        if not (form.istitle() or form.isupper()) or (
            (len(form) == 1 or form in ROMAN) and not function_word
        ):
            return form
        lower, capital = self._lower[reader.key[at]], self._capital[reader.key[at]]
        long = shouted and (len(form) > 4 or reader.tag[at] not in (Tag.NOUN, Tag.PROPN))
        if self._rules.capital_nouns and reader.tag[at] in (Tag.NOUN, Tag.PROPN):
            return form.capitalize() if long or self._corpus.has_form(form.capitalize()) else form
        if lower or capital:
            return form.lower() if (1 if form.isupper() else 4) * lower > capital else form
        return form.lower() if long or self._corpus.strings[reader.lemma[at]].islower() else form
