"""A table's grids, recovered from its cells: one for each page or page column that it runs over."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from gridlift.model.box import Box
from gridlift.model.errors import CorrectionError
from gridlift.model.grid import Grid, Provenance, Span
from gridlift.model.table import Cell, Table


class Panel(NamedTuple):
    """Rows that share their column borders. The grid counts its rows from 0; the cells keep the table's."""

    page: int
    first_row: int
    grid: Grid
    cells: tuple[Cell, ...]

    @property
    def rows(self) -> range:
        return range(self.first_row, self.first_row + self.grid.rows)

    @property
    def box(self) -> Box:
        return self.grid.box_of(Span(0, self.grid.rows, 0, self.grid.columns))

    @property
    def region(self) -> Box:
        """Where the table has every word of the page."""
        return self.grid.provenance.region | self.box


def panels_of(table: Table) -> list[Panel]:
    """A table from a tilted scan must have been `levelled`."""
    starts = [*_panel_starts(table), len(table.cells)]
    by_page: dict[int, list[Provenance]] = {}
    for origin in table.provenance:
        by_page.setdefault(origin.page or table.page, []).append(origin)
    return [
        _panel(table, table.cells[start:end], by_page.get(table.cells[start].page, []))
        for start, end in pairwise(starts)
    ]


def panel_at(panels: Sequence[Panel], row: int) -> Panel:
    for panel in panels:
        if row in panel.rows:
            return panel
    raise CorrectionError(f"there is no row {row}; choose from 0 to {panels[-1].rows[-1]}")


def cell_index(table: Table, row: int, column: int) -> int:
    """Of the cell that covers that row and column."""
    if not (0 <= row < table.rows and 0 <= column < table.columns):
        size = f"{table.rows} rows and {table.columns} columns"
        raise CorrectionError(f"there is no row {row}, column {column}; the table has {size}, counted from 0")
    after = bisect_left(table.cells, (row, column + 1), key=attrgetter("place"))
    cells = table.cells
    return next(
        index
        for index in reversed(range(after))
        if row < cells[index].row_end and cells[index].col_start <= column < cells[index].col_end
    )


def with_panels(table: Table, panels: Sequence[Panel]) -> Table:
    """The table with these panels' cells, one under another."""
    cells: list[Cell] = []
    rows = 0
    for panel in panels:
        cells += moved_down(panel.cells, rows - panel.first_row)
        rows += panel.grid.rows
    first = panels[0]
    return replace(
        table, page=first.page, box=first.box, rows=rows, columns=first.grid.columns, cells=tuple(cells)
    )


def moved_down(cells: Iterable[Cell], rows: int) -> Iterable[Cell]:
    return (Cell._make((cell[0] + rows, cell[1] + rows, *cell[2:])) for cell in cells) if rows else cells


def word_ids_in(cells: Iterable[Cell]) -> list[int]:
    return list(chain.from_iterable(cell.word_ids for cell in cells))


def _panel_starts(table: Table) -> Iterator[int]:
    """A panel starts at a row that does not lie directly under the last, or at the top of a region."""
    region_tops = {(origin.page, origin.region.turned(table.turns).top) for origin in table.provenance}
    start, reach, floor = 0, 0, None
    for row, group in groupby(table.cells, attrgetter("row_start")):
        cells = list(group)
        first = next(filter(_has_area, cells), cells[0])
        ceiling = first.page, first.box.turned(table.turns).top
        if row == reach and (ceiling != floor or ceiling in region_tops):
            yield start
        lowest = max(cells, key=lambda cell: (cell.row_end, cell is first))
        if lowest.row_end > reach:
            reach, floor = lowest.row_end, (lowest.page, lowest.box.turned(table.turns).bottom)
        start += len(cells)


def _panel(table: Table, cells: tuple[Cell, ...], origins: Sequence[Provenance]) -> Panel:
    page, first_row = cells[0].page, cells[0].row_start
    # The blanks of a column that this page lacks are weaker evidence, so the other cells come after them.
    row_starts, row_ends, col_starts, col_ends, _, boxes, *_ = zip(*sorted(cells, key=_has_area))
    lefts, tops, rights, bottoms = zip(
        *([box.turned(table.turns) for box in boxes] if table.turns else boxes)
    )
    xs = _borders(dict(zip(col_starts + col_ends, lefts + rights)))
    ys = _borders(dict(zip(row_starts + row_ends, tops + bottoms)))
    box = Box(xs[0], ys[0], xs[-1], ys[-1]).turned(-table.turns)
    origin = max(origins, key=lambda each: (each.region & box).area, default=Provenance(box, page=page))
    spans = tuple(
        Span(top - first_row, bottom - first_row, left, right)
        for top, bottom, left, right in zip(row_starts, row_ends, col_starts, col_ends)
        if bottom - top > 1 or right - left > 1
    )
    return Panel(page, first_row, Grid(xs, ys, table.engine, origin, spans, turns=table.turns), cells)


def _has_area(cell: Cell) -> bool:
    left, top, right, bottom = cell.box
    return left < right and top < bottom


def _borders(known: dict[int, float]) -> tuple[float, ...]:
    """A border that merged cells hide all along lies evenly between its neighbours."""
    indices, positions = zip(*sorted(known.items()))
    return tuple(np.interp(range(indices[0], indices[-1] + 1), indices, positions).tolist())
