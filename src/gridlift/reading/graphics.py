"""A page's rules, fills, shapes and pictures."""

from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium

from gridlift.model.box import Boxes
from gridlift.model.page import Graphics
from gridlift.reading.arrays import Flags, Floats, Indices, clipped, rows_of, sides, touching
from gridlift.reading.native import Function
from gridlift.reading.objects import WHITE, Objects
from gridlift.reading.paths import Parts, read_paths
from gridlift.reading.rules import MAX_RULE_THICKNESS, TOUCHING, horizontal_rules, vertical_rules

GRADIENT_SHADE = 0.75  # PDFium does not tell a gradient's colours
MAX_PEN_WIDTH = 4.6  # points; a wider stroke is a band of shading
MIN_STRIP_THICKNESS = 1.1  # points


class _Bars(NamedTuple):
    """Upright rectangles of any thickness."""

    boxes: Boxes
    owners: Indices
    shades: Floats
    thin: Flags


def read_graphics(objects: Objects) -> Graphics:
    if objects.are(pdfium.FPDF_PAGEOBJ_TEXT).all():
        return Graphics()
    drawing = read_paths(objects)
    images = _whole(objects, pdfium.FPDF_PAGEOBJ_IMAGE)
    hairlines = np.minimum(*sides(images.boxes)) <= MAX_RULE_THICKNESS
    kinds = (
        _painted(objects, drawing.filled, pdfium.FPDFPageObj_GetFillColor, MAX_RULE_THICKNESS),
        _painted(objects, drawing.stroked, pdfium.FPDFPageObj_GetStrokeColor, MAX_PEN_WIDTH),
        _of_shade(_whole(objects, pdfium.FPDF_PAGEOBJ_SHADING), GRADIENT_SHADE),
        _of_shade(rows_of(images, hairlines), 0.0),
    )
    bars = _Bars(*map(np.concatenate, zip(*kinds)))
    bars = rows_of(bars, bars.owners.argsort(kind="stable"))
    pictures = images.boxes[~hairlines]
    rules = bars.thin & ~_strips_of_shading(bars)
    fills = rows_of(bars, ~rules)
    pieces = _showing(bars.boxes[rules], bars.shades[rules], fills, pictures)
    shapes = _unclipped(objects, drawing.shapes).boxes
    return Graphics(
        horizontal_rules(pieces), vertical_rules(pieces), fills.boxes, fills.shades, shapes, pictures
    )


def _whole(objects: Objects, kind: int) -> Parts:
    owners = objects.are(kind).nonzero()[0]
    return _unclipped(objects, Parts(objects.boxes[owners], owners))


def _unclipped(objects: Objects, parts: Parts) -> Parts:
    """What the clips and the edges of the page leave of the parts."""
    if not len(parts.owners):
        return parts
    boxes = clipped(parts.boxes, objects.clips[parts.owners])
    return rows_of(Parts(boxes, parts.owners), np.minimum(*sides(boxes)) >= 0)


def _painted(objects: Objects, parts: Parts, colour_of: Function, limit: float) -> _Bars:
    boxes, owners = _unclipped(objects, parts)
    paint = objects.paint(owners, colour_of)
    return rows_of(
        _Bars(boxes, owners, paint.shades, np.minimum(*sides(boxes)) <= limit), paint.opacities > 0
    )


def _of_shade(parts: Parts, shade: float) -> _Bars:
    shades = np.full(len(parts.owners), shade, np.float32)
    return _Bars(*parts, shades, np.minimum(*sides(parts.boxes)) <= MAX_RULE_THICKNESS)


def _strips_of_shading(bars: _Bars) -> Flags:
    """Word processors shade a cell's margins with strips, which look like rules but blend into the cell."""
    tinted = (bars.shades > 0.05) & (bars.shades < WHITE)
    strips = bars.thin & tinted & (np.minimum(*sides(bars.boxes)) >= MIN_STRIP_THICKNESS)
    if strips.any():
        cells = ~bars.thin & tinted
        beside = touching(bars.boxes[strips], bars.boxes[cells], 0.1)
        alike = abs(bars.shades[strips, None] - bars.shades[cells][: beside.shape[1]]) < 0.005
        strips[strips] = (beside & alike).any(1)
    return strips


def _showing(pieces: Boxes, shades: Floats, fills: _Bars, pictures: Boxes) -> Boxes:
    """The pieces but for the white ones that have nothing darker behind or beside them."""
    unseen = shades >= WHITE
    if unseen.any():
        backdrops = np.concatenate([fills.boxes[fills.shades < WHITE], pictures])
        unseen[unseen] = ~touching(pieces[unseen], backdrops, TOUCHING).any(1)
    return pieces[~unseen]
