import pytest
from handmade import make_statement
from serving import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--jobs", "1") as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def statement(tmp_path_factory):
    """One table over two pages."""
    return make_statement(tmp_path_factory.mktemp("files") / "statement.pdf", pages=2, rows=36)
