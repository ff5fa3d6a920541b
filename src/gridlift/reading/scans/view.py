"""A part of a page as pixels that are upright and level, and the way back from them.

The page is drawn once, at its picture's own resolution, and turned before it is resampled. So a scan gives
the same pixels whichever way up it was fed.
"""

from math import sqrt
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from gridlift.model.box import Box, Boxes, turned
from gridlift.model.page import Page
from gridlift.model.skew import Skew
from gridlift.reading.arrays import Floats
from gridlift.reading.scans.need import drawn_without_words
from gridlift.reading.scans.networks import Pixels

MOST_PIXELS = 40_000_000


class Raster(NamedTuple):
    pixels: Pixels
    region: Box  # of the page
    resolution: float  # pixels a point
    turns: int = 0  # clockwise quarter turns from the page

    @classmethod
    def of(cls, page: Page, region: Box) -> "Raster":
        resolution = min(page.resolution, sqrt(MOST_PIXELS / region.area))
        return cls(drawn_without_words(page, region, resolution), region, resolution)

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.pixels.shape[::-1])

    def turned(self, turns: int) -> "Raster":
        pixels = np.ascontiguousarray(np.rot90(self.pixels, -turns))
        return self._replace(pixels=pixels, turns=(self.turns + turns) % 4)


class View(NamedTuple):
    raster: Raster
    window: Box  # of the raster, once that is level
    scale: float
    skew: float = 0.0

    def pixels(self) -> Pixels:
        source, matrix = self.raster.pixels, Skew(self.skew, self.raster.box).matrix
        if self.scale < 1:  # a warp would skip pixels
            size = _size(self.raster.box, self.scale)
            matrix *= (np.array(size) / source.shape[::-1])[:, None]
            source = cv2.resize(source, size, interpolation=cv2.INTER_AREA)
        return _warped(source, matrix, self.window, self.scale)

    def to_page(self, boxes: Boxes) -> Boxes:
        """On the page set level."""
        upright = boxes / (self.scale * self.raster.resolution) + self._origin
        return turned(upright.round(2).astype(np.float32), -self.raster.turns)

    def to_pixels(self, box: Box) -> Box:
        return Box(
            *((box.turned(self.raster.turns) - self._origin) * self.scale * self.raster.resolution).tolist()
        )

    @property
    def _origin(self) -> Floats:
        _, region, resolution, turns = self.raster
        return np.tile(region.turned(turns)[:2] + np.array(self.window[:2]) / resolution, 2)


def render_level(page: Page, skew: Skew, box: Box, scale: float) -> Image.Image:
    """`Page.render` for the page set level."""
    source = Box(*skew.tilted(np.array([box], np.float32))[0].tolist()).padded(2 / scale)
    matrix = skew.matrix
    matrix[:, 2] -= source[:2]
    return Image.fromarray(_warped(np.asarray(page.render(source, scale)), matrix * scale, box, scale))


def _warped(source: Pixels, matrix: Floats, window: Box, scale: float) -> Pixels:
    """`matrix` takes a point of the window to its place in the source."""
    # OpenCV counts from the middle of the first pixel.
    first = matrix @ [window.left + 0.5 / scale, window.top + 0.5 / scale, 1] - 0.5
    steps = np.column_stack([matrix[:, :2] / scale, first])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(source, steps, _size(window, scale), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _size(box: Box, scale: float) -> tuple[int, int]:
    return max(1, round(box.width * scale)), max(1, round(box.height * scale))
