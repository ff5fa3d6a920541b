"""Cheap judgements of a small grey picture. They use NumPy alone, so they work without the extra."""

import numpy as np
from numpy.typing import NDArray

from gridlift.reading.arrays import Flags, Indices

Greys = NDArray[np.int16]

# Grey levels between neighbouring pixels.
CORNER = 16
EVEN = 6

ABOVE_NOISE = 5
MOSTLY_EVEN = 0.45
FEWEST_LINES = 3
LOWEST_LINE, TALLEST_LINE = 3, 24  # pixels
STRIPS = 8


def looks_written(pixels: Greys) -> bool:
    """Two strips have a few lines of text at a steady pitch. In a strip, a tilt does no harm."""
    if not _is_mostly_even(pixels):
        return False
    strokes = _strokes(pixels)
    ways = (np.array_split(way, STRIPS, axis=1) for way in (strokes, strokes.T))
    return any(sum(map(_has_paragraph, strips)) >= 2 for strips in ways)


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
    bends = abs(np.diff(np.diff(pixels, axis=0), axis=1))
    return bends > max(CORNER, ABOVE_NOISE * np.median(bends[::4, ::4]))


def _lines_of_text(strokes: Flags) -> Indices | None:
    """The lines, if nearly all the strokes lie in them and they are mostly of one height."""
    counts = strokes.sum(1)
    bands = _runs(counts > 0.1 * np.quantile(counts, 0.9) + 1)
    bands = bands[bands[:, 1] - bands[:, 0] >= LOWEST_LINE]
    if len(bands) < FEWEST_LINES:
        return None
    heights = bands[:, 1] - bands[:, 0]
    height = np.median(heights)
    lines = bands[heights <= 4 * height]
    in_lines = np.zeros(len(strokes), bool)
    for top, bottom in lines:
        in_lines[max(top - 2, 0) : bottom + 2] = True
    is_even = height <= TALLEST_LINE and np.median(abs(heights - height)) < 0.24 * height
    return lines if is_even and counts[in_lines].sum() > 0.88 * counts.sum() else None


def _has_paragraph(strokes: Flags) -> bool:
    if (lines := _lines_of_text(strokes)) is None:
        return False
    widths = np.array([strokes[top:bottom].any(0).sum() for top, bottom in lines])
    lines = lines[widths > 2 * (lines[:, 1] - lines[:, 0])]  # seen sideways, letters pass for short lines
    follows = lines[1:, 0] - lines[:-1, 1] <= 3 * (lines[1:, 1] - lines[1:, 0])
    return bool(np.diff(_runs(follows)).max(initial=0) + 1 >= FEWEST_LINES)


def _has_rows_of_cells(strokes: Flags) -> bool:
    """Lines of text fill the picture, and break at a common gutter."""
    if (lines := _lines_of_text(strokes)) is None:
        return False
    height = int(np.median(np.diff(lines)))
    profiles = np.array([strokes[top:bottom].mean(0) for top, bottom in lines])
    return bool(np.diff(lines).sum() > 0.2 * len(strokes)) and _has_columns(profiles, max(height, 6))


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
