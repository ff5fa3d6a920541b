"""PDFium's characters to arrays of glyphs, each measured along and across its own baseline."""

import ctypes
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from gridlift.reading import native
from gridlift.reading.arrays import Flags, Floats, Indices, distinct, moved, preceding, rows_of, run_lengths
from gridlift.reading.characters import (
    MEANINGLESS,
    SPACE,
    UNKNOWN,
    Codes,
    codes_of,
    having,
    text_of,
    traits_of,
)
from gridlift.reading.fonts import Font
from gridlift.reading.minus import are_minus_signs
from gridlift.reading.native import Pointer
from gridlift.reading.objects import Frame, Objects
from gridlift.reading.styles import Styles, read_styles
from gridlift.reading.symbols import misnamed_in, sensible

ASCENT, DESCENT = 0.8, 0.2  # ems
TYPICAL_ADVANCE = 0.5  # ems
PLAUSIBLE_ADVANCES = (0.12, 2.2)  # ems, for a font's median
MIN_SIZE, MAX_SIZE = 0.01, 1e5  # points
MAX_TILT = 0.002  # the sine of an angle that still counts as along an axis

FARTHEST = 1e7  # points; only a damaged matrix puts a glyph further out
_LINE_END_HYPHEN = 0xFFFE  # in the page's text; also a character that has no code
_SOFT_HYPHEN = 0xAD


class Glyphs(NamedTuple):
    """One row for each glyph that leaves ink, line by line as PDFium orders them."""

    codes: Codes
    traits: NDArray[np.uint16]
    starts: Floats
    ends: Floats
    baselines: Floats  # these grow towards the next line
    sizes: Floats
    styles: Indices
    typed_spaces: Flags  # whether the document has a space before it
    spaces: Flags  # the same, or PDFium supposes one


class Text(NamedTuple):
    glyphs: Glyphs
    styles: Styles


def read_text(text_page: pdfium.FPDF_TEXTPAGE, objects: Objects, frame: Frame) -> Text | None:
    page = native.pointer(text_page)
    characters = _read_codes(text_page)
    blank = having(traits_of(characters), SPACE)
    indices = (~blank).nonzero()[0]
    boxes = native.struct(pdfium.FPDFText_GetLooseCharBox, page, indices.tolist(), floats=4).T.copy()
    inked = (boxes[2] > boxes[0]) & (boxes[1] > boxes[3]) & (abs(boxes).max(0) < FARTHEST)
    if not inked.all():
        indices, boxes = indices[inked], boxes[:, inked]
    if not len(indices):
        return None

    spaces = indices - preceding(indices, -1) > 1
    firsts = _stretches(boxes, spaces)
    heads = indices[firsts]
    owners = objects.at(native.handles(pdfium.FPDFText_GetTextObject, page, heads.tolist()))
    samples, style = distinct(owners)
    styles, fonts = read_styles(page, heads[samples], owners[samples], objects, frame)

    style = style.repeat(run_lengths(firsts, len(indices)))
    origins, baselines = _origins(page, indices, boxes, style, styles, frame)
    starts, ends = _extents(boxes, origins, style, styles, frame)
    styles = _with_true_sizes(styles, style, ends - starts)

    codes = _made_sensible(characters[indices], style, styles, fonts)
    if len(lost := (codes == UNKNOWN).nonzero()[0]):
        is_minus = are_minus_signs(page, indices[lost], baselines[lost], rows_of(styles, style[lost]), frame)
        codes[lost[is_minus]] = ord("−")
    typed = _typed_spaces(page, indices, spaces)
    glyphs = Glyphs(
        codes, traits_of(codes), starts, ends, baselines, styles.sizes[style], style, typed, spaces
    )
    return Text(glyphs, styles)


def _read_codes(text_page: pdfium.FPDF_TEXTPAGE) -> Codes:
    page, count = native.pointer(text_page), pdfium.FPDFText_CountChars(text_page)
    units = np.empty(2 * count + 1, np.uint16)
    written = pdfium.FPDFText_GetText(
        text_page, 0, count, units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort))
    )
    if written == count + 1:
        codes = units[:count].astype(np.uint32)
        doubtful = (codes == _LINE_END_HYPHEN).nonzero()[0]
    else:  # the text in bulk leaves some characters out
        codes = native.integers(pdfium.FPDFText_GetUnicode, page, range(count)).astype(np.uint32)
        codes[codes > 0x10FFFF] = 0
        doubtful = (codes == 2).nonzero()[0]
    codes[doubtful[native.integers(pdfium.FPDFText_IsHyphen, page, doubtful.tolist()) == 1]] = ord("-")
    codes[codes == _SOFT_HYPHEN] = ord("-")
    return codes


