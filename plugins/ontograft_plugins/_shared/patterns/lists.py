"""Lists of noun phrases, whose members are siblings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ontograft.concepts import Concept
from ontograft.corpus import Corpus, Ints
from ontograft.evidence import Evidence, Relation
from ontograft_plugins._shared.patterns.claims import combined, wording
from ontograft_plugins._shared.patterns.matcher import Matcher
from ontograft_plugins._shared.patterns.phrases import Link, Phrases
from ontograft_plugins._shared.patterns.slots import MAX_MEMBERS

REACH = 4
"""How far apart two members may stand to count as a pair, so that long lists do not flood the evidence."""
IN_PAIR = 0.4
IN_LIST = 0.6
"""The chance that two terms are of one kind if they stand in `a and b`, and in a list of three or more."""


class Lists(NamedTuple):
    """The members of all lists in the order of the text: each one's phrase, list, and list's length."""

    phrase: Ints
    number: Ints
    length: Ints


def find_lists(phrases: Phrases) -> Lists:
    """Find each `a, b and c`, without a last member that has a complement."""
    bare = (phrases.start == phrases.core) & ~phrases.tokens.clause_start[phrases.start]
    # A conjunction may stand early in a list of bare nouns: Kokain sowie Haschisch, LSD und Opium.
    following = np.where(phrases.next >= 0, phrases.link[phrases.next], Link.NONE)
    early = (phrases.link == Link.AND) & bare & (following == Link.COMMA) & bare[phrases.next]
    early &= np.isin(following[phrases.next], (Link.COMMA, Link.AND))
    last = np.flatnonzero((phrases.link >= Link.AND) & ~early).astype(np.int32)
    number = np.arange(len(last), dtype=np.int32)
    complemented = following[last] == Link.OF
    members, numbers = [last[~complemented]], [number[~complemented]]
    current = phrases.previous[last]
    for _ in range(MAX_MEMBERS):
        members.append(current)
        numbers.append(number)
        goes_on = (phrases.link[current] == Link.COMMA) & ~phrases.tokens.clause_start[phrases.start[current]]
        goes_on |= early[current]
        current, number = phrases.previous[current[goes_on]], number[goes_on]
    phrase, number = np.concatenate(members), np.concatenate(numbers)
    length = np.bincount(number, minlength=1)[number].astype(np.int32)
    # "..., and" between only two phrases mostly joins clauses.
    keep = np.flatnonzero((length > 2) | ((length == 2) & (phrases.link[last[number]] == Link.AND)))
    keep = keep[np.lexsort((phrase[keep], number[keep]))]
    return Lists(phrase[keep], number[keep], length[keep])


class Listing(NamedTuple):
    """Two classes in one list: their positions among the concepts, and the tokens of each."""

    pair: tuple[int, int]
    chance: float
    left: tuple[int, int]
    right: tuple[int, int]


def listings(matcher: Matcher) -> list[Listing]:
    """Find the classes that stand near each other in a list. Tokens count in the whole corpus."""
    phrases, offset = matcher.phrases, matcher.corpus.offset
    lists = find_lists(phrases)
    concept, found = matcher.classes[lists.phrase], list[Listing]()
    core, end = phrases.core[lists.phrase] + offset, phrases.end[lists.phrase] + offset
    for distance in range(1, REACH + 1):
        one, other = concept[:-distance], concept[distance:]
        together = lists.number[:-distance] == lists.number[distance:]
        at = np.flatnonzero(together & (one >= 0) & (other >= 0) & (one != other))
        pairs = _pairs(np.minimum(one, other)[at], np.maximum(one, other)[at])
        chances = np.where(lists.length[at] > 2, IN_LIST, IN_PAIR).tolist()
        found += map(
            Listing,
            pairs,
            chances,
            _pairs(core[at], end[at]),
            _pairs(core[at + distance], end[at + distance]),
        )
    return found


def sibling_evidence(found: Iterable[Listing], corpus: Corpus, concepts: Sequence[Concept]) -> list[Evidence]:
    """Give the pairs of classes that share a list of three, or a conjunction in two sentences."""
    evidence = []
    for (first, second), places in groupby(sorted(found), attrgetter("pair")):
        distinct = {wording(corpus, place.left[0]): place for place in places}
        strength = combined(place.chance for place in distinct.values())
        if strength > IN_PAIR + 0.01:
            best = max(distinct.values())
            claim, quote = (
                (concepts[first], Relation.SIBLING, concepts[second]),
                corpus.quote(best.left, best.right),
            )
            evidence.append(
                Evidence(*claim, "list", round(strength, 3), "listed together", (quote,), len(distinct))
            )
    return evidence


def _pairs(first: Ints, second: Ints) -> Iterator[tuple[int, int]]:
    return zip(first.tolist(), second.tolist(), strict=True)
