"""One page of a PDF, from PDFium's objects to words and graphics."""

import ctypes
from functools import partial
from math import ceil, inf

import numpy as np
import pypdfium2.raw as pdfium

from gridlift.model.box import NO_BOXES, Box, turned
from gridlift.model.limits import GLYPHS
from gridlift.model.page import DRAWN_RESOLUTION, Graphics, Page, TextSource
from gridlift.model.words import Mark, Words
from gridlift.reading.arrays import columns_of, rows_of, sides
from gridlift.reading.glyphs import read_text
from gridlift.reading.graphics import read_graphics
from gridlift.reading.legibility import is_garbage
from gridlift.reading.marks import Render, mark_words
from gridlift.reading.objects import Objects, frame_of, read_objects
from gridlift.reading.rules import horizontal_rules, vertical_rules
from gridlift.reading.words import draft_words

FEWEST_PIXELS = 2000  # along a page's longer side
JUST_UNDER = 1 - 1e-5  # PDFium stretches an image over a further pixel that it touches by a rounding error

# In ems from the top of a word.
UNDERSCORE_DEPTH = 0.92
DASH_DEPTH = 0.52


def read_page(page: pdfium.FPDF_PAGE, text_page: pdfium.FPDF_TEXTPAGE, number: int, render: Render) -> Page:
    GLYPHS.check(pdfium.FPDFText_CountChars(text_page))
    frame = frame_of(page)
    objects = read_objects(page, frame)
    artwork = read_graphics(objects)
    graphics = artwork.graphics
    text = read_text(text_page, objects, frame)
    page_with = partial(Page, number, *frame.box[2:], resolution=_resolution(objects, frame.box))
    if text is None:
        return page_with(Words.on_page(number, [], NO_BOXES), graphics, render)
    drafts = draft_words(text, graphics)
    drafts = rows_of(drafts, frame.box.holds(drafts.boxes) & (np.minimum(*sides(drafts.boxes)) > 0))
    marks = mark_words(drafts, text.styles, objects, artwork, render)
    words = Words.on_page(
        number, drafts.texts.tolist(), drafts.boxes, turns=drafts.turns, bold=drafts.bold, marks=marks
    )
    graphics = _with_typed_rules(graphics, words)
    source: TextSource = "unreadable" if is_garbage(text_page, text.glyphs.codes) else "text_layer"
    return page_with(words, graphics, render, source)


def _resolution(objects: Objects, page: Box) -> float:
    """That of a scan, times what is needed to keep sharp whatever else the page draws."""
    images = objects.are(pdfium.FPDF_PAGEOBJ_IMAGE).nonzero()[0]
    if len(images) != 1 or not page.area / 2 <= (box := Box(*objects.boxes[images[0]].tolist())).area < inf:
        return DRAWN_RESOLUTION
    image, width, height = (
        ctypes.cast(int(objects.addresses[images[0]]), pdfium.FPDF_PAGEOBJECT),
        ctypes.c_uint(),
        ctypes.c_uint(),
    )
    pdfium.FPDFImageObj_GetImagePixelSize(image, width, height)
    own = max(width.value, height.value, 1) / max(box.width, box.height)
    return JUST_UNDER * own * ceil(FEWEST_PIXELS / (own * max(page.width, page.height)))


def _with_typed_rules(graphics: Graphics, words: Words) -> Graphics:
    typed = words.marks == Mark.TYPED_RULE
    if not typed.any():
        return graphics
    pieces = []
    for turns in set(words.turns[typed].tolist()):
        upright = words[typed & (words.turns == turns)].turned(turns)
        left, top, right, _ = upright.boxes.T
        depths = np.array([UNDERSCORE_DEPTH if text[0] in "_＿" else DASH_DEPTH for text in upright.texts])
        levels = top + depths * upright.sizes
        pieces.append(turned(columns_of(left, levels - 0.25, right, levels + 0.25), -turns))
    lines = np.concatenate(pieces)
    return graphics._replace(
        horizontals=horizontal_rules(np.concatenate([graphics.horizontals, lines])),
        verticals=vertical_rules(np.concatenate([graphics.verticals, lines])),
    )
