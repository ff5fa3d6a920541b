"""The scorers' input, and the array steps that all three share in building it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridlift.model.box import Boxes
from gridlift.model.page import Graphics
from gridlift.structure.geometry.nearest import Indices

Floats = NDArray[np.floating[Any]]

FAR = 200.0  # ems: the distance to something that is not there
_WHITE = 0.99


class Evidence(NamedTuple):
    """What a scorer knows of each phrase, or of each slot of a lattice."""

    measures: Floats  # lengths in ems, shares and flags, along the last axis
    kinds: NDArray[np.int64]  # see `traits`


def stacked(shape: tuple[int, ...], measures: list[Any]) -> Floats:
    """Measures, each broadcast to `shape`, along a new last axis. What is missing is far away."""
    stack = np.empty((len(measures), *shape), np.float32)
    for index, measure in enumerate(measures):
        stack[index] = measure
    return np.fmin(stack, FAR, out=stack).transpose(*range(1, stack.ndim), 0).copy()


def with_missing(rows: NDArray[Any]) -> Floats:
    """With a last row of NaN, which is what the index -1 then finds."""
    padded = np.full((len(rows) + 1, *rows.shape[1:]), np.nan, np.float32)
    padded[:-1] = rows
    return padded


def run_starts(breaks: NDArray[np.bool_]) -> Indices:
    """Where runs start, given whether there is a break between each item and the next."""
    return np.concatenate([[True], breaks]).nonzero()[0]


def run_ends(starts: Indices, count: int) -> Indices:
    """Each run's last item."""
    return np.concatenate([starts[1:], [count]]) - 1


def median(values: NDArray[Any]) -> float:
    """Several times quicker than NumPy's, on a page's worth of values."""
    return float(np.sort(values)[len(values) // 2])


def rounded(values: ArrayLike) -> list[Any]:
    """To hundredths, as Python numbers: more digits would only swell the result."""
    return np.asarray(values, float).round(2).tolist()


def tints(graphics: Graphics) -> Boxes:
    """The fills that can be seen."""
    return graphics.fills[graphics.shades < _WHITE]


def tops_and_bottoms(boxes: Boxes) -> Boxes:
    return np.concatenate([boxes[:, [0, 1, 2, 1]], boxes[:, [0, 3, 2, 3]]])
