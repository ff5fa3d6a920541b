"""Uploaded documents: a row for each, and a folder with its file and its results."""

import shutil
import uuid
from pathlib import Path
from typing import IO, Literal, NamedTuple

from gridlift.service.database import Database, durable_file
from gridlift.service.errors import BusyError, NotFoundError

Status = Literal["queued", "running", "done", "failed"]

SOURCE = "source"
ORIGINAL = "original.json"


class Entry(NamedTuple):
    id: str
    name: str
    options: str  # the request's, as JSON, without the password
    has_password: bool
    status: Status
    error: str | None
    created: str


class Store:
    def __init__(self, database: Database, data: Path) -> None:
        self._database, self._root = database, data.resolve() / "documents"
        self._root.mkdir(0o700, exist_ok=True)
        for (id,) in database.run("SELECT id FROM documents WHERE status = 'absent'"):
            self._remove(id)
        database.run("UPDATE documents SET status = 'queued' WHERE status = 'running'")

    def folder(self, id: str) -> Path:
        return self._root / id

    def add(self, name: str, content: IO[bytes], options: str, has_password: bool, max_queue: int) -> Entry:
        id = uuid.uuid4().hex
        with self._database.transaction():
            if self._waiting() >= max_queue:
                raise BusyError(f"{max_queue} documents are waiting already; try again shortly")
            self._database.run(
                "INSERT INTO documents (id, name, options, has_password) VALUES (?, ?, ?, ?)",
                *(id, name, options, has_password),
            )
        try:
            self.folder(id).mkdir()
            with durable_file(self.folder(id) / SOURCE) as file:
                shutil.copyfileobj(content, file)
        except OSError:
            self._remove(id)
            raise
        self._database.run("UPDATE documents SET status = 'queued' WHERE id = ?", id)
        return self.get(id)

    def get(self, id: str) -> Entry:
        for row in self._database.run("SELECT * FROM documents WHERE id = ? AND status != 'absent'", id):
            return Entry(*row)
        raise NotFoundError("there is no such document; it may have been deleted")

    def newest(self, limit: int = -1, offset: int = 0) -> list[Entry]:
        query = "SELECT * FROM documents WHERE status != 'absent' ORDER BY rowid DESC LIMIT ? OFFSET ?"
        return list(map(Entry._make, self._database.run(query, limit, offset)))

    def queued(self) -> list[str]:
        rows = self._database.run("SELECT id FROM documents WHERE status = 'queued' ORDER BY rowid")
        return [id for (id,) in rows]

    def _waiting(self) -> int:
        query = "SELECT count(*) FROM documents WHERE status IN ('absent', 'queued', 'running')"
        return self._database.run(query)[0][0]

    def advance(self, id: str, old: Status, new: Status, error: str | None = None) -> bool:
        """False if the document has been deleted, or has moved on meanwhile."""
        query = "UPDATE documents SET status = ?, error = ? WHERE id = ? AND status = ?"
        return self._database.changes(query, new, error, id, old)

    def note_password(self, id: str) -> None:
        self._database.run("UPDATE documents SET has_password = 1 WHERE id = ?", id)

    def delete(self, id: str) -> None:
        self._database.run("UPDATE documents SET status = 'absent' WHERE id = ?", self.get(id).id)
        self._remove(id)
        # The log would go on holding the document's captions and what was typed into it.
        self._database.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def _remove(self, id: str) -> None:
        shutil.rmtree(self.folder(id), ignore_errors=True)
        self._database.run("DELETE FROM documents WHERE id = ?", id)
