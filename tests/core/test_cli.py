import csv
import io
import json
import os
import subprocess
import sys

import pytest

from ontograft.cli.summary import top_of_tree
from ontograft.concepts import Concept
from ontograft.evidence import Relation
from ontograft.ontology import Ontology, Statement, Status


@pytest.fixture
def texts(root):
    return root / "examples" / "quickstart" / "texts"


def table(text):
    return list(csv.DictReader(io.StringIO(text), dialect="excel-tab"))


def test_the_quickstart_ends_with_a_summary_on_standard_error(cli, texts, tmp_path):
    (tmp_path / "scan.pdf").write_text("not a PDF")
    done = cli("learn", texts, tmp_path / "scan.pdf", "-o", tmp_path / "out")
    assert (done.exit_code, done.stdout) == (0, "")
    assert "warning: skipped scan.pdf" in done.stderr and "7 en; 1 skipped" in done.stderr
    assert "├─ " in done.stderr and str(tmp_path / "out" / "ontology.owl") in done.stderr
    rows = table((tmp_path / "out" / "relations.tsv").read_text("utf-8"))
    asserted = {
        (r["subject_label"], r["relation"], r["object_label"]) for r in rows if r["status"] == "asserted"
    }
    assert {("varroa mite", "is_a", "mite"), ("hornet", "is_a", "insect")} <= asserted


def test_the_tree_shows_the_largest_branches_first():
    pairs = "pan:vessel kettle:vessel pot:vessel jug:vessel cup:vessel wok:pan copper:metal"
    edges = [pair.split(":") for pair in pairs.split()]
    concepts = {name: Concept(name, {"en": name}) for edge in edges for name in edge}
    statements = [Statement(child, Relation.IS_A, parent, 1, Status.ASSERTED, ()) for child, parent in edges]
    assert list(top_of_tree(Ontology(concepts, statements))) == [
        "vessel (6)",
        "├─ pan: wok",
        "├─ cup",
        "├─ jug",
        "└─ ... 2 more",
        "metal (1)",
        "└─ copper",
    ]


def test_run_takes_settings_and_a_folder_from_the_command_line(cli, texts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = cli("run", texts.parent / "run.yaml", "-o", "out", "--set", "ontology.title=Bees: a start")
    assert done.exit_code == 0 and "Bees: a start" in (tmp_path / "out" / "ontology.ttl").read_text("utf-8")


def test_check_prints_every_setting_and_reads_no_corpus(cli, tmp_path):
    (tmp_path / "damaged.pdf").write_text("not a PDF")
    (tmp_path / "run.yaml").write_text("corpus: damaged.pdf\noutput: out")
    done = cli("run", tmp_path / "run.yaml", "--check")
    assert json.loads(done.stdout)["preprocessor"]["name"] == "shallow" and not done.stderr
    assert not (tmp_path / "out").exists()


def test_terms_are_a_table_on_standard_output(cli, texts):
    top, everything = (table(cli("terms", texts, "--top", n).stdout) for n in (5, 0))
    assert len(everything) > 100 and top == everything[:5]
    assert list(top[0]) == ["id", "lang", "label", "pos", "score", "frequency", "forms"]


def test_annotate_writes_conllu(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Kettles boil.")
    rows = [
        line.split("\t") for line in cli("annotate", tmp_path / "a.txt", "--lang", "en").stdout.splitlines()
    ]
    assert next(row for row in rows if row[0] == "1")[1:4] == ["Kettles", "kettle", "NOUN"]


def test_plugins_lists_components_with_options_and_providers(cli):
    assert "kf-idf" in (listing := cli("plugins").stdout) and "smoothing=1.0" in listing
    assert "[ontograft]" in listing and "Problems" not in listing
    assert "term scorer of ontograft" in cli("plugins", "kf-idf").stdout
    assert "corpus" in json.loads(cli("plugins", "--schema").stdout)["properties"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("learn txets -o out", "no such file or folder: txets"),
        ("learn stop.txt -o out", "term"),
        ("learn -o out", "nothing to learn from"),
        ("learn good.txt -o good.txt", "good.txt"),
        ("learn good.txt -o good.txt/out", "good.txt"),
        ("learn good.txt -o out --lang xx", "unknown language 'xx'"),
        ("learn good.txt -o out --seed seed.owl", "no such file or folder: seed.owl"),
        ("learn italian.txt -o out", "ontograft language new it"),
        ("learn --terms italian.txt -o out", "ontograft language new it"),
        ("terms good.txt --scorer tfidf", "Did you mean 'tf-idf'?"),
        ("run missing.yaml", "missing.yaml"),
        ("run run.yaml", "names no result folder"),
        ("plugins kfidf", "Did you mean 'kf-idf'?"),
        ("evalute", "Did you mean 'evaluate'?"),
    ],
)
def test_a_mistake_exits_with_2_and_one_message(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stop.txt").write_text("the of and")
    (tmp_path / "good.txt").write_text("Metals such as copper conduct.")
    (tmp_path / "italian.txt").write_text("il rame della cucina\nla pentola per gli spaghetti\n")
    (tmp_path / "run.yaml").write_text("corpus: good.txt")
    done = cli(*arguments.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.startswith("error: ") and message in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_closed_pipe_and_a_plain_terminal_are_no_trouble(tmp_path, command):
    (tmp_path / "a.txt").write_text("Metals such as copper and œre conduct. " * 3000, "utf-8")
    arguments = [sys.executable, "-m", "ontograft", "annotate", tmp_path / "a.txt", "--lang", "en"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    done = command(
        "learn", tmp_path / "a.txt", "--lang", "en", "-o", tmp_path / "out", env={"PYTHONIOENCODING": "ascii"}
    )
    assert done.returncode == 0 and "metal" in done.stderr


def test_a_terminal_gets_progress_bars(texts):
    reading, writing = os.openpty()
    arguments = [sys.executable, "-m", "ontograft", "terms", texts / "health.txt", "--lang", "en"]
    environment = {**os.environ, "TERM": "xterm", "TTY_INTERACTIVE": "1"}
    done = subprocess.run(arguments, stdout=subprocess.PIPE, stderr=writing, env=environment, timeout=120)
    shown = os.read(reading, 100_000).decode(errors="replace")
    os.close(reading), os.close(writing)
    assert "annotation" in shown and "━" in shown and done.stdout.startswith(b"id\t")
