"""A name as its content words, and the rules for leaving some of them out."""

from collections import Counter
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ontograft.concepts import Phrase
from ontograft.corpus import Tag
from ontograft.language import Language
from ontograft_plugins.evidence.wording import wording

SHORTEST_STEM = 5
_GRAMMAR = frozenset({Tag.ADP, Tag.DET, Tag.PART})

Keys = tuple[str, ...]


class Shape(NamedTuple):
    """The stems of a name's content words, its head among them, and the modifiers that hyphens join."""

    lang: str
    stems: Keys
    head: str
    bonds: frozenset[tuple[str, str]] = frozenset()

    def with_stem(self, old: str, new: str) -> "Shape":
        stems = tuple(new if stem == old else stem for stem in self.stems)
        return self._replace(stems=stems, head=new if self.head == old else self.head)


class Shaper:
    """Reads the names of one language."""

    def __init__(self, language: Language) -> None:
        self.words = wording(language)
        self.stem = cache(self._stem)
        self._head_last = language.head == "right"
        self._stop_words = language.stop_words - self.words.negations
        self._privatives = {self.stem(word) for word in self.words.privatives}

    def shape(self, phrase: Phrase) -> Shape:
        head = phrase.keys[phrase.head]
        stems = [key if at == phrase.head else self.stem(key) for at, key in enumerate(phrase.keys)]
        joined = [at for at, pair in enumerate(pairwise(phrase.words)) if "-".join(pair) in phrase.text]
        content = tuple(
            stem
            for at, (stem, word, tag) in enumerate(zip(stems, phrase.words, phrase.tags, strict=True))
            if at in (0, phrase.head)
            or at in joined
            or not (tag == Tag.PUNCT or (tag in _GRAMMAR and word in self._stop_words))
        )
        bonds = frozenset((stems[at], stems[at + 1]) for at in joined if phrase.head not in (at, at + 1))
        return Shape(phrase.lang, content, head, bonds)

    def is_list(self, phrase: Phrase) -> bool:
        """Say whether a name joins heads, as `nurses and midwives` does, which are no kind of either."""
        return any(
            key in self.words.conjunctions
            and (at == phrase.head or (at < phrase.head and is_plural(phrase, at)))
            for at, key in enumerate(phrase.keys[1:])
        )

    def keeps_sense(self, narrow: Shape, wide: Shape) -> bool:
        """Say whether the words that a wider name drops can go without changing what the others mean."""
        stems, kept = narrow.stems, wide.stems
        if len(set(kept)) < len(kept) and Counter(kept) - Counter(stems):
            return False
        if wide.bonds and not wide.bonds <= set(pairwise(stems)):
            return False
        if self._head_last and _takes_from_tail(narrow, wide):
            return False
        for at, stem in enumerate(stems):
            if stem not in kept:
                following = at + 1 < len(stems) and stems[at + 1] in kept
                preceding = at > 0 and stems[at - 1] in kept and stems[at - 1] != narrow.head
                if stem in self._privatives or (following and stem in self.words.negations):
                    return False
                if stem in self.words.conjunctions and (preceding or following):
                    return False
        return all(
            first in kept or second not in kept or kept.count(second) < stems.count(second)
            for first, second in narrow.bonds
        )

    def _stem(self, key: str) -> str:
        for ending in self.words.derivations:
            if key.endswith(ending) and len(key) - len(ending) >= SHORTEST_STEM:
                return key[: -len(ending)]
        return key


def _takes_from_tail(narrow: Shape, wide: Shape) -> bool:
    """Say whether a modifier is taken from another noun: a cell of the anterior lobe is no anterior cell."""
    tail = narrow.stems[narrow.stems.index(narrow.head) + 1 :]
    front = set(wide.stems[: wide.stems.index(wide.head)]) - set(narrow.stems[: -len(tail)])
    return bool(tail) and tail[-1] not in wide.stems and not front.isdisjoint(tail)


def is_plural(phrase: Phrase, position: int) -> bool:
    """Guess from the spelling alone: a word whose key ends otherwise is inflected."""
    return phrase.words[position].casefold()[-2:] != phrase.keys[position][-2:]


def glued_word(phrase: Phrase) -> str | None:
    """Give the plain word that a hyphen ties to the head, in a language that does not write compounds so.

    Such a name is mostly a command or an idiom, and no kind of its head: `cherry-pick`, `row-level`.
    """
    word = phrase.words[phrase.head - 1] if phrase.head and not phrase.parts else ""
    is_plain = len(word) > 2 and word.isascii() and word.isalpha() and word.islower()
    return word if is_plain and f"{word}-{phrase.words[phrase.head]}" in phrase.text else None


def is_run(part: Keys, whole: Keys) -> bool:
    return any(whole[start : start + len(part)] == part for start in range(len(whole) - len(part) + 1))
