"""A table's grid: columns first, then rows and merged cells, then what only the rules show."""

from dataclasses import replace

import numpy as np

from gridlift.model.box import Box, Boxes
from gridlift.model.grid import Grid, Prediction, Provenance
from gridlift.model.limits import GRID_SIZE
from gridlift.model.page import Graphics
from gridlift.structure.geometry.borders import moved, outline, row_borders, with_blanks
from gridlift.structure.geometry.cells import rows_of
from gridlift.structure.geometry.evidence import Floats, rounded
from gridlift.structure.geometry.gutters import column_borders, gutters_of
from gridlift.structure.geometry.lines import Lines, Segments
from gridlift.structure.geometry.scorers import Scorers

NAME = "geometry"
CLOSE_CALL = 4.0  # log-odds: between 2% and 98%


def upright_grid(lines: Lines, graphics: Graphics, page_words: Boxes, scorers: Scorers) -> Grid:
    gutters = gutters_of(lines)
    GRID_SIZE.check(len(lines.ys) * len(gutters.xs))
    parts, repeats = scorers.gutters(lines, gutters)
    xs = column_borders(lines, gutters, parts > 0, repeats > 0)
    verdicts = scorers.slots(lines, xs)
    rows, gaps = rows_of(lines, xs, verdicts), row_borders(lines)
    left, top, right, bottom = box = Box(*rounded(outline(lines, page_words)))
    columns_doubted = _close_calls(gutters.xs, parts)
    rows_doubted = _close_calls(gaps, verdicts.starts_row[1:])
    doubted = (
        *(Prediction("doubtful column", p, Box(x, top, x, bottom)) for x, p in columns_doubted),
        *(Prediction("doubtful row", p, Box(left, y, right, y)) for y, p in rows_doubted),
    )
    grid = Grid(
        column_borders=(left, *rounded(xs), right),
        row_borders=(top, *rounded(gaps[rows.starts[1:] - 1]), bottom),
        engine=NAME,
        provenance=Provenance(box, doubted),
        spans=tuple(rows.spans),
        header_rows=rows.header_rows,
        confidence=_all_right(np.concatenate([parts, rows.decisions])),
    )
    fully_ruled = len(lines.rules_across.at) > 2 and len(lines.rules_down.at) > 1
    return _with_ruled_blanks(grid, lines, graphics) if fully_ruled else grid


def _close_calls(places: Floats, log_odds: Floats) -> list[tuple[float, float]]:
    """The places of the borders that were nearly taken or nearly passed over, and their probabilities."""
    close = abs(log_odds) < CLOSE_CALL
    return list(zip(rounded(places[close]), rounded(1 / (1 + np.exp(-log_odds[close])))))


def _all_right(log_odds: Floats) -> float:
    """The chance that every one of these choices is right."""
    return float(np.exp(-np.logaddexp(0, -abs(log_odds)).sum()))


def _with_ruled_blanks(grid: Grid, lines: Lines, graphics: Graphics) -> Grid:
    box = grid.provenance.region.padded(1)
    across = Segments.across(graphics.horizontals, box).longer_than(box.width / 2)
    down = Segments.down(graphics.verticals, box).longer_than(box.height / 2)
    ys, rows = with_blanks(np.array(grid.row_borders), across.at, lines.ys, lines.em)
    xs, columns = with_blanks(np.array(grid.column_borders), down.at, lines.xs, lines.em)
    if (len(ys), len(xs)) == (len(rows), len(columns)):
        return grid
    return replace(
        grid,
        column_borders=tuple(rounded(xs)),
        row_borders=tuple(rounded(ys)),
        spans=tuple(moved(span, rows, columns) for span in grid.spans),
        header_rows=int(rows[grid.header_rows]),
    )
