"""Describe each candidate is-a edge in terms that carry over between domains and languages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log1p

import numpy as np
from numpy.typing import NDArray

from ontograft.assembly.support import CERTAIN_METHODS, Support, is_stated, mass
from ontograft.assembly.surroundings import Surroundings
from ontograft.concepts import LISTED, Concept, Role
from ontograft.evidence import Evidence
from ontograft.ontology import Claim

Floats = NDArray[np.float64]
_LEAST_MASS, _MOST_MASS = 0.01, 4
_GROWING = {"common child", "common parent", "width", "stated parents"}
"""These grow with the text, so for its terms they count from the run's median."""
_VARIANT = 0.7
"""A feature's variant is smaller than the feature, so that the penalty keeps their weights close."""


def describe(claims: Sequence[Claim], support: Support) -> tuple[Floats, dict[str, Floats]]:
    """Give the log odds that the sources' own strengths pool to, and by name the features that correct them.

    A user's list names finer kinds than a text's commonest terms, and a sentence goes wrong in other ways
    than an inference does. So a feature has variants that hold only for given terms, or stated claims.
    """
    features: defaultdict[str, Floats] = defaultdict(lambda: np.zeros(len(claims)))
    learned = [[item for item in support[claim] if item.method not in CERTAIN_METHODS] for claim in claims]
    for row, evidence in enumerate(learned):
        for name, value in _of_reasons(evidence) if evidence else ():
            features[name][row] = value
    pooled = np.array([mass(evidence) for evidence in learned])
    around = Surroundings(dict(zip(claims, (-np.expm1(-pooled)).tolist(), strict=True)), support)
    pairs = [(support[claim][0].subject, support[claim][0].object) for claim in claims]
    given = np.array([child.origin in LISTED for child, _ in pairs], bool)
    stated = np.array([is_stated(evidence) for evidence in learned])
    for name, values in (*around.features(), *_of_concepts(pairs)):
        features[name] = np.array(values, float)
        if name in _GROWING and not given.all():
            features[name][~given] -= np.median(features[name][~given])
        features[f"{name}, given terms"] = features[name] * given * _VARIANT
        features[f"{name}, stated"] = features[name] * stated * _VARIANT
    return np.log(np.expm1(pooled.clip(_LEAST_MASS, _MOST_MASS))), dict(sorted(features.items()))


def _of_reasons(evidence: Sequence[Evidence]) -> Iterator[tuple[str, float]]:
    """Describe the strongest reason and the objections. Other reasons count through the pooled odds."""
    best = evidence[0]
    yield best.method, 1
    yield f"{best.method} strength", 2 * best.strength - 1
    yield f"{best.method}, given terms", best.subject.origin in LISTED
    yield "objection", evidence[-1].strength == 0
    yield from ((f"objection {item.method}", 1) for item in evidence if item.strength == 0)
    yield "stated of a new child", is_stated(evidence) and best.subject.role is Role.TERM
    yield "sentences", log1p(max(max(item.count for item in evidence) - 1, 0))


def _of_concepts(pairs: Sequence[tuple[Concept, Concept]]) -> Iterator[tuple[str, Sequence[float]]]:
    words = [(child.label.lower().split(), parent.label.lower().split()) for child, parent in pairs]
    yield "one-word child", [len(child) == 1 for child, _ in words]
    yield "one-word parent", [len(parent) == 1 for _, parent in words]
    yield "shared words", [len(set(child) & set(parent)) / max(len(parent), 1) for child, parent in words]
    yield "longer name", [min(max(len(child) - len(parent), -2), 4) / 2 for child, parent in words]
    yield "new parent", [parent.role is Role.TERM for _, parent in pairs]
    # The commoner a term, the more sentences there are that seem to say something of it, and the more senses.
    yield "common child", [log1p(child.frequency) / 3 for child, _ in pairs]
    yield "common parent", [log1p(parent.frequency) / 3 for _, parent in pairs]
