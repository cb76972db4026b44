"""A result folder under review: save decisions, and keep the ontology on disk in step with them.

The files are the only truth. Each step first looks whether a run, a spreadsheet or another server has changed
them, and a decision is on disk before anything is made of it.
"""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ontograft import folder
from ontograft.assembly import assemble
from ontograft.concepts import Concept
from ontograft.config import Config, make_config
from ontograft.decisions import (
    Action,
    Decided,
    Decision,
    Outcome,
    apply_decisions,
    edit_decisions,
    load_decisions,
)
from ontograft.errors import OntograftError
from ontograft.record import ontology_counts
from ontograft.result import Result

Cells = Mapping[str, str]


@dataclass(frozen=True, eq=False)
class _Run:
    """What a run left in the folder."""

    result: Result
    config: Config
    earlier: Sequence[Concept]

    @classmethod
    def read(cls, path: Path) -> _Run:
        result = folder.read_result(path)
        recorded = result.record.get("config", {})
        named = folder.named_decisions(path, result.record)
        if named and not named.exists():
            raise OntograftError(
                f"the run in {path} obeyed the decisions in {named}, and that file is gone. "
                "Put it back, or run again"
            )
        assembly = dict(recorded.get("assembly") or {})
        if assembly.get("ranker"):
            assembly["ranker"] = (path / assembly["ranker"]).resolve()
        try:
            config = make_config(
                {"assembly": assembly, "exporters": recorded.get("exporters"), "decisions": named}
            )
        except OntograftError as error:
            raise OntograftError(f"cannot repeat the run that {path / folder.RUN} records: {error}") from None
        return cls(result, config, list(result.ontology.concepts.values()))

    def apply(self, decisions: Sequence[Decision]) -> Decided:
        return apply_decisions(self.result.terms, self.result.evidence, decisions, self.earlier)


@dataclass(frozen=True, eq=False)
class Revision:
    """The result as some state of the decisions leaves it."""

    version: str
    run: _Run
    result: Result
    decided: Decided


class Session:
    """Safe to call from several threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path / folder.DECISIONS
        self._run = _Run.read(path)
        self._files = self._run.result.record["files"]
        """The hashes that `run.json` had when we last read or wrote it."""
        self._runs = 0
        self._revision: Revision | None = None
        self._shown: Result = self._run.result
        """The result that the files show."""
        self._assembling = threading.Lock()
        self._writing = threading.Lock()

    def revision(self) -> Revision:
        """Give the result as the files now define it."""
        with self._assembling:
            with folder.locked(self.path):
                run, decisions = self._current()
                rows = [(d.line, *d.cells.items()) for d in decisions]
                version = hashlib.sha256(repr((self._runs, rows)).encode()).hexdigest()[:16]
            if self._revision is None or self._revision.version != version:
                decided = run.apply(decisions)
                untouched = not decisions and run.result.decided_terms is None
                result = run.result if untouched else _reassembled(run, decided)
                self._revision = Revision(version, run, result, decided)
            return self._revision

    def problems(self) -> list[str]:
        """List the decisions that do not apply or that contradict others."""
        return self.revision().decided.problems

    def write(self) -> None:
        """Bring the files up to date with the decisions."""
        with self._writing:
            while True:
                revision = self.revision()
                run = revision.run
                if revision.result is self._shown:
                    return
                files = folder.result_files(revision.result, [e.build() for e in run.config.exporters])
                with folder.locked(self.path):
                    if self._current()[0] is run:  # or else a newer run must not be undone
                        if (hashes := folder.file_hashes(files)) != self._files:
                            folder.commit(self.path, files, revision.result.record)
                            self._files = hashes
                        self._shown = revision.result

    def change(self, add: Sequence[Cells], remove: Sequence[Cells]) -> dict[str, Any]:
        """Save rows in place of those on the same matter, and drop others. Give what the page needs."""
        with folder.locked(self.path):
            run, decisions = self._current()
            new = [Decision.parse(cells, self._file, 0) for cells in add]
            outcomes = run.apply([*decisions, *new]).outcomes
            matters = {_matter(outcome) for outcome in outcomes[len(decisions) :]}
            unwanted = [_filled(cells) for cells in remove]
            gone = [
                o.decision
                for o in outcomes[: len(decisions)]
                if self._is_own(o.decision)
                and (_matter(o) in matters or _filled(o.decision.cells) in unwanted)
            ]
            edit_decisions(self._file, {decision.line for decision in gone}, add)
            outcomes = run.apply(self._current()[1]).outcomes
        added = outcomes[len(outcomes) - len(add) :]
        return {
            "decisions": self.rows(outcomes),
            "problem": next((outcome.problem for outcome in added if outcome.problem), ""),
            "undo": {"add": [d.cells for d in gone], "remove": [outcome.decision.cells for outcome in added]},
        }

    def rows(self, outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
        """Describe decisions for the page."""
        return [
            {
                "cells": o.decision.cells,
                "meaning": {
                    "decision": o.decision.action,
                    "subject": o.subject,
                    "relation": o.decision.relation or "",
                    "object": o.object,
                },
                "line": o.decision.line,
                "holds": o.holds,
                "problem": o.problem,
                "file": "" if self._is_own(o.decision) else o.decision.path.name,
            }
            for o in outcomes
        ]

    def _is_own(self, decision: Decision) -> bool:
        return decision.path == self._file

    def _current(self) -> tuple[_Run, list[Decision]]:
        """Read what has changed. Hold the folder's lock."""
        if (files := folder.read_record(self.path)["files"]) != self._files:
            self._run, self._files = _Run.read(self.path), files
            self._shown = self._run.result
            self._runs += 1
        return self._run, load_decisions(self.path, self._run.config.decisions)


def _reassembled(run: _Run, decided: Decided) -> Result:
    ontology = assemble(decided.terms, decided.evidence, decided.verdicts, run.config.assembly)
    counts = {**run.result.record.get("counts", {}), **ontology_counts(ontology)}
    record = {**run.result.record, "counts": counts}
    return replace(run.result, ontology=ontology, decided_terms=decided.terms, record=record)


def _filled(cells: Cells) -> dict[str, str]:
    return {name: text for name, text in cells.items() if text}


def _matter(outcome: Outcome) -> Hashable:
    """Say what a row decides on. A newer row on the same matter takes its place."""
    decision = outcome.decision
    subject = outcome.subject or decision.subject
    if decision.action is Action.RENAME:
        return decision.action, subject, decision.lang
    if decision.action is Action.MERGE:
        return decision.action, subject
    if not outcome.subject:
        return subject, decision.relation, decision.object
    return outcome.claim or subject
