"""From a piece and what the recogniser read in it, to words with boxes like a text layer's."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gridlift.model.box import Box
from gridlift.reading.arrays import Floats, sides
from gridlift.reading.scans.masks import patch
from gridlift.reading.scans.networks import IDEOGRAPHS, Pixels, Reading, recognise
from gridlift.reading.scans.pieces import Piece
from gridlift.reading.scans.survey import EM

# In ems.
CAPITAL = 0.72
SMALL_LETTER = 0.52
DESCENDER = 0.2
IDEOGRAPH = 0.92
DASH_HEIGHT = 0.27  # above the baseline
BEARING = 0.04
NARROWEST_SPACE = 0.2
SURE_SPACE = 0.55

CLEARLY_READ = 0.9
NOISE = 6  # of ink
CJK = re.compile("[\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af\uff00-\uffef]")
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


def read(pieces: Sequence[Piece], ink: Pixels) -> list[Reading]:
    """With each character's place in its piece's frame."""
    shown = [_picture_of(piece, ink) for piece in pieces]
    readings = recognise([picture for picture, _ in shown])
    suspects = _stray_ideographs(readings)
    for index, again in zip(suspects, recognise([shown[index][0] for index in suspects], ideographs=False)):
        readings[index] = again
    return [reading._replace(xs=reading.xs + left) for reading, (_, left) in zip(readings, shown)]


def _stray_ideographs(readings: Sequence[Reading]) -> list[int]:
    """Where no Chinese word is clearly read, a lone "中" is a dollar sign and "女女" are asterisks."""
    found = [index for index, reading in enumerate(readings) if IDEOGRAPHS.search(reading.text)]
    clear = (readings[index].text for index in found if readings[index].confidence > CLEARLY_READ)
    return [] if any(len(set(IDEOGRAPHS.findall(text))) > 1 for text in clear) else found


def _picture_of(piece: Piece, ink: Pixels) -> tuple[Pixels, float]:
    """What the recogniser is shown, and where its left edge is. The piece has a clean margin."""
    own = _ink_of(piece, ink)
    height = max(1.3 * len(own), 1.05 * EM)
    down, across = round((height - len(own)) / 2), round(0.2 * height)
    picture = np.pad((255 - 255 * own).astype(np.uint8), [(down,), (across,)], constant_values=255)
    return picture, piece.box.left - 1 - across


def dashes_in(piece: Piece) -> Line | None:
    """The recogniser passes over a dash that stands alone, so it is read from its shape."""
    widths, heights = sides(piece.blobs)
    left, top, right, bottom = piece.box
    is_flat = bottom - top <= 0.26 * EM and widths.max() >= max(1.5 * heights.max(), 0.2 * EM)
    if not is_flat or len(widths) > 3:
        return None
    text = "".join(_dash(width) for width in widths[widths > widths.max() / 2].tolist())
    return Line([text], [left], [right], [1.0], (top + bottom) / 2 + DASH_HEIGHT * EM, None)


def _dash(width: float) -> str:
    return "-" if width < 0.45 * EM else "–" if width < 0.8 * EM else "—"


def line_of(piece: Piece, reading: Reading, ink: Pixels) -> Line:
    """`reading` is placed on the sheet, and has more than spaces."""
    reading = _with_asterisks(piece, _with_edge_dashes(piece, reading))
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
        confidences=[float(chances[start:end].min()) for start, end in spans],
        baseline=baseline,
        size=size,
        stroke=_stroke_width(_ink_of(piece, ink)),
    )


def _ink_of(piece: Piece, ink: Pixels) -> Floats:
    """Upright, from 0 to 1, with a pixel to spare all round."""
    own = np.rot90(patch(ink, piece.box.padded(1).turned(-piece.turns)), -piece.turns).astype(np.float32)
    return (own - NOISE).clip(0) / max(own.max() - NOISE, 1)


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
    return word if IDEOGRAPHS.search(word) else word.translate(FULL_WIDTH)


def _with_edge_dashes(piece: Piece, reading: Reading) -> Reading:
    """A minus sign that the ink shows is kept, whether or not it was read."""
    text, xs, chances = reading
    if len(piece.blobs) < 2:
        return reading
    first, last = piece.blobs[0], piece.blobs[-1]
    if text.lstrip()[0].isdigit() and _is_dash(first, piece) and xs[0] > first[2]:
        text, xs, chances = "-" + text, np.append(first[::2].mean(), xs), np.append(1, chances)
    if text.rstrip()[-1].isdigit() and _is_dash(last, piece) and xs[-1] < last[0]:
        text, xs, chances = text + "-", np.append(xs, last[::2].mean()), np.append(chances, 1)
    return Reading(text, xs, chances)


def _with_asterisks(piece: Piece, reading: Reading) -> Reading:
    """Shown without the rest of a line, asterisks look like stars."""
    is_small = piece.box.height < 0.6 * EM
    return reading._replace(text=reading.text.replace("★", "*")) if is_small else reading


def _is_dash(blob: Floats, piece: Piece) -> bool:
    box, line = Box(*blob.tolist()), piece.box
    depth = ((box.top + box.bottom) / 2 - line.top) / line.height
    return box.height < 0.3 * line.height and box.width > 1.4 * box.height and 0.35 < depth < 0.75


def line_height(piece: Piece, text: str) -> tuple[float, float | None]:
    _, top, _, bottom = piece.box
    if IDEOGRAPHS.search(text):
        size = (bottom - top) / IDEOGRAPH
        return (top + bottom) / 2 + 0.36 * size, size
    if not any(map(str.isalnum, text)):
        is_high = set(text) <= set("*'\"°")
        return (top + CAPITAL * EM if is_high else (top + bottom) / 2 + 0.33 * EM), None
    heights = sides(piece.blobs)[1]
    glyphs = piece.blobs[heights > 0.45 * heights.max()]
    rise = SMALL_LETTER if LOW.issuperset(text) else CAPITAL
    summit = float(np.quantile(glyphs[:, 1], 0.1, method="lower"))
    baseline = float(np.quantile(glyphs[:, 3], 0.3, method="lower"))
    if DESCENDING.intersection(text) and bottom - baseline < 0.1 * (bottom - summit):
        baseline = bottom - (bottom - summit) * DESCENDER / (rise + DESCENDER)
    return baseline, max((baseline - summit - 1) / rise, 0.3 * EM)
