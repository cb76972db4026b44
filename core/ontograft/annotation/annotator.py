"""Annotate what the cache lacks, wherever the run says, and join the shards."""

from __future__ import annotations

import gc
import logging
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ontograft.annotation.cache import Cache, CacheOptions, stamp
from ontograft.choice import Choice
from ontograft.components import LANGUAGE, Component
from ontograft.corpus import Corpus
from ontograft.documents import Document
from ontograft.language import Language
from ontograft.progress import release_memory
from ontograft.protocols import Preprocessor
from ontograft.registry import Registry
from ontograft.shards import Joiner, Shard, divide
from ontograft.workers import HERE, Workers

log = logging.getLogger("ontograft")

SHARD_SIZE = 1_500_000
"""Characters in a shard: a second or two of work, and little memory."""
MANY_SHARDS = 20
"""From here on the preprocessor is not kept for the run's labels, since it may hold a large vocabulary."""

_tools: dict[str, tuple[Preprocessor, Language]] = {}
_one_at_a_time = threading.Lock()
"""A Dask worker may have several threads, and a preprocessor need not be ready for that."""


class _Task(NamedTuple):
    preprocessor: Choice[Preprocessor]
    language: Component
    stamp: str
    positions: list[int]
    documents: list[Document]


@dataclass(frozen=True, eq=False)
class Annotator:
    """A preprocessor, and where it runs. The result does not depend on `workers` or `cache`."""

    choice: Choice[Preprocessor]
    registry: Registry
    workers: Workers = HERE
    cache: CacheOptions = field(default_factory=CacheOptions)

    @cached_property
    def preprocessor(self) -> Preprocessor:
        return self.choice.build()

    def annotate(
        self, groups: Mapping[str, Sequence[Document]], advance: Callable[[int], None] = lambda _: None
    ) -> dict[str, Corpus]:
        """Give the corpus of each language's documents. `advance` hears of the characters that are done."""
        languages = {code: self.registry.build(LANGUAGE, code) for code in groups}
        stamps = {code: stamp(self.choice, languages[code]) for code in groups if groups[code]}
        cache = Cache(self.cache)
        joiners = {code: Joiner() for code in stamps}
        tasks = []
        for code, joiner in joiners.items():
            documents = groups[code]
            for positions, shard in cache.find(stamps[code], documents):
                joiner.add(positions, shard)
                advance(sum(len(documents[position].text) for position in positions))
            left = sorted(set(range(len(documents))).difference(joiner.positions))
            log.info("%s: %d of %d documents are not in the cache", code, len(left), len(documents))
            component = self.registry.component(LANGUAGE, code)
            for run in divide(documents, left, SHARD_SIZE):
                tasks.append(_Task(self.choice, component, stamps[code], run, [documents[at] for at in run]))
        for shard, task in zip(self._run(tasks, languages), tasks, strict=True):
            cache.store(task.stamp, task.documents, shard)
            joiners[task.language.name].add(task.positions, shard)
            advance(sum(len(document.text) for document in task.documents))
        cache.trim()
        return {
            code: joiners.pop(code).finish().corpus(documents, languages[code])
            if documents
            else self.preprocessor.annotate([], languages[code])
            for code, documents in groups.items()
        }

    def _run(self, tasks: Sequence[_Task], languages: Mapping[str, Language]) -> Iterator[Shard]:
        if self.workers.are_needed(len(tasks)):
            used = {self.choice.component, *(task.language for task in tasks)}
            packages = sorted({offer.provider for offer in self.registry.offers if offer.component in used})
            yield from replace(self.workers, packages=tuple(packages)).send(_work, tasks, len(tasks))
        elif len(tasks) < MANY_SHARDS:
            yield from _annotate(self.preprocessor, tasks, languages)
        else:
            yield from _annotate(self.choice.build(), tasks, languages)
            gc.collect()
            release_memory()


def _annotate(
    preprocessor: Preprocessor, tasks: Sequence[_Task], languages: Mapping[str, Language]
) -> Iterator[Shard]:
    for task in tasks:
        yield Shard.of(preprocessor.annotate(task.documents, languages[task.language.name]))


def _work(task: _Task) -> Shard:
    """Annotate on a worker, which keeps its preprocessor from task to task and uses its own language data."""
    with _one_at_a_time:
        if not task.stamp or task.stamp not in _tools:
            _tools.clear()
            _tools[task.stamp] = task.preprocessor.build(), task.language.build()
        preprocessor, language = _tools[task.stamp]
        return Shard.of(preprocessor.annotate(task.documents, language))
