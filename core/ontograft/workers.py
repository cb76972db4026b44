"""Run tasks in this process, in a pool of processes, or on a Dask cluster."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from ontograft.errors import OntograftError
from ontograft.progress import few_collections

T = TypeVar("T")
R = TypeVar("R")

PATIENCE = 30
"""How many seconds to wait for a scheduler, or for it to have a worker."""


@dataclass(frozen=True)
class Workers:
    """Where a run's shards are worked on. A cluster must have our releases of ontograft and `packages`."""

    jobs: int = 1
    scheduler: str | None = None
    packages: tuple[str, ...] = ()

    def are_needed(self, tasks: int) -> bool:
        """Say whether so many tasks would leave this process."""
        return tasks > 0 if self.scheduler else min(tasks, self.jobs) > 1

    def map(self, function: Callable[[T], R], tasks: Iterable[T], number: int) -> Iterator[R]:
        """Give the results of a `number` of tasks, in their order. Tasks are taken only as there is room."""
        return self.map_apart(function, tasks, number) if self.are_needed(number) else map(function, tasks)

    def map_apart(self, function: Callable[[T], R], tasks: Iterable[T], number: int) -> Iterator[R]:
        """Do as `map`, but never in this process."""
        jobs = min(self.jobs, number)
        with _cluster(self.scheduler, self.packages) if self.scheduler else _processes(jobs) as pool:
            yield from _in_order(pool, (partial(_call, function, task) for task in tasks))


HERE = Workers()
"""No process but this one."""


class _Pool(NamedTuple):
    submit: Callable[[Callable[[], Any]], Future[Any]]
    size: Callable[[], int]
    """Says how many workers there are at the moment."""


def _call(function: Callable[[T], R], task: T) -> R:
    with few_collections():
        return function(task)


def _in_order(pool: _Pool, calls: Iterator[Callable[[], R]]) -> Iterator[R]:
    """Keep two calls under way for each worker. Behind a slow call, as many again may wait with a result."""
    futures: deque[Future[R]] = deque()
    last_seen = time.monotonic()
    while True:
        if size := pool.size():
            last_seen = time.monotonic()
        elif time.monotonic() - last_seen > PATIENCE:
            raise OntograftError(f"the Dask scheduler has had no worker for {PATIENCE} seconds")
        for future in futures:
            if future.done():
                future.result()  # a failure does not wait for its turn
        most, running = 2 * max(size, 1), sum(not future.done() for future in futures)
        futures += map(pool.submit, islice(calls, max(0, min(most - running, 2 * most - len(futures)))))
        if not futures:
            return
        unfinished = [future for future in futures if not future.done()]
        if futures[0].done():
            yield futures.popleft().result()
        else:
            wait(unfinished, timeout=1, return_when=FIRST_COMPLETED)


@contextmanager
def _processes(jobs: int) -> Iterator[_Pool]:
    from ontograft.processes import processes

    with processes(jobs) as submit:
        yield _Pool(submit, lambda: jobs)


@contextmanager
def _cluster(address: str, packages: Iterable[str]) -> Iterator[_Pool]:
    """Connect to a cluster that has our `packages`. Dask gives a dead worker's tasks to the others."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise OntograftError("a scheduler needs Dask: install ontograft with the extra `dask`") from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OntograftError(f"no connection to the Dask scheduler at {address}: {_gist(error)}") from error
    try:
        with client:
            for package in sorted({"ontograft", *packages}):
                _compare(package, client.run(version, package, on_error="return"))
            yield _Pool(client.get_executor(pure=False).submit, partial(_threads, client))
    except KilledWorker as error:
        raise OntograftError(f"several workers died on one shard ({_gist(error)})") from error
    except (CancelledError, ClosedClientError, CommClosedError, ConnectionError) as error:
        raise OntograftError(f"lost the Dask scheduler at {address}: {_gist(error)}") from error


def _threads(client: Any) -> int:
    try:
        return sum(client.nthreads().values())
    except OSError as error:  # Dask's word for a connection that has timed out
        raise ConnectionError(error) from error


def _compare(package: str, theirs: Mapping[str, object]) -> None:
    """Refuse a worker with another release, whose results could differ."""
    try:
        ours = version(package)
    except PackageNotFoundError:  # a plugin that is not installed
        return
    for worker, found in theirs.items():
        if found != ours:
            has = found if isinstance(found, str) else "none"
            raise OntograftError(
                f"the worker {worker} needs {package} {ours}, as this machine has, but has {has}"
            )


def _gist(error: BaseException) -> str:
    return " ".join(str(error).split()) or type(error).__name__
