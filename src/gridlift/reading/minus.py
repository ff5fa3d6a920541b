"""A minus sign that its font does not name, known by its ink. All distances are in ems."""

import numpy as np
import pypdfium2.raw as pdfium

from gridlift.reading import native
from gridlift.reading.arrays import Flags, Floats, Indices, columns_of, moved_boxes
from gridlift.reading.native import Pointer
from gridlift.reading.objects import Frame
from gridlift.reading.styles import Styles

MAX_THICKNESS = 0.11
LENGTHS = 0.38, 0.85  # between a hyphen's and an em dash's
RISES = 0.15, 0.42  # of its middle; an underscore lies lower and a macron higher


def are_minus_signs(
    text_page: Pointer, indices: Indices, baselines: Floats, styles: Styles, frame: Frame
) -> Flags:
    """`baselines` and `styles` have a row for each of the characters."""
    edges = native.outputs(pdfium.FPDFText_GetCharBox, text_page, indices.tolist(), count=4, dtype=np.float64)
    ink = moved_boxes(edges[:, [0, 2, 1, 3]].astype(np.float32), frame.matrix)
    x, y = styles.along_x, styles.along_y
    start, top, end, bottom = moved_boxes(ink, columns_of(x, -y, y, x, 0 * x, -baselines)).T / styles.sizes
    is_bar = (top < bottom) & (bottom - top < MAX_THICKNESS) & _between(end - start, *LENGTHS)
    return is_bar & _between(-(top + bottom) / 2, *RISES)


def _between(values: Floats, low: float, high: float) -> Flags:
    return (low < values) & (values < high)
