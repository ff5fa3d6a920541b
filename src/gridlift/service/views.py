"""A table in the portions that the review page asks for, so that its length does not matter."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter
from typing import Self

import numpy as np
from pydantic import BaseModel

from gridlift.export.records import value_text
from gridlift.meaning.corrections.panels import Panel, cell_index, word_ids_in
from gridlift.meaning.outline import word_places
from gridlift.model.grid import Span
from gridlift.model.table import AMOUNT_KINDS, Cell, Kind, Place, Table
from gridlift.model.words import Words
from gridlift.service.history import Version
from gridlift.service.summaries import Area, Summary
from gridlift.structure.text import text_of

SAMPLED_CELLS = 2000


class TableEntry(Summary):
    id: int  # a correction gives the table a new one
    correction: int | None  # the one that made this version

    @classmethod
    def listed(cls, version: Version) -> Self:
        return cls(**dict(version.draft.summary), id=version.id, correction=version.made_by)


class WordView(Area):
    text: str


class PanelView(BaseModel):
    """The grid on one page. Its borders are in the page's frame turned upright."""

    page: int
    skew: float  # the degrees, clockwise, by which a scan is tilted
    first_row: int
    column_borders: Sequence[float]
    row_borders: Sequence[float]
    spans: Sequence[Span]  # of its merged cells, with rows counted from its first


class FindingView(BaseModel):
    kind: str
    message: str
    cells: Sequence[Place]


class TableView(TableEntry):
    header_rows: int
    turns: int
    font_size: float
    caption: str | None
    scale: str | None
    footnotes: Sequence[str]
    confidence: float
    findings: list[FindingView]
    unassigned_words: list[WordView]
    panels: list[PanelView]
    amount_columns: list[bool]
    long_texts: list[list[str]]  # for each column, the texts that its width should suit


class CellView(Area):
    row_start: int
    row_end: int
    col_start: int
    col_end: int
    text: str
    kind: Kind
    value: str | None
    printed: str | None  # what the page says, where a person has typed something else
    words: list[WordView]


def table_view(version: Version, table: Table, panels: Sequence[Panel]) -> TableView:
    return TableView(
        **dict(TableEntry.listed(version)),
        header_rows=table.header_rows,
        turns=table.turns,
        font_size=float(np.median(table.words.sizes)) if len(table.words) else table.box.height,
        caption=table.caption,
        scale=table.scale,
        footnotes=table.footnotes,
        confidence=table.confidence,
        findings=[FindingView(**finding._asdict()) for finding in table.findings],
        unassigned_words=_word_views(table.words[word_places(table, table.unassigned_word_ids)]),
        panels=[
            PanelView(
                page=page,
                skew=grid.provenance.skew.degrees if grid.provenance.skew else 0,
                first_row=first_row,
                column_borders=grid.column_borders,
                row_borders=grid.row_borders,
                spans=grid.spans,
            )
            for page, first_row, grid, _ in panels
        ],
        amount_columns=[kind in AMOUNT_KINDS for kind in table.column_kinds],
        long_texts=_long_texts(table),
    )


def cell_views(table: Table, start: int, stop: int) -> list[CellView]:
    """The cells that cover any of these rows."""
    if start >= table.rows:
        return []
    covering = {cell_index(table, start, column) for column in range(table.columns)}
    first, last = (bisect_left(table.cells, row, key=itemgetter(0)) for row in (start, stop))
    cells = [table.cells[index] for index in sorted(covering.union(range(first, last)))]
    words = table.words[word_places(table, word_ids_in(cells))]
    ends = np.cumsum([len(cell.word_ids) for cell in cells]).tolist()
    return [_cell_view(cell, words[end - len(cell.word_ids) : end]) for cell, end in zip(cells, ends)]


def place_at(table: Table, page: int, x: float, y: float) -> Place | None:
    """The cell of the word at a point, which in a mended row lies elsewhere; or else the cell there."""
    left, top, right, bottom = table.words.boxes.T
    under = (table.words.pages == page) & (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    ids = set(table.words.ids[under].tolist())
    owners = (cell for cell in table.cells if ids and not ids.isdisjoint(cell.word_ids))
    around = (
        cell
        for cell in table.cells
        if cell.page == page and cell.box.left <= x < cell.box.right and cell.box.top <= y < cell.box.bottom
    )
    cell = next(owners, None) or next(around, None)
    return cell.place if cell else None


def _cell_view(cell: Cell, words: Words) -> CellView:
    return CellView(
        **{name: field for name, field in cell._asdict().items() if name != "value"},
        value=value_text(cell.value),
        printed=text_of(words) if cell.edited else None,
        words=_word_views(words),
    )


def _word_views(words: Words) -> list[WordView]:
    return [WordView(page=word.page, box=word.box, text=word.text) for word in words]


def _long_texts(table: Table) -> list[list[str]]:
    """The longest of the body and the longest of the header, judged by the two ends of the table."""
    body: list[list[str]] = [[""] for _ in range(table.columns)]
    header: list[list[str]] = [[""] for _ in range(table.columns)]
    for cell in table.cells[:SAMPLED_CELLS] + table.cells[SAMPLED_CELLS:][-SAMPLED_CELLS:]:
        if cell.col_end > cell.col_start + 1:
            continue
        if cell.row_start < table.header_rows:
            header[cell.col_start].append(cell.text)
        elif cell.kind == "text" and table.column_kinds[cell.col_start] != "text":
            body[cell.col_start] += cell.text.split()  # a stray text may wrap
        else:
            body[cell.col_start].append(cell.text)
    return [[max(texts, key=len) for texts in column] for column in zip(body, header)]
