import socket
import subprocess
import threading
import time

import pytest
from buckets import last_lines, objects_in, upload
from handmade import COMMAND, files_in, gridlift_command, make_statement

from gridlift.batch import lease
from gridlift.batch.folder import open_folder
from gridlift.batch.inputs import find_inputs
from gridlift.batch.manifest import ADDITIONS, LOCK, manifest_in_store
from gridlift.batch.run import run
from gridlift.batch.s3 import ConflictError, S3Path
from gridlift.batch.stacking import write_stacked
from gridlift.model.options import RunOptions


def run_into(out, *inputs, **options):
    options = RunOptions.of(out=str(out), jobs=1, **options)
    with open_folder(out, on_wait=lambda: None) as folder:
        results = list(run(find_inputs(inputs), options, folder, lambda share: None))
        if options.stack:
            write_stacked([result.outcome for result in results], options, folder)
        return results


@pytest.fixture
def short_leases(monkeypatch):
    monkeypatch.setattr(lease, "RENEW_EVERY", 0.1)
    monkeypatch.setattr(lease, "LAPSES_AFTER", 2)


def test_a_prefix_yields_what_the_same_folder_would(bucket, tmp_path):
    names = ["b.PDF", "a/x.pdf", "a.png", "notes.txt", "._b.pdf", ".old/d.pdf", "p.page-1.png"]
    for name in [*names, "out/.gridlift/manifest.jsonl", "out/c.pdf", "out/c.page-1.png"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (bucket / "inner/other.pdf").write_bytes(b"")
    folder = upload(tmp_path, bucket / "in")
    expected = [folder / path.relative_to(tmp_path).as_posix() for path in find_inputs([tmp_path])]
    assert find_inputs([folder]) == expected and len(expected) == 5
    assert find_inputs([bucket]) == [*expected, bucket / "inner/other.pdf"]


@pytest.mark.parametrize("options", [{"format": "json,csv,parquet", "overlay": True}, {"stack": True}])
def test_s3_gets_the_files_that_a_disk_would(bucket, tmp_path, options):
    for seed, name in enumerate(["a/report.pdf", "b/Report.pdf", "第1季 [a]*?#+%20.pdf"]):
        make_statement(tmp_path / "in" / name, seed=seed)
    (tmp_path / "in/text.pdf").write_text("hello")
    run_into(tmp_path / "out", tmp_path / "in", **options)
    results = run_into(bucket / "out", upload(tmp_path / "in", bucket / "in"), bucket / "typo", **options)
    assert objects_in(bucket / "out") == files_in(tmp_path / "out")
    assert [result.outcome.status for result in results] == ["done", "done", "failed", "done", "failed"]
    assert results[-1].outcome.errors[0].startswith("there is no such object")
    assert [path.name for path in (bucket / "out/.gridlift").objects_under()] == ["manifest.jsonl"]


def test_only_a_changed_object_is_downloaded_again(bucket, tmp_path, monkeypatch):
    report, out = bucket / "report.pdf", bucket / "out"
    report.write_bytes(make_statement(tmp_path / "a.pdf", pages=2).read_bytes())
    run_into(out, report, join=False)
    with monkeypatch.context() as patch:
        patch.delattr(S3Path, "download")
        assert run_into(out, report, join=False)[0].skipped
    assert "report.table-2.csv" in objects_in(out)
    report.write_bytes(make_statement(tmp_path / "a.pdf").read_bytes())
    assert not run_into(out, report, join=False)[0].skipped
    assert set(objects_in(out)) == {"report.json", "report.table-1.csv"}


def test_a_killed_run_is_resumed(bucket, tmp_path, short_leases):
    for n in range(12):
        make_statement(tmp_path / f"in/{n % 2}/{n // 2}.pdf", pages=2, seed=n)
    run_into(tmp_path / "unbroken", tmp_path / "in")
    expected, out = files_in(tmp_path / "unbroken"), bucket / "out"
    with subprocess.Popen(
        [*COMMAND, "extract", tmp_path / "in", "--out", str(out), "--jobs", "1"]
    ) as process:
        while process.poll() is None and len((out / ADDITIONS).objects_under()) < 4:
            time.sleep(0.02)
        process.kill()
    assert objects_in(out).items() < expected.items()
    assert run_into(out, tmp_path / "in")[0].skipped
    assert objects_in(out) == expected
    assert [line["status"] for line in last_lines(out).values()] == ["done"] * 12


def test_a_line_that_was_gathered_but_not_removed_counts_once(bucket):
    with manifest_in_store(bucket, pytest.fail) as manifest:
        manifest.append("first")
        (left_behind,) = (bucket / ADDITIONS).objects_under()
        manifest.append("second")
    left_behind.write_bytes(b"first\n")
    with manifest_in_store(bucket, pytest.fail) as manifest:
        assert manifest.earlier == ["first", "second"]


def test_a_second_run_waits_for_the_first(bucket, short_leases):
    events = []

    def second():
        with lease.leased(bucket / LOCK, lambda: events.append("waits")):
            events.append("second")

    with lease.leased(bucket / LOCK, pytest.fail):
        (thread := threading.Thread(target=second)).start()
        thread.join(1.5 * lease.LAPSES_AFTER)
        events.append("first ends")
    thread.join()
    assert events == ["waits", "first ends", "second"]


def test_a_run_that_lost_its_lease_stops_and_leaves_the_lock(bucket, short_leases):
    with pytest.raises(ConflictError), manifest_in_store(bucket, pytest.fail) as manifest:
        (bucket / LOCK).write_bytes(b"another run")
        time.sleep(2 * lease.RENEW_EVERY)
        manifest.append("line")
    assert objects_in(bucket / ".gridlift") == {"lock": b"another run"}
    assert (bucket / ADDITIONS).objects_under() == []


@pytest.mark.parametrize("cause", ["no such bucket", "no AWS keys", "cannot be reached", "malformed"])
def test_a_store_that_fails_is_one_line(s3_server, monkeypatch, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        if cause == "no AWS keys":
            monkeypatch.delenv("AWS_ACCESS_KEY_ID")
        if cause == "cannot be reached":
            monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
            monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
        if cause == "malformed":
            monkeypatch.setenv("AWS_ENDPOINT_URL", f"127.0.0.1:{deaf.getsockname()[1]}")
        result = gridlift_command("extract", "a.pdf", "--out", "s3://absent/out")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and cause in line


def test_a_config_file_may_name_a_bucket(tmp_path):
    (tmp_path / "c.yaml").write_text("out: s3://bucket/tables")
    assert RunOptions.of(tmp_path / "c.yaml").out == "s3://bucket/tables"
