"""The chance that a claim is true.

The ranker is a logistic regression. It starts from the odds that the sources' strengths pool to, and corrects
them by method and by the claim's surroundings. A method that it has never seen counts at face value.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp, log
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from ontograft.assembly.features import Floats, describe
from ontograft.assembly.hierarchy import Hierarchy
from ontograft.assembly.support import CERTAIN_METHODS, Support, is_certain, mass
from ontograft.errors import OntograftError
from ontograft.evidence import Relation
from ontograft.ontology import Claim
from ontograft.options import Options

SHIPPED = Path(__file__).with_name("ranker.json")
FEWEST_EXAMPLES = 30
"""How many of a method's claims a seed must settle, to change its weight."""
FEW_CLAIMS = 100
"""Among few claims, a lack of support says little. The sources' own strengths then count for up to half."""
MOST_DOUBT = 0.75
_FREE = 30.0  # a feature scaled up this much is all but free of the penalty


class Examples(NamedTuple):
    """The candidates of one run, as `describe` gives them, and which of them are true."""

    odds: Floats
    features: Mapping[str, Floats]
    truth: NDArray[np.bool_]
    weights: Floats


class Ranker(Options):
    scale: float = 1.0
    weights: dict[str, float] = {}  # noqa: RUF012

    @classmethod
    def load(cls, path: Path) -> Ranker:
        try:
            return cls.model_validate_json(path.read_bytes())
        except ValidationError as error:
            raise OntograftError(f"{path}: is not a ranker's weights ({error.errors()[0]['msg']})") from None

    @classmethod
    def fit(cls, runs: Sequence[Examples], penalty: float) -> Ranker:
        """Learn from the weighted examples of several runs. The penalty pulls weights towards zero."""
        from sklearn.linear_model import LogisticRegression

        names = sorted({name for run in runs for name in run.features})
        rows = [
            np.column_stack([run.odds * _FREE, *(run.features.get(name, run.odds * 0) for name in names)])
            for run in runs
        ]
        shares = np.concatenate([run.weights for run in runs])
        model = LogisticRegression(C=1 / penalty, fit_intercept=False, solver="newton-cholesky")
        model.fit(np.vstack(rows), np.concatenate([run.truth for run in runs]), shares)
        scale, *weights = model.coef_[0].tolist()
        return cls(
            scale=round(scale * _FREE, 3),
            weights={name: round(weight, 3) for name, weight in zip(names, weights, strict=True)},
        )

    def odds(self, pooled: Floats, features: Mapping[str, Floats]) -> Floats:
        corrections = (self.weights.get(name, 0.0) * values for name, values in features.items())
        corrected: Floats = sum(corrections, self.scale * pooled)
        untested = 0.5 * FEW_CLAIMS / (FEW_CLAIMS + len(pooled))
        return untested * pooled + (1 - untested) * corrected


def weigh(support: Support, ranker: Ranker) -> dict[Claim, float]:
    """Give each claim its confidence. Relations other than is-a have the noisy or of their evidence."""
    claims = [claim for claim in support if claim.relation is Relation.IS_A]
    odds = ranker.odds(*describe(claims, support))
    ranked = dict(zip(claims, _chances(odds + _lessons(odds, claims, support)).tolist(), strict=True))
    confidence = {}
    for claim, evidence in support.items():
        chance = ranked[claim] if claim in ranked else 1 - exp(-mass(evidence))
        confidence[claim] = 1.0 if is_certain(evidence) else min(round(chance, 3), 0.999)
    return confidence


def _lessons(odds: Floats, claims: Sequence[Claim], support: Support) -> Floats:
    """Shift the odds of each method's claims under seed classes, by how it fares on the seed's own pairs."""
    seed = Hierarchy()
    for claim in claims:
        if any(item.method == "seed" for item in support[claim]):
            seed.add(claim.subject, claim.object, certain=True)
    above = {node: seed.above(node) for node in (*seed.parents, *seed.children)}
    rows: defaultdict[str, list[int]] = defaultdict(list)
    for row, claim in enumerate(claims):
        learned = [item.method for item in support[claim] if item.method not in CERTAIN_METHODS]
        if learned and claim.object in above:
            rows[learned[0]].append(row)
    shifts = {}
    for method, found in rows.items():
        judged = [row for row in found if len(above.get(claims[row].subject, ())) > 1]
        if len(judged) >= FEWEST_EXAMPLES:
            right = sum(claims[row].object in above[claims[row].subject] for row in judged)
            expected = float(_chances(odds[judged]).sum())
            shifts[method] = log(
                (right + 1) / (len(judged) - right + 1) * (len(judged) - expected + 1) / (expected + 1)
            )
    # A seed omits much that is true, so the method that fares best is never marked down.
    omissions = min(max(shifts.values(), default=0.0), 0.0)
    lessons = np.zeros(len(claims))
    for method, shift in shifts.items():
        lessons[rows[method]] = max(shift - omissions, -MOST_DOUBT)
    return lessons


def _chances(odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-odds))
    return chances
