"""A part of a page as pixels that are level and upright, and the way back from them."""

from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from gridlift.model.box import Box, Boxes, turned
from gridlift.model.page import Page
from gridlift.model.skew import Skew
from gridlift.reading.scans.need import without_boxes
from gridlift.reading.scans.networks import Pixels


class View(NamedTuple):
    region: Box  # on the level page
    scale: float  # pixels a point
    turns: int = 0  # clockwise quarter turns that set the text upright
    skew: float = 0.0

    def pixels(self, page: Page) -> Pixels:
        """In grey, without the words that the page already has."""
        level = _level_pixels(page, self.skew, self.region, self.scale, "L")
        known = Skew(self.skew, page.box).carried(page.words.content.boxes)
        without_boxes(level, (known - np.tile(self.region[:2], 2)) * self.scale)
        return np.ascontiguousarray(np.rot90(level, -self.turns))

    def to_page(self, boxes: Boxes) -> Boxes:
        origin = np.tile(self.region.turned(self.turns)[:2], 2)
        return turned((boxes / self.scale + origin).round(2).astype(np.float32), -self.turns)

    def to_pixels(self, box: Box) -> Box:
        edges = zip(box.turned(self.turns), self.region.turned(self.turns)[:2] * 2)
        return Box(*((edge - origin) * self.scale for edge, origin in edges))


def render_level(page: Page, skew: float, box: Box, scale: float) -> Image.Image:
    """`Page.render` for the page set level."""
    return Image.fromarray(_level_pixels(page, skew, box, scale, "RGB"))


def _level_pixels(page: Page, degrees: float, box: Box, scale: float, mode: str) -> Pixels:
    if not degrees:
        return np.array(page.render(box, scale).convert(mode))
    skew = Skew(degrees, page.box)
    source = Box(*skew.tilted(np.array([box], np.float32))[0].tolist()).padded(2 / scale)
    drawn = np.asarray(page.render(source, scale).convert(mode))
    matrix = skew.matrix
    # OpenCV counts from the middle of the first pixel.
    first = matrix @ [box.left + 0.5 / scale, box.top + 0.5 / scale, 1]
    matrix[:, 2] = (first - source[:2]) * scale - 0.5
    size = [max(1, round(side * scale)) for side in (box.width, box.height)]
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(drawn, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE))
