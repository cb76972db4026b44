"""`evidence.jsonl`: a whole result, one JSON record a line. `docs/output.md` lists the kinds of record.

Concepts come first, so that a rerun can read them without the rest.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from ontograft.concepts import Concept, Origin, Role
from ontograft.documents import Skipped
from ontograft.errors import OntograftError
from ontograft.evidence import Evidence, Quote, Relation, Table
from ontograft.folder._store import FORMAT
from ontograft.ontology import Ontology, Statement, Status
from ontograft.result import Header, Result

EVIDENCE = "evidence.jsonl"

Record = dict[str, Any]


def format_records(result: Result) -> bytes:
    """Give the content of `evidence.jsonl`."""
    lines = [to_json(record, inf_nan_mode="null", fallback=_plain) for record in _records(result)]
    return b"\n".join([*lines, b""])


def _plain(number: Any) -> Any:
    """Turn a numpy scalar into Python's."""
    return number.item()


def _records(result: Result) -> Iterator[Record]:
    yield {
        "kind": "result",
        "format": FORMAT,
        "header": result.header.model_dump(mode="json"),
        "seed_iri": result.seed_iri,
        "skipped": result.skipped,
    }
    stored = {concept.id: concept for concept in result.terms}
    yield from (_concept_record("term", concept) for concept in result.terms)
    for evidence in result.evidence:
        for concept in (evidence.subject, evidence.object):
            if concept.id not in stored:
                stored[concept.id] = concept
                yield _concept_record("concept", concept)

    def members(concepts: Sequence[Concept]) -> list[str | Record]:
        return [c.id if _same(c, stored.get(c.id)) else _concept_record("concept", c) for c in concepts]

    trees = {"ontology": result.ontology} | ({"clusters": result.clusters} if result.clusters else {})
    for name, tree in trees.items():
        yield {"kind": "members", "of": name, "concepts": members(list(tree.concepts.values()))}
    if result.decided_terms is not None and result.decided_terms is not result.terms:
        yield {"kind": "members", "of": "decided_terms", "concepts": members(result.decided_terms)}

    yield from map(_evidence_record, result.evidence)
    positions = {id(evidence): position for position, evidence in enumerate(result.evidence)}
    for name, tree in trees.items():
        yield from (_statement_record(name, statement, positions) for statement in tree.statements)
    for name, table in result.tables.items():
        yield {"kind": "table", "name": name, "columns": table.columns, "rows": list(table.rows)}
    yield {"kind": "end"}


def _same(concept: Concept, other: Concept | None) -> bool:
    """Say whether two concepts are alike in all that is stored. Two workers may each have made one."""
    return concept is other or (
        other is not None and _concept_record("", concept) == _concept_record("", other)
    )


def _concept_record(kind: str, concept: Concept) -> Record:
    return {
        "kind": kind,
        "id": concept.id,
        "labels": dict(concept.labels),
        "synonyms": dict(concept.synonyms),
        "role": str(concept.role),
        "origin": str(concept.origin),
        "pos": concept.pos,
        "score": float(concept.score),
        "frequency": concept.frequency,
        "forms": concept.forms,
    }


def _evidence_record(evidence: Evidence) -> Record:
    return {
        "kind": "evidence",
        "subject": evidence.subject.id,
        "relation": str(evidence.relation),
        "object": evidence.object.id,
        "method": evidence.method,
        "strength": float(evidence.strength),
        "reason": evidence.reason,
        "count": evidence.count,
        "quotes": [(quote.document, quote.text, quote.marks) for quote in evidence.quotes],
    }


def _statement_record(tree: str, statement: Statement, positions: Mapping[int, int]) -> Record:
    return {
        "kind": "statement",
        "of": tree,
        "subject": statement.subject,
        "relation": str(statement.relation),
        "object": statement.object,
        "confidence": float(statement.confidence),
        "status": str(statement.status),
        "evidence": [
            positions[id(evidence)] if id(evidence) in positions else _evidence_record(evidence)
            for evidence in statement.evidence
        ],
    }


def read_records(path: Path) -> Result:
    """Read all of `evidence.jsonl`."""
    reader = _Reader()
    with _opened(path) as records:
        for record in records:
            reader.take(record)
        return reader.result()


