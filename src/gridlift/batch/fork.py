"""Workers that are copies of this process, and so skip the start of Python and of what it has loaded."""

import gc
import os
import sys

import psutil

from gridlift.batch.worker import serve


def can_fork() -> bool:
    """A copy could inherit a lock that another thread holds, and macOS's libraries break in any copy."""
    return sys.platform == "linux" and psutil.Process().num_threads() == 1


class Fork(psutil.Process):
    """It has as much of `Popen` as the pool uses."""

    def __init__(self, environment: dict[str, str]) -> None:
        (its_input, requests), (replies, its_output) = os.pipe(), os.pipe()
        # A copy must not collect the parent's files, whose numbers it reuses. It also speeds our exit.
        gc.freeze()
        if not (pid := os.fork()):
            try:
                _detach(its_input, its_output)
                os.environ.update(environment)
                serve()
            finally:
                os._exit(1)
        os.close(its_input)
        os.close(its_output)
        self.stdin, self.stdout = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        super().__init__(pid)

    def poll(self) -> int | None:
        try:
            return self.wait(0)
        except psutil.TimeoutExpired:
            return None


def _detach(stdin: int, stdout: int) -> None:
    """From the parent's Ctrl-C, and from its files: the folder's lock, and the pipes to other workers."""
    os.setsid()
    os.dup2(stdin, 0)
    os.dup2(stdout, 1)
    os.closerange(3, max(map(int, os.listdir("/proc/self/fd"))) + 1)  # noqa: PTH208
