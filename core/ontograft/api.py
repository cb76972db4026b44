"""The functions that `import ontograft` offers. The commands are thin layers over them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from ontograft import folder, pipeline
from ontograft.concepts import Concept
from ontograft.config import Config, load_config, make_config
from ontograft.corpus import Corpus
from ontograft.decisions import load_decisions
from ontograft.documents import Document
from ontograft.errors import OntograftError
from ontograft.files import clean_text
from ontograft.inputs import read_inputs
from ontograft.progress import Monitor, few_collections
from ontograft.record import run_record
from ontograft.registry import Registry
from ontograft.result import Result
from ontograft.terms import rank_terms

StrPath: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = StrPath | Iterable[StrPath]
Texts: TypeAlias = str | Iterable[str | Document] | Mapping[str, str]
"""Texts in memory: one, several, or a mapping from id to text. A `Document` can say more of its text."""


def learn(
    corpus: Paths = (),
    output: StrPath | None = None,
    *,
    texts: Texts = (),
    lang: str | Sequence[str] | None = None,
    terms: StrPath | None = None,
    seed: StrPath | None = None,
    wordnets: Paths | None = None,
    decisions: StrPath | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    settings: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
    progress: bool = False,
) -> Result:
    """Learn an ontology from files and folders, or from `texts`, and write it to `output` if that is given.

    `settings` sets any key of a run file, as in `{"terms.top": 500}`. `plugins` are modules or objects with
    hooks that are not installed.
    """
    data = {
        "terms": {"file": terms},
        "seed": seed,
        "wordnets": None if wordnets is None else _paths(wordnets),
        "decisions": decisions,
        "output": output,
        "jobs": jobs,
        "scheduler": scheduler,
    }
    return execute(_config(corpus, lang, data, settings, plugins), _documents(texts), progress)


def run(
    file: StrPath | Mapping[str, Any],
    output: StrPath | None = None,
    *,
    texts: Texts = (),
    settings: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
    progress: bool = False,
) -> Result:
    """Carry out a run file, or its content as a mapping. `output` overrides the folder that it names."""
    changes = {**(settings or {}), **({"output": Path(output).expanduser().absolute()} if output else {})}
    registry = Registry.load(*plugins)
    if isinstance(file, Mapping):
        config = make_config(file, changes, registry)
    else:
        config = load_config(Path(file), changes, registry)
    return execute(config, _documents(texts), progress)


def extract_terms(
    corpus: Paths = (),
    *,
    texts: Texts = (),
    lang: str | Sequence[str] | None = None,
    scorer: str | None = None,
    top: int | None = None,
    jobs: int = 1,
    settings: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
    progress: bool = False,
) -> Sequence[Concept]:
    """Rank the terms of a corpus, and give the `top` ones, or all."""
    data = {"terms": {"scorer": scorer} if scorer else {}, "jobs": jobs, "wordnets": []}
    config = _config(corpus, lang, data, settings, plugins)
    monitor = Monitor(progress)
    with few_collections():
        corpora = read_inputs(config, monitor, _documents(texts)).corpora
        with monitor.stage("terms"):
            return rank_terms(corpora, config.terms, top or 0, config.workers)


def annotate(
    corpus: Paths = (),
    *,
    texts: Texts = (),
    lang: str | Sequence[str] | None = None,
    jobs: int = 1,
    settings: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
    progress: bool = False,
) -> Mapping[str, Corpus]:
    """Give the tokens, tags, lemmas and phrases of the documents in each language."""
    config = _config(corpus, lang, {"jobs": jobs, "wordnets": []}, settings, plugins)
    options = config.preprocessor.options
    if options and "details" in type(options).model_fields.keys() - options.model_fields_set:
        config = config.changed({"preprocessor.details": True})  # the layers that no later stage needs
    with few_collections():
        return read_inputs(config, Monitor(progress), _documents(texts)).corpora


def load(result_folder: StrPath) -> Result:
    """Read the result that a run has written."""
    with few_collections():
        return folder.read_result(Path(result_folder))


def check_run(config: Config) -> None:
    """Find what would fail late: a folder that is taken, a bad decision, variant or gold standard."""
    if config.output:
        folder.check_folder(config.output, config.input_files())
    load_decisions(config.output, config.decisions)
    if config.evaluation:
        from ontograft import experiment

        experiment.check(config)


def execute(config: Config, documents: Sequence[Document] = (), progress: bool = False) -> Result:
    """Carry out a validated run: learn, evaluate, write."""
    check_run(config)
    monitor = Monitor(progress)
    exporters = [exporter.build() for exporter in config.exporters]
    with few_collections():
        prepared = pipeline.prepare(config, monitor, documents)
        result = pipeline.derive(config, prepared, monitor)
        if config.evaluation:
            from ontograft import experiment

            with monitor.stage("evaluation"):
                scores = experiment.measure(config, prepared, result)
            result = replace(result, tables={**result.tables, "evaluation": scores})
        result = replace(result, record=run_record(prepared, result, monitor.seconds))
        del prepared  # the corpus and the exported files need not be in memory together
        if config.output:
            with monitor.stage("writing"):
                folder.write_result(result, config.output, exporters, config.workers)
    return result


def _config(
    corpus: Paths,
    lang: str | Sequence[str] | None,
    data: Mapping[str, Any],
    settings: Mapping[str, Any] | None,
    plugins: Iterable[object],
) -> Config:
    paths = _paths(corpus)
    for path in paths:
        if isinstance(path, Document) or (_is_prose(path) and not os.path.lexists(path)):
            raise OntograftError("`corpus` takes files and folders; give text in memory as `texts=`")
    return make_config({"corpus": paths, "language": lang, **data}, settings, Registry.load(*plugins))


def _is_prose(path: StrPath) -> bool:
    return isinstance(path, str) and (
        "\n" in path or path.count(" ") > 20 or (" " in path and path[-1] in ".?!")
    )


def _paths(paths: Paths) -> list[StrPath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def _documents(texts: Texts) -> list[Document]:
    """Make documents of texts. One without an id is named for its position, from `text-1`."""
    if isinstance(texts, Mapping):
        named: Iterable[tuple[object, object]] = texts.items()
    else:
        named = (
            (f"text-{n}", text) for n, text in enumerate([texts] if isinstance(texts, str) else texts, 1)
        )
    documents = []
    for id, text in named:
        document = text if isinstance(text, Document) else Document(str(id), text)  # type: ignore[arg-type]
        if not isinstance(document.text, str):
            raise OntograftError(f"{document.id}: expected a string or a Document, not {document.text!r:.40}")
        documents.append(document if document.conllu else replace(document, text=clean_text(document.text)))
    return documents