def read_head(path: Path) -> list[Concept]:
    """Read only the concepts, as they were before any decision, and then those that decisions added."""
    reader = _Reader()
    with _opened(path) as records:
        for record in records:
            if record["kind"] in ("evidence", "statement"):
                break
            reader.take(record)
    added = {id: c for id, c in reader.members.get("ontology", {}).items() if id not in reader.concepts}
    return [*reader.concepts.values(), *added.values()]


@contextmanager
def _opened(path: Path) -> Iterator[Iterator[Record]]:
    try:
        with path.open("rb") as file:
            yield map(from_json, file)
    except OSError as error:
        raise OntograftError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError) as error:
        raise OntograftError(
            f"{path} is damaged ({type(error).__name__}: {error}). A new run replaces it"
        ) from error


class _Reader:
    """Gathers records into a result."""

    def __init__(self) -> None:
        self.head: Record = {}
        self.terms: list[Concept] = []
        self.concepts: dict[str, Concept] = {}
        self.members: dict[str, dict[str, Concept]] = {}
        self.evidence: list[Evidence] = []
        self.statements: dict[str, list[Statement]] = {"ontology": [], "clusters": []}
        self.tables: dict[str, Table] = {}
        self.ended = False

    def take(self, record: Record) -> None:
        match record["kind"]:
            case "evidence":
                self.evidence.append(self._evidence(record, self.concepts))
            case "statement":
                self.statements[record["of"]].append(self._statement(record))
            case "term" | "concept" as kind:
                concept = self.concepts[record["id"]] = _concept(record)
                if kind == "term":
                    self.terms.append(concept)
            case "members":
                found = (self.concepts[c] if isinstance(c, str) else _concept(c) for c in record["concepts"])
                self.members[record["of"]] = {concept.id: concept for concept in found}
            case "table":
                rows = [tuple(math.nan if cell is None else cell for cell in row) for row in record["rows"]]
                self.tables[record["name"]] = Table(tuple(record["columns"]), rows)
            case "result":
                self.head = record
            case "end":
                self.ended = True

    def result(self) -> Result:
        if not self.ended:
            raise ValueError("its end is missing")
        trees = {
            name: Ontology(self.members[name], statements)
            for name, statements in self.statements.items()
            if name in self.members
        }
        decided = self.members.get("decided_terms")
        return Result(
            ontology=trees["ontology"],
            terms=self.terms,
            evidence=self.evidence,
            decided_terms=None if decided is None else list(decided.values()),
            header=Header.model_validate(self.head["header"]),
            seed_iri=self.head["seed_iri"],
            clusters=trees.get("clusters"),
            tables=self.tables,
            skipped=[Skipped(**skipped) for skipped in self.head["skipped"]],
        )

    def _evidence(self, record: Record, concepts: Mapping[str, Concept]) -> Evidence:
        subject, object = record["subject"], record["object"]
        return Evidence(
            concepts.get(subject) or self._elsewhere(subject),
            Relation(record["relation"]),
            concepts.get(object) or self._elsewhere(object),
            record["method"],
            record["strength"],
            record["reason"],
            tuple([Quote(doc, text, tuple(map(tuple, marks))) for doc, text, marks in record["quotes"]]),
            record["count"],
        )

    def _elsewhere(self, id: str) -> Concept:
        """Find a concept that only a statement's evidence names, such as one that assembly merged away."""
        return self.concepts.get(id) or Concept(id, {"": id}, role=Role.TERM)

    def _statement(self, record: Record) -> Statement:
        members = self.members[record["of"]]
        return Statement(
            record["subject"],
            Relation(record["relation"]),
            record["object"],
            record["confidence"],
            Status(record["status"]),
            tuple(
                self.evidence[entry] if isinstance(entry, int) else self._evidence(entry, members)
                for entry in record["evidence"]
            ),
        )


def _concept(record: Record) -> Concept:
    return Concept(
        record["id"],
        record["labels"],
        {lang: tuple(synonyms) for lang, synonyms in record["synonyms"].items()},
        Role(record["role"]),
        Origin(record["origin"]),
        record["pos"],
        record["score"] or 0.0,
        record["frequency"],
        tuple(record["forms"]),
    )
