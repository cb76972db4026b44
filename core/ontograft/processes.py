"""Worker processes on this machine.

They are started by loky, which does not run the caller's script again. Each has a pipe of its own: in the
executors of loky and of the standard library they share one, where a worker that dies in the middle of an
answer leaves the run waiting for the rest. loky's also takes a growing vocabulary for a leak.
"""

from __future__ import annotations

import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

import cloudpickle
from loky.backend import get_context

from ontograft.errors import OntograftError

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@contextmanager
def processes(jobs: int) -> Iterator[Callable[[Callable[[], Any]], Future[Any]]]:
    """Start processes, and give the function that hands a call to the next free one."""
    context = get_context("loky")
    idle: SimpleQueue[Connection] = SimpleQueue()
    with ExitStack() as stack:
        pipes = [context.Pipe() for _ in range(jobs)]
        lifeline, hold = context.Pipe(duplex=False)
        for end in (lifeline, hold, *(ours for ours, _ in pipes)):
            stack.enter_context(end)
        threads = stack.enter_context(ThreadPoolExecutor(2 * jobs))
        for ours, theirs in pipes:
            process = context.Process(target=_serve, args=(theirs, lifeline), env=_ONE_THREAD)
            with theirs:
                process.start()
            stack.callback(process.join)
            stack.callback(process.terminate)
            idle.put(ours)
        yield lambda call: threads.submit(_ask, idle, cloudpickle.dumps(call))


def _ask(idle: SimpleQueue[Connection], call: bytes) -> Any:
    worker = idle.get()
    try:
        worker.send_bytes(call)
        answer = worker.recv_bytes()
    except (EOFError, OSError) as error:
        raise OntograftError("a worker process died, perhaps for lack of memory; try fewer jobs") from error
    finally:
        idle.put(worker)
    result, failure = pickle.loads(answer)
    if failure:
        raise failure
    return result


def _serve(run: Connection, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the run hears Ctrl-C too, and ends its workers
    threading.Thread(target=_watch, args=(lifeline,), daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            run.send_bytes(_answer(run.recv_bytes()))


def _answer(call: bytes) -> bytes:
    try:
        return bytes(cloudpickle.dumps((pickle.loads(call)(), None)))
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return bytes(cloudpickle.dumps((None, error)))


def _watch(lifeline: Connection) -> None:
    """End this process when the run's end of the pipe closes, as it does when the run is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)
