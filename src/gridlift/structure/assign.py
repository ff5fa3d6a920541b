"""Words into cells: the one step from any engine's grid to a table."""

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Box, Boxes, turned
from gridlift.model.grid import Grid, Span
from gridlift.model.limits import GRID_SIZE
from gridlift.model.options import WORD_COVERAGE
from gridlift.model.table import Cell, SetAside, Table
from gridlift.model.words import Mark, Words
from gridlift.reading.arrays import Indices, places_in_runs
from gridlift.structure.text import passages

NO_CELL = -1
UNTYPED = tuple(Cell._field_defaults[name] for name in Cell._fields[Cell._fields.index("text") + 1 :])


def assign_words(grid: Grid, words: Words, page: int, word_coverage: float = WORD_COVERAGE) -> Table:
    """Put each word in the cell that covers most of it, if that is at least `word_coverage` of its area.

    `words` are all those of the region, in the page's frame. Marked words are set aside.
    """
    GRID_SIZE.check(grid.rows * grid.columns)
    content = words.content
    spans, cell_at = _tiling(grid)
    homes = _best_cells(turned(content.boxes, grid.turns), grid, spans, cell_at, word_coverage)
    placed = homes != NO_CELL
    word_ids, texts = passages(content if placed.all() else content[placed], homes[placed], len(spans))
    return Table(
        page=page,
        box=grid.box_of(Span(0, grid.rows, 0, grid.columns)),
        rows=grid.rows,
        columns=grid.columns,
        cells=_cells(grid, spans, page, word_ids, texts),
        words=words,
        engine=grid.engine,
        provenance=(grid.provenance,),
        turns=grid.turns,
        header_rows=grid.header_rows,
        section_rows=grid.section_rows,
        confidence=grid.confidence,
        findings=grid.findings,
        unassigned_word_ids=tuple(content.ids[~placed].tolist()),
        set_aside=() if content is words else _set_aside(words),
        rejected_spans=grid.rejected_spans,
    )


def _tiling(grid: Grid) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each cell's span, in row then column order, and the cell at each row and column."""
    slots = np.arange(grid.rows * grid.columns)
    spans = np.empty((len(slots), 4), np.intp)
    spans[:, 0], spans[:, 2] = np.divmod(slots, grid.columns)
    spans[:, 1::2] = spans[:, ::2] + 1
    corners = slots.reshape(grid.rows, grid.columns)
    if not grid.spans:
        return spans, corners
    corners = corners.copy()
    for span in grid.spans:
        corner = span.row_start * grid.columns + span.col_start
        corners[span.row_start : span.row_end, span.col_start : span.col_end] = corner
        spans[corner] = span
    is_corner = corners.ravel() == slots
    return spans[is_corner], (is_corner.cumsum() - 1)[corners]


def _best_cells(
    boxes: Boxes, grid: Grid, spans: NDArray[np.intp], cell_at: NDArray[np.intp], word_coverage: float
) -> Indices:
    """For each upright box, the first of the cells that cover it best, or NO_CELL."""
    xs, ys = np.array(grid.column_borders), np.array(grid.row_borders)
    word, row, column = _slots_touched(boxes, xs, ys)
    cell = cell_at[row, column]
    row_start, row_end, col_start, col_end = spans[cell].T
    left, top, right, bottom = boxes[word].T.astype(float)
    across = np.minimum(right, xs[col_end]) - np.maximum(left, xs[col_start])
    down = np.minimum(bottom, ys[row_end]) - np.maximum(top, ys[row_start])
    shared = np.maximum(across, 0) * down
    cell[(shared <= 0) | (shared < word_coverage * ((right - left) * (bottom - top)))] = NO_CELL
    if len(word) == len(boxes):
        return cell
    best_first = np.lexsort((cell, -shared, word))
    return cell[best_first[word.searchsorted(np.arange(len(boxes)))]]


def _slots_touched(
    boxes: Boxes, xs: NDArray[np.float64], ys: NDArray[np.float64]
) -> tuple[Indices, Indices, Indices]:
    """The box, row and column of each meeting of a box with the grid; one outside meets the nearest slot."""
    first_column, last_column = xs[1:-1].searchsorted(boxes[:, ::2].T)
    first_row, last_row = ys[1:-1].searchsorted(boxes[:, 1::2].T)
    widths = last_column - first_column + 1
    counts = widths * (last_row - first_row + 1)
    box = np.arange(len(boxes)).repeat(counts)
    down, across = np.divmod(places_in_runs(counts), widths[box])
    return box, first_row[box] + down, first_column[box] + across


def _cells(
    grid: Grid, spans: NDArray[np.intp], page: int, word_ids: list[tuple[int, ...]], texts: list[str]
) -> tuple[Cell, ...]:
    # `tuple.__new__` skips a named tuple's constructor, which would double the cost of a table.
    new, xs, ys = tuple.__new__, grid.column_borders, grid.row_borders
    ranges = spans.tolist()
    boxes = [new(Box, (xs[left], ys[top], xs[right], ys[bottom])) for top, bottom, left, right in ranges]
    if grid.turns:
        boxes = [box.turned(-grid.turns) for box in boxes]
    filled = zip(ranges, boxes, word_ids, texts)
    return tuple([new(Cell, (*span, page, box, ids, text, *UNTYPED)) for span, box, ids, text in filled])


def _set_aside(words: Words) -> tuple[SetAside, ...]:
    marked = ((mark, words.ids[words.marks == mark]) for mark in Mark if mark != Mark.CONTENT)
    return tuple(SetAside(mark.name.lower(), tuple(ids.tolist())) for mark, ids in marked if len(ids))
