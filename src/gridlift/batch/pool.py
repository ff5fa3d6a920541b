"""Worker processes with caps on time and memory, in which a crash or a hang costs one task.

Workers are forks or fresh interpreters that talk in pickles over pipes. Unlike `multiprocessing`, they never
import the caller's main module, and one can be killed without breaking the rest.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, Self, TypeVar

import psutil

from gridlift.batch.fork import Fork
from gridlift.batch.worker import Report, send
from gridlift.model.errors import WorkerError
from gridlift.model.limits import MEGABYTE

T = TypeVar("T")

WATCH_INTERVAL = 0.1  # seconds


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _interpreter(environment: dict[str, str]) -> psutil.Popen:
    log_level = logging.getLogger("gridlift").getEffectiveLevel()
    return psutil.Popen(
        [sys.executable, "-P", "-m", "gridlift.batch.worker", str(log_level)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**environment, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Ctrl-C is for the parent to act on
    )


class _Worker:
    def __init__(self, threads: int, *, forked: bool = False) -> None:
        self.process = (Fork if forked else _interpreter)({"OMP_NUM_THREADS": str(threads), **os.environ})
        self.last_heard = time.monotonic()
        self.killed_for: str | None = None

    def call(self, request: object, on_progress: Report | None) -> tuple[str, Any]:
        try:
            send(request, self.process.stdin)
            while (reply := pickle.load(self.process.stdout))[0] == "progress":
                self.last_heard = time.monotonic()
                if on_progress:
                    on_progress(*reply[1])
        except (EOFError, OSError, pickle.UnpicklingError):
            status = self.stop()
            crash = f"its process crashed (status {status}); save the file again from a PDF viewer and retry"
            return "error", WorkerError(self.killed_for or crash)
        return reply

    def megabytes(self) -> float:
        try:
            # On Windows a virtual environment's python is a launcher, and its child does the work.
            family = [self.process, *(self.process.children() if psutil.WINDOWS else ())]
            return sum(process.memory_info().rss for process in family) / MEGABYTE
        except psutil.Error:
            return 0

    def kill(self, reason: str | None = None) -> None:
        self.killed_for = self.killed_for or reason
        with suppress(psutil.Error):
            self.process.kill()

    def stop(self) -> int:
        self.kill()
        with suppress(OSError):
            self.process.stdin.close()
        self.process.stdout.close()
        return int(self.process.wait() or 0)


class Pool:
    """Up to `size` workers, started when first needed. Call `run` from as many threads as you like.

    A task may be silent for `timeout` seconds, and its process may hold `memory` megabytes.
    `forks` of the workers are made at once, as copies of this process; ask `can_fork` first.
    """

    def __init__(self, size: int, *, timeout: float, memory: int, forks: int = 0) -> None:
        self._timeout, self._memory = timeout, memory
        self._threads = max(1, usable_cores() // size)
        self._places = threading.Semaphore(size)
        self._lock = threading.Lock()
        self._idle = [_Worker(self._threads, forked=True) for _ in range(forks)]
        self._busy: set[_Worker] = set()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def run(self, task: Callable[..., T], *arguments: Any, on_progress: Report | None = None) -> T:
        """Wait for `task(*arguments, report)` in a worker; each `report(done, total)` restarts its clock.

        Raises the task's own `GridliftError`, `WorkerError` if it ends in any other way, and `CancelledError`
        if the pool is closed first.
        """
        with self._places:
            worker = self._borrow()
            try:
                kind, content = worker.call((task, arguments), on_progress)
            except BaseException:
                worker.kill("interrupted")
                raise
            finally:
                self._give_back(worker)
        if kind == "error":
            raise CancelledError if self._closed.is_set() else content
        return content

    def shrink(self) -> None:
        """Stop all idle workers but one. Others start again when they are needed."""
        with self._lock:
            while len(self._idle) > 1:
                self._idle.pop(0).stop()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            for worker in self._busy:
                worker.kill("the pool was closed")
            while self._idle:
                self._idle.pop().stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _borrow(self) -> _Worker:
        with self._lock:
            if self._closed.is_set():
                raise CancelledError
            while self._idle and self._idle[-1].process.poll() is not None:
                self._idle.pop().stop()
            worker = self._idle.pop() if self._idle else _Worker(self._threads)
            worker.last_heard = time.monotonic()
            self._busy.add(worker)
            return worker

    def _give_back(self, worker: _Worker) -> None:
        with self._lock:
            self._busy.remove(worker)
            # What one task leaves behind must not be charged to the next.
            if (
                worker.killed_for
                or worker.process.poll() is not None
                or worker.megabytes() > self._memory / 2
            ):
                worker.stop()
            else:
                self._idle.append(worker)

    def _watch(self) -> None:
        while not self._closed.wait(WATCH_INTERVAL):
            with self._lock:
                for worker in self._busy:
                    if time.monotonic() - worker.last_heard > self._timeout:
                        worker.kill(
                            f"a page took over {self._timeout:g} seconds; raise --timeout to wait longer"
                        )
                    elif worker.megabytes() > self._memory:
                        worker.kill(
                            f"it needs over {self._memory} MB of memory; raise --memory to allow more"
                        )
