"""The review server: who may write, and what survives."""

import json
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.request import ProxyHandler, Request, build_opener

import pytest

import ontograft
from ontograft.assembly import ranker
from ontograft.folder import read_result
from ontograft_plugins.commands.review_server import create_app
from ontograft_plugins.commands.review_session import Session

HEADER = "subject\trelation\tobject\tdecision\n"
NOT_ZINC = {"subject": "zinc", "relation": "is_a", "object": "metal", "decision": "reject"}


def token_in(page):
    return {"X-Ontograft-Token": re.search(r'"token":"([^"]+)"', page)[1]}


@pytest.fixture
def client(project):
    with ThreadPoolExecutor(1) as background:
        yield create_app(Session(project.out), background).test_client()


@pytest.mark.parametrize(
    "header",
    [
        {"X-Ontograft-Token": ""},
        {"X-Ontograft-Token": "guessed"},
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Host": "other.example"},
    ],
)
def test_only_the_page_itself_can_write(header, client, project):
    own = token_in(client.get("/").text) | {"Origin": "http://localhost"}
    assert client.post("/decisions", json={"add": [NOT_ZINC]}, headers=own | header).status_code in (400, 403)
    assert not (project.out / "decisions.tsv").exists()
    assert client.post("/decisions", json={"add": [NOT_ZINC]}, headers=own).status_code == 200


def test_another_site_can_neither_read_nor_frame_the_page(client):
    assert "token" not in client.get("/", headers={"Host": "other.example"}).text
    headers = client.get("/").headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "Access-Control-Allow-Origin" not in headers


@pytest.mark.parametrize("body", ["[", '{"add": 1}', '{"add": [{"subject": "zinc", "decision": "maybe"}]}'])
def test_a_bad_request_changes_nothing(body, client, project):
    assert client.post("/decisions", data=body, headers=token_in(client.get("/").text)).status_code == 400
    assert not (project.out / "decisions.tsv").exists()


def test_looking_writes_nothing(project):
    (project.out / "decisions.tsv").write_text(HEADER + "zinc\tis_a\tmetal\treject\n")
    project.learn()
    (project.out / "ontology.owl").write_text("saved from Protégé", "utf-8")
    before = {path.name: path.stat().st_mtime_ns for path in project.out.glob("[!.]*")}
    Session(project.out).write()
    assert {path.name: path.stat().st_mtime_ns for path in project.out.glob("[!.]*")} == before


def test_review_writes_what_a_rerun_would(project):
    session = Session(project.out)
    session.change([NOT_ZINC, {"subject": "claw hammer", "decision": "reject"}], [])
    session.change([{"subject": "tool", "decision": "rename", "value": "implement"}], [])
    session.write()
    reviewed = read_result(project.out).record
    assert "claw" not in (project.out / "terms.tsv").read_text("utf-8")
    project.learn()
    rerun = read_result(project.out).record
    assert (reviewed["files"], reviewed["counts"]) == (rerun["files"], rerun["counts"])


def test_a_folder_of_each_stored_format_can_be_reviewed(root, tmp_path):
    for stored in (root / "tests/core/folder/stored").glob("format-*"):
        session = Session(shutil.copytree(stored, tmp_path / stored.name))
        session.change([{"subject": "blade", "decision": "rename", "value": "sail"}], [])
        session.write()
    assert ">sail<" in (tmp_path / "format-1/ontology.owl").read_text("utf-8")


def test_servers_that_save_at_once_lose_no_decision(project):
    names = ["metal", "copper", "zinc", "brass", "alloy", "tool"]
    sessions = [Session(project.out), Session(project.out)]

    def accept(number):
        sessions[number % 2].change([{"subject": names[number], "decision": "accept"}], [])
        sessions[number % 2].write()

    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(accept, range(len(names))))
    assert sorted(row[0] for row in project.decisions()) == sorted(names)


