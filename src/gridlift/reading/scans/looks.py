"""Cheap judgements of a small grey picture. They use NumPy alone, so they work without the extra."""

import numpy as np
from numpy.typing import NDArray

from gridlift.reading.arrays import Flags, Indices

Greys = NDArray[np.int16]

# Grey levels between neighbouring pixels.
CORNER = 28
EVEN = 6

MOSTLY_EVEN = 0.45
FEWEST_LINES = 3
LOWEST_LINE, TALLEST_LINE = 3, 24  # pixels
STRIPS = 5


def looks_written(pixels: Greys) -> bool:
    """Some strip has a few like lines at a steady pitch. Strips are narrow, so a tilt does no harm."""
    if not _is_mostly_even(pixels):
        return False
    strokes = _strokes(pixels)
    strips = (strip for way in (strokes, strokes.T) for strip in np.array_split(way, STRIPS, axis=1))
    return any(_steady_lines(_lines(strip)) >= FEWEST_LINES for strip in strips)


def looks_tabular(pixels: Greys) -> bool:
    if not _is_mostly_even(pixels):
        return False
    strokes = _strokes(pixels)
    return _has_rows_of_cells(strokes) or _has_rows_of_cells(strokes.T)


def _is_mostly_even(pixels: Greys) -> bool:
    """Unlike most photographs."""
    return min(pixels.shape) > 4 and bool((abs(pixels[:, 4:] - pixels[:, :-4]) <= EVEN).mean() > MOSTLY_EVEN)


def _strokes(pixels: Greys) -> Flags:
    """Edges that bend, as a glyph's do and a rule's or a bar's do not."""
    return abs(np.diff(np.diff(pixels, axis=0), axis=1)) > CORNER


def _lines(strokes: Flags) -> Indices:
    """The top and bottom of each band of strokes that could be a line of text."""
    counts = strokes.sum(1)
    bands = _runs(counts > 0.15 * np.quantile(counts, 0.9) + 1)
    heights = bands[:, 1] - bands[:, 0]
    return bands[(heights >= LOWEST_LINE) & (heights <= TALLEST_LINE)]


def _steady_lines(lines: Indices) -> int:
    heights, gaps = lines[:, 1] - lines[:, 0], lines[1:, 0] - lines[:-1, 1]
    follows = (abs(np.diff(heights)) <= 0.4 * heights[1:]) & (gaps <= 3.5 * heights[1:])
    return int(np.diff(_runs(follows)).max(initial=0)) + 1


def _has_rows_of_cells(strokes: Flags) -> bool:
    """Nearly all the strokes lie in like lines, which fill the picture and break at a common gutter."""
    lines = _lines(strokes)
    if len(lines) < FEWEST_LINES:
        return False
    heights = lines[:, 1] - lines[:, 0]
    height = int(np.median(heights))
    in_lines = np.zeros(len(strokes), bool)
    for top, bottom in lines[heights <= 2.6 * height]:
        in_lines[max(top - 2, 0) : bottom + 2] = True
    return bool(
        strokes[in_lines].sum() > 0.9 * strokes.sum()
        and np.median(abs(heights - height)) < 0.24 * height
        and len(lines) * height > 0.2 * len(strokes)
        and _has_columns(np.array([strokes[top:bottom].mean(0) for top, bottom in lines]), max(height, 6))
    )


def _has_columns(lines: NDArray[np.float64], gutter: int) -> bool:
    """`lines` has the share of strokes at each place along each line."""
    sums = lines.cumsum(1)
    density = (sums[:, gutter:] - sums[:, :-gutter]) / gutter
    if not (written := density > 0.08).any():
        return False
    before = np.logical_or.accumulate(written, 1)
    after = np.logical_or.accumulate(written[:, ::-1], 1)[:, ::-1]
    return bool(
        (before & after & ~written).sum(0).max() >= max(FEWEST_LINES, 0.42 * len(lines))
        and len(_runs(written.mean(0) >= 0.5)) >= 2
        and density[written].mean() > 0.15
    )


def _runs(flags: Flags) -> Indices:
    """The start and end of each."""
    return np.diff(flags, prepend=False, append=False).nonzero()[0].reshape(-1, 2)
