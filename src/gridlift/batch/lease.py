"""A lock in an object store: an object that its holder keeps rewriting, and that lapses when it stops."""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from gridlift.batch.s3 import ConflictError, NoSuchObjectError, S3Path, StorageError

RENEW_EVERY = 3.0  # seconds
LAPSES_AFTER = 30.0


class Lease:
    def __init__(self, path: S3Path, on_wait: Callable[[], None]) -> None:
        self._path = path
        self._token = uuid.uuid4().hex
        self._etag = self._acquire(on_wait)
        self._renewed = time.monotonic()
        self._lock = threading.Lock()

    def confirm(self) -> None:
        """Renews the lease if that is due. Raises `ConflictError` if another run has it now."""
        with self._lock:
            if time.monotonic() - self._renewed < RENEW_EVERY:
                return
            try:
                self._etag = self._write(self._etag)
            except ConflictError:
                # A write whose answer was lost has changed the tag, and left the lease ours.
                held = self._path.current()
                if not (held and held.read_bytes().startswith(self._token.encode())):
                    raise
                self._etag = self._write(held.etag)
            self._renewed = time.monotonic()

    def _acquire(self, on_wait: Callable[[], None]) -> str:
        """Only changes of the object are timed, so the machines' clocks need not agree."""
        seen, since = None, time.monotonic()
        while True:
            etag = held.etag if (held := self._path.current()) else None
            if etag is None or (etag == seen and time.monotonic() - since > LAPSES_AFTER):
                with suppress(ConflictError, *([NoSuchObjectError] if etag else [])):
                    return self._write(etag)
            elif etag != seen:
                if seen is None:
                    on_wait()
                seen, since = etag, time.monotonic()
            time.sleep(RENEW_EVERY / 3)

    def _write(self, etag: str | None) -> str:
        return self._path.replace_bytes(f"{self._token} {time.time()}".encode(), etag)


@contextmanager
def leased(path: S3Path, on_wait: Callable[[], None]) -> Iterator[Lease]:
    lease, over = Lease(path, on_wait), threading.Event()

    def keep() -> None:
        while not over.wait(RENEW_EVERY):
            with suppress(StorageError):  # the run hears of it when it next confirms
                lease.confirm()

    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        yield lease
    finally:
        over.set()
        keeper.join()
        with suppress(StorageError):
            lease.confirm()
            path.unlink()
