"""The endpoints for looking at a document's tables and correcting them."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel, NonNegativeInt

from gridlift.meaning.corrections import template_of
from gridlift.model.table import Place
from gridlift.model.template import Template
from gridlift.service.dependencies import Current, Finished, Parts
from gridlift.service.downloads import attachment
from gridlift.service.history import Id
from gridlift.service.reviews import Change, Extraction, Outcome
from gridlift.service.views import CellView, TableEntry, TableView, cell_views, place_at, table_view

router = APIRouter(prefix="/api/documents/{id}", tags=["tables"])


class Corrected(BaseModel):
    correction: int
    tables: list[TableEntry]  # those that it made


class CorrectionView(BaseModel):
    id: int
    created: str
    change: dict[str, Any]


@router.get("/tables")
def list_tables(parts: Parts, entry: Finished) -> list[TableEntry]:
    """In the order of `result.tables`."""
    return list(map(TableEntry.listed, parts.documents.history.current(entry.id)))


@router.post("/tables", status_code=201)
def extract_regions(parts: Parts, entry: Finished, request: Extraction) -> Corrected:
    """Read regions as one table, in place of those in `replaces`."""
    return _corrected(parts.reviews.extract(entry, request))


@router.get("/tables/{table}")
def get_table(parts: Parts, entry: Finished, version: Current) -> TableView:
    """All but its cells. On a tilted scan, its borders and words are given on the page set level."""
    return table_view(
        version, parts.reviews.level_table(entry, version), parts.reviews.panels(entry, version)
    )


@router.get("/tables/{table}/cells")
def list_cells(
    parts: Parts,
    entry: Finished,
    version: Current,
    start: NonNegativeInt = 0,
    rows: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> list[CellView]:
    """The cells of some rows, with their words; on a tilted scan, on the page set level."""
    return cell_views(parts.reviews.level_table(entry, version), start, start + rows)


@router.get("/tables/{table}/place")
def find_cell(parts: Parts, entry: Finished, version: Current, page: int, x: float, y: float) -> Place | None:
    """The row and column of the cell at a point of a page."""
    return place_at(parts.reviews.table(entry, version), page, x, y)


@router.get("/tables/{table}/template")
def get_template(parts: Parts, entry: Finished, version: Current, response: Response) -> Template:
    """The table's layout, for the `template` option."""
    response.headers.update(attachment(entry.name, ".template.json"))
    return template_of(parts.reviews.table(entry, version), parts.reviews.original(entry))


@router.post("/tables/{table}/corrections", status_code=201)
def correct_table(parts: Parts, entry: Finished, table: Id, change: Annotated[Change, Body()]) -> Corrected:
    """The table gets a new id. The answer is 409 if someone has corrected it since it had this one."""
    return _corrected(parts.reviews.correct(entry, table, change))


@router.get("/corrections")
def list_corrections(parts: Parts, entry: Finished) -> list[CorrectionView]:
    """The oldest first."""
    records = parts.documents.history.records(entry.id)
    return [
        CorrectionView(id=id, created=created, change=json.loads(change)) for id, change, created in records
    ]


@router.delete("/corrections/{correction}")
def undo_correction(parts: Parts, entry: Finished, correction: Id) -> list[TableEntry]:
    """Answers with the tables that are back."""
    return list(map(TableEntry.listed, parts.reviews.undo(entry, correction)))


def _corrected(outcome: Outcome) -> Corrected:
    correction, made = outcome
    return Corrected(correction=correction, tables=list(map(TableEntry.listed, made)))
