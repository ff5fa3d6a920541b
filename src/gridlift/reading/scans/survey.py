"""A coarse look at a picture: whether it has text, and how large, how turned and how tilted that is."""

from math import sqrt
from typing import NamedTuple

import cv2
import numpy as np

from gridlift.model.box import Box, Boxes
from gridlift.model.page import Page
from gridlift.model.skew import Skew
from gridlift.reading.arrays import Floats, rows_of
from gridlift.reading.scans.masks import morphed
from gridlift.reading.scans.networks import Pixels, detect, recognise
from gridlift.reading.scans.view import Raster, View

SURVEY_PIXELS = 500_000
LARGEST_SCALE = 2.0  # pixels a point
ZOOMS = 1, 2.5  # the second is for print too fine for the first
FINEST_CORE = 4.0  # pixels
EM = 28.0  # pixels to an em of the smaller print, in the picture that is read
MOST_PIXELS = 24_000_000
MARGIN = 6.0  # ems around the detected text, for rules and for what the first look missed
SAMPLES = 6
SAMPLE_LENGTH = 12.0  # core thicknesses
SURELY_UPRIGHT = 0.93
FEWEST_CELLS = 6
MOST_POINTS = 20_000


class _Cores(NamedTuple):
    """Rectangles at any angle."""

    middles: Floats
    lengths: Floats
    thicknesses: Floats
    angles: Floats  # degrees clockwise, from -45 to 135


class _Look(NamedTuple):
    scale: float
    pixels: Pixels
    cores: _Cores

    @property
    def is_sideways(self) -> bool:
        return bool(self.cores.lengths[self.cores.angles > 45].sum() > self.cores.lengths.sum() / 2)

    @property
    def lines(self) -> _Cores:
        """The cores that run the way most of the text does."""
        return rows_of(self.cores, (self.cores.angles > 45) == self.is_sideways)


def survey(page: Page, region: Box) -> View | None:
    """The view in which to read a region, unless that has no text.

    Only a whole page is set level. A lesser picture is worth reading only if its text is in rows and columns.
    """
    raster, is_whole = Raster.of(page, region), region == page.box
    look = _look_at(raster)
    if not look or not (is_whole or _in_rows_and_columns(look)):
        return None
    if turns := _turns(look):
        raster = raster.turned(turns)
        if not (look := _look_at(raster)):
            return None
    skew = Skew(_skew(look) if is_whole else 0.0, raster.box)
    em = float(np.quantile(_font_sizes(look.lines), 0.4)) / look.scale
    window = Box.around(skew.carried(_boxes(look.cores) / look.scale)).padded(MARGIN * em)
    window &= Box.around(skew.tilted(np.array([raster.box], np.float32)))
    return sized(View(raster, window, 1, skew.degrees), em)


def sized(view: View, em: float) -> View:
    """At the scale for reading, given the size of the text in its own pixels."""
    return view._replace(scale=min(view.scale * EM / em, sqrt(MOST_PIXELS / view.window.area)))


def _look_at(raster: Raster) -> _Look | None:
    for zoom in ZOOMS:
        scale = zoom * min(sqrt(SURVEY_PIXELS / raster.box.area), LARGEST_SCALE / raster.resolution)
        pixels = View(raster, raster.box, scale).pixels()
        cores = _cores_in(pixels)
        if len(cores.lengths) and np.median(cores.thicknesses) >= FINEST_CORE:
            break
    return _Look(scale, pixels, cores) if len(cores.lengths) else None


