"""From the slot scorer's verdicts to rows and merged cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlift.model.grid import Span
from gridlift.structure.geometry.evidence import Floats
from gridlift.structure.geometry.habits import with_habits
from gridlift.structure.geometry.lines import Lines
from gridlift.structure.geometry.nearest import Indices

WIDEST_GAP = 2.0  # ems between two words of a merged cell


class SlotVerdicts(NamedTuple):
    """Log-odds."""

    starts_row: Floats  # for each line
    in_header: Floats
    joins_right: Floats  # for each slot: whether the next is in the same cell
    joins_above: Floats


class Rows(NamedTuple):
    starts: Indices  # each row's first line
    header_rows: int
    spans: list[Span]
    decisions: Floats  # the log-odds of every choice that was made


def rows_of(lines: Lines, borders: Floats, verdicts: SlotVerdicts) -> Rows:
    verdicts = verdicts._replace(
        starts_row=with_habits(lines, borders, verdicts.starts_row, verdicts.in_header)
    )
    starts = np.concatenate([[True], verdicts.starts_row[1:] > 0]).nonzero()[0]
    depth = np.diff(starts, append=len(lines.ys))
    right = (np.add.reduceat(verdicts.joins_right, starts) / depth[:, None])[:, :-1]
    down = verdicts.joins_above[starts[1:]]
    row, column = starts.searchsorted(lines.line, "right") - 1, borders.searchsorted(lines.xs)
    _keep_apart(right, lines, row, column)
    filled = np.zeros((len(starts), len(borders) + 1), bool)
    filled[row, column] = True
    header_odds = np.concatenate([[0], (np.add.reduceat(verdicts.in_header, starts) / depth).cumsum()])
    decisions = np.concatenate([verdicts.starts_row[1:], right.ravel(), down.ravel()])
    return Rows(starts, int(header_odds[:-1].argmax()), _spans(right, down, filled), decisions)


def _keep_apart(right: Floats, lines: Lines, row: Indices, column: Indices) -> None:
    """Texts far apart on a line are not one cell, so the weakest join between them gives way."""
    joined = np.zeros((len(right), right.shape[1] + 1), np.intp)
    joined[:, 1:] = (right > 0).cumsum(1)
    crossed = np.diff(column)
    fused = (lines.gaps[:-1] > WIDEST_GAP) & (crossed > 0) & (np.diff(joined[row, column]) == crossed)
    for word in fused.nonzero()[0].tolist():
        joins = right[row[word], column[word] : column[word + 1]]
        joins[joins.argmin()] = -1


def _spans(right: Floats, down: Floats, filled: NDArray[np.bool_]) -> list[Span]:
    """Grow a rectangle from each slot that wants to merge, while the slots along its edge mostly agree."""
    rows, columns = filled.shape
    eager, taken, spans = np.zeros_like(filled), np.zeros_like(filled), []
    eager[:, :-1] = right > 0
    eager[:-1] |= down > 0
    for top, left in np.argwhere(eager).tolist():
        if taken[top, left]:
            continue
        end, bottom = left + 1, top + 1
        while end < columns and right[top, end - 1] > 0 and not taken[top, end]:
            end += 1
        while bottom < rows and down[bottom - 1, left:end].sum() > 0:
            bottom += 1
        area = np.s_[top:bottom, left:end]
        if (bottom - top) * (end - left) > 1 and filled[area].any():
            taken[area] = True
            spans.append(Span(top, bottom, left, end))
    return spans
