import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time

import pytest
from handmade import COMMAND, files_in, gridlift_command, make_statement

import gridlift
from gridlift.batch import sharing
from gridlift.batch.folder import open_folder, own_digest
from gridlift.batch.inputs import find_inputs
from gridlift.batch.manifest import MANIFEST
from gridlift.batch.pool import Pool
from gridlift.batch.run import run
from gridlift.model.options import RunOptions

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and named pipes")


def run_into(out, *inputs, **options):
    with open_folder(out, on_wait=pytest.fail) as folder:
        return list(run(inputs, RunOptions.of(out=out, **options), folder, lambda share: None))


@pytest.fixture
def report(tmp_path):
    return make_statement(tmp_path / "in/report.pdf", pages=2)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_folders_yield_their_documents_once_and_nothing_else(tmp_path):
    (tmp_path / "2025/.gridlift").mkdir(parents=True)
    for name in ["b.PDF", "a.png", "notes.txt", "._b.pdf", "2025/c.pdf", "2025/c.page-1.png"]:
        (tmp_path / name).touch()
    found = find_inputs([tmp_path / "b.PDF", tmp_path, tmp_path / "absent.pdf"])
    assert found == [tmp_path / name for name in ["b.PDF", "2025/c.pdf", "a.png", "absent.pdf"]]


def test_what_is_done_and_unchanged_is_skipped(report, out):
    (first,), (second,) = run_into(out, report), run_into(out, report)
    assert (first.skipped, second.skipped) == (False, True)
    assert first.outcome == second.outcome


@pytest.mark.parametrize("change", ["content", "settings", "format", "output", "force"])
def test_any_change_reads_again(report, out, change):
    run_into(out, report)
    if change == "content":
        make_statement(report, pages=2, seed=1)
    if change == "output":
        (out / "report.json").unlink()
    options = {"settings": {"pages": 1}, "format": {"format": "html"}, "force": {"force": True}}
    (again,) = run_into(out, report, **options.get(change, {}))
    assert (again.skipped, again.outcome.status) == (False, "done")


def test_other_weights_under_the_same_name_read_again(report, out, tmp_path):
    skipped = []
    for weights in (b"first", None, b"trained again"):
        if weights:
            (tmp_path / "model.safetensors").write_bytes(weights)
        skipped.append(run_into(out, report, tatr={"model": tmp_path})[0].skipped)
    assert skipped == [False, True, False]


def test_bytecode_that_is_being_written_does_not_make_another_gridlift(tmp_path, monkeypatch):
    (tmp_path / "__pycache__").mkdir()
    (tmp_path / "__init__.py").touch()
    monkeypatch.setattr(gridlift, "__file__", str(tmp_path / "__init__.py"))
    before = own_digest.__wrapped__()
    (tmp_path / "__pycache__/__init__.cpython-311.pyc.1402").touch()
    assert own_digest.__wrapped__() == before


def test_a_rerun_removes_its_own_stale_files_and_keeps_other_formats(report, out):
    run_into(out, report, format="csv,html", join=False)
    run_into(out, report, format="csv", pages=1)
    assert set(files_in(out)) == {"report.table-1.csv", "report.html"}


def test_inputs_with_one_stem_never_overwrite_each_other(tmp_path, out):
    names = ["a/report.pdf", "b/Report.pdf", "b/report-2.pdf", "c/report.pdf"]
    inputs = [make_statement(tmp_path / name, seed=seed) for seed, name in enumerate(names)]
    results = run_into(out, *inputs[:3], jobs=1) + run_into(out, inputs[3]) + run_into(out, inputs[1])
    assert [result.outcome.stem for result in results] == [
        "report",
        "Report-3",
        "report-2",
        "report-4",
        "Report-3",
    ]
    assert gridlift.load(out / "report.json").tables == gridlift.extract(inputs[0]).tables


def test_a_moved_input_keeps_its_name_and_is_not_read_again(report, out, tmp_path):
    run_into(out, report)
    (again,) = run_into(out, shutil.move(report, tmp_path / "report.pdf"))
    assert (again.skipped, again.outcome.stem) == (True, "report")


def test_a_mistyped_path_takes_no_name_from_the_right_one(report, out, tmp_path):
    assert run_into(out, tmp_path / "typo/report.pdf")[0].outcome.status == "failed"
    assert run_into(out, report)[0].outcome.stem == "report"


def test_the_users_own_file_beside_an_input_is_not_replaced(report):
    workbook = report.with_suffix(".xlsx")
    workbook.write_text("mine")
    for _ in range(2):
        assert "--force" in run_into(report.parent, report, format="xlsx")[0].outcome.errors[0]
    assert workbook.read_text() == "mine"


def test_a_torn_manifest_line_costs_only_its_own_input(report, out):
    run_into(out, report)
    (out / MANIFEST).write_bytes((out / MANIFEST).read_bytes()[:-20])
    assert [run_into(out, report)[0].skipped for _ in range(2)] == [False, True]


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux alone")
@pytest.mark.parametrize("flags", [[], ["--out", "out"]])
def test_a_small_job_starts_no_second_interpreter(report, flags):
    script = "import psutil, gridlift.cli; psutil.Popen = None; gridlift.cli.main()"
    subprocess.run([sys.executable, "-c", script, "extract", report, *flags], cwd=report.parent, check=True)


def test_shared_pages_give_the_same_files(tmp_path, monkeypatch):
    long = make_statement(tmp_path / "long.pdf", pages=2 * sharing.MIN_PAGES_A_SHARER + 1, rows=36)
    tasks, run_task = [], Pool.run
    monkeypatch.setattr(Pool, "run", lambda *call, **more: tasks.append(call[2]) or run_task(*call, **more))
    options = {"format": "json,csv,html,xlsx,markdown"}
    run_into(tmp_path / "alone", long, jobs=1, **options)
    run_into(tmp_path / "shared", long, jobs=2, **options)
    assert tasks.count("read_share") > 1
    assert files_in(tmp_path / "alone") == files_in(tmp_path / "shared")


@posix_only
def test_a_hang_costs_one_document(report, out):
    os.mkfifo(never := report.with_name("never.pdf"))
    hung, sound = run_into(out, never, report, jobs=2, timeout=4)
    assert (hung.outcome.status, sound.outcome.status) == ("failed", "done")
    assert "--timeout" in hung.outcome.errors[0]


@posix_only
def test_a_run_that_is_stopped_and_resumed_gives_the_files_of_an_unbroken_one(tmp_path, out):
    inputs = [make_statement(tmp_path / f"in/{n:02}.pdf", pages=3, seed=n) for n in range(24)]
    run_into(tmp_path / "unbroken", *inputs, jobs=1)
    expected, chance = files_in(tmp_path / "unbroken"), random.Random(0)
    for stop, files in (signal.SIGKILL, 3), (signal.SIGINT, 20):
        arguments = [*COMMAND, "extract", tmp_path / "in", "--out", out, "--jobs", "1"]
        with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
            while process.poll() is None and len(list(out.glob("[0-9]*"))) < files:
                time.sleep(chance.uniform(0.001, 0.01))
            process.send_signal(stop)
            assert "Traceback" not in process.communicate()[1]
        assert files_in(out).items() <= expected.items()
    assert "already up to date" in gridlift_command("extract", tmp_path / "in", "--out", out).stderr
    assert files_in(out) == expected
    outcomes = {
        line["input"]: line["status"] for line in map(json.loads, (out / MANIFEST).read_text().splitlines())
    }
    assert outcomes == dict.fromkeys(map(str, inputs), "done")
