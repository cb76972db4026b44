"""From evidence to statements."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

from ontograft.assembly.hierarchy import Hierarchy
from ontograft.assembly.options import AssemblyOptions
from ontograft.assembly.ranker import SHIPPED, Ranker, weigh
from ontograft.assembly.support import canonical, group, is_certain, is_stated
from ontograft.assembly.synonyms import choose_aliases, with_aliases
from ontograft.assembly.taxonomy import Candidates, build_partonomy, build_taxonomy
from ontograft.concepts import LISTED, Concept, Origin, Role
from ontograft.evidence import Evidence, Relation
from ontograft.ontology import Claim, Ontology, Statement, Status, Verdicts

LEAST_SUGGESTION = 0.03
LIKELY = 0.6
"""Weaker evidence does not count a concept among the children of a term that may be merged."""


def assemble(
    terms: Sequence[Concept], evidence: Sequence[Evidence], verdicts: Verdicts, options: AssemblyOptions
) -> Ontology:
    """Weigh the evidence, and assert the likeliest statements that fit together and obey the verdicts."""
    candidates, merged = _weighed(terms, evidence, verdicts, Ranker.load(options.ranker or SHIPPED))
    taxonomy = build_taxonomy(candidates, options)
    asserted = {Claim(child, Relation.IS_A, parent) for child, parent in taxonomy.edges()}
    inside = _named(asserted).union(candidates.members)
    classes = {id for id in inside if candidates.concepts[id].role is not Role.INDIVIDUAL}
    partonomy = build_partonomy(candidates, taxonomy, classes, options)
    asserted |= {Claim(part, Relation.PART_OF, whole) for part, whole in partonomy.edges()}
    hierarchies = {Relation.IS_A: taxonomy, Relation.PART_OF: partonomy}
    asserted |= merged | {
        claim
        for claim, items in candidates.support.items()
        if claim.relation not in hierarchies and claim not in candidates.rejected and is_certain(items)
    }
    statuses = {
        **dict.fromkeys(_suggested(candidates, hierarchies, asserted, options.suggestions), Status.SUGGESTED),
        **dict.fromkeys(asserted, Status.ASSERTED),
        **dict.fromkeys(candidates.rejected & candidates.support.keys(), Status.REJECTED),
    }
    concepts = {
        id: _cast(candidates.concepts[id], id in inside) for id in sorted(inside | _named(statuses.keys()))
    }
    statements = [_statement(claim, status, candidates) for claim, status in statuses.items()]
    return Ontology(
        concepts, sorted(statements, key=lambda found: (found.subject, -found.confidence, found.claim))
    )


def _weighed(
    terms: Sequence[Concept], evidence: Sequence[Evidence], verdicts: Verdicts, ranker: Ranker
) -> tuple[Candidates, set[Claim]]:
    """Give the candidates once synonyms are merged, and the claims that merged them."""
    evidence = [item for item in evidence if verdicts.dropped.isdisjoint((item.subject.id, item.object.id))]
    concepts = {concept.id: concept for item in evidence for concept in (item.subject, item.object)}
    concepts |= {concept.id: concept for concept in terms if concept.id not in verdicts.dropped}
    synonymy = group(item for item in evidence if item.relation is Relation.SYNONYM)
    is_a = {
        (item.subject.id, item.object.id)
        for item in evidence
        if item.relation is Relation.IS_A and item.strength >= LIKELY
    }
    aliases = choose_aliases(
        concepts, weigh(synonymy, ranker), Counter(parent for _, parent in is_a), verdicts
    )
    concepts = with_aliases(concepts, aliases)
    support = group((item for item in evidence if item.relation is not Relation.SYNONYM), aliases) | synonymy
    merged = {canonical(alias, Relation.SYNONYM, main) for alias, main in aliases.items()}
    members = {
        id
        for id, concept in concepts.items()
        if concept.role is Role.CLASS or concept.origin in LISTED or id in verdicts.kept
    }
    members |= _named(
        {claim for claim, items in support.items() if is_certain(items)} - merged - verdicts.rejected
    )
    return Candidates(concepts, members, support, weigh(support, ranker), verdicts.rejected), merged


def _suggested(
    candidates: Candidates, hierarchies: Mapping[Relation, Hierarchy], asserted: Set[Claim], most: int
) -> Iterator[Claim]:
    """Give each concept's next best claims, among those that would add something and contradict nothing."""
    inside = _named(asserted).union(candidates.members)
    for relation in (Relation.IS_A, Relation.PART_OF, Relation.SYNONYM, Relation.RELATED):
        taken: Counter[str] = Counter()
        for claim in candidates.ranked(relation, LEAST_SUGGESTION):
            if claim in asserted or taken[claim.subject] >= most:
                continue
            settled = claim.subject not in inside or candidates.concepts[claim.subject].origin is Origin.SEED
            if settled and not is_stated(candidates.support[claim]):
                continue
            if relation is Relation.IS_A and candidates.concepts[claim.object].role is Role.INDIVIDUAL:
                continue
            if relation not in hierarchies or hierarchies[relation].allows(claim.subject, claim.object):
                taken[claim.subject] += relation is not Relation.RELATED
                yield claim


def _named(claims: Set[Claim]) -> set[str]:
    return {id for claim in claims for id in (claim.subject, claim.object)}


def _cast(concept: Concept, inside: bool) -> Concept:
    """Give a concept the role that it has in the end."""
    role = Role.TERM if not inside else Role.CLASS if concept.role is Role.TERM else concept.role
    return concept if role is concept.role else replace(concept, role=role)


def _statement(claim: Claim, status: Status, candidates: Candidates) -> Statement:
    is_individual = candidates.concepts[claim.subject].role is Role.INDIVIDUAL
    relation = Relation.INSTANCE_OF if is_individual and claim.relation is Relation.IS_A else claim.relation
    evidence = candidates.support[claim]
    reasons = tuple(item for item in evidence if item.strength > 0) or evidence
    return Statement(claim.subject, relation, claim.object, candidates.confidence[claim], status, reasons)
