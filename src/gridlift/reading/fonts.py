"""How each text object is set: its font, size, direction and ink."""

import ctypes
import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium

from gridlift.reading import native
from gridlift.reading.arrays import Flags, Floats, Indices, composed, following
from gridlift.reading.native import Pointer
from gridlift.reading.objects import Frame, Objects

_BOLD_NAME = re.compile(
    r"bold|black|heavy|demi(?!light)|medi(?:ital)?$|(?:cm|sf|ec|cmss|sfs)bx|cmb\d|cmmib|[a-z0-9](?:bd|blk)(?:it|cn|ou)?$"
)
_BOLD_SUFFIX = re.compile(r"[-.,](?:B|BI|SB|Sb|Hv|Bd\w*)(?:\+\w+)?$|(?:Libertine|Biolinum)[TO][BZ]I?$")
_PLAIN_NAME = re.compile(r"regu|roman|light|book|ital|medium")
_FORCE_BOLD = 1 << 18
_BOLD_WEIGHTS = range(600, 1000)
_MAX_NAME_BYTES = 256

OVERSTRIKE = 0.08  # ems by which text drawn again for bold may be offset


class Font(NamedTuple):
    name: str  # in lower case, without its subset's prefix or any punctuation
    bold: bool


class Styles(NamedTuple):
    """One row for each text object."""

    objects: Indices
    fonts: Indices
    sizes: Floats
    along_x: Floats  # the unit vector along the baseline
    along_y: Floats
    shears: Floats  # of a false italic
    bold: Flags
    shades: Floats
    hidden: Flags


def read_styles(
    text_page: Pointer, samples: Indices, owners: Indices, objects: Objects, frame: Frame
) -> tuple[Styles, list[Font]]:
    """The styles of some text objects, given one character of each, and the fonts that they index."""
    pointers = native.picked(objects.pointers, owners)
    addresses, font_indices = np.unique(
        native.handles(pdfium.FPDFTextObj_GetFont, pointers), return_inverse=True
    )
    fonts = [_read_font(ctypes.cast(address, pdfium.FPDF_FONT)) for address in addresses.tolist()]

    nominal = native.outputs(pdfium.FPDFTextObj_GetFontSize, pointers, count=1)[:, 0]
    matrices = composed(
        native.struct(pdfium.FPDFText_GetMatrix, text_page, samples.tolist(), floats=6), frame.matrix
    )
    a, b, c, d = matrices.T[:4] * np.where(nominal == 0, 1, nominal)
    stretch = np.maximum(np.hypot(a, b), 1e-6)
    along_x, along_y = a / stretch, b / stretch
    sizes = np.maximum(abs(along_x * d - along_y * c), 1e-3)
    shears = (along_x * c + along_y * d) / sizes

    modes = native.integers(pdfium.FPDFTextObj_GetTextRenderMode, pointers)
    paint = objects.paint(owners, pdfium.FPDFPageObj_GetFillColor)
    stroked = (modes == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE) | (modes == pdfium.FPDF_TEXTRENDERMODE_STROKE)
    bold = (
        np.array([font.bold for font in fonts])[font_indices] | stroked | _overstruck(objects, owners, sizes)
    )
    hidden = (modes == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE) | ((paint.opacities == 0) & ~stroked)
    return Styles(owners, font_indices, sizes, along_x, along_y, shears, bold, paint.shades, hidden), fonts


def _overstruck(objects: Objects, owners: Indices, sizes: Floats) -> Flags:
    """Which text objects are at once drawn again. PDFium leaves the copy out of the page's text."""
    texts = following(objects.are(pdfium.FPDF_PAGEOBJ_TEXT), False)[owners]
    offsets = abs(objects.boxes.take(owners + 1, 0, mode="clip") - objects.boxes[owners])
    return texts & (offsets.max(1) <= OVERSTRIKE * sizes)


def _read_font(font: pdfium.FPDF_FONT) -> Font:
    name = ctypes.create_string_buffer(_MAX_NAME_BYTES)
    pdfium.FPDFFont_GetBaseFontName(font, name, _MAX_NAME_BYTES)
    return _described(name.value, pdfium.FPDFFont_GetWeight(font), pdfium.FPDFFont_GetFlags(font))


@lru_cache(maxsize=1024)
def _described(base_name: bytes, weight: int, flags: int) -> Font:
    full_name = re.sub(r"^[A-Z]{6}\+", "", base_name.decode("latin-1"))
    name = re.sub(r"[^a-z0-9]", "", full_name.lower())
    if _BOLD_NAME.search(name) or _BOLD_SUFFIX.search(full_name):
        return Font(name, bold=True)
    # The weight is worked out from a stem width that producers often make up, so the name comes first.
    heavy = weight in _BOLD_WEIGHTS or bool(flags & _FORCE_BOLD)
    return Font(name, bold=heavy and not _PLAIN_NAME.search(name))
