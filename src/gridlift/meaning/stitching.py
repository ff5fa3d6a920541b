"""Pieces into one table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from gridlift.meaning.captions import scale_in
from gridlift.meaning.context import Piece
from gridlift.meaning.mending import mended
from gridlift.meaning.outline import header_depth, rows_of
from gridlift.model.table import Cell, SetAside, Table
from gridlift.model.words import Words


class Part(NamedTuple):
    piece: Piece
    places: Sequence[int]  # the table's column for each of the piece's
    repeated_rows: int = 0
    starts_with_cut_row: bool = False


def stitched(parts: list[Part]) -> Table:
    """Empties `parts`, letting each go once its cells are moved, so that a long table is not held twice."""
    first = _described(parts)
    if len(parts) == 1:
        parts.clear()
        return first
    tables = [part.piece.table for part in parts]
    columns = max(table.columns for table in tables)
    whole = partial(
        replace,
        first,
        words=Words.joined([table.words for table in tables]),
        provenance=tuple(chain.from_iterable(table.provenance for table in tables)),
        # Pieces share their layout and so their faults: the weakest speaks for all.
        confidence=min(table.confidence for table in tables),
        findings=tuple(chain.from_iterable(table.findings for table in tables)),
        unassigned_word_ids=tuple(chain.from_iterable(table.unassigned_word_ids for table in tables)),
        set_aside=tuple(chain.from_iterable(map(_set_aside, parts))),
        rejected_spans=sum(table.rejected_spans for table in tables),
    )
    del tables
    cells, rows = _stacked(_drained(parts), columns)
    return whole(rows=rows, columns=columns, cells=cells)


def _drained(parts: list[Part]) -> Iterator[Part]:
    """In order, taking each out of the list."""
    parts.reverse()
    while parts:
        yield parts.pop()


def _described(parts: Sequence[Part]) -> Table:
    """The first piece, with its caption and unit line and the footnotes of all."""
    first, context = parts[0].piece.table, parts[0].piece.context
    header_rows = header_depth(first)
    if len(parts) > 1 and not header_rows:  # what each page repeats is a header, though the engine saw none
        header_rows = min(parts[1].repeated_rows, first.rows)
    header = chain.from_iterable(rows_of(first.cells, header_rows))
    # A unit within the heading of one column of values is that column's alone.
    inside = (
        scale_in(cell.text)
        for cell in header
        if cell.col_start == 0 or cell.col_end - cell.col_start > 1 or cell.text.startswith(("(", "单位"))
    )
    return replace(
        first,
        header_rows=header_rows,
        caption=context.caption,
        scale=context.scale or next(filter(None, inside), None),
        footnotes=tuple(dict.fromkeys(note for part in parts for note in part.piece.context.footnotes)),
    )


def _set_aside(part: Part) -> Iterator[SetAside]:
    table = part.piece.table
    yield from table.set_aside
    header = table.cells[: part.repeated_rows * table.columns]
    if ids := tuple(word for cell in header if cell.row_start < part.repeated_rows for word in cell.word_ids):
        yield SetAside("repeated_header", ids)


def _stacked(parts: Iterable[Part], columns: int) -> tuple[tuple[Cell, ...], int]:
    cells: list[Cell] = []
    rows = 0
    for part in parts:
        body = _widened(_without_header(part), part, columns)
        shift = rows - part.repeated_rows
        if part.starts_with_cut_row and (row := mended(cells[-columns:], body[:columns])):
            cells[-columns:], body, shift = row, body[columns:], shift - 1
        moved = list(range(shift, shift + part.piece.table.rows + 1))  # a row's cells share one int
        # `tuple.__new__` skips a named tuple's constructor, which would double the cost.
        cells += [tuple.__new__(Cell, (moved[cell[0]], moved[cell[1]], *cell[2:])) for cell in body]
        rows = part.piece.table.rows + shift
    return tuple(cells), rows


def _without_header(part: Part) -> Sequence[Cell]:
    """A header cell that reaches into the body leaves a blank there."""
    cells, depth = part.piece.table.cells, part.repeated_rows
    header = [cell for cell in cells[: depth * len(part.places)] if cell.row_start < depth]
    stubs = [cell._replace(row_start=depth, word_ids=(), text="") for cell in header if cell.row_end > depth]
    body = cells[len(header) :]
    return sorted([*stubs, *body], key=lambda cell: cell.place) if stubs else body


def _widened(cells: Sequence[Cell], part: Part, columns: int) -> Sequence[Cell]:
    """In the table's columns. One that the piece lacks gets blank cells without width."""
    places, turns = part.places, part.piece.table.turns
    if len(places) == columns:
        return cells
    widened = []
    for cell in cells:
        start, end = places[cell.col_start], places[cell.col_end - 1] + 1
        widened.append(cell._replace(col_start=start, col_end=end))
        upright = cell.box.turned(turns)
        before = range(start if cell.col_start == 0 else 0), upright._replace(right=upright.left)
        after = range(end, [*places, columns][cell.col_end]), upright._replace(left=upright.right)
        widened += [
            Cell(row, row + 1, column, column + 1, cell.page, edge.turned(-turns))
            for lacking, edge in (before, after)
            for column in lacking
            for row in range(cell.row_start, cell.row_end)
        ]
    return sorted(widened, key=lambda cell: cell.place)
