"""The engine against a fake endpoint on loopback, which fails on purpose."""

import base64
import io
import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

import pytest
from handmade import HEADER, files_in, gridlift_command, make_statement, statement_rows
from PIL import Image

import gridlift
from gridlift.model.options import RunOptions
from gridlift.model.vlm_options import VlmOptions
from gridlift.structure.vlm import endpoint

KEY = "sk-made-up-for-this-test"
ROWS = [HEADER, *statement_rows()]


def html(rows):
    return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


def sends(status, body=b"", **headers):
    def respond(handler):
        handler.send_response(status)
        for name, value in headers.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body)

    return respond


def says(content, finish_reason="stop"):
    choice = {"message": {"content": content}, "finish_reason": finish_reason}
    return sends(200, json.dumps({"choices": [choice]}).encode())


def hangs(handler):
    handler.server.closing.wait()


def drips(handler):
    sends(200)(handler)
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b" ")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.path, self.headers["Authorization"], request))
        with suppress(ConnectionError):
            self.server.script[min(len(self.server.seen), len(self.server.script)) - 1](self)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """Its `script` holds the answers in turn, and the last is repeated."""
    monkeypatch.setattr(endpoint, "FIRST_PAUSE", 0)
    for name in ("URL", "MODEL", "API_KEY"):
        monkeypatch.delenv(f"GRIDLIFT_VLM_{name}", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.script, server.closing = [], [says(html(ROWS))], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture(scope="module")
def statement(tmp_path_factory):
    return make_statement(tmp_path_factory.mktemp("vlm") / "statement.pdf")


def table_from(server, path, **vlm):
    """A fresh name gives a fresh engine, even where a port is used again."""
    (table,) = gridlift.extract(
        path, engine="vlm", vlm={"url": server.url, "model": uuid4().hex} | vlm
    ).tables
    return table


def test_the_crop_is_sent_and_the_reply_gives_the_structure(server, statement):
    merged = [[f"{item} {description}", *rest] for item, description, *rest in ROWS]
    server.script = [says(html(merged))]
    table = table_from(server, statement, model="eyes")
    assert (table.engine, table.text_rows(), table.header_rows, table.findings) == ("vlm", merged, 1, ())
    ((path, authorization, request),) = server.seen
    assert (path, authorization, request["model"]) == ("/v1/chat/completions", None, "eyes")
    assert request.keys() == {"model", "messages", "temperature", "max_tokens"}
    address = request["messages"][0]["content"][0]["image_url"]["url"]
    width, height = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).size
    assert width == 1024 and width / height == pytest.approx(table.box.width / table.box.height, rel=0.2)


def test_a_docling_model_is_asked_for_otsl(server, statement):
    server.script = [says("".join("<fcel>" + "<fcel>".join(row) + "<nl>" for row in ROWS))]
    table = table_from(server, statement, model="granite-Docling", url=f"{server.url}/chat/completions/")
    assert (table.engine, table.text_rows()) == ("vlm", ROWS)
    ((path, _, request),) = server.seen
    assert (path, request["skip_special_tokens"]) == ("/v1/chat/completions", False)
    assert request["messages"][0]["content"][1]["text"] == "Convert table to OTSL."


@pytest.mark.parametrize(
    "rows",
    [
        [*ROWS[:-1], [*ROWS[-1][:-1], "777.77"]],
        [*ROWS, ["", "", "", "777.77"]],
        [*ROWS[:3], *ROWS[4:]],
    ],
    ids=["changed", "added", "dropped"],
)
def test_a_made_up_or_lost_number_is_flagged_and_only_the_pages_text_is_kept(server, statement, rows):
    server.script = [says(html(rows))]
    table = table_from(server, statement)
    assert table.needs_review and "model_mismatch" in [finding.kind for finding in table.findings]
    assert sorted(" ".join(cell.text for cell in table.cells).split()) == sorted(table.words.texts)


@pytest.mark.parametrize(
    ("answer", "cause", "tries"),
    [
        (says(html(ROWS), "length"), "cut off", 1),
        (says(html(ROWS)[:-30]), "stopped before", 1),
        (says(None), "no table", 1),
        (says(html([["Name", "Age"], ["Oak", "300"]])), "matches only", 1),
        (sends(200, b"<html>Sign in</html>"), "other than a chat completion", 1),
        (sends(200, b'{"choices": []}'), "other than a chat completion", 1),
        (sends(200, b" " * 5_000_000), "more than", 1),
        (sends(400, b"no images"), "400 (no images)", 1),
        (sends(503), "503", 3),
        (sends(200, b"{", Content_Length="99"), "broke off", 3),
        (hangs, "no answer within", 3),
        (drips, "no answer within", 3),
    ],
)
def test_a_useless_answer_is_a_finding_and_the_local_engine_reads_the_table(
    server, statement, answer, cause, tries
):
    server.script = [answer]
    table = table_from(server, statement, timeout=0.3 if answer in (hangs, drips) else 30)
    assert (table.engine, table.text_rows(), table.needs_review) == ("geometry", ROWS, True)
    assert [(each.kind, cause in each.message) for each in table.findings] == [("model_failed", True)]
    assert len(server.seen) == tries


