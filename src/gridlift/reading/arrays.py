"""Array arithmetic on runs of rows, boxes and PDF matrices."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Boxes

Flags = NDArray[np.bool_]
Floats = NDArray[Any]  # of 32 bits, which NumPy's types lose track of in arithmetic
Indices = NDArray[np.intp]
Matrices = NDArray[np.float32]  # rows of a, b, c, d, e, f, as in a PDF; or one such row for all

Columns = TypeVar("Columns", bound=tuple[NDArray[Any], ...])

# Past this many pairs of boxes, a page is a map or a chart.
MAX_PAIRS = 2_000_000


def rows_of(columns: Columns, chosen: Flags | Indices) -> Columns:
    """Some rows of a named tuple of arrays."""
    indices = chosen.nonzero()[0] if chosen.dtype == np.bool_ else chosen
    return type(columns)(*[column.take(indices, 0) for column in columns])


def stacked(parts: Sequence[Columns]) -> Columns:
    """The rows of several named tuples of arrays, one after another."""
    return type(parts[0])(*map(np.concatenate, zip(*parts)))


def run_numbers(opens: Flags) -> Indices:
    """For each row, the number of its run, given which rows open one, as the first must."""
    firsts = opens.nonzero()[0]
    return np.arange(len(firsts)).repeat(run_lengths(firsts, len(opens)))


def run_lengths(firsts: Indices, total: int) -> Indices:
    return following(firsts, total) - firsts


def places_in_runs(lengths: NDArray[Any]) -> Indices:
    """0 to length - 1, for each length in turn."""
    return np.arange(lengths.sum()) - (lengths.cumsum() - lengths).repeat(lengths)


def distinct(values: NDArray[Any]) -> tuple[Indices, Indices]:
    """The first row with each value, by ascending value, and each row's place among those."""
    order = values.argsort(kind="stable")
    ascending = values[order]
    opens = ascending != preceding(ascending, 0)
    opens[:1] = True
    places = np.empty_like(order)
    places[order] = run_numbers(opens)
    return order[opens], places


def preceding(values: NDArray[Any], first: Any) -> NDArray[Any]:
    """For each row, the value in the row before."""
    shifted = np.empty_like(values)
    shifted[:1], shifted[1:] = first, values[:-1]
    return shifted


def following(values: NDArray[Any], last: Any) -> NDArray[Any]:
    shifted = np.empty_like(values)
    shifted[:-1], shifted[-1:] = values[1:], last
    return shifted


def columns_of(*columns: NDArray[Any]) -> Floats:
    return np.array(columns, np.float32).T


def moved(x: Floats, y: Floats, matrices: Matrices) -> tuple[Floats, Floats]:
    a, b, c, d, e, f = np.ascontiguousarray(matrices.T)
    return a * x + c * y + e, b * x + d * y + f


def composed(inner: Matrices, outer: Matrices) -> Matrices:
    a, b, c, d, e, f = inner.T
    p, q, r, s, _, _ = outer.T
    return columns_of(a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, *moved(e, f, outer))


def moved_boxes(boxes: Boxes, matrices: Matrices) -> Boxes:
    """The upright boxes around the transformed ones."""
    x, y = moved(boxes.T.take((0, 0, 2, 2), 0), boxes.T.take((1, 3, 1, 3), 0), matrices)
    return columns_of(x.min(0), y.min(0), x.max(0), y.max(0))


def boxes_around_runs(boxes: Boxes, firsts: Indices) -> Boxes:
    return np.concatenate(
        [np.minimum.reduceat(boxes[:, :2], firsts), np.maximum.reduceat(boxes[:, 2:], firsts)], 1
    )


def clipped(boxes: Boxes, clips: Boxes) -> Boxes:
    """The shared parts, which are inside out where there are none."""
    shared = np.maximum(boxes, clips)
    shared[:, 2:] = np.minimum(boxes, clips)[:, 2:]
    return shared


def apart(boxes: Boxes, others: Boxes) -> Flags:
    """Which boxes have no point in common with the other in their row."""
    return np.minimum(*sides(clipped(boxes, others))) < 0


def sides(boxes: Boxes) -> tuple[Floats, Floats]:
    return boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]


def touching_pairs(boxes: Boxes, others: Boxes, margin: float = 0.0) -> tuple[Indices, Indices]:
    """Each box with each other that comes within the margin of it."""
    # Where there are too many pairs, only the largest others are tried.
    tried = np.arange(len(others))
    if len(boxes) * len(others) > MAX_PAIRS:
        tried = np.add(*sides(others)).argsort()[::-1][: MAX_PAIRS // len(boxes) + 1]
    left, top, right, bottom = np.ascontiguousarray(boxes.T)
    lefts, tops, rights, bottoms = others.T[:, tried, None]
    across = (left <= rights + margin) & (lefts - margin <= right)
    other, box = (across & (top <= bottoms + margin) & (tops - margin <= bottom)).nonzero()
    return box, tried[other]


def touches_any(boxes: Boxes, others: Boxes, margin: float = 0.0) -> Flags:
    if not len(boxes) or not len(others):
        return np.zeros(len(boxes), np.bool_)
    return flagged(touching_pairs(boxes, others, margin)[0], len(boxes))


def flagged(indices: Indices, count: int) -> Flags:
    flags = np.zeros(count, np.bool_)
    flags[indices] = True
    return flags
