"""Which parts of a page have text that only OCR can read. This runs on every page, and needs no extra."""

from collections.abc import Sequence
from math import sqrt
from operator import ge

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Box
from gridlift.model.page import Page
from gridlift.model.words import Mark
from gridlift.reading.arrays import sides
from gridlift.reading.scans.looks import Greys, looks_tabular, looks_written

SCAN_SHARE = 0.6  # of the page's area
STAMP_WORDS = 40  # a scan may carry a page number, a stamp or a signature line as text
OUTLINED_GLYPHS = 60
SMALLEST_PICTURE = 30.0, 100.0  # points: its short side and its long one
WORDS_COVER = 0.04  # of a picture that is only the backdrop to a text layer
THUMBNAIL_SCALE = 1.25  # pixels a point
THUMBNAIL_PIXELS = 750_000


def parts_to_read(page: Page, regions: Sequence[Box]) -> list[Box]:
    """The whole page, some of its pictures, or nothing. A picture in one of `regions` needs no test."""
    if page.text_source == "unreadable":
        return [page.box]
    count = np.count_nonzero(page.words.marks == Mark.CONTENT)
    pictures = [Box(*box) & page.box for box in page.graphics.pictures.tolist()]
    is_covered = sum(picture.area for picture in pictures) > SCAN_SHARE * page.box.area
    if not count:
        may_be_print = pictures or len(page.graphics.shapes) >= OUTLINED_GLYPHS
        return [page.box] if is_covered or (may_be_print and shows_print(page)) else []
    pictures = _distinct([picture for picture in pictures if _is_large(picture) and _is_bare(picture, page)])
    if count < STAMP_WORDS and is_covered and pictures and shows_print(page):
        return [page.box]
    return [
        picture
        for picture in pictures
        if any(_overlap(picture, region) for region in regions) or looks_tabular(_thumbnail(page, picture))
    ]


def shows_print(page: Page) -> bool:
    """Besides the words that it has, and at any size."""
    pixels = _thumbnail(page, page.box)
    return any(
        looks_written(each) or looks_tabular(each) for each in (pixels, pixels[::2, ::2], pixels[::4, ::4])
    )


def drawn_without_words(page: Page, region: Box, scale: float) -> NDArray[np.uint8]:
    """In grey. Each word that the page already has is painted over with its own ground."""
    pixels = np.array(page.render(region, scale).convert("L"))
    boxes = (page.words.content.boxes - np.tile(region[:2], 2)) * scale
    corners = (boxes + np.array([-1, -1, 2, 2])).clip(0, np.tile(pixels.shape[::-1], 2)).astype(int)
    for left, top, right, bottom in corners[(corners[:, 2:] > corners[:, :2]).all(1)].tolist():
        pixels[top:bottom, left:right] = np.median(pixels[top:bottom, left:right])
    return pixels


def _distinct(pictures: list[Box]) -> list[Box]:
    """Largest first, without the layers that lie on another."""
    kept: list[Box] = []
    for picture in sorted(pictures, key=lambda box: -box.area):
        if not any(_overlap(picture, other) for other in kept):
            kept.append(picture)
    return kept


def _is_large(picture: Box) -> bool:
    return all(map(ge, sorted((picture.width, picture.height)), SMALLEST_PICTURE))


def _overlap(one: Box, other: Box) -> bool:
    return (one & other).area > min(one.area, other.area) / 2


def _is_bare(picture: Box, page: Page) -> bool:
    written = page.words.content.within(picture).boxes
    return bool(np.multiply(*sides(written)).sum() < WORDS_COVER * picture.area)


def _thumbnail(page: Page, region: Box) -> Greys:
    scale = min(THUMBNAIL_SCALE, sqrt(THUMBNAIL_PIXELS / region.area))
    return drawn_without_words(page, region, scale).astype(np.int16)
