import io
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from subprocess import run

import openpyxl
import psutil
import pytest
from handmade import HEADER, STATEMENT_BOX, gridlift_command, make_statement
from PIL import Image
from serving import Server

import gridlift
from gridlift.model.extras import install_command

PASSWORD = "open-sesame-417"


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_both_ways_in_give_what_the_command_gives(server, statement):
    expected = json.loads(gridlift_command("extract", statement, "--format", "json").stdout)
    state = server.get(server.upload(statement))
    assert (state["status"], state["error"], state["tables"]) == ("done", None, 1)
    assert state["result"] == expected
    assert server.send(statement, to="/api/extract").json() == expected


def test_options_are_applied(server, statement):
    def tables(**fields):
        return server.send(statement, to="/api/extract", **fields).json()["tables"]

    assert [table["page"] for table in tables(join="false")] == [1, 2]
    assert [table["page"] for table in tables(pages="2")] == [2]
    (table,) = tables(
        regions=json.dumps([{"page": 1, "box": STATEMENT_BOX}]), columns='{"Amount": {"type": "text"}}'
    )
    assert (table["rows"], table["cells"][-1]["kind"]) == (7, "text")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"pages": "first"}, "not a page or a range"),
        ({"engine": "magic"}, "engine"),
        ({"regions": "regions.json"}, "not a path"),
        ({"regions": '"regions.json"'}, "not a path"),
        ({"template": '"template.json"'}, "not a path"),
        *(({name: "x"}, "cannot set") for name in ("config", "model", "tatr", "layout", "vlm", "out")),
    ],
)
def test_wrong_and_forbidden_options_are_refused(server, statement, fields, cause):
    response = server.send(statement, password=PASSWORD, **fields)
    assert response.status_code == 422
    assert cause in response.json()["detail"] and PASSWORD not in response.text


def test_a_file_that_cannot_be_read_fails_with_its_cause(server, tmp_path):
    (path := tmp_path / "notes.pdf").write_text("not a PDF")
    document = server.upload(path)
    state = server.get(document)
    assert (state["status"], state["result"]) == ("failed", None)
    assert state["error"].startswith("this is not a PDF")
    assert server.client.get(f"{document}/tables").status_code == 409
    assert server.send(path, to="/api/extract").json() == {"detail": state["error"]}


def test_one_call_gives_no_file_that_silently_lacks_a_page(server, statement):
    refusal = server.send(statement, to="/api/extract?format=csv", pages="1,9")
    assert refusal.status_code == 422 and refusal.json()["detail"].startswith("page 9: ")
    result = server.send(statement, to="/api/extract", pages="1,9").json()
    assert (len(result["tables"]), result["failures"][0]["page"]) == (1, 9)


def test_a_config_file_written_for_the_command_serves_too(tmp_path, statement):
    (config := tmp_path / "c.yaml").write_text("format: [csv, xlsx]\noverlay: true\njobs: 1\njoin: false")
    with Server(tmp_path / "data", "--config", str(config)) as server:
        assert len(server.send(statement, to="/api/extract").json()["tables"]) == 2


def test_exports_and_page_images(server, statement):
    document = server.upload(statement, name="../<für> 报告.pdf")

    def exported(format, **query):
        return server.client.get(f"{document}/exports/{format}", params=query).raise_for_status()

    assert exported("csv").content.decode("utf-8-sig").splitlines()[0] == ",".join(HEADER)
    assert exported("csv").headers["content-disposition"].endswith("''_f%C3%BCr_%20%E6%8A%A5%E5%91%8A.csv")
    assert openpyxl.load_workbook(io.BytesIO(exported("xlsx").content)).active.max_row >= 73
    assert "<table" in exported("html").text and "| Item" in exported("markdown", tidy=True).text
    assert gridlift.load(exported("json").content).tables[0].rows == 73
    assert Image.open(io.BytesIO(server.client.get(f"{document}/pages/2?size=842").content)).size == (
        595,
        842,
    )
    assert server.client.get(f"{document}/pages/1?overlay=true").headers["content-type"] == "image/png"
    assert "no page 3" in server.client.get(f"{document}/pages/3").json()["detail"]


def test_deleting_leaves_nothing(server, statement):
    document = server.upload(statement, name="confidential-7f3a.pdf")
    (table,) = server.get(f"{document}/tables")
    server.correct(document, table["id"], op="edit_text", row=1, column=1, text="typed-7f3a")
    assert server.get("/api/documents", limit=1)[0]["name"] == "confidential-7f3a.pdf"
    assert server.client.delete(document).status_code == 204
    assert server.client.get(document).status_code == 404
    assert b"-7f3a" not in everything_in(server.data)


