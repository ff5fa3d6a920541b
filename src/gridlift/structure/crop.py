"""A region as a picture, and the one transform between the page's points and the picture's pixels."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gridlift.model.box import Box
from gridlift.model.page import Page

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, slots=True)
class Crop:
    """The region is turned upright, scaled, and given a white margin."""

    region: Box  # in the page's frame
    scale: float  # pixels a point
    padding: int = 0  # pixels
    turns: int = 0  # clockwise quarter turns

    @classmethod
    def fitting(cls, region: Box, longest_side: int, padding: int = 0, turns: int = 0) -> "Crop":
        """The crop whose picture, margin included, has that many pixels on its longer side."""
        return cls(region, (longest_side - 2 * padding) / max(region.width, region.height), padding, turns)

    @property
    def upright(self) -> Box:
        return self.region.turned(self.turns)

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height."""
        width, height = (
            max(round(side * self.scale), 1) for side in (self.upright.width, self.upright.height)
        )
        return width + 2 * self.padding, height + 2 * self.padding

    def to_pixels(self, box: Box) -> Box:
        edges = zip(box.turned(self.turns), self.upright[:2] * 2)
        return Box(*((edge - origin) * self.scale + self.padding for edge, origin in edges))

    def to_page(self, box: Box) -> Box:
        edges = zip(box, self.upright[:2] * 2)
        return Box(*((edge - self.padding) / self.scale + origin for edge, origin in edges)).turned(
            -self.turns
        )

    def picture(self, page: Page) -> "Image":
        from PIL import Image

        drawn = page.render(self.region, self.scale).rotate(-90 * self.turns, expand=True)
        picture = Image.new("RGB", self.size, "white")
        picture.paste(drawn, (self.padding, self.padding))
        return picture


def trimmed(page: Page, region: Box) -> Box:
    """Without its blank margins."""
    from PIL import ImageOps

    words = page.words.within(region)
    ink = ImageOps.invert(page.render(region, 1.0).convert("L")).getbbox()
    if ink is None or not len(words):
        return region
    drawn = Box(*(edge + origin for edge, origin in zip(ink, region[:2] * 2)))
    return (drawn | Box.around(words.boxes)) & region
