"""A document's life: accepted, queued, read by a worker, and in the end deleted."""

import json
import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from gridlift.batch.pool import Pool
from gridlift.model.errors import GridliftError, describe_fault
from gridlift.model.options import Options
from gridlift.service import tasks
from gridlift.service.database import Database
from gridlift.service.errors import BusyError, ConflictError, LockedError
from gridlift.service.history import Draft, History
from gridlift.service.settings import Settings
from gridlift.service.store import ORIGINAL, SOURCE, Entry, Store
from gridlift.service.uploads import Upload, options_from

T = TypeVar("T")

MAX_WAITING_CALLS = 32  # fewer than the server has threads, so that it still answers when workers are busy

log = logging.getLogger(__name__)


class Documents:
    """Calls that someone waits for have workers of their own, so that a long queue does not hold them up."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self.store, self.history = Store(database, settings.data), History(database)
        self.progress: dict[str, tuple[int, int]] = {}  # pages done and to do, for each running document
        self._settings, self._database = settings, database
        self._passwords: dict[str, str] = {}
        self._queue: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._calls = threading.Semaphore(MAX_WAITING_CALLS)
        self._for_queue = Pool(settings.jobs, timeout=settings.timeout, memory=settings.memory)
        self._for_calls = Pool(max(2, settings.jobs), timeout=settings.timeout, memory=settings.memory)
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(settings.jobs)]

    def start(self) -> None:
        for id in self.store.queued():
            self._queue.put(id)
        for thread in self._threads:
            thread.start()
        self.call(tasks.warm_up, self._settings.defaults)

    def close(self) -> None:
        """What was running is read again at the next start."""
        self._for_queue.close()
        self._for_calls.close()
        for _ in self._threads:
            self._queue.put(None)
        for thread in self._threads:
            thread.join()

    def accept(self, upload: Upload) -> Entry:
        choices = upload.choices()
        options_from(self._settings.defaults, choices, upload.name, upload.password)  # refuses wrong ones now
        entry = self.store.add(
            upload.name,
            upload.file.file,
            json.dumps(choices),
            bool(upload.password),
            self._settings.max_queue,
        )
        if upload.password:
            self._passwords[entry.id] = upload.password
        self._queue.put(entry.id)
        return entry

    def finished(self, id: str) -> Entry:
        entry = self.store.get(id)
        if entry.status != "done":
            raise ConflictError(entry.error or f"the document is {entry.status}; ask again once it is done")
        return entry

    def unlock(self, entry: Entry, password: str) -> None:
        self.call(tasks.check_password, self.source(entry), self.options(entry, password))
        self._passwords[entry.id] = password
        if self.store.advance(entry.id, "failed", "queued"):
            self._queue.put(entry.id)

    def is_locked(self, entry: Entry) -> bool:
        return bool(entry.has_password) and entry.id not in self._passwords

    def delete(self, id: str) -> None:
        self.store.delete(id)
        self._passwords.pop(id, None)
        self.progress.pop(id, None)

    def source(self, entry: Entry) -> Path:
        return self.store.folder(entry.id) / SOURCE

    def options(self, entry: Entry, password: str | None = None) -> Options:
        password = password or self._passwords.get(entry.id)
        return options_from(self._settings.defaults, json.loads(entry.options), entry.name, password)

    def call(self, task: Callable[..., T], *arguments: Any) -> T:
        if not self._calls.acquire(blocking=False):
            raise BusyError("every worker is busy; try again shortly")
        try:
            return self._for_calls.run(task, *arguments)
        finally:
            self._calls.release()

    def _work(self) -> None:
        while id := self._queue.get():
            try:
                with suppress(CancelledError):
                    self._attempt(id)
            except Exception:  # such as a full disk; the thread must live on for the other documents
                log.exception("document %s stays unread until the next start", id)

    def _attempt(self, id: str) -> None:
        if not self.store.advance(id, "queued", "running"):
            return
        self.progress[id] = 0, 0
        try:
            self._read(self.store.get(id))
        except CancelledError:
            raise
        except Exception as error:
            if isinstance(error, LockedError):
                self._passwords.pop(id, None)
                self.store.note_password(id)
            cause = str(error) if isinstance(error, GridliftError) else describe_fault(error)
            self.store.advance(id, "running", "failed", cause)
        finally:
            self.progress.pop(id, None)

    def _read(self, entry: Entry) -> None:
        def note_progress(done: int, total: int) -> None:
            if entry.id not in self.progress:
                raise CancelledError  # it has been deleted, and this stops its worker
            self.progress[entry.id] = done, total

        arguments = (
            self.source(entry),
            entry.name,
            self.options(entry),
            self.store.folder(entry.id) / ORIGINAL,
        )
        summaries = self._for_queue.run(tasks.extract_to_file, *arguments, on_progress=note_progress)
        drafts = [Draft(place, ORIGINAL, place, "[]", summary) for place, summary in enumerate(summaries)]
        with self._database.transaction():
            if self.store.advance(entry.id, "running", "done"):
                self.history.add(entry.id, drafts)
