"""Run tasks in this process, in a pool of processes, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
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
FORKS = sys.platform == "linux"
"""Whether a copy of this process can be made. Windows cannot, and on macOS it is not safe."""


@dataclass(frozen=True)
class Workers:
    """Where a run's shards are worked on. Results come in the order of their tasks.

    A cluster must have this machine's releases of ontograft and of the `packages`.
    """

    jobs: int = 1
    scheduler: str | None = None
    packages: tuple[str, ...] = ()

    def are_needed(self, tasks: int) -> bool:
        """Say whether so many tasks are worth sending away."""
        return tasks > 0 if self.scheduler else min(tasks, self.jobs) > 1 and _can_start_processes()

    def send(self, function: Callable[[T], R], tasks: Iterable[T], number: int) -> Iterator[R]:
        """Apply an importable function to a `number` of tasks, on the cluster or in new processes."""
        if self.scheduler:
            return _in_order(_cluster(function, self.scheduler, self.packages), tasks)
        return _in_order(_processes(function, min(self.jobs, number), fork=False), tasks)

    def map(self, function: Callable[[T], R], task: Callable[[int], T], number: int) -> Iterator[R]:
        """Apply an importable function to `task(0)`, `task(1)` and so on, wherever that is quickest."""
        if self.are_needed(number) and (self.scheduler or not FORKS):
            return self.send(function, map(task, range(number)), number)
        return self.share(lambda position: function(task(position)), number)

    def share(self, function: Callable[[int], R], number: int) -> Iterator[R]:
        """Give `function(0)`, `function(1)` and so on, for work that needs all that this process knows.

        With several jobs, copies of this process work them out. So the function must only compute: what it
        changes is lost, and it may not log, or call a component, which need not be ready for a copy.
        """
        if number > 1 and self._can_share():
            return _in_order(_processes(function, min(self.jobs, number), fork=True), range(number))
        return map(function, range(number))

    @contextmanager
    def aside(self, function: Callable[[], R]) -> Iterator[Callable[[], R]]:
        """Do as `share` for one call while this process goes on. Call the value for the result."""
        if self._can_share():
            with _processes(lambda _: function(), 1, fork=True) as pool:
                yield pool.submit(None).result
        else:
            yield function

    @contextmanager
    def meanwhile(self, function: Callable[[], R]) -> Iterator[Callable[[], R]]:
        """Do as `aside` in a thread, for work on large arrays, where numpy lets go of Python's lock."""
        if self.jobs > 1:
            with ThreadPoolExecutor(1) as thread:
                yield thread.submit(function).result
        else:
            yield function

    def _can_share(self) -> bool:
        return self.jobs > 1 and FORKS and _can_start_processes()


HERE = Workers()
"""No process but this one."""


def _can_start_processes() -> bool:
    """A worker in someone else's pool may have no children."""
    return not multiprocessing.current_process().daemon


class _Pool(NamedTuple):
    submit: Callable[[Any], Future[Any]]
    size: Callable[[], int]
    """Says how many workers there are at the moment."""


def _in_order(opening: AbstractContextManager[_Pool], tasks: Iterable[Any]) -> Iterator[Any]:
    """Keep two tasks under way for each worker. Behind a slow one, as many again may wait with a result."""
    waiting, last_seen = iter(tasks), time.monotonic()
    futures: deque[Future[Any]] = deque()
    with opening as pool:
        while True:
            if size := pool.size():
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > PATIENCE:
                raise OntograftError(f"the Dask scheduler has had no worker for {PATIENCE} seconds")
            most = 2 * max(size, 1)
            room = min(most - len(_unfinished(futures)), 2 * most - len(futures))
            futures += map(pool.submit, islice(waiting, max(room, 0)))
            if not futures:
                return
            if futures[0] in (unfinished := _unfinished(futures)):
                wait(unfinished, timeout=1, return_when=FIRST_COMPLETED)
            else:
                yield futures.popleft().result()


def _unfinished(futures: Iterable[Future[Any]]) -> list[Future[Any]]:
    """List those under way. One that has failed raises its error, which need not wait for its turn."""
    unfinished = []
    for future in futures:
        if future.done():
            future.result()
        else:
            unfinished.append(future)
    return unfinished


@contextmanager
def _processes(function: Callable[[Any], Any], jobs: int, fork: bool) -> Iterator[_Pool]:
    from ontograft.processes import processes

    with processes(function, jobs, fork) as submit:
        yield _Pool(submit, lambda: jobs)


@contextmanager
def _cluster(function: Callable[[Any], Any], address: str, packages: Iterable[str]) -> Iterator[_Pool]:
    """Connect to a cluster that has our `packages`. Dask gives a dead worker's tasks to the others."""
    try:
        import dask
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
        # A shard travels inside its task, so that the scheduler can hand it to another worker.
        with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
            for package in sorted({"ontograft", *packages}):
                _compare(package, client.run(version, package, on_error="return"))
            submit = client.get_executor(pure=False).submit
            yield _Pool(partial(submit, _call, function), partial(_threads, client))
    except KilledWorker as error:
        raise OntograftError(f"several workers died on one shard ({_gist(error)})") from error
    except (CancelledError, ClosedClientError, CommClosedError, ConnectionError) as error:
        raise OntograftError(f"lost the Dask scheduler at {address}: {_gist(error)}") from error


def _call(function: Callable[[T], R], task: T) -> R:
    with few_collections():
        return function(task)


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
