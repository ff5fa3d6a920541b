"""Progress on standard error, once a run has lasted long enough to want it."""

import sys
import threading
from typing import Self

from gridlift.cli.messages import counted, say

BAR_AFTER = 1.0  # seconds
BAR_EVERY = 0.2
LINE_EVERY = 10.0  # for a log, where a bar cannot be redrawn


class Progress:
    def __init__(self, files: int) -> None:
        self._files = files
        self._files_done = 0
        self._read = 0.0  # in files, parts of files included
        self._begun = threading.Lock()
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._draw if sys.stderr.isatty() else self._log, daemon=True)

    def advance(self, share: float) -> None:
        self._read += share
        # No sooner, since workers are forked only from a process with one thread.
        if self._begun.acquire(blocking=False):
            self._thread.start()

    def file_done(self) -> None:
        self._files_done += 1
        self.advance(max(0, self._files_done - self._read))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        if self._thread.is_alive():
            self._thread.join()

    def _status(self) -> str:
        return f"{self._files_done:,} of {counted(self._files, 'file')} done"

    def _log(self) -> None:
        while not self._over.wait(LINE_EVERY):
            say(f"{min(self._read / self._files, 1):.0%} read; {self._status()}")

    def _draw(self) -> None:
        if self._over.wait(BAR_AFTER):
            return
        from rich.console import Console
        from rich.progress import Progress as Bar

        with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(self._status(), total=self._files, completed=int(self._read))
            while not self._over.wait(BAR_EVERY):
                bar.update(task, description=self._status(), completed=self._read)
