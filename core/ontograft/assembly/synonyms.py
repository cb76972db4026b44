"""Make one class of terms that the text clearly gives as names for one thing."""

from collections.abc import Mapping
from dataclasses import replace

from ontograft.concepts import Concept, Origin, Role
from ontograft.evidence import Relation
from ontograft.ontology import Claim, Verdicts

LEAST_CONFIDENCE = 0.8
"""A wrong merge loses a class, so it takes more than an edge does."""
SURE = 0.85
MUCH_COMMONER = 50
"""A term that is this much commoner is more often the wider one, and a merge with it must be `SURE`."""


def choose_aliases(
    concepts: Mapping[str, Concept], confidence: Mapping[Claim, float], verdicts: Verdicts
) -> dict[str, str]:
    """Give the id of each term that becomes a further label, with the id of its class.

    Only terms from the text give way, and none that the user has decided on. Synonymy is not chained.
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
            confidence[claim] >= (SURE if main.frequency > MUCH_COMMONER * other.frequency else LEAST_CONFIDENCE)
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


def _precedence(concept: Concept) -> tuple[bool, bool, int, str]:
    return concept.origin is Origin.TEXT, concept.role is Role.TERM, -concept.frequency, concept.id
