"""Split compounds that are written as one word.

Of the ways to cut a word into a modifier, a linking element and a noun, the one holds whose parts are
commonest (Koehn and Knight, 2003).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import chain, repeat
from typing import NamedTuple

from ontograft_plugins._shared.shallow.dictionary import Dictionary
from ontograft_plugins._shared.shallow.settings import CompoundSettings

LONGEST = 60
CEILING = 5.0
"""The Zipf frequency above which a part is no better for being commoner."""
RAREST, UNSEEN = 1.5, 1.0
"""The least Zipf frequency of a head, and the one that all rarer words are given."""


class Noun(NamedTuple):
    lemma: str
    common: bool
    """Sure to be a common noun, and no name or abbreviation."""


class Split(NamedTuple):
    position: int
    """Where the head begins."""
    modifier: str
    """The lemma of what stands before it."""


class Splitter:
    def __init__(
        self,
        settings: CompoundSettings,
        code: str,
        dictionary: Dictionary,
        noun: Callable[[str], Noun | None],
    ) -> None:
        self._settings, self._dictionary, self._look_up = settings, dictionary, cache(noun)
        self._frequency = _frequencies(code)
        links = (("", ""), *settings.links)
        self._links_of = cache(lambda end: [link for link in links if end.endswith(link[0])])
        self.split = cache(self._split)
        self._head = cache(self._score_head)
        self._modifier, self._long_modifier = (
            cache(self._score_modifier),
            cache(self._score_compound_modifier),
        )

    def _split(self, word: str) -> Split | None:
        """Cut a word, given in lower case, before its head."""
        if "-" in word.strip("-"):
            modifier, _, head = word.rpartition("-")
            return Split(len(modifier) + 1, modifier) if head.isalpha() and len(head) > 2 else None
        if not 5 <= len(word) <= LONGEST or not word.isalpha():
            return None
        positions: Iterable[int] = range(2, len(word) - 1)
        if (listed := self._frequency) and "ß" not in word:  # wordfreq writes ss
            positions = [position for position in positions if word[position:] in listed]
        heads = [(position, score) for position in positions if (score := self._head(word[position:]))]
        if not heads:
            return None
        found = self._best(word, heads, self._modifier) or self._best(word, heads, self._long_modifier)
        if found or self._dictionary.has(word):
            return found
        # A long head can be trusted after an unknown modifier: Thalamus-kerne.
        long_heads = [(position, score) for position, score in heads if 3 < position < len(word) - 4]
        return self._best(word, long_heads, lambda written: (0.1, written))

    def _best(
        self, word: str, heads: list[tuple[int, float]], modifier: Callable[[str], tuple[float, str]]
    ) -> Split | None:
        best, found = self._threshold(word), None
        for position, head_score in heads:
            if head_score + CEILING > best:
                score, lemma = modifier(word[:position])
                if score and score + head_score > best:
                    best, found = score + head_score, Split(position, lemma)
        return found

    def has_known_parts(self, word: str) -> bool:
        split = self.split(word)
        written = word[: split.position] if split else ""
        return bool(split and (self._modifier(written)[0] or self._long_modifier(written)[0]))

    def _threshold(self, word: str) -> float:
        """Give what the parts must score together: a word much commoner than they are is no compound."""
        return max(2 * self._zipf(word) - 1.0, 3.0) if self._frequency else 0.0

    def _zipf(self, word: str) -> float:
        return self._frequency.get(word.casefold(), UNSEEN)

    def _noun(self, word: str) -> str | None:
        """Give the lemma of a noun. Among rare short words, the dictionary has more names than nouns."""
        noun = self._look_up(word)
        if noun and (noun.common or self._zipf(noun.lemma) > 3.8):
            return noun.lemma
        return None

    def _fits(self, part: str) -> bool:
        return len(part) > 2 or part in self._settings.short_parts

    def _score_head(self, head: str) -> float:
        lemma = self._noun(head) if self._fits(head) and head not in self._settings.not_heads else None
        if lemma is None or lemma.lower() in self._settings.not_heads:
            return 0.0
        return min(self._zipf(head), CEILING) + _length_bonus(head)

    def _score_modifier(self, written: str) -> tuple[float, str]:
        best, found = 0.0, written
        if written in self._settings.not_modifiers or not self._fits(written):
            return best, found
        for link, ending in self._links_of(written[-3:]):
            stem = written.removesuffix(link) + ending
            if (link or ending) and self._frequency and stem.casefold() not in self._frequency:
                continue
            if not self._fits(stem) or stem in self._settings.not_modifiers:
                continue
            noun = self._noun(stem)
            lemma = noun or self._dictionary.lemma(stem)
            if lemma and (noun or lemma == stem):
                score = min(self._zipf(lemma), CEILING) + _length_bonus(written) - (0 if noun else 1)
                score -= 0.3 * bool(link) + 1.2 * bool(ending) + 0.3 * (lemma.lower() != stem)
                if score > best:
                    best, found = score, lemma
        return best, found

    def _score_compound_modifier(self, written: str) -> tuple[float, str]:
        for link, ending in self._links_of(written[-3:]) if len(written) > 6 else ():
            stem = written.removesuffix(link)
            if not ending and (split := self.split(stem)) and self.has_known_parts(stem):
                return 1.0, stem[: split.position] + (self._noun(stem[split.position :]) or "").lower()
        return 0.0, written


@cache
def _frequencies(code: str) -> Mapping[str, float]:
    """Give the Zipf frequency of each common word, or nothing if wordfreq lacks the language."""
    import wordfreq  # slow to import, and only languages with compounds need it

    path = wordfreq.available_languages().get(code)
    bands = wordfreq.read_cBpack(path)[: round(100 * (9 - RAREST))] if path else []
    return dict(chain.from_iterable(zip(words, repeat(9 - band / 100)) for band, words in enumerate(bands)))


def _length_bonus(part: str) -> float:
    """Short strings are words by chance far more often than long ones."""
    return {2: -1.5, 3: -1.0, 4: -0.2}.get(len(part), 0.0)
