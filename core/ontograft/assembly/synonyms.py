"""Make one class of terms that the text clearly gives as names for one thing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from ontograft.assembly.support import needed
from ontograft.concepts import Concept, Origin, Role
from ontograft.evidence import Relation
from ontograft.ontology import Claim, Verdicts

LEAST_CONFIDENCE = 0.8
"""A wrong merge loses a class, so it takes more than an edge does."""


def choose_aliases(
    concepts: Mapping[str, Concept],
    confidence: Mapping[Claim, float],
    children: Counter[str],
    verdicts: Verdicts,
) -> dict[str, str]:
    """Give the id of each term that becomes a further label, with the id of its class.

    Only terms from the text give way, and none that the user has decided on. Synonymy is not chained. A
    term with many `children` is more often the wider one than a synonym, so its merge needs more confidence.
    """
    decided = verdicts.kept.union(
        *(
            (claim.subject, claim.object)
            for claim in verdicts.accepted
            if claim.relation is not Relation.SYNONYM
        ),
        *((claim.subject, claim.object) for claim in verdicts.rejected),
    )
    aliases: dict[str, str] = {}
    classes: set[str] = set()
    claims = [claim for claim in confidence if claim.relation is Relation.SYNONYM]
    for claim in sorted(claims, key=lambda claim: -confidence[claim]):
        main, other = sorted((concepts[claim.subject], concepts[claim.object]), key=_precedence)
        if (
            confidence[claim] >= needed(LEAST_CONFIDENCE, children[main.id] + children[other.id])
            and (claim in verdicts.accepted or not _differ_in_kind(main, other))
            and claim not in verdicts.rejected
            and main.role is not Role.TERM
            and other.origin is Origin.TEXT
            and (other.id not in decided or claim in verdicts.accepted)
            and not (main.id in aliases or other.id in aliases or other.id in classes)
        ):
            aliases[other.id] = main.id
            classes.add(main.id)
    return aliases


def with_aliases(concepts: Mapping[str, Concept], aliases: Mapping[str, str]) -> dict[str, Concept]:
    merged = dict(concepts)
    for alias, main in aliases.items():
        other = concepts[alias]
        synonyms = dict(merged[main].synonyms)
        names = (*synonyms.get(other.lang, ()), other.label, *other.synonyms.get(other.lang, ()))
        synonyms[other.lang] = tuple(dict.fromkeys(names))
        merged[main] = replace(merged[main], synonyms=synonyms)
        merged[alias] = replace(other, role=Role.TERM)
    return merged


def _differ_in_kind(main: Concept, other: Concept) -> bool:
    """A name of several words is no label of a class, as an acronym or a brand may be."""
    return main.role is Role.CLASS and other.role is Role.INDIVIDUAL and " " in other.label


def _precedence(concept: Concept) -> tuple[bool, bool, int, str]:
    return concept.origin is Origin.TEXT, concept.role is Role.TERM, -concept.frequency, concept.id
