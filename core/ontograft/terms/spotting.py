"""Longest-match spotting of many terms at once."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ontograft.corpus import Ints, Spans, Tag
from ontograft.fingerprints import Pieces, locate
from ontograft.terms.kinds import Kind
from ontograft.terms.marks import Mask, one_of
from ontograft.terms.words import Words

_NO_TERM = (Tag.ADP, Tag.AUX, Tag.CCONJ, Tag.DET, Tag.PART, Tag.PRON, Tag.SCONJ, Tag.PUNCT)


def spot(words: Words, spellings: Sequence[str]) -> Spans:
    """Find where distinct spellings occur, as tokens labelled with the spelling's position.

    Of two matches that overlap, the longer wins, and of two equally long, the one that holds the head.
    """
    if not spellings:
        return Spans.empty()
    prints = Pieces.of(spellings).value
    order = np.argsort(prints).astype(np.int32)
    beginnings = {s[: at + 1] for s in spellings for at, c in enumerate(s[:-1]) if c == " "}
    whole, partial = prints[order], np.sort(Pieces.of(list(beginnings)).value)
    silent = words.pieces.scale == 1

    possible = ~silent & (
        (locate(whole, words.pieces.value) >= 0) | (locate(partial, words.pieces.value) >= 0)
    )
    start = np.flatnonzero(possible[words.type]).astype(np.int32)
    current = words.pieces.value[words.type[start]]
    matches: list[tuple[Ints, Ints]] = []
    while len(start):
        last = start + len(matches)
        found = locate(whole, current)
        hit = (found >= 0) & ~silent[words.type[last]]
        if not matches:
            hit &= _may_stand_alone(words, start)
        matches.append((start[hit], order[found[hit]]))
        going = ~words.opens[last + 1] & (locate(partial, current) >= 0)
        start = start[going]
        current = words.pieces.extend(current[going], words.type[last[going] + 1])
    return _longest(words, matches)


def _may_stand_alone(words: Words, at: Ints) -> Mask:
    """Rule out the `can` of `it can` and the `leaves` of `he leaves`."""
    # `words.kind` knows better than the tag that `CAN` is an acronym.
    other = one_of(words.tag[at], *_NO_TERM, Tag.VERB) & (words.kind[at] != Kind.NOUN)
    return np.asarray(~other | (words.first[at] != words.last[at]))


def _longest(words: Words, matches: list[tuple[Ints, Ints]]) -> Spans:
    taken = np.zeros(len(words), bool)
    ends, labels = np.zeros(len(words), np.int32), np.zeros(len(words), np.int32)
    for length, (start, label) in reversed(list(enumerate(matches, 1))):
        free = ~np.any([taken[start + offset] for offset in range(length)], axis=0)
        start, label = start[free], label[free]
        kept = _apart(start, length, words.corpus.language.head == "right")
        start = start[kept]
        ends[start], labels[start] = start + length, label[kept]
        for offset in range(length):
            taken[start + offset] = True
    start = np.flatnonzero(ends).astype(np.int32)
    return Spans(words.first[start], words.first[ends[start]], labels[start])


def _apart(start: Ints, length: int, from_right: bool) -> Mask:
    """Choose among sorted runs of one length so that none overlap."""
    if from_right:
        return _apart(-start[::-1], length, False)[::-1]
    kept = np.ones(len(start), bool)
    reach = 0
    for at in (np.flatnonzero(np.diff(start) < length) + 1).tolist():
        if kept[at - 1]:
            reach = start[at - 1] + length
        kept[at] = start[at] >= reach
    return kept
