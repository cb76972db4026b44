"""Term lists, tables of labels, tables of is-a edges, and folders that hold both tables.

Where a file has no ids, a term's label is its id.
"""

from __future__ import annotations

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ontograft import files
from ontograft.errors import OntograftError
from ontograft.language_codes import language_code
from ontograft.lexicon import Label, Lexicon, Link, LinkType
from ontograft.tables import SEPARATORS, MissingColumnError, Row, column_name, read_table
from ontograft_plugins.lexicons.parts import one_preferred

_SUFFIXES = ("", ".txt", ".text", ".list", ".lst", ".tsv", ".csv", ".tab", ".xlsx", ".xls", ".ods")
_PAIRS = (("labels", "isa"), ("terms", "gold"))
_ENDS = ("child", "parent")
_KINDS = {"": True, "pref": True, "alt": False}
_LIST_HEADINGS = {"label", "labels", "term", "terms"}
_COLUMNS = {"id", "lang", "kind", "child_id", "parent_id", "child", "parent"}
_MOST_WORDS = 20
"""A few terms are longer, but not most of a list."""
_BULLET = re.compile(r"^[-*•–] ")
_NUMBER = re.compile(r"^\d+[.)] ")
_QUOTED = re.compile(r'"([^"]|"")*"')
_COMMENT = re.compile(r"#+(\s.*)?|```\w*")


class TableReader:
    def accepts(self, path: Path) -> bool:
        return bool(_pair(path)) if path.is_dir() else files.suffix(path) in _SUFFIXES

    def read(self, path: Path) -> Lexicon:
        parts = [_read(file) for file in (_pair(path) if path.is_dir() else [path])]
        labels = [label for part in parts for label in part.labels]
        links = list(dict.fromkeys(link for part in parts for link in part.links))
        ids = [label.node for label in labels] + [end for link in links for end in (link.source, link.target)]
        own_ids = any(part.own_ids for part in parts)
        return Lexicon(path.name, dict.fromkeys(ids, ""), one_preferred(labels), links, own_ids=own_ids)


class _Part(NamedTuple):
    labels: list[Label]
    links: list[Link]
    own_ids: bool = False


def _pair(folder: Path) -> list[Path]:
    tables = {
        path.name.casefold().partition(".")[0]: path
        for path in sorted(folder.iterdir(), reverse=True)
        if files.suffix(path) in (".tsv", ".csv")
    }
    return next(([tables[a], tables[b]] for a, b in _PAIRS if a in tables and b in tables), [])


def _read(path: Path) -> _Part:
    if (rows := _rows(path, ["child_id", "parent_id"])) is not None:
        return _Part([], list(_links(path, rows, "child_id", "parent_id")), True)
    if (rows := _rows(path, _ENDS, ["lang"])) is not None:
        rows = _spelt_alike(rows)
        named = [(row.cells[end], row.cells["lang"]) for row in rows for end in _ENDS]
        labels = [Label(text, language_code(lang), text, True) for text, lang in named if text]
        return _Part(labels, list(_links(path, rows, "child", "parent")))
    # The term "label" can pass for a header, so take the topmost, and only if there are several columns.
    tables = {
        column: _rows(path, [column], ["id", "lang", "kind"], others=True) or []
        for column in ("label", "term")
    }
    column, rows = max(tables.items(), key=lambda table: len(table[1]))
    if any(cell for row in rows for name, cell in row.cells.items() if name != column):
        return _Part(_labels(path, rows, column), [], any(row.cells["id"] for row in rows))
    return _Part(_list(path), [])


def _spelt_alike(rows: list[Row]) -> list[Row]:
    """Where labels name the concepts, `Metal` in one row is the `metal` of the others."""

    def plain(text: str) -> str:
        return " ".join(unicodedata.normalize("NFKC", text).casefold().split())

    uses = Counter(row.cells[end] for row in rows for end in _ENDS)
    commonest = {
        plain(text): text for text in sorted(uses, key=lambda text: (uses[text], text.isascii(), text))
    }
    return [Row(line, cells | {end: commonest[plain(cells[end])] for end in _ENDS}) for line, cells in rows]


