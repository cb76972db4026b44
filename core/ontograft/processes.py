"""Worker processes on this machine.

Each has a connection of its own. In the executors of loky and of the standard library they share one, where
a worker that dies in the middle of an answer leaves the run waiting for the rest.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import socket
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedRWPair
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

import cloudpickle

from ontograft.errors import OntograftError
from ontograft.progress import few_collections

T = TypeVar("T")
R = TypeVar("R")

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@contextmanager
def processes(function: Callable[[T], R], jobs: int, fork: bool) -> Iterator[Callable[[T], Future[R]]]:
    """Start processes that apply a function, and give what hands a task to the next free one.

    A `fork` is a copy of this process, so the function may refer to anything. Other processes import it.
    """
    idle: SimpleQueue[socket.socket] = SimpleQueue()
    with ExitStack() as stack:
        lifeline, hold = map(stack.enter_context, multiprocessing.Pipe(duplex=False))
        pipes = stack.enter_context(ExitStack())
        threads = stack.enter_context(ThreadPoolExecutor(2 * jobs))
        for _ in range(jobs):
            ours, theirs = socket.socketpair()
            ours.settimeout(None)  # whatever default the program has set
            idle.put(pipes.enter_context(ours))
            with theirs:
                process = _process(fork, (function, theirs, lifeline, hold if fork else None))
                process.start()
            stack.callback(process.join)
            stack.callback(process.terminate)
        yield lambda task: threads.submit(_ask, idle, cloudpickle.dumps(task))


def _process(fork: bool, arguments: tuple[Any, ...]) -> Any:
    if fork:
        return multiprocessing.get_context("fork").Process(target=_serve, args=arguments)
    from loky.backend import get_context  # unlike the standard library, it does not run the caller's script

    return get_context("loky").Process(target=_serve, args=arguments, env=_ONE_THREAD)


def _ask(idle: SimpleQueue[socket.socket], task: bytes) -> Any:
    worker = idle.get()
    try:
        worker.sendall(pickle.dumps(task))
        with worker.makefile("rb") as stream:
            result, failure = pickle.load(stream)
    except (EOFError, OSError, pickle.UnpicklingError) as error:
        raise OntograftError("a worker process died, perhaps for lack of memory; try fewer jobs") from error
    finally:
        idle.put(worker)
    if failure:
        raise failure
    return result


def _serve(
    function: Callable[[Any], Any], run: socket.socket, lifeline: Connection, hold: Connection | None
) -> None:
    run.settimeout(None)
    if hold:
        hold.close()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the run hears Ctrl-C too, and ends its workers
    threading.Thread(target=_watch, args=(lifeline,), daemon=True).start()
    with few_collections(), suppress(EOFError, OSError), run.makefile("rwb") as stream:
        while True:
            _answer(function, pickle.load(stream), stream)
            stream.flush()


def _answer(function: Callable[[Any], Any], task: bytes, stream: BufferedRWPair) -> None:
    try:
        result = function(pickle.loads(task))
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        cloudpickle.dump((None, error), stream)
    else:
        pickle.dump((result, None), stream, pickle.HIGHEST_PROTOCOL)


def _watch(lifeline: Connection) -> None:
    """End this process when the run's end of the pipe closes, as it does when the run is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)
