"""A page as the engines see it, whether its words come from a text layer or from OCR."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import NO_BOXES, Box, Boxes, turned
from gridlift.model.skew import Skew
from gridlift.model.words import Words

if TYPE_CHECKING:
    from PIL.Image import Image


class Graphics(NamedTuple):
    """What a page draws besides text."""

    horizontals: Boxes = NO_BOXES  # rules; pieces that touch, dots and dashes are merged into one
    verticals: Boxes = NO_BOXES
    fills: Boxes = NO_BOXES  # shaded rectangles, in the order drawn
    shades: NDArray[np.float32] = np.empty(0, np.float32)  # of each fill: 0 is black and 1 is white
    shapes: Boxes = NO_BOXES  # curves and slanted lines, as in a chart
    pictures: Boxes = NO_BOXES

    def turned(self, turns: int) -> "Graphics":
        across, down = (self.verticals, self.horizontals) if turns % 2 else (self.horizontals, self.verticals)
        return Graphics(
            turned(across, turns),
            turned(down, turns),
            turned(self.fills, turns),
            self.shades,
            turned(self.shapes, turns),
            turned(self.pictures, turns),
        )


DRAWN_RESOLUTION = 300 / 72
TextSource = Literal["text_layer", "ocr", "unreadable"]


@dataclass(frozen=True, slots=True, eq=False)
class Page:
    number: int
    width: float
    height: float
    words: Words
    graphics: Graphics
    # Draws a box of the page at so many pixels a point; it works while the page's file is open.
    render: Callable[[Box, float], "Image"] = field(repr=False)
    text_source: TextSource = "text_layer"
    resolution: float = DRAWN_RESOLUTION  # pixels a point at which `render` keeps a scan's own pixels
    skew: Skew | None = None  # of a scan that has been set level, as its words, graphics and `render` are

    @property
    def box(self) -> Box:
        return Box(0.0, 0.0, self.width, self.height)

    def placed(self, box: Box) -> Box:
        """Where a box that someone drew on the page as it is lies among this page's words."""
        return Box(*self.skew.carried(np.array([box], np.float32))[0].tolist()) if self.skew else box


@dataclass(frozen=True, slots=True)
class Block:
    """A part of a page: "table", "text", "title", "figure", "furniture", or another detector's category."""

    box: Box
    category: str
    score: float = 1.0
    original_category: str | None = None  # what it was before promotion or demotion
    reason: str | None = None  # why its category changed

    @property
    def is_table(self) -> bool:
        return self.category.lower() in ("table", "table_body")
