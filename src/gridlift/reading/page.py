"""One page of a PDF, from PDFium's objects to words and graphics."""

import numpy as np
import pypdfium2.raw as pdfium

from gridlift.model.box import NO_BOXES, turned
from gridlift.model.page import Graphics, Page, TextSource
from gridlift.model.words import Mark, Words
from gridlift.reading.arrays import columns_of, rows_of, sides
from gridlift.reading.glyphs import read_text
from gridlift.reading.graphics import read_graphics
from gridlift.reading.legibility import is_garbage
from gridlift.reading.marks import Render, mark_words
from gridlift.reading.objects import frame_of, read_objects
from gridlift.reading.rules import horizontal_rules, vertical_rules
from gridlift.reading.words import draft_words

# In ems from the top of a word.
UNDERSCORE_DEPTH = 0.92
DASH_DEPTH = 0.52


def read_page(page: pdfium.FPDF_PAGE, text_page: pdfium.FPDF_TEXTPAGE, number: int, render: Render) -> Page:
    frame = frame_of(page)
    objects = read_objects(page, frame)
    artwork = read_graphics(objects)
    graphics = artwork.graphics
    text = read_text(text_page, objects, frame)
    if text is None:
        return Page(
            number, frame.box.width, frame.box.height, Words.on_page(number, [], NO_BOXES), graphics, render
        )
    drafts = draft_words(text, graphics)
    drafts = rows_of(drafts, frame.box.holds(drafts.boxes) & (np.minimum(*sides(drafts.boxes)) > 0))
    marks = mark_words(drafts, text.styles, objects, artwork, render)
    words = Words.on_page(
        number, drafts.texts.tolist(), drafts.boxes, turns=drafts.turns, bold=drafts.bold, marks=marks
    )
    graphics = _with_typed_rules(graphics, words)
    source: TextSource = "unreadable" if is_garbage(text_page, text.glyphs.codes) else "text_layer"
    return Page(number, frame.box.width, frame.box.height, words, graphics, render, source)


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
