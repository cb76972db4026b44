"""The taxonomy tasks, and rankers that are trained without a task's domain."""

import csv
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from labelled import verdicts
from text_tasks import TRAINING_TEXTS, Text
from timing import data

from ontograft import pipeline
from ontograft.assembly import AssemblyOptions
from ontograft.assembly.features import describe
from ontograft.assembly.hierarchy import Hierarchy
from ontograft.assembly.ranker import Examples, Ranker
from ontograft.assembly.support import group
from ontograft.config import make_config
from ontograft.evaluation import read_gold
from ontograft.evidence import Relation
from ontograft.lexicon import LinkType
from ontograft.registry import Registry

PENALTY = 20
FULL_SIZE = 700
"""The examples of a larger run count less each, so that no domain rules."""
OMITTED = 0.45
"""What a pair counts that a gold lacks: over a quarter of the likely ones are true all the same."""
OMITTED_CATEGORY = 0.75
"""A classification omits fewer of the categories that a term is in."""


@dataclass(frozen=True)
class Task:
    name: str
    domain: str
    corpus: tuple[str, ...] = ()
    baseline: float = 0.0
    terms: Path | None = None
    hierarchy: Path | None = None

    @property
    def files(self):
        folder = data() / "tasks" / self.name
        return self.terms or folder / "terms.tsv", self.hierarchy or folder / "gold.tsv"

    @cached_property
    def gold(self):
        return read_gold(self.files, Registry.load())

    def prepare(self, **settings):
        corpus = [path for pattern in self.corpus for path in sorted(data().glob(pattern))]
        return pipeline.prepare(make_config({"corpus": corpus, "terms": {"file": self.files[0]}, **settings}))

    def run(self, **settings):
        prepared = self.prepare(**settings)
        return pipeline.derive(prepared.config, prepared)


def _glossary(name, domain, baseline):
    return Task(f"glossary-{name}", domain, (f"tasks/glossary-{name}/corpus.jsonl.gz",), baseline)


TASKS = {
    task.name: task
    for task in (
        Task("anatomy", "anatomy", ("anatomy/corpus/*.jsonl.gz",), 29.0),
        Task("articles-anatomy", "anatomy", ("craft/texts.jsonl.gz",), 22.7),
        Task("articles-cells", "cells", ("craft/texts.jsonl.gz",), 28.9),
        Task("environment-en", "environment", (), 28.8),
        Task("environment-fr", "environment", (), 32.1),
        Task("environment-nl", "environment", (), 22.9),
        _glossary("astronomy", "astronomy", 21.9),
        _glossary("cells", "cells", 25.7),
        _glossary("plants", "plants", 36.1),
        Task("occupations", "occupations", ("esco/corpus_*.jsonl.gz",), 13.0),
    )
}


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def write_rows(path, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path


def in_languages(name, languages, corpus, scratch):
    """Give a task with only some of its languages."""
    task = TASKS[name]
    header, *rows = rows_of(task.files[0])
    name = "-".join((name, *languages))
    terms = write_rows(scratch / f"{name}.tsv", [header, *(row for row in rows if row[1] in languages)])
    return Task(name, task.domain, corpus, terms=terms, hierarchy=task.files[1])


def training_tasks(scratch):
    """Give the tasks whose licences allow training, and whose gold is is-a and not merely topical."""
    uberon = data() / "anatomy" / "uberon"
    human = {row[0] for row in rows_of(uberon / "fma_xrefs.tsv")}
    header, *rows = rows_of(uberon / "labels.tsv")
    terms = write_rows(scratch / "uberon.tsv", [header, *(row for row in rows if row[0] in human)])
    return [
        *(
            TASKS[name]
            for name in ("articles-anatomy", "articles-cells", "glossary-cells", "glossary-plants")
        ),
        Task("uberon", "anatomy", ("anatomy/corpus/wikipedia_en.jsonl.gz",), 0, terms, uberon / "isa.tsv"),
        in_languages("occupations", ("en", "fr"), ("esco/corpus_en.*", "esco/corpus_fr.*"), scratch),
        *TRAINING_TEXTS,
    ]


def examples(task, evidence):
    """Describe a run's is-a candidates, and keep those whose truth the task knows."""
    support = group(evidence)
    claims = [claim for claim in support if claim.relation is Relation.IS_A]
    odds, features = describe(claims, support)
    if isinstance(task, Text):
        labels = verdicts("ranker-training")
        pairs = ((support[claim][0].subject.label, support[claim][0].object.label) for claim in claims)
        truth = {row: labels[pair] for row, pair in enumerate(pairs) if pair in labels}
    else:
        truth = _truth_in_gold(claims, odds, task.gold)
    rows, right = list(truth), np.array([*truth.values()])
    lacking = np.where(features.get("category", odds * 0)[rows] > 0, OMITTED_CATEGORY, OMITTED)
    weights = np.where(right | isinstance(task, Text), 1, lacking) * min(FULL_SIZE / len(rows), 1) ** 0.8
    return Examples(odds[rows], {name: values[rows] for name, values in features.items()}, right, weights)


def _truth_in_gold(claims, odds, gold):
    likely = Hierarchy()
    for row in np.argsort(-odds, kind="stable")[: (odds > 0).sum()]:
        likely.add(claims[row].subject, claims[row].object)
    return {
        row: parent in gold.ancestors(child)
        for row, (child, _, parent) in enumerate(claims)
        if gold.targets(child, LinkType.HYPERNYM)
        and parent in gold.nodes
        # An edge that likely ones imply is an easy example, and would never be asserted.
        and not any(parent in likely.above(via) for via in likely.parents[child] if via != parent)
    }


def labelled_tasks(scratch):
    return {task: examples(task, task.run().evidence) for task in training_tasks(scratch)}


def train(labelled, without=None):
    """Fit a ranker to `labelled`, which maps tasks to their examples, but for those of one domain."""
    return Ranker.fit([found for task, found in labelled.items() if task.domain != without], PENALTY)


def held_out(labelled, domain, scratch):
    """Give the assembly options with a ranker that was trained without a domain."""
    path = scratch / f"without-{domain}.json"
    if not path.exists():
        path.write_text(train(labelled, domain).model_dump_json())
    return AssemblyOptions(ranker=path)
