"""Which parts of a page have text that only OCR can read. This runs on every page, and needs no extra."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Box, Boxes
from gridlift.model.page import Page
from gridlift.reading.arrays import Flags, Indices, sides

SCAN_SHARE = 0.8  # of the page's area
STAMP_WORDS = 40  # a scan may carry a page number, a stamp or a signature line as text
OUTLINED_GLYPHS = 60
SMALLEST_PICTURE = 100.0, 30.0  # points
WORDS_COVER = 0.04  # of a picture that is only the backdrop to a text layer
THUMBNAIL_SCALE = 1.25  # pixels a point
THUMBNAIL_PIXELS = 500_000
EDGE = 28  # grey levels between neighbouring pixels
EVEN = 6
MOSTLY_EVEN = 0.55
FEWEST_ROWS = 3


def parts_to_read(page: Page) -> list[Box]:
    """The whole page, some of its pictures, or nothing."""
    pictures, words = page.graphics.pictures, page.words.content
    if not len(words):
        return [page.box] if len(pictures) or len(page.graphics.shapes) >= OUTLINED_GLYPHS else []
    if not len(pictures):
        return []
    if len(words) < STAMP_WORDS and np.multiply(*sides(pictures)).max() > SCAN_SHARE * page.box.area:
        return [page.box] if shows_print(page, page.box) else []
    chosen: list[Box] = []
    for picture in sorted((Box(*box) & page.box for box in pictures.tolist()), key=lambda box: -box.area):
        is_new = all((picture & other).area < picture.area / 2 for other in chosen)
        if is_new and _is_bare(picture, page) and _looks_tabular(_thumbnail(page, picture)):
            chosen.append(picture)
    return chosen


def shows_print(page: Page, region: Box) -> bool:
    """Blank paper has no strokes, and a photograph has little even ground."""
    pixels = _thumbnail(page, region)
    return _is_mostly_even(pixels) and _strokes(pixels).sum() > 0.002 * pixels.size


def _is_bare(picture: Box, page: Page) -> bool:
    short, long = sorted((picture.width, picture.height))
    if long < SMALLEST_PICTURE[0] or short < SMALLEST_PICTURE[1]:
        return False
    written = page.words.content.within(picture).boxes
    return bool(np.multiply(*sides(written)).sum() < WORDS_COVER * picture.area)


def _thumbnail(page: Page, region: Box) -> NDArray[np.int16]:
    """Without the words that the page already has."""
    scale = min(THUMBNAIL_SCALE, sqrt(THUMBNAIL_PIXELS / region.area))
    pixels = np.array(page.render(region, scale).convert("L"))
    return without_boxes(pixels, (page.words.content.boxes - np.tile(region[:2], 2)) * scale).astype(np.int16)


def without_boxes(pixels: NDArray[np.uint8], boxes: Boxes) -> NDArray[np.uint8]:
    """Paints each box over with its own ground."""
    corners = (boxes + np.array([-1, -1, 2, 2])).clip(0, np.tile(pixels.shape[::-1], 2)).astype(int)
    for left, top, right, bottom in corners[(corners[:, 2:] > corners[:, :2]).all(1)].tolist():
        pixels[top:bottom, left:right] = np.median(pixels[top:bottom, left:right])
    return pixels


def _is_mostly_even(pixels: NDArray[np.int16]) -> bool:
    return pixels.shape[1] > 4 and bool((abs(pixels[:, 4:] - pixels[:, :-4]) <= EVEN).mean() > MOSTLY_EVEN)


def _strokes(pixels: NDArray[np.int16]) -> Flags:
    """Edges that face both ways, as a glyph's do and a rule's or a bar's do not."""
    bends = np.diff(np.diff(pixels, axis=0), axis=1)
    return abs(bends) > EDGE


def _looks_tabular(pixels: NDArray[np.int16]) -> bool:
    if not _is_mostly_even(pixels):
        return False
    strokes = _strokes(pixels)
    return _has_rows_of_cells(strokes) or _has_rows_of_cells(strokes.T)


def _has_rows_of_cells(strokes: Flags) -> bool:
    """Nearly all the strokes are in thin lines, several of which break at one clear gutter."""
    counts = strokes.sum(1)
    lines = _runs(counts > 0.12 * np.quantile(counts, 0.9) + 1)
    lines = lines[np.diff(lines)[:, 0] >= 3]
    if len(lines) < FEWEST_ROWS:
        return False
    height = int(np.median(np.diff(lines)))
    lines = lines[np.diff(lines)[:, 0] <= 3 * height]
    if height > 24 or sum(counts[top:bottom].sum() for top, bottom in lines) < 0.7 * counts.sum():
        return False
    sums = np.array([strokes[top:bottom].sum(0) for top, bottom in lines]).cumsum(1)
    inked = sums[:, height:] - sums[:, :-height] > height // 2
    before, after = np.logical_or.accumulate(inked, 1), np.logical_or.accumulate(inked[:, ::-1], 1)[:, ::-1]
    broken = (before & after & ~inked).sum(0)
    return bool(broken.max(initial=0) >= max(FEWEST_ROWS, 0.4 * len(lines)) and inked.mean() > 0.12)


def _runs(flags: Flags) -> Indices:
    """The start and end of each."""
    return np.diff(flags, prepend=False, append=False).nonzero()[0].reshape(-1, 2)
