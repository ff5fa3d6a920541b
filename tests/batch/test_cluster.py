import os
import socket
from pathlib import Path

import pytest
from buckets import last_lines, objects_in, upload
from clusters import run_losing_a_node
from handmade import files_in, gridlift_command, make_statement

from gridlift.batch.manifest import ADDITIONS

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Ray has no clusters on Windows")


def test_a_run_that_loses_a_node_gives_the_files_of_an_unbroken_one(cluster, bucket, tmp_path):
    for n in range(16):
        make_statement(tmp_path / f"in/{n % 2}/{n // 2}.pdf", pages=6, rows=30, seed=n)
    formats = ["--format", "json,csv,xlsx,parquet"]
    gridlift_command("extract", tmp_path / "in", "--out", tmp_path / "unbroken", *formats)
    out = bucket / "out"
    arguments = [upload(tmp_path / "in", bucket / "in"), "--out", out, *formats]
    status, output = run_losing_a_node(cluster, arguments, lambda: len((out / ADDITIONS).objects_under()) > 4)
    assert status == 0, output
    assert len(objects_in(out)) == 16 * 4
    assert objects_in(out) == files_in(tmp_path / "unbroken")
    # What Ray did is resumed without it.
    assert "16 files already up to date" in gridlift_command("extract", *arguments).stderr


def test_a_bad_or_hanging_document_costs_only_itself_and_no_secret_is_kept(cluster, tmp_path):
    make_statement(tmp_path / "in/locked.pdf", password="open-sesame")
    (tmp_path / "in/text.pdf").write_text("hello")
    os.mkfifo(tmp_path / "never.pdf")
    flags = ["--ray", cluster.address, "--password", "open-sesame", "--timeout", 10, "--verbose"]
    result = gridlift_command("extract", "never.pdf", "in", "--out", "out", *flags, cwd=tmp_path)
    lines = last_lines(tmp_path / "out")
    assert (result.returncode, lines["locked"]["status"]) == (1, "done"), result.stderr
    assert "--timeout" in lines["never"]["errors"][0] and "not a PDF" in lines["text"]["errors"][0]
    assert set(files_in(tmp_path / "out")) == {"locked.json", "locked.table-1.csv"}
    folders = tmp_path / "out", Path(cluster.head_node.get_session_dir_path())
    kept = [path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()]
    for secret in b"open-sesame", b"dummy-secret-key":
        assert not any(secret in content for content in [*kept, (result.stdout + result.stderr).encode()])


def test_a_node_with_another_gridlift_stops_the_run(cluster, monkeypatch):
    from gridlift.batch import cluster as clusters
    from gridlift.model.errors import OptionsError

    monkeypatch.setattr(clusters, "own_digest", lambda: ["another"])
    with (
        clusters.Cluster(cluster.address, timeout=60, memory=1000) as joined,
        pytest.raises(OptionsError, match="another gridlift"),
    ):
        joined.run(print)


def test_an_absent_cluster_is_one_line(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        result = gridlift_command("extract", "a.pdf", "--out", tmp_path, "--ray", address)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2 and f"no Ray cluster can be joined at {address}" in line
