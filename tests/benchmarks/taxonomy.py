"""Edge F1 and ancestor precision on the ten tasks: `python tests/benchmarks/taxonomy.py [--ablation]`.

Each task runs with the default settings, but with a ranker that has not seen its domain.
"""

import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np
from labelled import verdicts
from taxonomy_tasks import TASKS, Task, held_out, in_languages, labelled_tasks, train
from text_tasks import Text
from timing import print_table

from ontograft import pipeline
from ontograft.assembly import DEFAULT_SOURCES, assemble
from ontograft.components import EVALUATOR
from ontograft.evaluation import evaluate, hierarchy_of
from ontograft.evidence import Relation
from ontograft.ontology import Status, Verdicts
from ontograft.registry import Registry

EVALUATORS = [Registry.load().build(EVALUATOR, name) for name in ("edges", "ancestors")]


def with_top_suggestions(ontology, given):
    """Assert, for each given term with no given term above it, its best suggestion among them."""
    hierarchy = hierarchy_of(ontology)
    orphans = {id for id in given if given.isdisjoint(hierarchy.ancestors(id))}
    statements = []
    for statement in ontology.statements:  # a subject's statements come likeliest first
        is_a = statement.relation in (Relation.IS_A, Relation.INSTANCE_OF)
        if is_a and statement.subject in orphans and statement.object in given:
            orphans.remove(statement.subject)
            statement = replace(statement, status=Status.ASSERTED)
        statements.append(statement)
    return replace(ontology, statements=statements)


def score(task, result, options):
    """Give edge F1, ancestor precision, and edge F1 with top suggestions."""
    ontology = assemble(result.terms, result.evidence, Verdicts(), options)
    asserted, suggested = (
        evaluate(hierarchy_of(found), task.gold, EVALUATORS).measures
        for found in (ontology, with_top_suggestions(ontology, set(task.gold.nodes)))
    )
    return 100 * asserted["edge_f1"], asserted["ancestor_precision"], 100 * suggested["edge_f1"]


def formatted(scores):
    return f"{scores[0]:.1f}", f"{scores[1]:.2f}", f"{scores[2]:.1f}"


def calibration(labelled, kind):
    """Give the size of each fifth of the confidences, and the share of it that is right."""
    runs = [(train(labelled, task.domain), found) for task, found in labelled.items() if type(task) is kind]
    odds = np.concatenate([ranker.odds(found.odds, found.features) for ranker, found in runs])
    bins, truth = (5 / (1 + np.exp(-odds))).astype(int), np.concatenate([found.truth for _, found in runs])
    return [f"{truth[bins == n].mean():.2f} of {(bins == n).sum():,}" for n in range(5)]


def print_calibration(labelled):
    bins = [f"{n / 5:.1f} to {n / 5 + 0.2:.1f}" for n in range(5)]
    rows = zip(bins, calibration(labelled, Text), calibration(labelled, Task), strict=True)
    print_table(("confidence", "from text, true", "given terms, in the gold"), list(rows))
    lacking = verdicts("given-terms").values()
    print(f"Of {len(lacking)} pairs from 0.6 to 0.8 that a gold lacks, {sum(lacking)} are true.")


def main(scratch):
    labelled = labelled_tasks(scratch)
    ablations = {
        f"without `{left}`": [name for name in DEFAULT_SOURCES if name != left] for left in DEFAULT_SOURCES
    }
    variants = {"default": DEFAULT_SOURCES, **(ablations if "--ablation" in sys.argv else {})}
    scores = {variant: {} for variant in variants}
    for task in TASKS.values():
        prepared = task.prepare()
        for variant, sources in variants.items():
            result = pipeline.derive(prepared.config.changed({"evidence": list(sources)}), prepared)
            scores[variant][task] = score(task, result, held_out(labelled, task.domain, scratch))
    means = {
        variant: [mean(column) for column in zip(*found.values(), strict=True)]
        for variant, found in scores.items()
    }
    columns = ("edge F1", "ancestor precision", "with top suggestions")
    rows = [(task.name, task.baseline, *formatted(found)) for task, found in scores["default"].items()]
    rows.append(
        ("mean", f"{mean(task.baseline for task in TASKS.values()):.1f}", *formatted(means["default"]))
    )
    for name, corpus in (("anatomy", "anatomy/corpus/*_en.jsonl.gz"), ("occupations", "esco/corpus_en.*")):
        task = in_languages(name, ("en",), (corpus,), scratch)
        rows.append(
            (task.name, "", *formatted(score(task, task.run(), held_out(labelled, task.domain, scratch))))
        )
    print_table(("task", "baseline", *columns), rows)
    print_table(("evidence", *columns), [(variant, *formatted(found)) for variant, found in means.items()])
    print_calibration(labelled)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
