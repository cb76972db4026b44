"""A run, described: what each stage reads, and which components it uses with which options."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PrivateAttr,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)

from ontograft import files
from ontograft.annotation import CacheOptions
from ontograft.assembly import DEFAULT_SOURCES, AssemblyOptions
from ontograft.choice import Choice, Of
from ontograft.clustering import ClusteringOptions
from ontograft.components import EVIDENCE_SOURCE, EXPORTER, LANGUAGE, PATTERN_LEARNER, PREPROCESSOR
from ontograft.errors import OntograftError
from ontograft.evaluation import EvaluationOptions
from ontograft.language_codes import language_code
from ontograft.options import InputPath, Options, RunPath, as_list
from ontograft.protocols import EvidenceSource, Exporter, PatternLearner, Preprocessor
from ontograft.reading import Source
from ontograft.registry import Registry
from ontograft.result import Header
from ontograft.runfile import RunFile
from ontograft.terms import TermOptions
from ontograft.variants import ExperimentOptions
from ontograft.workers import Workers
from ontograft.yamlfile import read_yaml

FORMAT = 1
"""The version of the run file's format."""

SHIPPED = Path("default")
"""Among the wordnets, this stands for those that come with the run's languages."""

DEFAULT_EXPORTERS = ("owl", "report", "dendrogram")

_WHERE_IT_RUNS = {"output", "jobs", "scheduler", "cache"}


def _language(name: str, info: ValidationInfo) -> str:
    registry = (info.context or {}).get("registry") or Registry.load()
    code = name if name in registry.names(LANGUAGE) else language_code(name)
    try:
        registry.component(LANGUAGE, code)
    except OntograftError as error:
        advice = "" if code in registry.names(LANGUAGE) else ". `ontograft language new` adds a language"
        raise ValueError(f"{error}{advice}") from None
    return code


def _languages(value: Any) -> Any:
    """Let `en,de` stand for two."""
    return [
        code for item in as_list(value) for code in (item.split(",") if isinstance(item, str) else [item])
    ]


