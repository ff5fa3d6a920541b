"""Pieces of line to whole rules."""

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import NO_BOXES, Boxes
from gridlift.reading.arrays import Floats, boxes_around_runs, preceding, run_lengths, sides

# All in points.
MAX_RULE_THICKNESS = 3.1  # word processors draw a rule as a filled rectangle; anything thicker is shading
MIN_RULE_THICKNESS = 0.1  # given to a hairline, so that every rule has an area
MIN_RULE_LENGTH = 4.0
SAME_LEVEL = 0.55
TOUCHING = 1.0
MAX_DASH_LENGTH = 6.5
MAX_DASH_GAP = 4.5


def horizontal_rules(pieces: Boxes) -> Boxes:
    """The rules that thin boxes make. A dot can be part of a rule in either direction."""
    width, height = sides(pieces)
    pieces = pieces[(height <= MAX_RULE_THICKNESS) | (width >= height)]
    if not len(pieces):
        return NO_BOXES
    rules = _merged(pieces)
    width, height = sides(rules)
    thickening = np.maximum(MIN_RULE_THICKNESS - height, 0) / 2
    rules[:, 1] -= thickening
    rules[:, 3] += thickening
    return rules[(width >= MIN_RULE_LENGTH) & (width > 2 * height)]


def vertical_rules(pieces: Boxes) -> Boxes:
    return horizontal_rules(pieces[:, [1, 0, 3, 2]])[:, [1, 0, 3, 2]]


def _merged(pieces: Boxes) -> Boxes:
    middles = (pieces[:, 1] + pieces[:, 3]) / 2
    order = middles.argsort()
    pieces, middles = pieces[order], middles[order]
    # Lay the levels end to end, far apart, so that one sweep merges them all.
    offsets = _levels(middles) * 1e6
    order = (offsets + pieces[:, 0]).argsort()
    pieces = pieces[order]
    starts, ends = offsets + pieces[:, 0], offsets + pieces[:, 2]
    gaps = starts - preceding(np.maximum.accumulate(ends), -np.inf)
    dashes = ends - starts <= MAX_DASH_LENGTH
    apart = gaps > np.where(dashes & preceding(dashes, False), MAX_DASH_GAP, TOUCHING)
    return boxes_around_runs(pieces, apart.nonzero()[0])


def _levels(middles: Floats) -> NDArray[np.float64]:
    """Numbers ascending heights by level. A level's depth is bounded, or a chart's would run together."""
    firsts = (middles - preceding(middles, -np.inf) > SAME_LEVEL).nonzero()[0]
    tops = middles[firsts].repeat(run_lengths(firsts, len(middles)))
    heights = tops + (middles - tops) // (2 * SAME_LEVEL)
    return (heights != preceding(heights, np.nan)).cumsum(dtype=np.float64)
