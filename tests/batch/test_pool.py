import os
import subprocess
import sys
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path
from threading import Event

import psutil
import pytest
import worker_tasks as tasks

from gridlift.batch.pool import Pool
from gridlift.model.errors import InputError, WorkerError


@pytest.fixture
def pool():
    with Pool(2, timeout=60, memory=200) as pool:
        yield pool


def test_a_worker_is_reused_and_survives_errors(pool):
    worker = pool.run(tasks.process_id)
    with pytest.raises(InputError, match="as it was raised"):
        pool.run(tasks.fail, InputError("as it was raised"))
    with pytest.raises(WorkerError, match="KeyError"):
        pool.run(tasks.fail, KeyError())
    assert pool.run(tasks.process_id) == worker != os.getpid()


@pytest.mark.parametrize("task, cause", [(tasks.crash, "crashed"), (tasks.hoard, "over 200 MB")])
def test_a_task_that_kills_its_worker_fails_alone(pool, task, cause):
    with ThreadPoolExecutor(3) as threads:
        calls = (tasks.count, 3), (task,), (tasks.count, 3)
        before, doomed, after = (threads.submit(pool.run, *call) for call in calls)
    assert before.result() == after.result() == "counted"
    with pytest.raises(WorkerError, match=cause):
        doomed.result()


def test_only_silence_runs_out_the_clock():
    with Pool(1, timeout=2, memory=200) as pool:
        reports = []
        assert pool.run(tasks.count, 25, on_progress=lambda *report: reports.append(report)) == "counted"
        assert reports[-1] == (25, 25)
        with pytest.raises(WorkerError, match="over 2 seconds"):
            pool.run(tasks.hang)


def test_a_worker_that_died_while_idle_is_replaced(pool):
    worker = psutil.Process(pool.run(tasks.process_id))
    worker.kill()
    worker.wait()
    assert pool.run(tasks.process_id) != worker.pid


def test_closing_cancels_what_is_running(pool):
    started = Event()
    with ThreadPoolExecutor(1) as threads:
        running = threads.submit(pool.run, tasks.hang, on_progress=lambda *_: started.set())
        started.wait()
        pool.close()
    with pytest.raises(CancelledError):
        running.result()


def test_a_busy_worker_ends_when_its_parent_is_killed():
    script = (
        "import worker_tasks; from gridlift.batch.pool import Pool\n"
        "Pool(1, timeout=60, memory=200).run(worker_tasks.hang, on_progress=lambda *_: print(flush=True))"
    )
    folder = Path(tasks.__file__).parent
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=folder
    ) as parent:
        parent.stdout.readline()
        assert psutil.Process(parent.pid).children()
        parent.kill()
        parent.communicate(timeout=30)  # the worker shares the pipe, which ends only when it does


def test_shrinking_leaves_one_idle_worker_and_the_pool_still_works(pool):
    def two_at_once():
        with ThreadPoolExecutor(2) as threads:
            return list(threads.map(lambda _: pool.run(tasks.count, 3), range(2)))

    two_at_once()
    before = len(psutil.Process().children())
    pool.shrink()
    assert len(psutil.Process().children()) == before - 1
    assert two_at_once() == ["counted"] * 2
