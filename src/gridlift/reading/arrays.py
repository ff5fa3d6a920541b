"""Array arithmetic on runs of rows, boxes and PDF matrices."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Boxes

Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]
Indices = NDArray[np.intp]
Matrices = NDArray[np.float32]  # rows of a, b, c, d, e, f, as in a PDF; or one such row for all

Columns = TypeVar("Columns", bound=tuple[NDArray[Any], ...])

# Past this many pairs of boxes, a page is a map or a chart, and comparing them all tells nothing.
MAX_PAIRS = 2_000_000


def rows_of(columns: Columns, chosen: Flags | Indices) -> Columns:
    """Some rows of a named tuple of arrays."""
    return type(columns)(*(column[chosen] for column in columns))  # type: ignore[arg-type]


def run_numbers(opens: Flags) -> Indices:
    """For each row, the number of its run, given which rows open one."""
    return opens.cumsum() - 1


def run_lengths(firsts: Indices, total: int) -> Indices:
    return following(firsts, total) - firsts


def places_in_runs(lengths: NDArray[Any]) -> Indices:
    """0 to length - 1, for each length in turn."""
    return np.arange(lengths.sum()) - (lengths.cumsum() - lengths).repeat(lengths)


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
    a, b, c, d, e, f = matrices.T
    return a * x + c * y + e, b * x + d * y + f


def composed(inner: Matrices, outer: Matrices) -> Matrices:
    a, b, c, d, e, f = inner.T
    p, q, r, s, _, _ = outer.T
    return columns_of(a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, *moved(e, f, outer))


def moved_boxes(boxes: Boxes, matrices: Matrices) -> Boxes:
    """The upright boxes around the transformed ones."""
    x, y = moved(boxes.T[[0, 0, 2, 2]], boxes.T[[1, 3, 1, 3]], matrices)
    return columns_of(x.min(0), y.min(0), x.max(0), y.max(0))


def boxes_around_runs(boxes: Boxes, firsts: Indices) -> Boxes:
    return np.hstack([np.minimum.reduceat(boxes[:, :2], firsts), np.maximum.reduceat(boxes[:, 2:], firsts)])


def clipped(boxes: Boxes, clips: Boxes) -> Boxes:
    """The shared parts, which are inside out where there are none."""
    shared = np.maximum(boxes, clips)
    shared[:, 2:] = np.minimum(boxes, clips)[:, 2:]
    return shared


def sides(boxes: Boxes) -> tuple[Floats, Floats]:
    return boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]


def touching(boxes: Boxes, others: Boxes, margin: float = 0.0) -> Flags:
    """A matrix of which boxes come within the margin of which others: none, if there are too many pairs."""
    if len(boxes) * len(others) > MAX_PAIRS:
        return np.zeros((len(boxes), 0), np.bool_)
    left, top, right, bottom = boxes.T[:, :, None]
    across = (left - margin <= others[:, 2]) & (others[:, 0] <= right + margin)
    return across & (top - margin <= others[:, 3]) & (others[:, 1] <= bottom + margin)
