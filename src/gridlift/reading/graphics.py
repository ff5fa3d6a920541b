"""A page's rules, fills, shapes and pictures."""

from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium

from gridlift.model.box import Boxes
from gridlift.model.page import Graphics
from gridlift.reading.arrays import (
    Flags,
    Floats,
    Indices,
    boxes_around_runs,
    clipped,
    flagged,
    preceding,
    rows_of,
    sides,
    stacked,
    touches_any,
    touching_pairs,
)
from gridlift.reading.native import Function
from gridlift.reading.objects import WHITE, Objects
from gridlift.reading.paths import NO_PARTS, Parts, read_paths
from gridlift.reading.rules import (
    MAX_RULE_THICKNESS,
    TOUCHING,
    horizontal_rules,
    vertical_rules,
)

GRADIENT_SHADE = 0.75  # PDFium does not tell a gradient's colours

MAX_PEN_WIDTH = 4.6  # points; a wider stroke is a band of shading
MIN_STRIP_THICKNESS = 1.1  # points
MAX_CELL_MARGINS = 15.0  # points
SEAM = 0.3  # points


class Artwork(NamedTuple):
    graphics: Graphics
    covers: Parts  # opaque white rectangles, which hide what was drawn before them


class _Bars(NamedTuple):
    """Upright rectangles of any thickness."""

    boxes: Boxes
    owners: Indices
    shades: Floats
    thin: Flags
    opaque: Flags


_NO_BARS = _Bars(*NO_PARTS, np.empty(0, np.float32), np.empty(0, np.bool_), np.empty(0, np.bool_))


def read_graphics(objects: Objects) -> Artwork:
    if objects.are(pdfium.FPDF_PAGEOBJ_TEXT).all():
        return Artwork(Graphics(), NO_PARTS)
    drawing = read_paths(objects)
    images = _images(objects)
    hairlines = np.minimum(*sides(images.boxes)) <= MAX_RULE_THICKNESS
    kinds = (
        _painted(objects, drawing.filled, pdfium.FPDFPageObj_GetFillColor, MAX_RULE_THICKNESS),
        _painted(objects, drawing.stroked, pdfium.FPDFPageObj_GetStrokeColor, MAX_PEN_WIDTH),
        _of_shade(_whole(objects, pdfium.FPDF_PAGEOBJ_SHADING), GRADIENT_SHADE),
        _of_shade(rows_of(images, hairlines), 0.0),
    )
    bars = stacked(kinds)
    bars = rows_of(bars, bars.owners.argsort(kind="stable"))
    pictures = images.boxes[~hairlines]
    rules = bars.thin & ~_strips_of_shading(bars)
    fills = rows_of(bars, ~rules)
    pieces = _showing(bars.boxes[rules], bars.shades[rules], fills, pictures)
    shapes = _unclipped(objects, drawing.shapes).boxes
    across, down = horizontal_rules(pieces), vertical_rules(pieces)
    covers = rows_of(Parts(fills.boxes, fills.owners), fills.opaque & (fills.shades >= WHITE))
    return Artwork(Graphics(across, down, fills.boxes, fills.shades, shapes, pictures), covers)


def _whole(objects: Objects, kind: int) -> Parts:
    owners = objects.are(kind).nonzero()[0]
    return _unclipped(objects, Parts(objects.boxes[owners], owners)) if len(owners) else NO_PARTS


def _unclipped(objects: Objects, parts: Parts) -> Parts:
    """What the clips and the edges of the page leave of the parts."""
    if not len(parts.owners):
        return parts
    boxes = clipped(parts.boxes, objects.clips[parts.owners])
    return rows_of(Parts(boxes, parts.owners), np.minimum(*sides(boxes)) >= 0)


def _painted(objects: Objects, parts: Parts, colour_of: Function, limit: float) -> _Bars:
    boxes, owners = _unclipped(objects, parts)
    if not len(owners):
        return _NO_BARS
    shades, opacities = objects.paint(owners, colour_of)
    return rows_of(
        _Bars(boxes, owners, shades, np.minimum(*sides(boxes)) <= limit, opacities == 1), opacities > 0
    )


def _of_shade(parts: Parts, shade: float) -> _Bars:
    if not len(parts.owners):
        return _NO_BARS
    shades = np.full(len(parts.owners), shade, np.float32)
    return _Bars(
        *parts, shades, np.minimum(*sides(parts.boxes)) <= MAX_RULE_THICKNESS, np.ones(len(shades), np.bool_)
    )


def _strips_of_shading(bars: _Bars) -> Flags:
    """Word processors shade a cell's margins with strips, which look like rules but blend into the cell."""
    tinted = (bars.shades > 0.05) & (bars.shades < WHITE)
    found = bars.thin & tinted & (np.minimum(*sides(bars.boxes)) >= MIN_STRIP_THICKNESS)
    if found.any():
        strips, cells = rows_of(bars, found), rows_of(bars, ~bars.thin & tinted)
        strip, cell = touching_pairs(strips.boxes, cells.boxes, 0.1)
        alike = abs(strips.shades[strip] - cells.shades[cell]) < 0.005
        alongside = np.minimum(*np.abs(sides(strips.boxes[strip] - cells.boxes[cell]))) < MAX_CELL_MARGINS
        found[found] = flagged(strip[alike & alongside], len(strips.boxes))
    return found


def _images(objects: Objects) -> Parts:
    """Printer drivers cut an image into bands, which are put together again."""
    boxes, owners = _whole(objects, pdfium.FPDF_PAGEOBJ_IMAGE)
    if len(owners) < 2:
        return Parts(boxes, owners)
    left, top, right, bottom = boxes.T
    in_line = (abs(left - preceding(left, np.inf)) < SEAM) & (abs(right - preceding(right, 0)) < SEAM)
    abutting = (abs(top - preceding(bottom, 0)) < SEAM) | (abs(bottom - preceding(top, 0)) < SEAM)
    firsts = (~(in_line & abutting)).nonzero()[0]
    return Parts(boxes_around_runs(boxes, firsts), owners[firsts])


def _showing(pieces: Boxes, shades: Floats, fills: _Bars, pictures: Boxes) -> Boxes:
    """The pieces but for the white ones that have nothing darker behind or beside them."""
    unseen = shades >= WHITE
    if unseen.any():
        backdrops = np.concatenate([fills.boxes[fills.shades < WHITE], pictures])
        unseen[unseen] = ~touches_any(pieces[unseen], backdrops, TOUCHING)
    return pieces[~unseen]
