"""From a piece and what the recogniser read in it, to words with boxes like a text layer's."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gridlift.reading.arrays import Floats, sides
from gridlift.reading.scans.networks import IDEOGRAPHS, Pixels, Reading
from gridlift.reading.scans.pieces import Piece
from gridlift.reading.scans.recognition import ink_of
from gridlift.reading.scans.survey import EM

# In ems.
CAPITAL = 0.72
SMALL_LETTER = 0.52
DESCENDER = 0.2
IDEOGRAPH = 0.92
SIGN_HEIGHT = 0.29  # of the middle of a dash or bullet above the baseline
BEARING = 0.025
NARROWEST_SPACE = 0.2
SURE_SPACE = 0.55

LEAST_CONFIDENCE = 0.01  # none at all marks a word that was not read
CJK = re.compile("[\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af\uff00-\uffef]")
BRACKETED_RING = re.compile(r"\([①-⑳]|[①-⑳]\)")  # it takes the brackets of "(4)" for a ring as well
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
LOW = set("acegmnopqrsuvwxyz.,:;-–—=~ ")
DESCENDING = set("gjpqy()[]{}|@Q")


class Line(NamedTuple):
    """A piece in words. They share a baseline and a size."""

    texts: list[str]
    lefts: list[float]
    rights: list[float]
    confidences: list[float]
    baseline: float
    size: float | None  # None where the glyphs do not show it
    stroke: float = 0.0  # the width of its pen


def line_of(piece: Piece, reading: Reading, ink: Pixels) -> Line:
    """`reading` is placed on the sheet, and has more than spaces."""
    baseline, size = line_height(piece, reading.text)
    shown = np.array([not character.isspace() for character in reading.text])
    text, xs, chances = "".join(reading.text.split()), reading.xs[shown], reading.chances[shown]
    spaced = np.diff(shown.nonzero()[0]) > 1
    ends, starts = _gaps_between(xs, piece)
    gaps = ((starts - ends) / (size or EM)).tolist()
    cuts = [place for place, each in enumerate(zip(pairwise(text), spaced, gaps)) if _parts_words(*each)]
    spans = list(pairwise([0, *(cut + 1 for cut in cuts), len(text)]))
    bearing = BEARING * (size or EM)
    return Line(
        texts=[_in_usual_forms(text[start:end]) for start, end in spans],
        lefts=[edge - bearing for edge in (piece.box.left, *starts[cuts].tolist())],
        rights=[edge + bearing for edge in (*ends[cuts].tolist(), piece.box.right)],
        confidences=[max(float(chances[start:end].min()), LEAST_CONFIDENCE) for start, end in spans],
        baseline=baseline,
        size=size,
        stroke=_stroke_width(ink_of(piece, ink)),
    )


def _stroke_width(ink: Floats) -> float:
    """Twice the area over the outline."""
    return float(2 * ink.sum() / max(np.hypot(np.diff(ink, axis=0)[:, 1:], np.diff(ink)[1:]).sum(), 1))


def ink_gaps(piece: Piece) -> tuple[Floats, Floats]:
    """Where the ink ends and where it starts again, from left to right."""
    ends, starts = np.maximum.accumulate(piece.blobs[:-1, 2]), piece.blobs[1:, 0]
    return ends[starts > ends], starts[starts > ends]


def _gaps_between(xs: Floats, piece: Piece) -> tuple[Floats, Floats]:
    """The widest gap in the ink between each character and the next; one of no width where they touch."""
    ends, starts = (xs[:-1] + xs[1:]) / 2, (xs[:-1] + xs[1:]) / 2
    for end, start in sorted(zip(*ink_gaps(piece)), key=lambda gap: gap[1] - gap[0]):
        place = xs.searchsorted((end + start) / 2) - 1
        if 0 <= place < len(ends):
            ends[place], starts[place] = end, start
    return ends, starts


def _parts_words(pair: tuple[str, str], spaced: bool, gap: float) -> bool:
    if any(map(CJK.match, pair)):
        return gap > SURE_SPACE and not any(unicodedata.category(each).startswith("P") for each in pair)
    if pair[0] in ".," and pair[1].isdigit():  # a number is not to be broken on the recogniser's word alone
        return spaced and gap > 1.3 * NARROWEST_SPACE
    return spaced or gap > SURE_SPACE


def _in_usual_forms(word: str) -> str:
    """The recogniser leans to Chinese punctuation, in numbers and English too."""
    word = BRACKETED_RING.sub(lambda found: unicodedata.normalize("NFKC", found[0]), word)
    return word if IDEOGRAPHS.search(word) else word.translate(FULL_WIDTH)


def line_height(piece: Piece, text: str) -> tuple[float, float | None]:
    _, top, _, bottom = piece.box
    if IDEOGRAPHS.search(text):
        size = (bottom - top) / IDEOGRAPH
        return (top + bottom) / 2 + 0.36 * size, size
    if not any(map(str.isalnum, text)):
        is_high = set(text) <= set("*'\"°")
        return (top + CAPITAL * EM if is_high else (top + bottom) / 2 + SIGN_HEIGHT * EM), None
    heights = sides(piece.blobs)[1]
    glyphs = piece.blobs[heights > 0.45 * heights.max()]
    rise = SMALL_LETTER if LOW.issuperset(text) else CAPITAL
    summit = float(np.quantile(glyphs[:, 1], 0.1, method="lower"))
    baseline = float(np.quantile(glyphs[:, 3], 0.3, method="lower"))
    if DESCENDING.intersection(text) and bottom - baseline < 0.1 * (bottom - summit):
        baseline = bottom - (bottom - summit) * DESCENDER / (rise + DESCENDER)
    return baseline, max((baseline - summit - 1) / rise, 0.3 * EM)