def test_a_run_during_review_is_taken_up_and_never_undone(project):
    session = Session(project.out)
    session.change([NOT_ZINC], [])
    (project.texts / "more.txt").write_text("Materials such as metals last. A metal is a material.")
    project.learn()
    session.change([{"subject": "claw hammer", "decision": "reject"}], [])
    session.write()
    assert "metal < material" in project.edges()
    assert not {"zinc < metal", "claw hammer < hammer"} & project.edges()


def test_a_row_typed_by_label_is_replaced_by_the_pages_and_comes_back_on_undo(project):
    (project.out / "decisions.tsv").write_text(
        f"{HEADER.strip()}\tnote\nZinc\tis a\tmetals\treject\tKim says\n"
    )
    session = Session(project.out)
    answer = session.change([NOT_ZINC | {"decision": "accept"}], [])
    assert [row[3] for row in project.decisions()] == ["accept"]
    session.change(**answer["undo"])
    assert project.decisions() == [["Zinc", "is a", "metals", "reject"]]
    assert "Kim says" in (project.out / "decisions.tsv").read_text()


def test_decisions_that_the_run_took_from_elsewhere_still_hold(project, tmp_path):
    (shared := tmp_path / "shared.tsv").write_text(HEADER + "zinc\tis_a\tmetal\treject\n")
    project.learn(decisions=shared)
    session = Session(project.out)
    answer = session.change([{"subject": "claw hammer", "decision": "reject"}], [])
    session.write()
    assert [row["file"] for row in answer["decisions"]] == ["shared.tsv", ""]
    assert not {"zinc < metal", "claw hammer < hammer"} & project.edges()


def test_a_ranker_of_the_users_moves_with_the_folder(project, tmp_path):
    (tmp_path / "here").mkdir()
    settings = {"assembly.ranker": shutil.copy(ranker.SHIPPED, tmp_path / "here")}
    ontograft.learn(project.texts, tmp_path / "here" / "out", lang="en", settings=settings)
    out = (tmp_path / "here").rename(tmp_path / "there") / "out"
    record = json.loads((out / "run.json").read_text("utf-8"))
    assert record["config"]["assembly"]["ranker"] == "../ranker.json"
    assert Session(out).revision().run.config.assembly.ranker.samefile(out.parent / "ranker.json")

    record["config"]["assembly"]["ranker"] = str(ranker.SHIPPED)  # as earlier releases wrote it
    (out / "run.json").write_text(json.dumps(record), "utf-8")
    assert Session(out).revision().run.config.assembly.ranker.samefile(ranker.SHIPPED)


def test_a_run_reports_a_decision_that_does_not_apply_and_leaves_the_file_alone(project, caplog):
    typed = "subject;relation;object;decision\r\ntin;;;reject\r\nhammer;is_a;tool;accept\r\n".encode("utf-16")
    (project.out / "decisions.tsv").write_bytes(typed)
    (project.texts / "tools & <i>.txt").unlink()
    project.learn()
    assert "line 2 does not apply: this result has no concept 'tin'" in caplog.text
    assert "hammer < tool" in project.edges()
    assert (project.out / "decisions.tsv").read_bytes() == typed


def test_a_decision_survives_a_server_that_is_killed_right_after_it(project):
    fetch = build_opener(ProxyHandler({})).open

    def start():
        command = [sys.executable, "-m", "ontograft", "review", project.out, "--no-browser"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        return server, re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]

    server, address = start()
    with server:
        try:
            token = token_in(fetch(address).read().decode())
            fetch(Request(f"{address}decisions", json.dumps({"add": [NOT_ZINC]}).encode(), token))
        finally:
            server.kill()
    server, _ = start()
    with server:
        server.terminate()
    assert server.returncode == 0
    assert "zinc < metal" not in project.edges() and "copper < metal" in project.edges()


def test_a_taken_port_and_a_wrong_folder_are_messages(project, cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("review", project.out, "--no-browser", "--port", taken.getsockname()[1])
    assert run.exit_code == 2 and "Choose another with --port" in run.stderr
    run = cli("review", tmp_path / "typo", "--no-browser")
    assert run.exit_code == 2 and "no such folder" in run.stderr
