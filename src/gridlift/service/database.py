"""The SQLite file, and the rule that one service at a time uses a data folder."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from gridlift.model.errors import OptionsError

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;

CREATE TABLE IF NOT EXISTS documents (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    options TEXT NOT NULL,
    has_password INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'absent',  -- so while its files are being written or removed
    error TEXT,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
CREATE TABLE IF NOT EXISTS corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    change TEXT NOT NULL,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
CREATE TABLE IF NOT EXISTS versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    file TEXT NOT NULL,
    place INTEGER NOT NULL,
    replay TEXT NOT NULL,
    summary TEXT NOT NULL,
    made_by INTEGER REFERENCES corrections ON DELETE CASCADE,
    replaced_by INTEGER REFERENCES corrections ON DELETE SET NULL
);
CREATE INDEX IF NOT EXISTS documents_by_status ON documents (status);
CREATE INDEX IF NOT EXISTS corrections_by_document ON corrections (document);
CREATE INDEX IF NOT EXISTS versions_by_document ON versions (document);
CREATE INDEX IF NOT EXISTS versions_by_maker ON versions (made_by);
CREATE INDEX IF NOT EXISTS versions_by_replacer ON versions (replaced_by);
"""


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._lock = threading.RLock()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """What `run` does inside is done whole or not at all, and no other thread comes between."""
        with self._lock, self._connection:
            self._connection.execute("BEGIN")
            yield

    def run(self, statement: str, *values: object) -> list[tuple]:
        with self._lock:
            return self._connection.execute(statement, values).fetchall()

    # RETURNING would serve for these two, but needs a later SQLite than RHEL 9 has.
    def insert(self, statement: str, *values: object) -> int:
        """The new row's id."""
        with self._lock:
            return self._connection.execute(statement, values).lastrowid or 0

    def changes(self, statement: str, *values: object) -> bool:
        """Runs the statement, and says whether it found a row to change."""
        with self._lock:
            return self._connection.execute(statement, values).rowcount > 0


@contextmanager
def open_database(folder: Path) -> Iterator[Database]:
    path = folder / "gridlift.sqlite"
    with ExitStack() as stack:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "gridlift.lock").acquire(timeout=1))
            path.touch(0o600)
            connection = sqlite3.connect(path, check_same_thread=False, isolation_level=None)
            stack.enter_context(closing(connection)).executescript(SCHEMA)
        except Timeout:
            raise OptionsError(f"{folder}: another service is using it; choose another --data") from None
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise OptionsError(f"{folder}: cannot keep data there ({cause}); choose another --data") from None
        yield Database(connection)


@contextmanager
def durable_file(path: Path) -> Iterator[IO[bytes]]:
    """Once the block ends, the file outlasts a power cut. The database names it only after that."""
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
    for folder in path.parents[:2] if os.name == "posix" else ():
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
