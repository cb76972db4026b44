"""Group evidence by what it claims, and add it up."""

from collections.abc import Iterable, Mapping, Sequence
from math import log
from typing import TypeAlias

from ontograft.evidence import Evidence, Relation
from ontograft.ontology import Claim

Support: TypeAlias = dict[Claim, tuple[Evidence, ...]]

SYMMETRIC = frozenset({Relation.SYNONYM, Relation.SIBLING, Relation.DISJOINT})
CERTAIN_METHODS = frozenset({"seed", "user"})
CAUTION = 0.2
"""The doubt that a statement may have falls with this power of the number of classes that it affects."""
_MOST_STRENGTH = 0.99


def canonical(subject: str, relation: Relation, object: str) -> Claim:
    """Give the one spelling of a claim: instances as `is_a`, and a symmetric pair in order."""
    if relation in SYMMETRIC and object < subject:
        subject, object = object, subject
    return Claim(subject, Relation.IS_A if relation is Relation.INSTANCE_OF else relation, object)


def group(evidence: Iterable[Evidence], aliases: Mapping[str, str] | None = None) -> Support:
    """Give the evidence for each claim, strongest first. `aliases` gives ids that stand for others."""
    aliases = aliases or {}
    found: dict[Claim, list[Evidence]] = {}
    for item in evidence:
        subject, object = item.subject.id, item.object.id
        subject, object = aliases.get(subject, subject), aliases.get(object, object)
        if subject != object:
            found.setdefault(canonical(subject, item.relation, object), []).append(item)
    return {
        claim: tuple(sorted(found[claim], key=lambda item: (-item.strength, item.method, item.reason)))
        for claim in sorted(found)
    }


def is_certain(evidence: Iterable[Evidence]) -> bool:
    return any(item.method in CERTAIN_METHODS for item in evidence)


def is_last_resort(evidence: Sequence[Evidence]) -> bool:
    """Say whether a claim only names a top class, which tells a user less than any other parent."""
    return any(item.method == "top-class" for item in evidence) and not is_stated(evidence)


def is_stated(evidence: Iterable[Evidence]) -> bool:
    """Say whether a sentence says so, and it is not only inferred."""
    return any(item.count for item in evidence)


def needed(threshold: float, below: int) -> float:
    """Give the confidence that a statement needs if so many classes are below its subject and inherit it."""
    return float(1 - (1 - threshold) / (1 + below) ** CAUTION) if below else threshold


def mass(evidence: Iterable[Evidence]) -> float:
    """Add up reasons as -ln(1 - strength), so that 1 - exp(-mass) is their noisy or.

    They come strongest first. Two sources that have read the same sentence are one reason.
    """
    total, read = 0.0, set()
    for item in evidence:
        sentence = item.quotes[0][:2] if item.count and item.quotes else None
        if sentence is None or sentence not in read:
            total -= log(1 - min(item.strength, _MOST_STRENGTH))
            read.add(sentence)
    return total