def test_one_call_is_for_short_files(server, tmp_path):
    response = server.send(make_statement(tmp_path / "long.pdf", pages=101, rows=1), to="/api/extract")
    assert response.status_code == 413 and "/api/documents" in response.json()["detail"]


def test_openapi_describes_the_upload(server):
    description = server.get("/openapi.json")
    assert "multipart/form-data" in description["paths"]["/api/documents"]["post"]["requestBody"]["content"]


def test_a_password_is_neither_stored_nor_logged_and_can_be_given_again(tmp_path):
    locked = make_statement(tmp_path / "locked.pdf", password=PASSWORD)
    with Server(tmp_path / "data", "--verbose") as first:
        opened, unopened = first.upload(locked, password=PASSWORD), first.upload(locked)
        assert [first.get(each)["status"] for each in (opened, unopened)] == ["done", "failed"]
        assert PASSWORD.encode() not in everything_in(first.data)
    assert PASSWORD not in first.log
    with Server(tmp_path / "data") as second:
        assert second.client.get(f"{opened}/pages/1").status_code == 423
        assert second.client.post(f"{opened}/password", json={"password": "wrong"}).status_code == 423
        for document in (opened, unopened):
            assert second.get(document)["locked"]
            second.client.post(f"{document}/password", json={"password": PASSWORD}).raise_for_status()
            assert second.wait_for(document)["status"] == "done"
            assert second.client.get(f"{document}/pages/1").status_code == 200


@pytest.fixture(scope="module")
def long_file(tmp_path_factory):
    return make_statement(tmp_path_factory.mktemp("files") / "long.pdf", pages=600, rows=2)


def reader_of(server, document):
    """The worker that is reading the document, stopped where it is."""
    while not ((state := server.get(document))["progress"] or {}).get("pages_done"):
        assert state["status"] in ("queued", "running")
    worker = max(
        psutil.Process(server.process.pid).children(), key=lambda child: (child.create_time(), child.pid)
    )
    worker.suspend()
    return worker


def test_a_full_queue_refuses_and_a_dead_worker_fails_one_document(tmp_path, long_file, statement):
    with Server(tmp_path / "data", "--jobs", "1", "--max-queue", "2") as server:
        doomed = server.send(long_file).headers["location"]
        worker = reader_of(server, doomed)
        waiting = server.send(statement).headers["location"]
        refused = server.send(statement)
        assert refused.status_code == 429 and "retry-after" in refused.headers
        assert server.send(statement, to="/api/extract").status_code == 200
        worker.kill()
        assert "crashed" in server.wait_for(doomed)["error"]
        assert server.wait_for(waiting)["status"] == "done"

        deleted = server.send(long_file).headers["location"]
        worker = reader_of(server, deleted)
        server.client.delete(deleted)
        worker.resume()
        assert server.get(server.upload(statement))["status"] == "done"
        assert not worker.is_running()


def test_accepted_work_and_corrections_survive_a_kill(tmp_path, statement):
    with Server(tmp_path / "data", "--jobs", "1") as first:
        corrected = first.upload(statement)
        expected = first.get(corrected)["result"]
        (table,) = first.get(f"{corrected}/tables")
        for change in (
            {"op": "remove_border", "axis": "row", "index": 2},
            {"op": "set_header_rows", "count": 2},
        ):
            (table,) = first.correct(corrected, table["id"], **change).json()["tables"]
        before = first.get(corrected)["result"]
        with ThreadPoolExecutor(4) as clients:
            accepted = list(clients.map(lambda _: first.send(statement).headers["location"], range(12)))
        first.process.kill()
    with Server(tmp_path / "data", "--jobs", "1") as second:
        for document in accepted:
            second.wait_for(document)
            assert second.get(document)["result"] == expected
        assert second.get(corrected)["result"] == before != expected


def test_a_folder_or_a_port_in_use_is_named(server, tmp_path):
    assert "another service" in gridlift_command("serve", "--port", 0, "--data", server.data).stderr
    port = server.url.rpartition(":")[2]
    assert "choose another --port" in gridlift_command("serve", "--port", port, "--data", tmp_path).stderr


def test_a_missing_extra_is_named(tmp_path):
    (tmp_path / "fastapi.py").write_text("raise ModuleNotFoundError(name='fastapi')")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    done = run([sys.executable, "-m", "gridlift", "serve"], capture_output=True, text=True, env=environment)
    assert done.stderr == f"error: the service needs fastapi; run: {install_command('serve')}\n"
