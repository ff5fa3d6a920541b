"""A table's grid: columns first, then rows and merged cells, then what only the rules show."""

from dataclasses import replace

import numpy as np

from gridlift.model.box import Box, Boxes
from gridlift.model.grid import Grid, Prediction, Provenance
from gridlift.model.page import Graphics
from gridlift.structure.geometry.borders import moved, outline, row_borders, with_blanks
from gridlift.structure.geometry.cells import rows_of
from gridlift.structure.geometry.evidence import Floats
from gridlift.structure.geometry.gutters import column_borders, gutter_evidence, gutters_of
from gridlift.structure.geometry.lines import Lines, Segments
from gridlift.structure.geometry.scorers import Scorers
from gridlift.structure.geometry.slots import slot_evidence

NAME = "geometry"
WORTH_RECORDING = 0.02  # the least probability of a border that was passed over


def upright_grid(lines: Lines, graphics: Graphics, page_words: Boxes, scorers: Scorers) -> Grid:
    gutters = gutters_of(lines)
    parts, repeats = scorers.gutters(gutter_evidence(lines, gutters)) if len(gutters.xs) else np.empty((2, 0))
    xs = column_borders(gutters, parts > 0, repeats > 0)
    verdicts = scorers.slots(slot_evidence(lines, xs))
    rows = rows_of(lines, xs, verdicts)
    box, gaps = outline(lines, page_words), row_borders(lines)
    weighed = [
        *(
            Prediction("column border", p, Box(x, box.top, x, box.bottom))
            for x, p in _likely(gutters.xs, parts)
        ),
        *(
            Prediction("row border", p, Box(box.left, y, box.right, y))
            for y, p in _likely(gaps, verdicts.starts_row[1:])
        ),
    ]
    grid = Grid(
        column_borders=(box.left, *xs.tolist(), box.right),
        row_borders=(box.top, *gaps[rows.starts[1:] - 1].tolist(), box.bottom),
        engine=NAME,
        provenance=Provenance(box, tuple(weighed)),
        spans=tuple(rows.spans),
        header_rows=rows.header_rows,
        confidence=_all_right(np.concatenate([parts, rows.decisions])),
    )
    fully_ruled = len(lines.rules_across.at) > 2 and len(lines.rules_down.at) > 1
    return _with_ruled_blanks(grid, lines, graphics) if fully_ruled else grid


def _likely(places: Floats, log_odds: Floats) -> list[tuple[float, float]]:
    chances = (1 + np.tanh(log_odds / 2)) / 2
    kept = chances >= WORTH_RECORDING
    return list(zip(places[kept].tolist(), chances[kept].tolist()))


def _all_right(log_odds: Floats) -> float:
    """The chance that every one of these choices is right."""
    return float(np.exp(-np.logaddexp(0, -abs(log_odds)).sum()))


def _with_ruled_blanks(grid: Grid, lines: Lines, graphics: Graphics) -> Grid:
    box = grid.provenance.region
    across, down = (
        Segments.across(graphics.horizontals, box.padded(1)),
        Segments.down(graphics.verticals, box.padded(1)),
    )
    across, down = (
        across.at[across.ends - across.starts > box.width / 2],
        down.at[down.ends - down.starts > box.height / 2],
    )
    ys, rows = with_blanks(np.array(grid.row_borders), across, lines.ys, lines.em)
    xs, columns = with_blanks(np.array(grid.column_borders), down, lines.xs, lines.em)
    if (len(ys), len(xs)) == (len(rows), len(columns)):
        return grid
    return replace(
        grid,
        column_borders=tuple(xs.tolist()),
        row_borders=tuple(ys.tolist()),
        spans=tuple(moved(span, rows, columns) for span in grid.spans),
        header_rows=int(rows[grid.header_rows]),
    )
