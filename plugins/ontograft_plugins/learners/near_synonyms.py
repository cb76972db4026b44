"""Terms that are listed together are near-synonyms: the unknown ones go under the known ones' hypernym."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ontograft.concepts import Role
from ontograft.evidence import Evidence, Relation
from ontograft_plugins._shared.patterns.claims import combined, wording
from ontograft_plugins._shared.patterns.lists import find_lists
from ontograft_plugins._shared.patterns.matcher import Matcher
from ontograft_plugins._shared.patterns.naming import Filler, labelled
from ontograft_plugins._shared.patterns.phrases import Link
from ontograft_plugins.learners.hypernyms import Hypernyms, Shared

COLUMNS = ("lang", "members", "hypernym", "synset", "senses", "new", "document")
KNOWN = 0.8
"""The chance for a member that the wordnet has under the hypernym, now that the list has picked its sense."""
ELSEWHERE, UNPLACED = 2.5, 0.15
"""How much a member that the wordnet places elsewhere, or nowhere, counts against one that agrees."""


class Group(NamedTuple):
    """A list's members, the hypernym that they share if any, and the members that no wordnet places."""

    members: list[Filler]
    shared: Shared | None
    new: list[Filler]


class _Placing(NamedTuple):
    chance: float
    member: Filler
    witnesses: list[Filler]
    shared: Shared


def near_synonyms(matcher: Matcher, hypernyms: Hypernyms) -> list[Group]:
    """Give the lists of three or more terms that share a hypernym, or that are all classes."""
    groups: dict[tuple[bytes, str], Group] = {}
    for members in _lists(matcher, hypernyms):
        words = [member.concept.label.lower() for member in members]
        new = [member for member, word in zip(members, words, strict=True) if not hypernyms.is_placed(word)]
        shared = hypernyms.shared(words)
        if shared and 2 * len(shared.senses) <= len(members) - len(new):
            shared = None
        if shared or all(member.concept.role is Role.CLASS for member in members):
            sentence = wording(matcher.corpus, members[0].start)
            groups.setdefault((sentence, "|".join(words)), Group(members, shared, new))
    return list(groups.values())


def group_evidence(groups: list[Group], matcher: Matcher) -> list[Evidence]:
    """Put the members of each group under its hypernym."""
    parents = labelled(
        {group.shared.label for group in groups if group.shared},
        matcher.corpus.language.code,
        matcher.namer.terminology,
    )
    found: dict[tuple[str, str], list[_Placing]] = {}
    for group in groups:
        if group.shared and (parent := parents.get(group.shared.label)):
            for placing in _placings(group, group.shared):
                if placing.member.concept != parent:
                    found.setdefault((placing.member.concept.id, parent.id), []).append(placing)
    evidence = []
    for _, placings in sorted(found.items()):
        _, member, witnesses, shared = max(placings, key=lambda placing: placing.chance)
        others = ", ".join(other.concept.label for other in witnesses)
        reason = f"listed with {others}, as {shared.label} ({shared.node[1]})"
        quote = matcher.corpus.quote(*((one.start, one.end) for one in (member, *witnesses)))
        strength = round(combined(placing.chance for placing in placings), 3)
        claim = (member.concept, Relation.IS_A, parents[shared.label])
        evidence.append(Evidence(*claim, "near-synonym", strength, reason, (quote,), len(placings)))
    return evidence


def group_rows(groups: list[Group], matcher: Matcher) -> Iterator[tuple[str, ...]]:
    """Give the rows of `near-synonyms.tsv`."""
    corpus = matcher.corpus
    for members, shared, new in groups:
        labels = "|".join(member.concept.label for member in members)
        document = corpus.documents[corpus.document[members[0].start]].id
        if shared is None:
            yield corpus.language.code, labels, "", "", "", "", document
        else:
            senses = "|".join(f"{word}={node}" for word, (_, node) in shared.senses.items())
            added = "|".join(member.concept.label for member in new)
            yield corpus.language.code, labels, shared.label, shared.node[1], senses, added, document


def _lists(matcher: Matcher, hypernyms: Hypernyms) -> Iterator[list[Filler]]:
    """Name the members of the lists that have enough known words or classes to be worth it."""
    phrase, number, length = find_lists(matcher.phrases)
    placed = np.bincount(number, hypernyms.placed[phrase])[number]
    classes = np.bincount(number, matcher.classes[phrase] >= 0)[number]
    promising = (length > 2) & (((placed > 1) & (2 * placed >= length)) | (classes > 2))
    chosen = promising & (matcher.phrases.link[phrase] != Link.OF)
    for _, found in groupby(
        zip(number[chosen].tolist(), phrase[chosen].tolist(), strict=True), itemgetter(0)
    ):
        members = matcher.slots.members([(member, member) for _, member in found])
        distinct = {member.concept: member for member in members if member.certainty == 1}
        if len(distinct) > 2:
            yield list(distinct.values())


def _placings(group: Group, shared: Shared) -> Iterator[_Placing]:
    agreeing = [member for member in group.members if member.concept.label.lower() in shared.senses]
    elsewhere = len(group.members) - len(group.new) - len(agreeing)
    chance = len(agreeing) / (len(agreeing) + 1 + ELSEWHERE * elsewhere + UNPLACED * len(group.new))
    for member in (*agreeing, *group.new):
        witnesses = [other for other in agreeing if other != member][:3]
        yield _Placing(KNOWN if member in agreeing else chance, member, witnesses, shared)
