"""Choose the is-a and part-of edges to assert: the likeliest first, as long as they are consistent."""

import logging
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice

from ontograft.assembly.hierarchy import Hierarchy
from ontograft.assembly.options import AssemblyOptions
from ontograft.assembly.support import Support, is_certain, is_last_resort, is_stated, needed
from ontograft.concepts import Concept, Origin, Role
from ontograft.evidence import Relation
from ontograft.ontology import Claim

log = logging.getLogger("ontograft")

LEAST_SCORE = 0.25
"""How good a term an unlisted concept must be, to stay as a step between two classes."""
GOOD_SCORE = 0.5
"""How good a term it must be, for one sentence about it to make it a class."""


@dataclass(frozen=True)
class Candidates:
    """Weighed claims about concepts. `members` are those that are in the ontology whatever is asserted."""

    concepts: Mapping[str, Concept]
    members: Set[str]
    support: Support
    confidence: Mapping[Claim, float]
    rejected: Set[Claim]

    def ranked(self, relation: Relation, least: float) -> list[Claim]:
        found = [
            claim
            for claim, confidence in self.confidence.items()
            if claim.relation is relation and confidence >= least and claim not in self.rejected
        ]
        return sorted(found, key=lambda claim: -self.confidence[claim])

    def is_open(self, claim: Claim) -> bool:
        """Say whether evidence alone may decide a claim.

        Where the seed's classes stand is for the user to say. So is whether a class that only groups given
        terms belongs under another given term: its word is often meant in several senses.
        """
        subject, object = self.concepts[claim.subject], self.concepts[claim.object]
        only_groups = object.origin is Origin.GIVEN and claim.subject not in self.members
        return subject.origin is not Origin.SEED and object.role is not Role.INDIVIDUAL and not only_groups


def build_taxonomy(candidates: Candidates, options: AssemblyOptions) -> Hierarchy:
    taxonomy = Hierarchy(
        _pairs(candidates.support.keys() - candidates.rejected, Relation.DISJOINT),
        _pairs(candidates.rejected, Relation.IS_A),
    )
    for claim in candidates.ranked(Relation.IS_A, options.threshold):
        certain = is_certain(candidates.support[claim])
        as_part = candidates.confidence.get(claim._replace(relation=Relation.PART_OF), 0.0)
        allowed = certain or (candidates.is_open(claim) and as_part <= candidates.confidence[claim])
        if allowed and not taxonomy.add(claim.subject, claim.object, certain=certain) and certain:
            child, parent = (candidates.concepts[id].label for id in (claim.subject, claim.object))
            log.warning(
                "left out '%s is a %s': with the other given statements it makes a cycle", child, parent
            )
    upwards = taxonomy.from_leaves()
    _drop_unneeded(taxonomy, upwards, candidates, options.min_children)
    _drop_overloaded(taxonomy, upwards, candidates, options.threshold)
    _drop_further_parents(taxonomy, candidates, options.further_threshold)
    _drop_unneeded(taxonomy, upwards, candidates, options.min_children)
    return taxonomy


def build_partonomy(
    candidates: Candidates, taxonomy: Hierarchy, classes: Set[str], options: AssemblyOptions
) -> Hierarchy:
    """Give each class one whole at most: "part of some rotor" is said of every blade."""
    partonomy = Hierarchy(forbidden=_pairs(candidates.rejected, Relation.PART_OF))
    for claim in candidates.ranked(Relation.PART_OF, options.threshold):
        part, _, whole = claim
        if is_certain(candidates.support[claim]):
            partonomy.add(part, whole, certain=True)
        elif (
            {part, whole} <= classes
            and candidates.is_open(claim)
            and not partonomy.parents[part]
            and candidates.confidence[claim] >= needed(options.threshold, _reach(claim, taxonomy, candidates))
            and whole not in taxonomy.above(part)
            and part not in taxonomy.above(whole)
        ):
            partonomy.add(part, whole)
    return partonomy


def _reach(claim: Claim, taxonomy: Hierarchy, candidates: Candidates) -> int:
    """Count what inherits a whole. A part that is far commoner than its whole is found elsewhere too."""
    part, whole = candidates.concepts[claim.subject], candidates.concepts[claim.object]
    return len(taxonomy.below(part.id)) - 1 + part.frequency // (2 * whole.frequency + 2)


def _pairs(claims: Set[Claim], relation: Relation) -> list[tuple[str, str]]:
    return [(claim.subject, claim.object) for claim in claims if claim.relation is relation]


def _drop_overloaded(
    taxonomy: Hierarchy, upwards: Sequence[str], candidates: Candidates, threshold: float
) -> None:
    """Ask more of an edge the more classes hang under it: if it is wrong, all of them are misplaced."""
    below: dict[str, set[str]] = {}
    for node in (node for node in upwards if taxonomy.children[node]):
        below[node] = taxonomy.children[node].union(
            *(below.get(child, ()) for child in taxonomy.children[node])
        )
        least = needed(threshold, len(below[node]))
        for parent in list(taxonomy.parents[node]):
            if candidates.confidence[Claim(node, Relation.IS_A, parent)] < least:
                taxonomy.remove(node, parent)


def _drop_further_parents(taxonomy: Hierarchy, candidates: Candidates, least: float) -> None:
    """Leave a term of the text its likeliest nearest parent, and others only if they are very likely.

    Its further parents are mostly roles that it has in one sentence: a factor, an input, a product.
    """

    def merit(claim: Claim) -> tuple[bool, bool, bool, float]:
        is_seed = candidates.concepts[claim.object].origin is Origin.SEED
        tells = not is_last_resort(candidates.support[claim])
        return tells, is_seed, claim.object in candidates.members, candidates.confidence[claim]

    for child in sorted(taxonomy.parents):
        if len(taxonomy.parents[child]) > 1 and candidates.concepts[child].origin is not Origin.GIVEN:
            claims = {parent: Claim(child, Relation.IS_A, parent) for parent in taxonomy.parents[child]}
            best = max((claims[parent] for parent in sorted(taxonomy.nearest(child))), key=merit)
            for parent in claims.keys() - taxonomy.above(best.object):
                both_top = all(is_last_resort(candidates.support[claim]) for claim in (best, claims[parent]))
                if both_top or candidates.confidence[claims[parent]] < least:
                    taxonomy.remove(child, parent)


def _drop_unneeded(
    taxonomy: Hierarchy, upwards: Sequence[str], candidates: Candidates, min_children: int
) -> None:
    """Take out the concepts that are no members, unless several share them or the text itself places them."""

    def stated(child: str, parent: str) -> bool:
        return is_stated(candidates.support[Claim(child, Relation.IS_A, parent)])

    def is_needed(node: str) -> bool:
        concept, children = candidates.concepts[node], taxonomy.children[node]
        parents = taxonomy.parents[node]
        if concept.role is Role.INDIVIDUAL or not (parents or children):
            return bool(parents)
        said_of_it = any(stated(node, parent) for parent in parents)
        said_of_child = any(stated(child, node) for child in children)
        if parents and children and concept.score >= LEAST_SCORE:
            return True
        if concept.score >= GOOD_SCORE and (said_of_it or said_of_child):
            return True
        direct = (child for child in children if node in taxonomy.nearest(child))
        return len(children) >= min_children and len(list(islice(direct, min_children))) == min_children

    # From the leaves up: a parent may be needed once the unneeded nodes under it have gone.
    for node in upwards:
        if node not in candidates.members and not is_needed(node):
            taxonomy.discard(node)
