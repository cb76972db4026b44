"""The result folder: write it in one piece, and read it back."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontograft.errors import OntograftError
from ontograft.evidence import Table
from ontograft.folder import _store
from ontograft.folder._ids import concepts_by_id, keep_ids, read_concepts, with_concepts
from ontograft.folder._records import EVIDENCE, format_records, read_records
from ontograft.folder._shown import shown_terms, with_shown_clusters
from ontograft.folder._store import FORMAT, RUN, commit, file_hashes, locked, read_record, replace_file
from ontograft.ontology import Ontology, Statement
from ontograft.result import Result
from ontograft.tables import format_table
from ontograft.terms import term_table
from ontograft.workers import HERE, Workers

if TYPE_CHECKING:
    from ontograft.protocols import Exporter

__all__ = [
    "DECISIONS",
    "FORMAT",
    "RUN",
    "check_folder",
    "commit",
    "concepts_by_id",
    "file_hashes",
    "is_result",
    "keep_ids",
    "locked",
    "named_decisions",
    "read_concepts",
    "read_record",
    "read_result",
    "replace_file",
    "result_files",
    "shown_terms",
    "with_concepts",
    "with_shown_clusters",
    "write_result",
]

DECISIONS = "decisions.tsv"
_USUAL_FILES = ("ontology.owl", "terms.tsv", "relations.tsv", "report.html", EVIDENCE)
_RELATION_COLUMNS = "subject relation object subject_label object_label confidence status sources evidence"


def is_result(folder: Path) -> bool:
    """Say whether a run has written into this folder."""
    return (folder / RUN).is_file() and (folder / EVIDENCE).is_file()


def check_folder(folder: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a folder that is read-only or where a run would replace a user's file.

    The `inputs` are the files that the run reads. One that an earlier run wrote is the user's by now.
    """
    _store.check_writable(folder, _USUAL_FILES)
    if not is_result(folder):
        return
    record, read = read_record(folder), {path.resolve(): path for path in inputs}
    for name in ("", *record["files"]):
        if path := read.get(folder.resolve() / name):
            raise OntograftError(
                f"the run reads {path}, and would replace it with its own result. "
                f"Copy it out of {folder}, or choose another result folder"
            )
    if (last := named_decisions(folder, record)) and last not in read:
        logging.getLogger("ontograft").warning(
            "the last run into %s obeyed the decisions in %s, and this one does not name that file",
            folder,
            last,
        )


def named_decisions(folder: Path, record: Mapping[str, Any]) -> Path | None:
    """Give the file of decisions that the recorded run obeyed beside the folder's own."""
    name = record.get("config", {}).get("decisions")
    path = (folder / name).resolve() if name else None
    return None if path == (folder / DECISIONS).resolve() else path


def write_result(
    result: Result, folder: Path, exporters: Sequence[Exporter], workers: Workers = HERE
) -> None:
    """Put a result in place of the folder's last one. If this fails, the last one stays whole."""
    commit(folder, result_files(result, exporters, workers), result.record)


def result_files(result: Result, exporters: Sequence[Exporter], workers: Workers = HERE) -> dict[str, bytes]:
    """Give the content of each file of a result folder but `run.json`, by name."""
    files: dict[str, bytes] = {}
    shown = with_shown_clusters(result)
    with workers.aside(lambda: list(_own_files(result, shown.tables))) as own:
        exported = [file for exporter in exporters for file in exporter.export(shown).items()]
        made = own() + exported
    for name, content in made:
        if Path(name).name != name or name.startswith(".") or name in (RUN, DECISIONS):
            raise OntograftError(f"an exporter or table may not write a file named '{name}'")
        if files.setdefault(name, content) != content:
            raise OntograftError(f"two exporters or tables of this run both write '{name}'")
    return files


def read_result(folder: Path) -> Result:
    """Read a result as it was written, by this release or an earlier one."""
    _store.recover(folder)
    if not is_result(folder):
        absent = "it is a file" if folder.exists() else "there is no such folder"
        cause = f"it has no {EVIDENCE} and {RUN}" if folder.is_dir() else absent
        raise OntograftError(f"{folder} is not a result folder: {cause}")
    record = read_record(folder)
    return replace(read_records(folder / EVIDENCE), record=record)


def _own_files(result: Result, tables: Mapping[str, Table]) -> Iterator[tuple[str, bytes]]:
    yield "terms.tsv", format_table(term_table(shown_terms(result)))
    yield "relations.tsv", format_table(_relation_table(result.ontology))
    yield EVIDENCE, format_records(result)
    for name, table in tables.items():
        yield f"{name}.tsv", format_table(table)


def _relation_table(ontology: Ontology) -> Table:
    labels = {concept.id: concept.label for concept in ontology.concepts.values()}
    rows = [
        (
            statement.subject,
            statement.relation.value,
            statement.object,
            labels[statement.subject],
            labels[statement.object],
            round(float(statement.confidence), 3),
            statement.status.value,
            "|".join(statement.methods),
            _best_evidence(statement),
        )
        for statement in ontology.statements
    ]
    return Table(tuple(_RELATION_COLUMNS.split()), rows)


def _best_evidence(statement: Statement) -> str:
    for evidence in statement.evidence:
        if evidence.quotes and evidence.count:
            return " ".join(evidence.quotes[0].text.split())
    return statement.evidence[0].reason if statement.evidence else ""