def _is_tabular(path: Path) -> bool:
    return files.suffix(path) in (".csv", ".tsv")


def _rows(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), others: bool = False
) -> list[Row] | None:
    try:
        rows = read_table(path, required, optional, others=others)
    except MissingColumnError:
        return None
    return [row for row in rows if not _COMMENT.fullmatch(next(filter(None, row.cells.values())))]


def _links(path: Path, rows: list[Row], child: str, parent: str) -> Iterator[Link]:
    for line, cells in rows:
        if not cells[child]:
            raise OntograftError(f"{path}: line {line} has no {child}")
        if cells[parent]:
            yield Link(cells[child], LinkType.HYPERNYM, cells[parent])


def _labels(path: Path, rows: list[Row], column: str) -> list[Label]:
    has_ids = any(row.cells["id"] for row in rows)
    labels = []
    for line, cells in rows:
        text, kind = " ".join(cells[column].split()), cells["kind"].casefold()
        if kind not in _KINDS:
            raise OntograftError(f"{path}: line {line} has the kind '{cells['kind']}'; write pref or alt")
        if not text:
            raise OntograftError(f"{path}: line {line} has no {column}")
        if not cells["id"] and (has_ids or kind == "alt"):
            raise OntograftError(f"{path}: line {line} has no id, so the concept of '{text}' is not known")
        if len(lang := language_code(cells["lang"])) > 3:
            raise OntograftError(
                f"{path}: line {line} has the language '{cells['lang']}'; write a code such as en"
            )
        labels.append(Label(cells["id"] or text, lang, text, _KINDS[kind]))
    return labels


def _list(path: Path) -> list[Label]:
    """Read one term a line. Comments and a heading are passed over."""
    numbered = enumerate(files.clean_text(files.read_text(path)).split("\n"), 1)
    lines = [
        (number, line.strip())
        for number, line in numbered
        if line.strip() and not _COMMENT.fullmatch(line.strip())
    ]
    if lines and _LIST_HEADINGS.intersection(_names(lines[0][1])):
        del lines[0]
    elif lines and _is_header(lines[0][1], path):
        raise _no_header(path, lines[0][0])
    terms = [_BULLET.sub("", _term(path, number, line)) for number, line in lines]
    if 2 * sum(term.count(" ") >= _MOST_WORDS for term in terms) > len(terms):
        raise OntograftError(f"{path}: seems to be running text. A list has one term a line")
    # A single term such as "1. FC Köln" keeps its number.
    if 2 * sum(bool(_NUMBER.match(term)) for term in terms) > len(terms):
        terms = [_NUMBER.sub("", term) for term in terms]
    return [Label(term, "", term, True) for term in terms if term]


def _names(line: str) -> list[str]:
    return [column_name(cell) for cell in re.split(f"[{SEPARATORS}]", line)]


def _is_header(line: str, path: Path) -> bool:
    """Say whether a line is the header of a table that lacks a column, and not a term such as "child"."""
    names = _names(line)
    return not _COLUMNS.isdisjoint(names) and (len(names) > 1 or "_" in names[0] or _is_tabular(path))


def _term(path: Path, number: int, line: str) -> str:
    cells = line.split("\t")
    if len(cells) == 1 and (_is_tabular(path) or _QUOTED.fullmatch(line)):
        separator = "\t" if files.suffix(path) == ".tsv" else ";" if ";" in line else ","
        cells = next(csv.reader([line], delimiter=separator))
    filled = [" ".join(cell.split()) for cell in cells if cell.strip()]
    if len(filled) > 1:
        raise _no_header(path, number)
    return "".join(filled)


def _no_header(path: Path, number: int) -> OntograftError:
    return OntograftError(
        f"{path}: line {number} is a row of a table, but no header names the column 'label' (with 'id', "
        "'lang' and 'kind'), or the columns 'child_id' and 'parent_id'. A plain list has one term a line"
    )
