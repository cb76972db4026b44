"""Find, in numpy, the few places where a pattern's words stand between noun phrases."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontograft.corpus import Ints
from ontograft_plugins._shared.patterns.notation import Either, Mark, Pattern, Run, Token
from ontograft_plugins._shared.patterns.phrases import NOUNS, Link, Phrases
from ontograft_plugins._shared.patterns.tokens import Flags


class Site(NamedTuple):
    """The phrases on either side of a pattern's words (-1 for none), and the place where those words end."""

    left: int
    right: int
    place: int


class Sites:
    """`opens(run)` says for each phrase whether a run stands before it."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self.opens = cache(partial(_opens, phrases))
        self._exits = lru_cache(4)(partial(_exits_after, phrases, self.opens))

    def find(self, pattern: Pattern, among: Flags | None = None) -> list[Site]:
        """Give a pattern's sites in the order of the text, or only those between the phrases flagged."""
        phrases, tokens = self._phrases, self._phrases.tokens
        if pattern.left is None:
            nouns = self._nouns_after(pattern.between[-1])
            places = nouns[tokens.fits(pattern.between, nouns, -1)]
            left = np.full(len(places), -1, np.int32)
        else:
            owners, exits = self._exits(pattern.before)
            origins, places = tokens.follow(pattern.between, exits)
            left = owners[origins]
        if pattern.right is None:
            return [Site(phrase, -1, 0) for phrase in np.unique(left).tolist()]
        right = phrases.holding(places)
        keep = (right > left) & ~tokens.sentence_start[places]
        if among is not None:
            keep &= (among[left] | (left < 0)) & among[right]
        # Of two ways to reach a phrase the longer one is meant: "other" belongs to "and [other]".
        found = sorted(zip(left[keep].tolist(), right[keep].tolist(), places[keep].tolist(), strict=True))
        return list(map(Site._make, {site[:2]: site for site in found}.values()))

    def closing(self, run: Run, sites: list[Site]) -> set[int]:
        """Give the phrases that a run stands after, of those that these sites' right slots can end in."""
        phrases = self._phrases
        owners, exits = _exits(
            phrases, _joined_to(phrases, np.array([site.right for site in sites], np.int32))
        )
        return set(owners[phrases.tokens.fits(run, exits)].tolist())

    def _nouns_after(self, element: Token | Either | Mark) -> Ints:
        """Give the nouns that can follow an element."""
        nouns, before = self._nouns
        if not isinstance(element, Token) or element.tags or element.absent:
            return nouns
        words = np.array(self._phrases.tokens.spellings(element.words), np.int32)
        runs = map(slice, np.searchsorted(before, words), np.searchsorted(before, words, "right"))
        return np.concatenate([nouns[:0], *(nouns[run] for run in runs)])

    @cached_property
    def _nouns(self) -> tuple[Ints, Ints]:
        """All nouns, sorted by the form before them, and that form."""
        tokens = self._phrases.tokens
        nouns = np.flatnonzero(tokens.has_tag(NOUNS)).astype(np.int32)
        nouns = nouns[np.argsort(tokens.form[nouns - 1], kind="stable")]
        return nouns, tokens.form[nouns - 1]


def _opens(phrases: Phrases, run: Run) -> Flags:
    found = phrases.tokens.fits(run, phrases.start, -1)
    # The run may take in the phrase's first words, as in "such metals" and "the three gaits".
    for words in () if run[-1] is Mark.START else (1, 2):
        long = np.flatnonzero(phrases.start + words <= phrases.head)
        found[long] |= phrases.tokens.fits(run, phrases.start[long] + words, -1)
    return found


def _exits_after(phrases: Phrases, opens: Callable[[Run], Flags], before: Run) -> tuple[Ints, Ints]:
    """Give the phrases that can end a slot after this run, and their ends."""
    if not before:
        return _exits(phrases, np.arange(len(phrases), dtype=np.int32))
    return _exits(phrases, _joined_to(phrases, np.flatnonzero(opens(before))))


def _joined_to(phrases: Phrases, front: NDArray[np.integer]) -> Ints:
    """Give these phrases with the complements and list members that follow them."""
    reached = np.zeros(len(phrases), np.bool_)
    while len(front):
        reached[front] = True
        front = phrases.next[front]
        front = front[(front >= 0) & (phrases.link[front] >= Link.OF) & ~reached[front]]
    return np.flatnonzero(reached).astype(np.int32)


def _exits(phrases: Phrases, plain: Ints) -> tuple[Ints, Ints]:
    """Give these phrases and their ends, with and without an aside."""
    aside = plain[phrases.rear[plain] != phrases.end[plain]]
    return np.concatenate([plain, aside]), np.concatenate([phrases.end[plain], phrases.rear[aside]])
