"""A grey picture parted into its lines of text, the ink on it, and the ground beneath the ink."""

from typing import NamedTuple

import cv2
import numpy as np

from gridlift.model.box import Boxes
from gridlift.reading.arrays import Flags, Floats, Indices, flagged, sides
from gridlift.reading.scans.masks import blobs, grown, labelled_blobs, morphed, paint, patch, under
from gridlift.reading.scans.networks import Pixels, detect
from gridlift.reading.scans.survey import EM

DETECTOR_SCALE = 0.42
WIDEST_STROKE = 0.8 * EM  # anything wider is ground
TALLEST_GLYPH = 1.6 * EM
LINE_REACH = 0.4  # of a core's thickness, from its edge to its line's
SAME_GROUND = 24  # grey levels
FAINTEST_INK = 32
LEAST_ROOM = 110  # a nearly black ground would magnify its noise


class Sheet(NamedTuple):
    ink: Pixels  # 0 is none and 255 is full, whether it is dark on light or light on dark
    ground: Pixels
    threshold: int  # the faintest ink that is part of a glyph
    cores: Boxes  # of the lines that run across
    stacks: Boxes  # cores that run down: sideways text, or a column of short values


def sheet_of(pixels: Pixels) -> Sheet:
    cores, stacks = _cores(pixels)
    light = _light_on_dark(cores, pixels)
    if 2 * len(light) > len(cores):
        pixels = ~pixels
        light = _light_on_dark(cores, pixels)
    smooth = cv2.blur(pixels, (3, 3))
    ground = morphed(smooth, cv2.MORPH_CLOSE, WIDEST_STROKE, WIDEST_STROKE)
    ink = _ink_on(ground, pixels)
    if len(light):
        dark_ground = morphed(smooth, cv2.MORPH_OPEN, WIDEST_STROKE, WIDEST_STROKE)
        panels = _panels(smooth, light, under(dark_ground, light))
        ink[morphed(panels.view(np.uint8), cv2.MORPH_DILATE, 5, 5).view(bool)] = 0  # their edges
        np.copyto(ink, _ink_on(~dark_ground, ~pixels), where=panels)
        np.copyto(ground, dark_ground, where=panels)
    otsu, _ = cv2.threshold(ink[::3, ::3], 0, 1, cv2.THRESH_OTSU)
    return Sheet(ink, ground, max(round(0.7 * otsu), FAINTEST_INK), cores, stacks)


def lines_around(cores: Boxes) -> Boxes:
    reach = LINE_REACH * np.minimum(*sides(cores))
    return grown(cores, 1.5 * reach, reach)


def _cores(pixels: Pixels) -> tuple[Boxes, Boxes]:
    size = [max(round(side * DETECTOR_SCALE), 1) for side in pixels.shape[::-1]]
    boxes, areas = blobs(detect(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)))
    widths, heights = sides(boxes)
    runs_down = (heights > 1.3 * widths) & (heights > 1.1 * EM * DETECTOR_SCALE)
    level = grown(boxes, 0, (areas / widths - heights) / 2)  # of the core's mean thickness
    stretch = np.tile(np.array(pixels.shape[::-1]) / size, 2).astype(np.float32)
    is_line = ~runs_down & (areas / widths > 0.2 * EM * DETECTOR_SCALE)
    return level[is_line] * stretch, boxes[runs_down] * stretch


def _ink_on(ground: Pixels, pixels: Pixels) -> Pixels:
    """As a share of the contrast that the ground leaves room for."""
    ground = morphed(ground, cv2.MORPH_ERODE, 5, 5)  # or the edge of a fill would be ink
    return cv2.divide(cv2.subtract(ground, pixels), np.maximum(ground, LEAST_ROOM), scale=255)


def _light_on_dark(cores: Boxes, pixels: Pixels) -> Boxes:
    return cores[np.array([_is_light_on_dark(pixels, core) for core in cores], bool)]


def _is_light_on_dark(pixels: Pixels, core: Floats) -> bool:
    line = patch(pixels, lines_around(core[None])[0])
    return bool(patch(pixels, core).mean() > np.median(line[[0, -1]]) + 4 and np.median(line) < line.mean())


def _panels(smooth: Pixels, cores: Boxes, levels: Indices) -> Flags:
    """The stretches of even ground on which the cores lie, with the light text that they enclose."""
    panels = paint(np.zeros_like(smooth), grown(cores, 0, 0.2 * sides(cores)[1]), 1)
    while len(levels):
        level = int(np.median(levels[levels <= levels.min() + SAME_GROUND]))
        alike = abs(levels - level) <= SAME_GROUND
        even = cv2.inRange(smooth, np.array(level - SAME_GROUND), np.array(level + SAME_GROUND))
        holes, boxes, _ = labelled_blobs(cv2.bitwise_not(even))
        even[np.append(False, sides(boxes)[1] < TALLEST_GLYPH)[holes]] = 255
        paint(even, cores[alike], 255)
        labels = labelled_blobs(morphed(even, cv2.MORPH_OPEN, WIDEST_STROKE, WIDEST_STROKE))[0]
        chosen = flagged(under(labels, cores[alike]), labels.max() + 1)
        chosen[0] = False
        panels |= chosen[labels]
        cores, levels = cores[~alike], levels[~alike]
    return panels.view(bool)
