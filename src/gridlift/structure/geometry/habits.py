"""What most of a table's rows have in common, which the scorer, seeing a few lines at a time, can miss."""

import numpy as np
from numpy.typing import NDArray

from gridlift.structure.geometry.evidence import Floats
from gridlift.structure.geometry.lines import Lines

HABIT = 4  # rows that follow it, for each that does not
AGAINST_HABIT = 5.0  # log-odds


def with_habits(lines: Lines, borders: Floats, starts_row: Floats, in_header: Floats) -> Floats:
    """The log-odds that each line starts a row, moved towards the way in which the other rows start."""
    ruled = np.zeros(len(lines.ys) + 1, bool)
    ruled[lines.gap_holding(lines.rules_across.at)] = True
    ruled, starts = ruled[:-1], starts_row > 0
    if (starts & ruled).sum() >= HABIT * (1 + (starts & ~ruled)[1:].sum()):
        return starts_row - AGAINST_HABIT * ~ruled
    if starts[1:].all():
        return starts_row
    return _one_line_of_figures_a_row(starts_row, _figures(lines, borders) & (in_header < 0)[:, None])


def _figures(lines: Lines, borders: Floats) -> NDArray[np.bool_]:
    """The slots that hold digits and no letters."""
    counts = np.zeros((len(lines.ys), len(borders) + 1, lines.traits.counts.shape[1]))
    np.add.at(counts, (lines.line, borders.searchsorted(lines.xs)), lines.traits.counts[:-1])
    return (counts[..., 1] > 0) & (counts[..., 2:5].sum(2) == 0)


def _one_line_of_figures_a_row(starts_row: Floats, figures: NDArray[np.bool_]) -> Floats:
    """Where few rows have figures on two lines, one under the other, the likeliest border parts those too."""
    held = np.flatnonzero(figures.any(1))
    rows, upper, lower = (starts_row > 0).cumsum()[held], figures[held[:-1]], figures[held[1:]]
    stacked = ((np.diff(rows) == 0) & (2 * (upper & lower).sum(1) >= (upper | lower).sum(1))).nonzero()[0]
    odds = starts_row.copy()
    for pair in stacked if len(held) >= HABIT * 2 * len(stacked) else ():
        between = odds[held[pair] + 1 : held[pair + 1] + 1]
        between[between.argmax()] += AGAINST_HABIT
    return odds
