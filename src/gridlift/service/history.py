"""The versions of a document's tables.

A version never changes. A correction replaces some versions with new ones, so a table's id also says which
state of it a person saw: an id that has been replaced is a conflict.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from gridlift.service.database import Database
from gridlift.service.errors import ConflictError, NotFoundError
from gridlift.service.summaries import Summary

Id = Annotated[int, Field(ge=0, lt=2**63)]  # what SQLite can hold

CHANGED = "someone else has changed this table; load it again and repeat the correction"


class Draft(NamedTuple):
    """A version is the table at `place` in a result file, with the corrections of `replay` made to it."""

    rank: int  # orders the tables of a page
    file: str
    place: int
    replay: str
    summary: Summary


class Version(NamedTuple):
    id: int
    draft: Draft
    made_by: int | None


class Record(NamedTuple):
    id: int
    change: str
    created: str


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def current(self, document: str) -> list[Version]:
        """In reading order."""
        versions = self._versions("document = ? AND replaced_by IS NULL", document)
        return sorted(versions, key=lambda version: _reading_order(version.draft))

    def get(self, document: str, id: int) -> Version:
        for version in self._versions("document = ? AND id = ? AND replaced_by IS NULL", document, id):
            return version
        # Ids are never used twice, and one that was undone has no row.
        issued = self._database.run("SELECT 1 FROM sqlite_sequence WHERE name = 'versions' AND seq >= ?", id)
        if issued and not self._versions("document != ? AND id = ?", document, id):
            raise ConflictError(CHANGED)
        raise NotFoundError("the document has no such table; list its tables for their ids")

    def counts(self, document: str) -> tuple[int, int, int]:
        """How many tables there are, how many need review, and how many are approved."""
        query = """
            SELECT count(*),
                total(json_extract(summary, '$.needs_review')), total(json_extract(summary, '$.approved'))
            FROM versions WHERE document = ? AND replaced_by IS NULL"""
        tables, flagged, approved = self._database.run(query, document)[0]
        return tables, int(flagged), int(approved)

    def records(self, document: str) -> list[Record]:
        query = "SELECT id, change, created FROM corrections WHERE document = ? ORDER BY id"
        return list(map(Record._make, self._database.run(query, document)))

    def add(self, document: str, drafts: Sequence[Draft], made_by: int | None = None) -> list[Version]:
        query = "INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL)"
        rows = ((document, *draft[:-1], draft.summary.model_dump_json(), made_by) for draft in drafts)
        return [
            Version(self._database.insert(query, *row), draft, made_by) for row, draft in zip(rows, drafts)
        ]

    def replace(
        self, document: str, change: str, old: Sequence[Version], drafts: Sequence[Draft]
    ) -> tuple[int, list[Version]]:
        """The correction's id, and the new versions."""
        with self._database.transaction():
            for version in old:
                self.get(document, version.id)
            if not self._database.run("SELECT 1 FROM documents WHERE id = ?", document):
                raise NotFoundError("the document has been deleted; upload it again")
            query = "INSERT INTO corrections (document, change) VALUES (?, ?)"
            correction = self._database.insert(query, document, change)
            for version in old:
                self._database.run("UPDATE versions SET replaced_by = ? WHERE id = ?", correction, version.id)
            return correction, self.add(document, drafts, correction)

    def undo(self, document: str, correction: int) -> tuple[list[Version], list[Version]]:
        """The versions that are gone, and those that are back."""
        with self._database.transaction():
            if self._versions("made_by = ? AND replaced_by IS NOT NULL", correction):
                raise ConflictError("the table has been changed since; undo the later corrections first")
            gone, back = (
                self._versions("made_by = ?", correction),
                self._versions("replaced_by = ?", correction),
            )
            query = "DELETE FROM corrections WHERE id = ? AND document = ?"
            if not self._database.changes(query, correction, document):
                raise NotFoundError("there is no such correction; it may have been undone already")
        return gone, back

    def _versions(self, condition: str, *values: object) -> list[Version]:
        query = f"""
            SELECT id, rank, file, place, replay, summary, made_by
            FROM versions WHERE {condition} ORDER BY id"""
        return [
            Version(id, Draft(rank, file, place, replay, Summary.model_validate_json(summary)), made_by)
            for id, rank, file, place, replay, summary, made_by in self._database.run(query, *values)
        ]


def _reading_order(draft: Draft) -> tuple[float, ...]:
    first = draft.summary.regions[0]
    return first.page, draft.rank, first.box[1], first.box[0]
