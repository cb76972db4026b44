"""Real worker processes, and a real Dask cluster on loopback, with a plugin that makes workers die."""

import importlib
import importlib.util
import json
import multiprocessing
import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

import ontograft
from ontograft import OntograftError, corpus, workers
from ontograft.annotation import annotator
from ontograft.terms import counting
from ontograft.testing.samples import TEXTS

PLUGIN = """
import os, signal, time
from contextlib import suppress
from pathlib import Path
from ontograft import Component, OntograftError, hookimpl
from ontograft.components import PREPROCESSOR
from ontograft.registry import Registry
from ontograft.terms import counting, words

HERE = Path(__file__).parent.parent

def die_if(name):
    with suppress(FileNotFoundError):
        (HERE / f"{name}.fatal").unlink()
        os.kill(os.getpid(), signal.SIGKILL)

def watched_split(*arguments):
    (HERE / f"{os.getpid()}.counted").touch()
    die_if("counting")
    return words.split_words(*arguments)

counting.split_words = watched_split  # in each process that has loaded this plugin

class Frail:
    def __init__(self):
        self.shallow = Registry.load().build(PREPROCESSOR, "shallow")

    def annotate(self, documents, language):
        for document in documents:
            if document.id.startswith(("text-", "slow")):  # the run itself analyses labels
                (HERE / f"{os.getpid()}.pid").touch()
            die_if(document.id)
            if document.id == "refused":
                raise OntograftError("this text is refused")
            if document.id == "slow":
                time.sleep(60)
        return self.shallow.annotate(documents, language)

@hookimpl
def ontograft_preprocessors():
    yield Component("frail", "Dies when it is told to", "frail:Frail")
"""


@pytest.fixture
def learn(tmp_path, monkeypatch):
    (tmp_path / "code").mkdir()
    (tmp_path / "code" / "frail.py").write_text(PLUGIN)
    monkeypatch.syspath_prepend(tmp_path / "code")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "code"), prepend=os.pathsep)
    monkeypatch.setattr(annotator, "SHARD_SIZE", 100)
    monkeypatch.setattr(corpus, "SHARD_TOKENS", 100)
    monkeypatch.setattr(counting, "split_words", counting.split_words)  # put back after the test
    monkeypatch.delitem(sys.modules, "frail", raising=False)
    plugin = importlib.import_module("frail")

    def learn(name, texts=TEXTS * 3, **where):
        settings = {"preprocessor": "frail", "cache.enabled": False}
        ontograft.learn(
            output=tmp_path / name, texts=texts, lang="en", settings=settings, plugins=[plugin], **where
        )
        files = {path.name: path.read_bytes() for path in (tmp_path / name).glob("[!.]*")}
        return files | {"run.json": json.loads(files["run.json"]) | {"times": None}}

    return learn


def pids(folder, kind="pid"):
    """Give the processes that have annotated, or those that have `counted`."""
    return {int(path.stem) for path in folder.glob(f"*.{kind}")}


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize("forks", sorted({False, workers.FORKS}))
def test_two_jobs_write_the_same_bytes_as_one(learn, tmp_path, monkeypatch, forks):
    monkeypatch.setattr(workers, "FORKS", forks)
    parallel = learn("two", jobs=2)
    assert pids(tmp_path) and os.getpid() not in pids(tmp_path) | pids(tmp_path, "counted")
    assert parallel == learn("one")


def test_one_job_is_one_process_however_large_the_corpus(learn, tmp_path, monkeypatch):
    few = learn("few")
    monkeypatch.setattr(annotator, "MANY_SHARDS", 5)
    assert learn("many") == few
    assert pids(tmp_path) == pids(tmp_path, "counted") == {os.getpid()}


@pytest.mark.parametrize("when", ["text-2", "counting"][: 1 + workers.FORKS])
def test_a_dead_worker_is_an_error(learn, tmp_path, when):
    (tmp_path / f"{when}.fatal").touch()
    with pytest.raises(OntograftError, match="a worker process died"):
        learn("out", jobs=2)


@pytest.mark.skipif(not workers.FORKS, reason="forks")
def test_a_worker_that_dies_in_the_middle_of_its_answer_is_an_error():
    class Fatal:
        def __reduce__(self):
            os._exit(1)

    with pytest.raises(OntograftError, match="a worker process died"):
        list(workers.Workers(2).share(lambda _: [bytes(10**6), Fatal()], 4))


