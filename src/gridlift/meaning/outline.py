"""A table's header, sections and row hierarchy."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from gridlift.meaning.captions import is_unit_line
from gridlift.meaning.values import Column
from gridlift.model.box import turned
from gridlift.model.table import Cell, Table

INDENT = 0.3  # ems; a smaller shift is the shape of a letter or the noise of a scan
YEAR = re.compile(r"(?:19|20)\d\d")


def rows_of(cells: Sequence[Cell], count: int) -> list[list[Cell]]:
    """The cells that start in each of the first `count` rows."""
    rows: list[list[Cell]] = [[] for _ in range(count)]
    for cell in takewhile(lambda cell: cell.row_start < count, cells):
        rows[cell.row_start].append(cell)
    return rows


def header_depth(table: Table) -> int:
    """The engine's, and one more for a row of years or units that it took for the first of the body."""
    depth = table.header_rows
    if depth + 1 >= table.rows:
        return depth
    row, following = rows_of(table.cells, depth + 2)[depth:]
    years = [cell.text for cell in row[1:] if cell.text]
    are_years = len(years) >= 2 and all(map(YEAR.fullmatch, years))
    if are_years and not any(YEAR.fullmatch(cell.text) for cell in following[1:]):
        return depth + 1
    texts = [cell.text for cell in row if cell.text]
    return depth + (bool(texts) and all(map(is_unit_line, texts)))


def column_paths(table: Table) -> tuple[tuple[str, ...], ...]:
    paths: list[list[str]] = [[] for _ in range(table.columns)]
    for row in rows_of(table.cells, table.header_rows):
        for cell in row:
            if cell.text and not (cell.col_end - cell.col_start > 1 and is_unit_line(cell.text)):
                for path in paths[cell.col_start : cell.col_end]:
                    path.append(cell.text)
    return tuple(map(tuple, paths))


def section_rows(columns: Sequence[Column], rows: int) -> tuple[int, ...]:
    """Rows that hold nothing but a label for the rows under them."""
    has_values = any(column.kind not in ("text", "empty") for column in columns[1:])
    filled = np.zeros(rows, np.bool_)
    for column in columns[1:]:
        filled[[cell.row_start for cell in column.cells if cell.text]] = True
    return tuple(
        cell.row_start
        for cell in columns[0].cells
        if not filled[cell.row_start]
        and cell.kind == "text"
        and cell.row_start + 1 == cell.row_end < rows
        and (has_values or cell.col_end > 1 or (len(columns) > 1 and cell.text.endswith((":", "："))))
    )


def row_levels(table: Table, labels: Column, rows: int) -> tuple[int, ...]:
    """A row is one level under the nearest row above whose label starts further left."""
    levels = [0] * rows
    cells = [cell for cell in labels.cells if cell.word_ids]
    if labels.kind != "text" or not cells:
        return tuple(levels)
    first_words = word_places(table, [cell.word_ids[0] for cell in cells])
    boxes = turned(table.words.boxes[first_words], table.turns)
    indents = boxes[:, 0] - np.fromiter((cell.box.turned(table.turns).left for cell in cells), np.float32)
    steps = np.rint((indents - indents.min()) / (INDENT * (boxes[:, 3] - boxes[:, 1]).mean() or 1)).tolist()
    if _is_ragged(steps):
        return tuple(levels)
    outer: list[float] = []
    for cell, step in zip(cells, steps):
        while outer and outer[-1] >= step - 1:
            outer.pop()
        levels[cell.row_start : cell.row_end] = [len(outer)] * (cell.row_end - cell.row_start)
        outer.append(step)
    return tuple(levels)


def _is_ragged(steps: list[float]) -> bool:
    """Centred and right-aligned labels start anywhere."""
    return len(set(steps)) > min(10, max(3, 0.6 * len(steps)))


def word_places(table: Table, ids: Sequence[int] | NDArray[np.int64]) -> NDArray[np.intp]:
    """Where the words with these ids are in `table.words`."""
    order = table.words.ids.argsort(kind="stable")
    return order[table.words.ids.searchsorted(ids, sorter=order)]