def _wordnet(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    return SHIPPED if value == "default" else handler(value)


def _wordnets(value: Any) -> Any:
    values = list(as_list(value))
    if "none" in values and len(values) > 1:
        raise ValueError("'none' cannot stand beside other wordnets")
    return [] if values == ["none"] else values


def _default(value: object) -> Any:
    """Give a default that is validated like the user's own words."""
    return Field(default=value)


class Config(Options):
    """A run file. Only a corpus or a list of terms is required."""

    format: int = FORMAT
    """The version of this file's format."""
    corpus: Annotated[tuple[Source, ...], BeforeValidator(as_list)] = ()
    """Files and folders of documents. A path may hold the wildcards `*`, `**` and `?`."""
    language: Annotated[
        tuple[Annotated[str, AfterValidator(_language)], ...], BeforeValidator(_languages)
    ] = ()
    """The language of the documents, or several to choose among. By default, all that have a plugin."""
    preprocessor: Annotated[Choice[Preprocessor], Of(PREPROCESSOR)] = _default("shallow")
    """What finds tokens, parts of speech, lemmas and phrases."""
    terms: TermOptions = _default({})
    """How terms are chosen, or the file that gives them."""
    seed: InputPath | None = None
    """An ontology to extend."""
    wordnets: Annotated[
        tuple[Annotated[InputPath, WrapValidator(_wordnet)], ...], BeforeValidator(_wordnets)
    ] = _default("default")
    """Background knowledge: paths, `default` for what comes with each language, or `none`."""
    learner: Annotated[Choice[PatternLearner], Of(PATTERN_LEARNER)] | None = None
    """A pattern learner, to run before the evidence sources."""
    clustering: ClusteringOptions | None = None
    """Cluster the terms by their contexts."""
    evidence: Annotated[
        tuple[Annotated[Choice[EvidenceSource], Of(EVIDENCE_SOURCE)], ...], BeforeValidator(as_list)
    ] = _default(DEFAULT_SOURCES)
    """The evidence sources, in order. Each sees what the earlier ones found."""
    decisions: InputPath | None = None
    """A table of decisions, beside the `decisions.tsv` in the result folder."""
    assembly: AssemblyOptions = _default({})
    """What it takes for a statement to be asserted."""
    ontology: Header = _default({})
    """The ontology's IRI, title, version and licence."""
    exporters: Annotated[tuple[Annotated[Choice[Exporter], Of(EXPORTER)], ...], BeforeValidator(as_list)] = (
        _default(DEFAULT_EXPORTERS)
    )
    """The formats to write."""
    evaluation: EvaluationOptions | None = None
    """Compare the result with a gold standard."""
    experiment: ExperimentOptions | None = None
    """Evaluate variants of this run too."""
    random_seed: int = Field(default=0, ge=0)
    """The seed of every random choice."""
    output: RunPath | None = None
    """The result folder."""
    jobs: int = Field(default=1, ge=1)
    """How many processes to work with."""
    scheduler: str | None = None
    """The address of a Dask scheduler, to annotate and count on its workers."""
    cache: CacheOptions = _default({})
    """Where annotation is kept between runs, and how much of it."""

    _file: RunFile = PrivateAttr()

    @property
    def registry(self) -> Registry:
        return self._file.registry

    @property
    def workers(self) -> Workers:
        return Workers(self.jobs, self.scheduler)

    def changed(self, changes: Mapping[str, Any]) -> Config:
        """Give the run with values set by dotted keys, as in `{"terms.top": 500}`, and validated again."""
        return _validated(self._file.changed(Config, changes))

    def as_data(self) -> dict[str, Any]:
        """Spell out all that the result depends on, which leaves out where the run works and writes."""
        data = self.model_dump(mode="json", exclude=_WHERE_IT_RUNS)
        data["corpus"].sort(key=str)
        # A review reads these two again, perhaps from another working folder.
        if self.decisions and self.output:
            data["decisions"] = _relative(self.decisions, self.output)
        if self.assembly.ranker and self.output:
            data["assembly"]["ranker"] = _relative(self.assembly.ranker, self.output)
        return data

    def input_files(self) -> list[Path]:
        """List the files that the run reads beside its corpus, those in components' options included."""
        sections = (value for name, value in self if name not in {"corpus", *_WHERE_IT_RUNS})
        return [path for path in _paths_in(tuple(sections)) if path != SHIPPED]

    @model_validator(mode="wrap")
    @classmethod
    def _current(cls, data: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        """Refuse another format before its options are faulted one by one. An empty section is no section."""
        if str(data.get("format") or FORMAT) != str(FORMAT):
            raise ValueError(
                f"format {data['format']} is not known to this release, which reads format {FORMAT}"
            )
        return handler({k: v for k, v in data.items() if v is not None or k not in cls.model_fields})

    @field_validator("corpus", mode="wrap")
    @classmethod
    def _expand(cls, value: Any, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        """Validate a path with wildcards as its first match, so that an error keeps its place in the list."""
        base = (info.context or {}).get("base", Path())
        given: list[Any] = [
            item if isinstance(item, Mapping | Source) else {"path": item} for item in as_list(value)
        ]
        matches = [_matches(item.get("path"), base) if isinstance(item, Mapping) else [] for item in given]
        first = [
            {**item, "path": paths[0]} if paths else item for item, paths in zip(given, matches, strict=True)
        ]
        return tuple(
            source.model_copy(update={"path": base / path}) if path else source
            for source, paths in zip(handler(first), matches, strict=True)
            for path in paths or [""]
        )

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.experiment and not self.evaluation:
            raise ValueError("an `experiment` needs an `evaluation` section with a gold standard")
        return self


def make_config(
    data: Mapping[str, Any], changes: Mapping[str, Any] | None = None, registry: Registry | None = None
) -> Config:
    """Validate the content of a run file, given as data. Paths count from the working folder."""
    return _validated(RunFile(data, registry or Registry.load()).changed(Config, changes or {}))


def load_config(
    path: Path, changes: Mapping[str, Any] | None = None, registry: Registry | None = None
) -> Config:
    """Read a run file, set the `changes` by their dotted keys, and validate all of it."""
    data, lines = read_yaml(files.read_text(path), str(path))
    if not isinstance(data, dict):
        raise OntograftError(f"{path}: a run file has lines of `key: value`, such as `corpus: texts`")
    file = RunFile(data, registry or Registry.load(), path.parent, str(path), lines)
    return _validated(file.changed(Config, changes or {}))


def _validated(file: RunFile) -> Config:
    config = file.validate(Config)
    config._file = file
    return config


def _paths_in(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, Choice):
        yield from _paths_in(value.options)
    elif isinstance(value, Options | Mapping):
        yield from _paths_in(tuple(dict(value).values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _paths_in(item)


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return str(path.resolve())


def _matches(pattern: object, base: Path) -> list[str]:
    if not isinstance(pattern, str | os.PathLike) or os.path.lexists(base / pattern):
        return []
    return sorted(glob.glob(str(Path(pattern).expanduser()), root_dir=base, recursive=True))  # noqa: PTH207