def test_results_come_in_the_order_of_their_tasks_and_leave_no_process():
    shared = workers.Workers(2).share(lambda number: time.sleep(0.2 * (number == 0)) or number, 20)
    assert list(shared) == list(range(20))
    assert not multiprocessing.active_children()


def test_an_error_in_a_worker_reaches_the_user(learn):
    with pytest.raises(OntograftError, match="this text is refused"):
        learn("out", {"refused": TEXTS[0], "fine": TEXTS[1]}, jobs=2)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_workers_end_with_a_killed_run_and_a_script_needs_no_main_guard(learn, tmp_path):
    (tmp_path / "script.py").write_text(
        "import frail, ontograft, ontograft.annotation.annotator as annotator\n"
        "annotator.SHARD_SIZE = 1\n"
        "ontograft.annotate(texts={'slow': 'A.', 'other': 'B.'}, lang='en', jobs=2, plugins=[frail],\n"
        "                   settings={'preprocessor': 'frail'})"
    )

    def alive(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    with subprocess.Popen([sys.executable, tmp_path / "script.py"], stderr=subprocess.DEVNULL) as script:
        wait_for(lambda: pids(tmp_path))
        script.kill()
    wait_for(lambda: not any(map(alive, pids(tmp_path))), 20)


@pytest.fixture
def cluster(tmp_path, missing):
    if not importlib.util.find_spec("distributed"):
        missing("the extra `dask` is not installed")
    # Dask serves status pages even without a dashboard, so their address is loopback too.
    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    private += ["--scheduler-file", str(tmp_path / "scheduler.json")]

    def start(program, *more):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *private, *more]
        return subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)

    @contextmanager
    def cluster(size):
        from distributed import Client

        processes = [start("scheduler", "--port", "0")]
        try:
            processes += [start("worker", "--no-nanny", "--nthreads", "1") for _ in range(size)]
            with Client(scheduler_file=tmp_path / "scheduler.json", timeout=90) as client:
                wait_for(lambda: len(client.nthreads()) == size)
                address = client.scheduler.address
            yield address, processes
        finally:
            for process in processes:
                process.kill()
                process.wait()

    return cluster


@pytest.mark.parametrize("when", ["text-9", "counting"])
def test_a_cluster_that_loses_a_worker_writes_the_same_bytes(learn, cluster, tmp_path, monkeypatch, when):
    with cluster(2) as (address, [_, *members]):
        (tmp_path / f"{when}.fatal").touch()
        remote = learn("remote", scheduler=address)
        alive = {member.pid for member in members if member.poll() is None}
        assert len(alive) == 1 and pids(tmp_path) == {member.pid for member in members}
        assert pids(tmp_path, "counted") == (pids(tmp_path) if when == "counting" else alive)
        assert remote == learn("local")

        monkeypatch.setattr(workers, "PATIENCE", 3)
        (tmp_path / "text-2.fatal").touch()
        with pytest.raises(OntograftError, match="has had no worker"):
            learn("last", scheduler=address)


def test_a_scheduler_that_does_not_answer_is_named(learn, cluster, monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE", 1)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(OntograftError, match=f"no connection to the Dask scheduler at {address}"):
            learn("out", scheduler=address)


def test_a_cluster_with_another_release_is_refused_and_a_lost_scheduler_is_an_error(
    learn, cluster, tmp_path, monkeypatch
):
    monkeypatch.setattr(workers, "PATIENCE", 5)
    other = tmp_path / "code" / "ontograft-0.0.1.dist-info"
    with cluster(1) as (address, [scheduler, _]):
        sys.path.remove(str(other.parent))  # only the worker looks there
        other.mkdir()
        (other / "METADATA").write_text("Name: ontograft\nVersion: 0.0.1\n")
        with pytest.raises(OntograftError, match=r"needs ontograft .* but has 0\.0\.1"):
            learn("out", scheduler=address)
        shutil.rmtree(other)

        with ThreadPoolExecutor() as threads:
            threads.submit(lambda: wait_for(lambda: pids(tmp_path)) or scheduler.kill())
            with pytest.raises(OntograftError, match="lost the Dask scheduler"):
                learn("out", {"slow": TEXTS[0]}, scheduler=address)