def _stretches(boxes: Floats, spaces: Flags) -> Indices:
    """The first glyphs of stretches that abut at one height, and so are set alike.

    Asking PDFium for the text object once a stretch, and not once a glyph, saves most of the calls.
    """
    left, top, right, bottom = boxes
    opens = spaces.copy()
    opens[0] = True
    gaps = left[1:] - right[:-1]
    opens[1:] |= (top[1:] != top[:-1]) | (bottom[1:] != bottom[:-1]) | (gaps > 0.3) | (gaps < -1)  # points
    opens[:-1] |= left[1:] == left[:-1]  # the letters of a ligature share a box, and must share a style
    return opens.nonzero()[0]


def _origins(
    page: Pointer, indices: Indices, boxes: Floats, style: Indices, styles: Styles, frame: Frame
) -> tuple[Floats, Floats]:
    """Along and across the baseline, the origin of each glyph, or of the first of a level run of them."""
    tops = boxes[1]
    firsts = ((style != preceding(style, -1)) | (tops != preceding(tops, 0))).nonzero()[0]
    heads = indices[firsts].tolist()
    points = native.outputs(pdfium.FPDFText_GetCharOrigin, page, heads, count=2, dtype=np.float64)
    own_x, own_y = points.T.astype(np.float32)
    x, y = moved(own_x, own_y, frame.matrix)
    along_x, along_y = styles.along_x[style[firsts]], styles.along_y[style[firsts]]
    lengths = run_lengths(firsts, len(indices))
    return (x * along_x + y * along_y).repeat(lengths), (y * along_x - x * along_y).repeat(lengths)


def _extents(
    boxes: Floats, origins: Floats, style: Indices, styles: Styles, frame: Frame
) -> tuple[Floats, Floats]:
    """Where each glyph starts and ends along its baseline."""
    a, b, c, d, e, f = frame.matrix
    x, y = styles.along_x, styles.along_y
    across, up, offset = (a * x + b * y)[style], (c * x + d * y)[style], (e * x + f * y)[style]
    left, top, right, bottom = boxes
    middles = ((left + right) * across + (top + bottom) * up) / 2 + offset
    halves = ((right - left) * abs(across) + (top - bottom) * abs(up)) / 2
    # The upright box of a tilted or sheared glyph is too wide, but its centre is still right.
    tilted = np.minimum(abs(x), abs(y)) > MAX_TILT
    if tilted.any() or abs(styles.shears).max() > MAX_TILT:
        leans = (styles.shears * styles.sizes)[style]
        middles -= leans * (ASCENT - DESCENT) / 2
        halves = np.maximum(np.where(tilted[style], middles - origins, halves - abs(leans) / 2), 0.01)
    return middles - halves, middles + halves


def _with_true_sizes(styles: Styles, style: Indices, advances: Floats) -> Styles:
    """Type 3 fonts and a few others have a scale of their own, which shows only in their glyphs' widths."""
    font = styles.fonts[style]
    typical = np.bincount(font, advances / styles.sizes[style]) / np.bincount(font)
    low, high = PLAUSIBLE_ADVANCES
    factors = np.where((typical < low) | (typical > high), typical / TYPICAL_ADVANCE, 1)
    return styles._replace(
        sizes=np.fmin(np.fmax(styles.sizes * factors[styles.fonts], MIN_SIZE), MAX_SIZE, dtype=np.float32)
    )


def _made_sensible(codes: Codes, style: Indices, styles: Styles, fonts: list[Font]) -> Codes:
    for index in having(traits_of(codes), MEANINGLESS).nonzero()[0].tolist():
        codes[index] = sensible(int(codes[index]), fonts[styles.fonts[style[index]]])
    for number, font in enumerate(fonts):
        if signs := misnamed_in(font):
            own = styles.fonts[style] == number
            codes[own] = codes_of(text_of(codes[own]).translate(signs))
    return codes


def _typed_spaces(page: Pointer, indices: Indices, spaces: Flags) -> Flags:
    typed = spaces.copy()
    typed[spaces] = native.integers(pdfium.FPDFText_IsGenerated, page, (indices[spaces] - 1).tolist()) == 0
    return typed
