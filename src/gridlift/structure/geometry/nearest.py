"""What lies next to each box, found by sorting rather than by comparing all pairs.

The page is cut into narrow upright lanes, and each box is entered in every lane that it touches.
Sorted by lane and then by height, a box's neighbours above and below are the entries beside its own.
To look left and right, pass transposed boxes.
"""

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Boxes

Indices = NDArray[np.intp]

NONE = -1
_LANE_STRIDE = 1e6  # far more than any page's height


def transposed(boxes: Boxes) -> Boxes:
    return boxes[:, [1, 0, 3, 2]]


def neighbours(boxes: Boxes, lane: float) -> Indices:
    """For each box, the nearest one above and the nearest one below that share a lane with it."""
    owners, keys, firsts = _entries(boxes, lane)
    order = keys.argsort(kind="stable")
    upper, lower = owners[order[:-1]], owners[order[1:]]
    middles = boxes[:, 0] + boxes[:, 2]
    # Of those on one line, the one most nearly in line wins. The index rides in the low bits.
    distance = np.diff(keys[order]) + np.abs(middles[upper] - middles[lower]) / 200
    rank = (distance * 16).astype(np.int64) << 20
    ranked = np.full((2, len(keys)), np.iinfo(np.int64).max)
    ranked[0, order[1:]], ranked[1, order[:-1]] = rank + upper, rank + lower
    best = np.minimum.reduceat(ranked, firsts, axis=1)
    return np.where(best >> 20 < 8 * _LANE_STRIDE, best & (1 << 20) - 1, NONE)


def first_hits(points: NDArray[np.float32], targets: Boxes, lane: float) -> Indices:
    """For each point, the first target straight above it and the first straight below."""
    if not len(targets):
        return np.full((2, len(points)), NONE)
    owners, keys, _ = _entries(targets, lane)
    order = keys.argsort(kind="stable")
    keys = keys[order]
    probes = np.floor(points[:, 0] / lane).astype(float) * _LANE_STRIDE + points[:, 1]
    places = keys.searchsorted(probes) + np.array([[-1], [0]])
    hit = (
        (places >= 0)
        & (places < len(keys))
        & (abs(keys.take(places, mode="clip") - probes) < _LANE_STRIDE / 2)
    )
    return np.where(hit, owners[order.take(places, mode="clip")], NONE)


def _entries(boxes: Boxes, lane: float) -> tuple[Indices, NDArray[np.float64], Indices]:
    """Each entry's box and sort key, and each box's first entry."""
    first, last = np.floor(boxes[:, ::2].T / lane).astype(np.intp)
    counts = np.maximum(last - first, 0) + 1
    starts = counts.cumsum() - counts
    bases = (first - starts) * _LANE_STRIDE + (boxes[:, 1] + boxes[:, 3]) / 2
    owners = np.arange(len(boxes)).repeat(counts)
    return owners, np.arange(len(owners)) * _LANE_STRIDE + bases[owners], starts
