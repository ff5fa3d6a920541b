"""A finished document's tables as they now stand, and the corrections that change them."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from gridlift.export.json import load, write_json
from gridlift.meaning import corrections
from gridlift.meaning.corrections import Approve, Correction, EditText, SetHeaderRows
from gridlift.meaning.corrections.operations import rechecked
from gridlift.meaning.corrections.panels import Panel, panels_of
from gridlift.model.document import Document
from gridlift.model.errors import CorrectionError, GridliftError
from gridlift.model.options import Options
from gridlift.model.selection import ANY_FILE, Region
from gridlift.model.table import Table
from gridlift.model.tilting import levelled
from gridlift.service import tasks
from gridlift.service.cache import Cache
from gridlift.service.database import durable_file
from gridlift.service.documents import Documents
from gridlift.service.history import Draft, Id, Version
from gridlift.service.store import ORIGINAL, Entry
from gridlift.service.summaries import Summary


@dataclass(frozen=True)
class Join:
    """The table `lower` goes under this one."""

    op: Literal["join"]
    lower: Id


@dataclass(frozen=True)
class Separate:
    """A new table starts at `row`."""

    op: Literal["separate"]
    row: int


@dataclass(frozen=True)
class Remove:
    """This is no table."""

    op: Literal["remove"]


class Extraction(BaseModel):
    """The regions of one table, in order, and the tables whose place it takes."""

    op: Literal["extract"] = "extract"
    regions: list[Region] = Field(min_length=1)
    replaces: list[Id] = []


Change = Annotated[Correction | Join | Separate | Remove, Field(discriminator="op")]
Outcome = tuple[int, list[Version]]  # a correction's id, and what it made

# These move no border, so they are kept as a list to replay: typing in a long table does not save it whole.
Light = EditText | SetHeaderRows | Approve
REPLAY = TypeAdapter(list[Annotated[Light, Field(discriminator="op")]])
CHANGE: TypeAdapter[Change] = TypeAdapter(Change)
CACHED = 6


class Reviews:
    def __init__(self, documents: Documents) -> None:
        self._documents, self._history = documents, documents.history
        self._files = Cache[Document](CACHED)
        self._tables = Cache[Table](2 * CACHED)
        self._panels = Cache[list[Panel]](CACHED)

    def original(self, entry: Entry) -> Document:
        return self._file(entry, ORIGINAL)

    def document(self, entry: Entry, versions: Sequence[Version] | None = None) -> Document:
        """With those tables, or with all that it now has."""
        original = self.original(entry)
        chosen = self._history.current(entry.id) if versions is None else versions
        tables = (
            self.table(entry, version) if version.made_by else original.tables[version.draft.place]
            for version in chosen
        )
        return replace(original, tables=tuple(tables))

    def table(self, entry: Entry, version: Version) -> Table:
        def replayed() -> Table:
            replay = REPLAY.validate_json(version.draft.replay)
            return corrections.correct(
                self._saved(entry, version), *replay, options=self._documents.options(entry)
            )

        return self._tables.get(version.id, replayed)

    def level_table(self, entry: Entry, version: Version) -> Table:
        return self._tables.get(("level", version.id), lambda: levelled(self.table(entry, version)))

    def panels(self, entry: Entry, version: Version) -> list[Panel]:
        key = entry.id, version.draft.file, version.draft.place
        return self._panels.get(key, lambda: panels_of(levelled(self._saved(entry, version))))

    def correct(self, entry: Entry, id: int, change: Change) -> Outcome:
        version, options = self._history.get(entry.id, id), self._documents.options(entry)
        table, record = self.table(entry, version), CHANGE.dump_json(change).decode()
        match change:
            case Join(lower=lower_id):
                lower = self._history.get(entry.id, lower_id)
                joined = corrections.join(table, self.table(entry, lower), options=options)
                return self._save(entry, record, [version, lower], [joined], version.draft.rank)
            case Separate(row=row):
                tables: Sequence[Table] = corrections.separate(table, row, options=options)
            case Remove():
                tables = []
            case _:
                tables = [corrections.correct(table, change, options=options)]
        if not isinstance(change, Light):
            return self._save(entry, record, [version], tables, version.draft.rank)
        replay = REPLAY.dump_json([*REPLAY.validate_json(version.draft.replay), change]).decode()
        draft = version.draft._replace(replay=replay, summary=Summary.of(tables[0]))
        correction, made = self._history.replace(entry.id, record, [version], [draft])
        self._tables.get(made[0].id, lambda: tables[0])
        return correction, made

    def extract(self, entry: Entry, request: Extraction) -> Outcome:
        old = [self._history.get(entry.id, id) for id in request.replaces]
        options = self._documents.options(entry)
        only_there = options.model_copy(
            update={
                "regions": {ANY_FILE: tuple(request.regions)},
                "pages": None,
                "template": None,
                "join": True,
            }
        )
        found = self._documents.call(tasks.extract, self._documents.source(entry), entry.name, only_there)
        for failure in found.failures:
            raise CorrectionError(f"page {failure.page}: {failure.message}")
        # The whole document has more evidence of how it writes numbers than these regions do.
        convention = next((table.convention for table in self.original(entry).tables), None)
        tables = [
            rechecked(replace(levelled(table), convention=convention or table.convention), options)
            for table in found.tables
        ]
        tables = _joined_where_possible(tables, options)
        rank = old[0].draft.rank if old else self._rank_for(entry, request.regions[0])
        return self._save(entry, request.model_dump_json(), old, tables, rank)

    def undo(self, entry: Entry, correction: int) -> list[Version]:
        gone, back = self._history.undo(entry.id, correction)
        for file in {version.draft.file for version in gone} - {version.draft.file for version in back}:
            (self._documents.store.folder(entry.id) / file).unlink(missing_ok=True)
        return back

    def forget(self) -> None:
        for cache in (self._files, self._tables, self._panels):
            cache.clear()

    def _file(self, entry: Entry, name: str) -> Document:
        return self._files.get((entry.id, name), lambda: load(self._documents.store.folder(entry.id) / name))

    def _saved(self, entry: Entry, version: Version) -> Table:
        return self._file(entry, version.draft.file).tables[version.draft.place]

    def _save(
        self, entry: Entry, record: str, old: Sequence[Version], tables: Sequence[Table], rank: int
    ) -> Outcome:
        path = self._documents.store.folder(entry.id) / f"{uuid.uuid4().hex}.json"
        document = Document(self.original(entry).source, tuple(tables))
        drafts = [
            Draft(rank, path.name, place, "[]", Summary.of(table)) for place, table in enumerate(tables)
        ]
        try:
            if tables:
                with durable_file(path) as file:
                    write_json(document, file)
                self._files.get((entry.id, path.name), lambda: document)
            return self._history.replace(entry.id, record, old, drafts)
        except (GridliftError, OSError):
            path.unlink(missing_ok=True)
            raise

    def _rank_for(self, entry: Entry, region: Region) -> int:
        """That of the last table to start above the region."""
        drafts = (version.draft for version in self._history.current(entry.id))
        starts = ((draft.summary.regions[0], draft.rank) for draft in drafts)
        return max(
            (rank for start, rank in starts if (start.page, start.box[1]) < (region.page, region.box[1])),
            default=-1,
        )


def _joined_where_possible(pieces: Sequence[Table], options: Options) -> list[Table]:
    tables = list(pieces[:1])
    for piece in pieces[1:]:
        try:
            tables[-1] = corrections.join(tables[-1], piece, options=options)
        except CorrectionError:
            tables.append(piece)
    return tables
