"""Which words are not content."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Box, Boxes, centres
from gridlift.model.page import Graphics
from gridlift.model.words import Mark
from gridlift.reading.arrays import Flags, Floats, Indices, apart, flagged, touches_any, touching_pairs
from gridlift.reading.graphics import Artwork
from gridlift.reading.objects import WHITE, Objects
from gridlift.reading.paths import Parts
from gridlift.reading.styles import Styles
from gridlift.reading.words import Drafts

if TYPE_CHECKING:
    from PIL.Image import Image

Render = Callable[[Box, float], "Image"]

PALE = 0.55
LARGE = 2.0  # times the page's usual font size
HUGE = 3.0
STAMP_SIZE = 30.0  # points
MOSTLY_HIDDEN = 0.8
MIN_CONTRAST = 8  # grey levels of 255
MAX_PROOF_SIDE = 2000  # pixels


def mark_words(
    words: Drafts, styles: Styles, objects: Objects, artwork: Artwork, render: Render
) -> NDArray[np.int8]:
    shades, inkless = styles.shades[words.styles], styles.inkless[words.styles]
    owners = styles.objects[words.styles]
    marks = np.zeros(len(owners), np.int8)
    marks[words.leaders] = Mark.DOT_LEADER
    marks[words.lines] = Mark.TYPED_RULE
    marks[_watermarks(words, shades) & ~inkless] = Mark.WATERMARK

    clipped = apart(words.boxes, objects.clips.take(owners, 0))
    covered, overwritten = _whited_out(words.boxes, owners, artwork.covers)
    suspects = (
        (covered | _on_bare_paper(words.boxes, shades >= WHITE, artwork.graphics)) & ~inkless & ~clipped
    )
    stray = inkless & ~_recognised(words.boxes, inkless, artwork.graphics)
    marks[clipped | stray | (overwritten & ~inkless) | _blank(words.boxes, suspects, render)] = Mark.INVISIBLE
    return marks


def _watermarks(words: Drafts, shades: Floats) -> Flags:
    """Small dark text at a slant is a column's heading, and huge pale text clear of the rest is a title."""
    pale = (shades > PALE) & (shades < WHITE)
    if not (pale | words.slanted).any():
        return pale
    usual = float(np.median(words.sizes))
    marked = words.slanted & (pale | (words.sizes >= min(LARGE * usual, STAMP_SIZE)))
    huge = pale & ~marked & (words.sizes >= max(HUGE * usual, STAMP_SIZE))
    covering, _ = touching_pairs(words.boxes[huge], _middles(words.boxes[words.sizes < LARGE * usual]))
    marked[huge] = np.isin(words.styles[huge], words.styles[huge][covering])
    return marked


def _recognised(boxes: Boxes, inkless: Flags, graphics: Graphics) -> Flags:
    """Which words without ink are the text of a scan, or of letters drawn as outlines."""
    if not inkless.any():
        return inkless
    if inkless.mean() > MOSTLY_HIDDEN and len(graphics.pictures) + len(graphics.shapes):
        return inkless
    word, picture = touching_pairs(_middles(boxes), graphics.pictures)
    scans = np.bincount(picture, np.where(inkless[word], 1, -1)) > 0
    return inkless & flagged(word[scans[picture]], len(boxes))


def _whited_out(boxes: Boxes, owners: Indices, covers: Parts) -> tuple[Flags, Flags]:
    """Which words lie under a white rectangle, and which of those have another word written on top."""
    covered = np.zeros(len(boxes), np.bool_)
    if not len(covers.owners):
        return covered, covered
    word, cover = touching_pairs(_middles(boxes), covers.boxes)
    wide = (covers.boxes[cover, 0] <= boxes[word, 0] + 1) & (boxes[word, 2] - 1 <= covers.boxes[cover, 2])
    over = wide & (covers.owners[cover] > owners[word])
    word, cover = word[over], cover[over]
    under, later = touching_pairs(_middles(boxes[word]), boxes)
    rewritten = owners[later] > covers.owners[cover[under]]
    return flagged(word, len(boxes)), flagged(word[under[rewritten]], len(boxes))


def _on_bare_paper(boxes: Boxes, chosen: Flags, graphics: Graphics) -> Flags:
    if not chosen.any():
        return chosen
    backdrops = np.concatenate([graphics.fills[graphics.shades < WHITE], graphics.pictures, graphics.shapes])
    return chosen & ~touches_any(_middles(boxes), backdrops)


def _blank(boxes: Boxes, suspects: Flags, render: Render) -> Flags:
    """Which suspects leave no trace. Only pixels can tell, as PDFium also calls a patterned ink white."""
    if not suspects.any():
        return suspects
    region = Box.around(boxes[suspects]).padded(1)
    scale = min(1.0, MAX_PROOF_SIDE / max(region.width, region.height))
    pixels = np.asarray(render(region, scale).convert("L"))
    corners = ((boxes[suspects] - np.tile(region[:2], 2)) * scale).astype(int).tolist()
    patches = (pixels[top : bottom + 1, left : right + 1] for left, top, right, bottom in corners)
    blank = suspects.copy()
    blank[suspects] = [not patch.size or np.ptp(patch) < MIN_CONTRAST for patch in patches]
    return blank


def _middles(boxes: Boxes) -> Boxes:
    return np.tile(centres(boxes), 2)