def test_a_passing_failure_is_tried_again_after_the_pause_asked_for_within_a_limit(
    server, statement, monkeypatch
):
    monkeypatch.setattr(time, "sleep", (pauses := []).append)
    server.script = [sends(429, Retry_After="7"), sends(503, Retry_After="86400"), *server.script]
    assert table_from(server, statement).engine == "vlm"
    assert pauses == [7, 30]


@pytest.mark.parametrize(("status", "cause"), [(401, "GRIDLIFT_VLM_API_KEY"), (404, "/v1"), (307, "URL")])
def test_what_would_fail_for_every_table_stops_the_run(server, statement, status, cause):
    server.script = [sends(status, Location=f"{server.url}/elsewhere")]
    with pytest.raises(gridlift.ModelError, match=cause):
        table_from(server, statement)
    assert len(server.seen) == 1


def test_a_server_that_is_down_stops_the_run(server, statement):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(gridlift.ModelError, match="cannot connect"):
            table_from(server, statement, url=f"http://127.0.0.1:{deaf.getsockname()[1]}/v1")


def test_a_server_that_never_answers_is_given_up(server, tmp_path):
    server.script = [sends(500)]
    with pytest.raises(gridlift.ModelError, match="10 tables in a row"):
        table_from(server, make_statement(tmp_path / "long.pdf", pages=12), retries=0, longest_side=128)
    assert len(server.seen) == 10


def test_no_more_requests_are_open_than_allowed(server, statement):
    open_now, counts, answer = [], [], server.script[0]

    def counting(handler):
        open_now.append(handler)
        server.closing.wait(0.2)
        counts.append(len(open_now))
        open_now.remove(handler)
        answer(handler)

    server.script, vlm = [counting], {"model": "counted", "concurrency": 1}
    table_from(server, statement, **vlm)
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda _: table_from(server, statement, **vlm), range(3)))
    assert counts == [1] * 4
    assert RunOptions.of(engine="vlm", vlm=vlm | {"url": server.url}, jobs=8).jobs == 1


def test_a_worker_outwaits_the_model(server):
    options = RunOptions.of(engine="vlm", vlm={"url": server.url, "model": "slow", "timeout": 600})
    assert options.timeout > 3 * 600


def test_the_key_reaches_the_endpoint_and_nothing_else(server, statement, tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDLIFT_VLM_API_KEY", f"{KEY}\n")
    monkeypatch.setenv("GRIDLIFT_VLM_MODEL", "eyes")
    server.script = [sends(400, f"bad request with {KEY}".encode())]
    flags = "--engine", "vlm", "--vlm-url", f"{server.url}?api-version=1", "--jobs", 1, "--memory", 4000
    result = gridlift_command("extract", statement, *flags, "--out", tmp_path, "--verbose")
    assert server.seen[0][:2] == ("/v1/chat/completions?api-version=1", f"Bearer {KEY}")
    assert result.returncode == 0 and "bad request with ***" in result.stderr
    written = files_in(tmp_path) | files_in(tmp_path / ".gridlift")
    assert KEY.encode() not in b"".join(written.values()) + result.stderr.encode()


def test_a_proxy_is_not_used_for_this_machine(server, statement, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    table_from(server, statement)
    assert server.seen[0][0].startswith("/v1/")  # a proxy would be sent the whole address


@pytest.mark.parametrize(
    "variable, value",
    [
        ("ALL_PROXY", "socks://localhost"),
        ("HTTPS_PROXY", "http://localhost:x"),
        ("SSL_CERT_FILE", "absent.pem"),
    ],
)
def test_an_unusable_proxy_or_certificate_is_named(server, monkeypatch, variable, value):
    monkeypatch.setattr(endpoint, "THIS_MACHINE", ())
    monkeypatch.delenv(variable.lower(), raising=False)
    monkeypatch.setenv(variable, value)
    with pytest.raises(gridlift.OptionsError, match=variable):
        endpoint.Endpoint(VlmOptions(url=server.url, model="eyes"))


def test_no_other_engine_calls_the_endpoint(server, statement):
    document = gridlift.extract(statement, vlm={"url": server.url, "model": "eyes"})
    assert (len(document.tables), server.seen) == (1, [])


def test_a_models_name_in_a_config_is_no_path(server, tmp_path):
    (tmp_path / "c.yaml").write_text(f"engine: vlm\nvlm: {{url: '{server.url}', model: maker/eyes}}")
    assert gridlift.Options.of(tmp_path / "c.yaml").vlm.model == "maker/eyes"


@pytest.mark.parametrize(
    ("vlm", "cause"),
    [
        ({"url": None}, "GRIDLIFT_VLM_URL"),
        ({"model": ""}, "GRIDLIFT_VLM_MODEL"),
        ({"url": "localhost:8080"}, "an address such as"),
        ({"url": f"http://me:{KEY}@localhost/v1"}, "no password"),
        ({"url": f"http://localhost/v1?key={KEY}"}, "no query"),
        ({"url": "http://127.0.0.1/\x01"}, "an address such as"),
        ({"api_key": KEY}, "GRIDLIFT_VLM_API_KEY"),
    ],
)
def test_wrong_options_are_named_without_the_key(server, statement, vlm, cause):
    with pytest.raises(gridlift.OptionsError, match=cause) as raised:
        table_from(server, statement, **vlm)
    assert KEY not in str(raised.value)
