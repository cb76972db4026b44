"""Sum up what single sentences claim as evidence."""

from __future__ import annotations

from collections.abc import Iterable

from ontograft.corpus import Corpus
from ontograft.evidence import MAX_QUOTES, Evidence, Relation
from ontograft_plugins._shared.patterns.matcher import Claim

REPEATED = 0.5
"""How much each further sentence counts beside the one before it: writers, and our mistakes, repeat."""
CEILING = 0.98

_SYMMETRIC = (Relation.SYNONYM, Relation.SIBLING)


def combined(chances: Iterable[float]) -> float:
    """Give the chance that a claim is true, from the chance that each of several sentences gives it."""
    doubt = 1.0
    for rank, chance in enumerate(sorted(chances, reverse=True)):
        doubt *= 1 - chance * REPEATED**rank
    return min(1 - doubt, CEILING)


def as_evidence(claims: Iterable[Claim], corpus: Corpus) -> list[Evidence]:
    """Give one piece of evidence for each pair, relation and method."""
    groups: dict[tuple[str, str, str, str], list[Claim]] = {}
    for claim in claims:
        pair = [claim.subject.concept.id, claim.object.concept.id]
        one, other = sorted(pair) if claim.rule.relation in _SYMMETRIC else pair
        groups.setdefault((one, claim.rule.relation, other, claim.rule.method), []).append(claim)
    return [_evidence(groups[key], corpus) for key in sorted(groups)]


def _evidence(claims: list[Claim], corpus: Corpus) -> Evidence:
    sentences: dict[bytes, Claim] = {}
    for claim in sorted(claims, key=lambda claim: (claim.rule.round, -_chance(claim), claim.subject.start)):
        sentences.setdefault(wording(corpus, claim.subject.start), claim)
    best = list(sentences.values())
    rule = best[0].rule
    return Evidence(
        best[0].subject.concept,
        rule.relation,
        best[0].object.concept,
        rule.method,
        round(combined(map(_chance, best)), 3),
        rule.reason,
        tuple(corpus.quote(*claim.spans) for claim in best[:MAX_QUOTES]),
        len(best),
    )


def wording(corpus: Corpus, token: int) -> bytes:
    """Give what is the same in all copies of a token's sentence."""
    return corpus.form.data[slice(*corpus.sentence_around(token))].tobytes()


def _chance(claim: Claim) -> float:
    return claim.rule.precision * claim.certainty
