"""The whole flow. Each stage takes immutable values and returns new ones.

documents -> corpora -> terminology -> evidence -> decisions -> ontology
"""

from __future__ import annotations

import gc
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ontograft import folder
from ontograft.assembly import assemble
from ontograft.clustering import cluster_concepts
from ontograft.concepts import Concept
from ontograft.config import Config
from ontograft.context import Context
from ontograft.decisions import Decided, apply_decisions, load_decisions
from ontograft.documents import Document
from ontograft.errors import OntograftError
from ontograft.evidence import Evidence, Findings
from ontograft.inputs import Inputs, read_inputs, same_inputs
from ontograft.ontology import Ontology
from ontograft.progress import Monitor
from ontograft.result import Result
from ontograft.seed import seed_evidence
from ontograft.terms import build_terminology

log = logging.getLogger("ontograft")


@dataclass(frozen=True, eq=False)
class Prepared:
    """A run up to the point where evidence is looked for."""

    config: Config
    inputs: Inputs
    context: Context


def prepare(
    config: Config,
    monitor: Monitor | None = None,
    documents: Sequence[Document] = (),
    shared: Prepared | None = None,
) -> Prepared:
    """Read, annotate and find the terms. What an earlier run has `shared` is not done again."""
    monitor = monitor or Monitor()
    if shared and same_inputs(config, shared.config):
        inputs = shared.inputs
    else:
        inputs = read_inputs(config, monitor, shared.inputs.in_memory if shared else documents)
    if shared and inputs is shared.inputs and config.terms == shared.config.terms:
        terminology = shared.context.terminology
    else:
        with monitor.stage("terms"):
            terminology = build_terminology(
                inputs.corpora, inputs.preprocessor, config.terms, inputs.given, inputs.seed, config.workers
            )
    known = seed_evidence(inputs.seed, terminology) if inputs.seed else []
    known += _decide(config, terminology.concepts, known).accepted
    context = Context(
        inputs.corpora,
        terminology,
        inputs.wordnets,
        known,
        random_seed=config.random_seed,
        background=bool(config.wordnets),
        workers=config.workers,
    )
    return Prepared(config, inputs, context)


def derive(config: Config, prepared: Prepared, monitor: Monitor | None = None) -> Result:
    """Gather the evidence, apply the user's decisions, and assemble the ontology."""
    monitor = monitor or Monitor()
    found, clusters = _gather(config, prepared.context, monitor)
    with monitor.stage("assembly"):
        stated = [evidence for evidence in prepared.context.known if evidence.method == "seed"]
        terms, evidence, clusters = folder.keep_ids(
            prepared.context.terminology.concepts, [*stated, *found.evidence], clusters, config.output
        )
        decided = _decide(config, terms, evidence)  # read again: someone may have reviewed meanwhile
        for problem in decided.problems:
            log.warning("%s", problem)
        ontology = assemble(decided.terms, decided.evidence, decided.verdicts, config.assembly)
    return Result(
        ontology,
        terms,
        evidence,
        decided_terms=decided.terms,
        header=config.ontology,
        seed_iri=prepared.inputs.seed.iri if prepared.inputs.seed else None,
        clusters=clusters,
        tables=found.tables,
        skipped=prepared.inputs.skipped,
    )


def _gather(config: Config, context: Context, monitor: Monitor) -> tuple[Findings, Ontology | None]:
    """Ask the learner, the clustering and each source in turn. Each sees what the earlier ones found."""
    found, tree = Findings(tables=context.terminology.tables), None
    if config.learner:
        with monitor.stage(f"learner {config.learner.name}"):
            found = _joined(found, config.learner.build().learn(context))
            gc.collect()  # a learner's tables are large, and tend to refer to each other
    if config.clustering:
        with monitor.stage("clustering"):
            clusters = cluster_concepts(replace(context, evidence=found.evidence), config.clustering)
        found, tree = _joined(found, Findings(clusters.evidence, clusters.tables)), clusters.tree
    for source in config.evidence:
        with monitor.stage(f"evidence {source.name}"):
            found = _joined(found, source.build().find(replace(context, evidence=found.evidence)))
    return found, tree


def _decide(config: Config, terms: Sequence[Concept], evidence: Sequence[Evidence]) -> Decided:
    decisions = load_decisions(config.output, config.decisions)
    return apply_decisions(
        terms, evidence, decisions, folder.read_concepts(config.output) if decisions else []
    )


def _joined(earlier: Findings, later: Findings) -> Findings:
    tables = dict(earlier.tables)
    for name, table in later.tables.items():
        if name in tables and tables[name].columns != table.columns:
            raise OntograftError(f"two components of this run make different tables named '{name}'")
        tables[name] = table._replace(rows=[*tables[name].rows, *table.rows]) if name in tables else table
    return Findings((*earlier.evidence, *later.evidence), tables)
