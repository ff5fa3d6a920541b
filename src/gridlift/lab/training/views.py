"""Pictures to learn from: a table as the engine would crop it, and variants made of its rows and columns."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from gridlift.lab.training.outline import Line, outline_of, rearranged
from gridlift.lab.training.targets import Target, cuts_of, targets_of
from gridlift.model.box import Box
from gridlift.model.page import Page
from gridlift.model.table import Table
from gridlift.structure.crop import Crop, trimmed
from gridlift.structure.tatr.engine import LONGEST_SIDE

FRAME = 1.0  # points by which an outer rule may stand out of the table's box
ZOOM = 0.85, 1.08  # of a variant, so that its columns fall on other patches of the encoder


class View(NamedTuple):
    picture: Image.Image
    targets: list[Target]  # with their boxes in pixels


def view_of(page: Page, table: Table, padding: int, chance: Random | None = None) -> View:
    shown = trimmed(page, table.box.padded(FRAME) & page.box)
    outline = rearranged(outline_of(table, shown.turned(table.turns)), chance)
    size = cuts_of(outline.columns)[-1], cuts_of(outline.rows)[-1]
    zoom = chance.uniform(*ZOOM) if chance else 1
    crop = Crop.fitting(Box(0, 0, *size), round(zoom * LONGEST_SIDE), padding)
    source = Crop(shown, crop.scale, turns=table.turns)
    width, height = (side - 2 * padding for side in crop.size)
    pixels = np.asarray(source.picture(page))
    pixels = pixels.take(_sources(outline.rows, height, crop.scale), 0, mode="clip")
    pixels = pixels.take(_sources(outline.columns, width, crop.scale), 1, mode="clip")
    targets = [target._replace(box=crop.to_pixels(target.box)) for target in targets_of(outline)]
    return View(ImageOps.expand(Image.fromarray(pixels), padding, "white"), targets)


def _sources(lines: Sequence[Line], count: int, scale: float) -> NDArray[np.intp]:
    """For each pixel along an axis of the view, the pixel of the table's own picture that it shows."""
    starts = np.array(cuts_of(lines)[:-1])
    shifts = np.array([line.band.start - lines[0].band.start for line in lines]) - starts
    places = (np.arange(count) + 0.5) / scale
    return ((places + shifts[starts.searchsorted(places) - 1]) * scale).astype(np.intp)
