"""Every speed figure: whole commands, then each `speed_*.py` beside this file, with its peers.

    ONTOGRAFT_DATA=... python tests/benchmarks/speed.py [PART...]

A part is `start`, `learn`, `scale`, `cache`, `commands`, or the rest of a script's name. Use a quiet machine.
"""

import compileall
import gzip
import json
import os
import platform
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from timing import ONE_THREAD, ONTOGRAFT, data, measure, print_table

HERE = Path(__file__).parent
QUICKSTART = HERE.parent.parent / "examples" / "quickstart"
CORPORA = {
    "wind energy, English": "acter/texts/wind_en*.jsonl.gz",
    "anatomy, English": "anatomy/corpus/*_en.jsonl.gz",
    "anatomy, Spanish": "anatomy/corpus/*_es.jsonl.gz",
    "reports, French": "acter/texts/*_fr*.jsonl.gz",
    "job descriptions, four languages": "esco/corpus_*.jsonl.gz",
}
LARGE = "german/wikipedia-[gs]*.jsonl.gz"
COSTS = ("words", "CPU s", "wall s", "MB", "words per CPU s")


def files(pattern):
    return sorted(data().glob(pattern))


def lines(paths):
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            yield from file


def words(paths):
    return sum(len(json.loads(line)["text"].split()) for line in lines(paths))


def write(path, records):
    path.write_bytes(gzip.compress("".join(records).encode(), 1))
    return [path]


def costs(paths, cost):
    count = words(paths)
    return count, cost.cpu, cost.wall, round(cost.megabytes), int(round(count / cost.cpu, -3))


def learn(scratch, paths, *options, cache=None):
    return measure(*ONTOGRAFT, "learn", *paths, "-o", tempfile.mkdtemp(dir=scratch), *options, cache=cache)


def start(scratch):
    """Short commands, the best of three."""
    runs = {
        "`--help`": lambda: measure(*ONTOGRAFT, "--help"),
        "`plugins`": lambda: measure(*ONTOGRAFT, "plugins"),
        "the quickstart": lambda: learn(scratch, [QUICKSTART / "texts"]),
    }
    best = ((name, min(run() for _ in range(3))) for name, run in runs.items())
    print_table(("command", "CPU s", "MB"), ((name, cost.cpu, round(cost.megabytes)) for name, cost in best))


def learning(scratch):
    """`learn` with default settings and an empty cache."""
    corpora = {name: files(pattern) for name, pattern in CORPORA.items()}
    print_table(("corpus", *COSTS), ((name, *costs(p, learn(scratch, p))) for name, p in corpora.items()))


def scale(scratch):
    """`learn` on German Wikipedia: every tenth article, all of them, and all with two jobs."""
    whole = files(LARGE)
    tenth = write(scratch / "tenth.jsonl.gz", list(lines(whole))[::10])
    runs = [("a tenth", tenth, 1), ("all", whole, 1), ("all, two jobs", whole, 2)]
    rows = [(name, *costs(paths, learn(scratch, paths, "--jobs", jobs))) for name, paths, jobs in runs]
    print_table(("text", *COSTS), rows)
    small, one, two = rows
    print(f"{one[1] / small[1]:.1f} times the text costs {one[2] / small[2]:.1f} times the CPU time.")
    print(f"Two jobs take {two[3] / one[3]:.2f} of one job's wall time.\n")


def caching(scratch):
    """`learn` on English anatomy: without every hundredth document, then with them."""
    whole = files(CORPORA["anatomy, English"])
    most = write(scratch / "most.jsonl.gz", (line for n, line in enumerate(lines(whole)) if n % 100))
    runs = {"first run": most, "1% more documents": whole}
    rows = (
        (name, *costs(paths, learn(scratch, paths, cache=scratch / "cache"))) for name, paths in runs.items()
    )
    print_table(("run", *COSTS), rows)


def commands(scratch):
    """The other commands and the Python API, on 50,000 words about horses and 620,000 of biology papers."""
    inputs = [files("acter/texts/equi_en.jsonl.gz")[0], files("craft/texts.jsonl.gz")[0]]
    api = "import ontograft, sys; ontograft.learn(sys.argv[1])"
    runs = {
        "`learn`": lambda text, out: (*ONTOGRAFT, "learn", text, "-o", out),
        "`run`": lambda text, out: (
            *(*ONTOGRAFT, "run", QUICKSTART / "run.yaml", "-o", f"{out}-run"),
            *("--set", f"corpus={text}", "--set", "terms.scorer=c-value"),
        ),
        "`ontograft.learn`, nothing written": lambda text, out: (sys.executable, "-c", api, text),
        "`terms`": lambda text, out: (*ONTOGRAFT, "terms", text),
        "`annotate`": lambda text, out: (*ONTOGRAFT, "annotate", text),
        "`collocations`": lambda text, out: (*ONTOGRAFT, "collocations", text),
        "`diff`": lambda text, out: (*ONTOGRAFT, "diff", out, f"{out}-run"),
        "`evaluate`": lambda text, out: (*ONTOGRAFT, "evaluate", out, "--gold", f"{out}-run/ontology.owl"),
        "`lexicon`": lambda text, out: (*ONTOGRAFT, "lexicon", out / "ontology.owl", "muscle"),
    }

    def row(name):
        found = [measure(*runs[name](text, scratch / text.name)) for text in inputs]
        return name, *(figure for cost in found for figure in (cost.cpu, round(cost.megabytes)))

    print_table(("command", "small, CPU s", "MB", "large, CPU s", "MB"), map(row, runs))


PARTS = {"start": start, "learn": learning, "scale": scale, "cache": caching, "commands": commands}


def main(chosen):
    scripts = {path.stem.removeprefix("speed_"): path for path in sorted(HERE.glob("speed_*.py"))}
    if not set(chosen) <= {*PARTS, *scripts}:
        sys.exit(f"the parts are: {', '.join([*PARTS, *scripts])}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    for package in ("ontograft", "ontograft_plugins"):  # as pip does; a checkout may have no bytecode
        compileall.compile_dir(Path(find_spec(package).origin).parent, quiet=1)
    failed = []
    for name in chosen or [*PARTS, *scripts]:
        print(f"## {name}\n", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            if name in PARTS:
                print(f"{PARTS[name].__doc__}\n")
                PARTS[name](Path(scratch))
            else:
                environment = {**os.environ, **ONE_THREAD, "ONTOGRAFT_CACHE": scratch}
                failed += [name] * bool(
                    subprocess.run([sys.executable, scripts[name]], env=environment).returncode
                )
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
