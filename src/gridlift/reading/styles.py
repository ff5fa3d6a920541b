"""How each text object is set: its font, size, direction and ink."""

from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium

from gridlift.reading import native
from gridlift.reading.arrays import Flags, Floats, Indices, apart, distinct
from gridlift.reading.fonts import Font, read_font
from gridlift.reading.native import Pointer
from gridlift.reading.objects import Frame, Objects

OVERSTRIKE = 0.08  # ems by which text drawn again for bold may be offset


class Styles(NamedTuple):
    """One row for each text object, in the order drawn."""

    objects: Indices
    fonts: Indices
    sizes: Floats
    along_x: Floats  # the unit vector along the baseline
    along_y: Floats
    shears: Floats  # of a false italic
    bold: Flags
    shades: Floats
    inkless: Flags
    unseen: Flags  # inkless, or wholly clipped away


def read_styles(
    text_page: Pointer, samples: Indices, owners: Indices, objects: Objects, frame: Frame
) -> tuple[Styles, list[Font]]:
    """The styles of some text objects, given one character of each, and the fonts that they index."""
    pointers = native.picked(objects.pointers, owners)
    addresses = native.handles(pdfium.FPDFTextObj_GetFont, pointers)
    firsts, font_indices = distinct(addresses)
    fonts = [read_font(address) for address in addresses[firsts].tolist()]

    nominal = native.outputs(pdfium.FPDFTextObj_GetFontSize, pointers, count=1)
    matrices = native.struct(pdfium.FPDFText_GetMatrix, text_page, samples.tolist(), floats=6)
    axes = matrices[:, :4] * np.where(nominal == 0, 1, nominal)
    a, b, c, d = (axes.reshape(-1, 2) @ frame.matrix[:4].reshape(2, 2)).reshape(-1, 4).T
    stretch = np.maximum(np.hypot(a, b), 1e-6)
    along_x, along_y = a / stretch, b / stretch
    sizes = np.maximum(abs(along_x * d - along_y * c), 1e-3)
    shears = (along_x * c + along_y * d) / sizes

    modes = native.integers(pdfium.FPDFTextObj_GetTextRenderMode, pointers)
    shades, opacities = objects.paint(owners, pdfium.FPDFPageObj_GetFillColor)
    stroked = (modes == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE) | (modes == pdfium.FPDF_TEXTRENDERMODE_STROKE)
    bold = (
        np.array([font.bold for font in fonts])[font_indices] | stroked | _overstruck(objects, owners, sizes)
    )
    inkless = (modes == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE) | ((opacities == 0) & ~stroked)
    unseen = inkless | apart(objects.boxes, objects.clips)[owners]
    return Styles(owners, font_indices, sizes, along_x, along_y, shears, bold, shades, inkless, unseen), fonts


def _overstruck(objects: Objects, owners: Indices, sizes: Floats) -> Flags:
    """Which text objects are at once drawn again. PDFium leaves the copy out of the page's text."""
    nexts = np.minimum(owners + 1, len(objects.kinds) - 1)
    offsets = abs(objects.boxes.T.take(nexts, 1) - objects.boxes.T.take(owners, 1)).max(0)
    return objects.are(pdfium.FPDF_PAGEOBJ_TEXT)[nexts] & (nexts > owners) & (offsets <= OVERSTRIKE * sizes)
