"""Which words are not content."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from gridlift.model.box import Box, Boxes, centres
from gridlift.model.page import Graphics
from gridlift.model.words import Mark
from gridlift.reading.arrays import Flags, apart, flagged, touches_any, touching_pairs
from gridlift.reading.objects import WHITE, Objects
from gridlift.reading.styles import Styles
from gridlift.reading.words import Drafts

Render = Callable[[Box, float], Image]

PALE = 0.55
LARGE = 2.0  # times the page's usual font size
HUGE = 3.0
STAMP_SIZE = 30.0  # points
MIN_CONTRAST = 8  # grey levels of 255


def mark_words(
    words: Drafts, styles: Styles, objects: Objects, graphics: Graphics, render: Render
) -> NDArray[np.int8]:
    shades, hidden = styles.shades[words.styles], styles.inkless[words.styles]
    marks = np.zeros(len(hidden), np.int8)
    marks[words.leaders] = Mark.DOT_LEADER
    marks[words.lines] = Mark.TYPED_RULE
    marks[_watermarks(words, shades) & ~hidden] = Mark.WATERMARK
    clipped_away = apart(words.boxes, objects.clips.take(styles.objects[words.styles], 0))
    white = _lost_on_paper(words.boxes, (shades >= WHITE) & ~hidden & ~clipped_away, graphics, render)
    marks[clipped_away | white | (hidden & ~_recognised(words.boxes, hidden, graphics))] = Mark.INVISIBLE
    return marks


def _watermarks(words: Drafts, shades: NDArray[np.float32]) -> Flags:
    """Small dark text at a slant is a column's heading, and huge pale text clear of the rest is a title."""
    pale = (shades > PALE) & (shades < WHITE)
    if not (pale | words.slanted).any():
        return pale
    usual = np.median(words.sizes)
    marked = words.slanted & (pale | (words.sizes >= min(LARGE * usual, STAMP_SIZE)))
    huge = pale & ~marked & (words.sizes >= max(HUGE * usual, STAMP_SIZE))
    covering, _ = touching_pairs(words.boxes[huge], _middles(words.boxes[words.sizes < LARGE * usual]))
    marked[huge] = np.isin(words.styles[huge], words.styles[huge][covering])
    return marked


def _recognised(boxes: Boxes, hidden: Flags, graphics: Graphics) -> Flags:
    """Which hidden words are the text of a scan, or of letters drawn as outlines."""
    if not hidden.any():
        return hidden
    if hidden.mean() > 0.8 and len(graphics.pictures) + len(graphics.shapes):
        return hidden
    word, picture = touching_pairs(_middles(boxes), graphics.pictures)
    scans = np.bincount(picture, np.where(hidden[word], 1, -1)) > 0
    return hidden & flagged(word[scans[picture]], len(boxes))


def _lost_on_paper(boxes: Boxes, white: Flags, graphics: Graphics, render: Render) -> Flags:
    """Which white words cannot be seen. Only pixels can tell, as PDFium also calls a patterned ink white."""
    if white.any():
        backdrops = np.concatenate(
            [graphics.fills[graphics.shades < WHITE], graphics.pictures, graphics.shapes]
        )
        white[white] = ~touches_any(_middles(boxes[white]), backdrops)
    if white.any():
        region = Box.around(boxes[white]).padded(1)
        scale = min(1.0, 2000 / max(region.width, region.height))
        pixels = np.asarray(render(region, scale).convert("L"))
        corners = ((boxes[white] - np.tile(region[:2], 2)) * scale).astype(int).tolist()
        white[white] = [
            np.ptp(pixels[top : bottom + 1, left : right + 1]) < MIN_CONTRAST
            for left, top, right, bottom in corners
        ]
    return white


def _middles(boxes: Boxes) -> Boxes:
    return np.tile(centres(boxes), 2)