def _cores_in(pixels: Pixels) -> _Cores:
    outlines, _ = cv2.findContours(detect(pixels), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    rows = []
    for outline in outlines:
        (x, y), (width, height), angle = cv2.minAreaRect(outline)
        length = max(width, height) + 1
        area = cv2.contourArea(outline) + cv2.arcLength(outline, True) / 2 + 1
        rows.append((x, y, length, area / length, (angle + 90 * (height > width) + 45) % 180 - 45))
    table = np.array(rows).reshape(-1, 5)
    cores = _Cores(table[:, :2], *table[:, 2:].T)
    return rows_of(cores, (cores.lengths > 1.5 * cores.thicknesses) & (cores.thicknesses > 2))


def _in_rows_and_columns(look: _Look) -> bool:
    """A chart's labels have company along one axis alone."""
    lines = look.lines
    along, across = lines.middles.T[::-1] if look.is_sideways else lines.middles.T
    in_row = abs(across[:, None] - across) < lines.thicknesses
    in_column = abs(along[:, None] - along) < (lines.lengths[:, None] + lines.lengths) / 2
    in_grid = (in_row.sum(1) > 1) & ((in_column & ~in_row).sum(1) > 1)
    return bool(in_grid.sum() >= max(FEWEST_CELLS, len(in_grid) / 3))


def _font_sizes(lines: _Cores) -> Floats:
    """Fitted to the detector, which draws a long line's core thinner than a short one's."""
    return 1.21 * lines.thicknesses * (lines.lengths / lines.thicknesses) ** 0.125


def _median(values: Floats, weights: Floats) -> float:
    order = values.argsort()
    return float(values[order][weights[order].cumsum().searchsorted(weights.sum() / 2)])


def _boxes(cores: _Cores) -> Boxes:
    radians = np.radians(cores.angles)
    halves = abs(np.stack([np.cos(radians), np.sin(radians)], 1)) * cores.lengths[:, None] / 2
    return np.concatenate([cores.middles - halves, cores.middles + halves], 1)


def _turns(look: _Look) -> int:
    """The way up in which samples of the longest lines read best."""
    lines = look.lines
    longest = (lines.lengths / lines.thicknesses).argsort()[::-1][: 3 * SAMPLES]
    samples = [
        _sample(look.pixels, *line) for line in zip(*rows_of(lines, longest[:: -(-len(longest) // SAMPLES)]))
    ]
    as_they_lie = _legibility(samples)
    is_inverted = as_they_lie < SURELY_UPRIGHT and as_they_lie < _legibility([np.flip(s) for s in samples])
    return (2 * is_inverted - int(look.is_sideways)) % 4


def _sample(pixels: Pixels, middle: Floats, length: float, thickness: float, angle: float) -> Pixels:
    size = round(min(length + 2 * thickness, SAMPLE_LENGTH * thickness)), round(2.1 * thickness)
    matrix = cv2.getRotationMatrix2D(middle.tolist(), angle, 1)
    matrix[:, 2] += (np.array(size) - 1) / 2 - middle
    return cv2.warpAffine(pixels, matrix, size, borderMode=cv2.BORDER_REPLICATE)


def _legibility(samples: list[Pixels]) -> float:
    return float(np.mean([reading.confidence for reading in recognise(samples)]))


def _skew(look: _Look) -> float:
    """The angle near the lines' own at which the ink falls into the sharpest rows and columns."""
    guess = _median(look.lines.angles, look.lines.lengths**2) - 90 * look.is_sideways
    ink = morphed(look.pixels, cv2.MORPH_BLACKHAT, 7, 7)
    points = np.argwhere(ink > ink.max() // 4)
    if not len(points):
        return 0.0
    # Points on whole pixels would line up best at no tilt, whatever they show.
    chance = np.random.default_rng(0)
    points = chance.permutation(points)[:MOST_POINTS]
    weights = ink[tuple(points.T)]
    y, x = (points + chance.random(points.shape)).T

    def sharpness(degrees: float) -> float:
        c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        return _contrast(y * c - x * s, weights) + _contrast(x * c + y * s, weights)

    for reach in (1.5, 0.15):
        guess = max((guess + np.linspace(-reach, reach, 21)).tolist(), key=sharpness)
    drift = abs(np.radians(guess)) * max(np.ptp(x), np.ptp(y))
    return round(guess, 2) if drift > 1 else 0.0


def _contrast(places: Floats, weights: Floats) -> float:
    """Of a profile in steps of a quarter pixel, smoothed so that the steps' phase does not matter."""
    profile = np.bincount((4 * (places - places.min())).astype(int), weights)
    return float(np.square(np.convolve(profile, [1, 2, 3, 4, 3, 2, 1])).sum())
