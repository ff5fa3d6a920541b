import socket

import pytest
from handmade import gridlift_command
from serving import Server

TOKEN = "a-token-of-some-length"
FRIEND = "https://app.example"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    flags = "--allow-host", "tables.example", "--allow-origin", FRIEND, "--max-upload", "1"
    with Server(tmp_path_factory.mktemp("data"), *flags, token=TOKEN) as running:
        yield running


def status_with(server, path="/api/documents", **headers):
    return server.client.get(path, headers=headers).status_code


@pytest.mark.parametrize(
    "flags", [("--host", "0.0.0.0"), ("--allow-host", "tables.example"), ("--token", "short")]
)
def test_reaching_beyond_loopback_takes_a_good_token(tmp_path, flags):
    run = gridlift_command("serve", "--port", 0, "--data", tmp_path, *flags)
    assert run.returncode == 2 and "token" in run.stderr.lower()


@pytest.mark.parametrize(
    "flag, value",
    [
        ("--allow-host", "tables.example:8443"),
        ("--allow-host", "https://tables.example"),
        ("--allow-origin", "app.example"),
        ("--allow-origin", "*"),
    ],
)
def test_a_name_or_origin_that_could_never_match_is_refused_at_the_start(tmp_path, flag, value):
    run = gridlift_command("serve", "--port", 0, "--data", tmp_path, "--token", TOKEN, flag, value)
    assert run.returncode == 2 and flag in run.stderr


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "localhost.other.example"},
        {"host": "[bad"},
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(server, headers):
    assert status_with(server, **headers) == status_with(server, "/", **headers) == 403


def test_own_and_allowed_names_pass(server, guarded):
    assert status_with(server, origin=server.url) == status_with(server, host="localhost:9") == 200
    assert status_with(guarded, host="tables.example", origin="https://tables.example") == 200
    asking = {"origin": FRIEND, "access-control-request-method": "POST", "authorization": ""}
    assert (
        guarded.client.options("/api/extract", headers=asking).headers["access-control-allow-origin"]
        == FRIEND
    )


def test_every_endpoint_but_health_needs_the_token(guarded):
    for path, methods in guarded.get("/openapi.json")["paths"].items():
        for method in methods:
            response = guarded.client.request(method, path, headers={"authorization": "Bearer wrong"})
            assert response.status_code == (200 if path == "/api/health" else 401), path


@pytest.mark.parametrize("is_chunked", [False, True])
def test_an_oversize_upload_is_refused_before_its_end(guarded, is_chunked):
    framing = "Transfer-Encoding: chunked" if is_chunked else f"Content-Length: {2**30}"
    head = (
        f"POST /api/documents HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {TOKEN}\r\n{framing}\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\n\r\n"
    )
    part = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.pdf"\r\n\r\n' + bytes(2**20)
    with socket.create_connection(("127.0.0.1", guarded.client.base_url.port), timeout=30) as connection:
        connection.sendall(head.encode() + (b"%x\r\n%s\r\n" % (len(part), part) if is_chunked else b""))
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
    assert guarded.get("/api/documents") == []
