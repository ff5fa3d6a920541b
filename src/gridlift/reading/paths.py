"""Paths to straight bars and other shapes."""

from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from gridlift.model.box import NO_BOXES, Boxes
from gridlift.reading import native
from gridlift.reading.arrays import (
    Flags,
    Floats,
    Indices,
    Matrices,
    composed,
    preceding,
    rows_of,
    run_numbers,
    sides,
    stacked,
)
from gridlift.reading.native import Pointer
from gridlift.reading.objects import Objects
from gridlift.reading.outlines import edge_boxes, outlines_of, read_points, wall_depths
from gridlift.reading.rules import MAX_RULE_THICKNESS

RECTANGLE_POINTS = 5
ROUNDED_FRAME_POINTS = 40  # enough for the outside and the inside of one
PROBED_POINTS = 12
MAX_POINTS = 200_000  # on a page; the longest paths beyond it count as shapes
MARKER_SIZE = 12.0  # points; a smaller path that is no rectangle is a marker or an outlined letter
MAX_WALL_DEPTH = 1.6  # points; the stem of an outlined headline is thicker
BOXY = 0.9  # the share of its box that a rectangle covers, even with rounded corners

_IDENTITY = np.array([[1, 0, 0, 1, 0, 0]], np.float32)


class Parts(NamedTuple):
    """Boxes, each drawn by one of the page's objects."""

    boxes: Boxes
    owners: Indices


NO_PARTS = Parts(NO_BOXES, np.empty(0, np.intp))


class Drawing(NamedTuple):
    filled: Parts  # rectangles of any thickness, and dots
    stroked: Parts  # straight lines along an axis
    shapes: Parts


class _Paths(NamedTuple):
    owners: Indices
    counts: NDArray[np.int32]  # of points
    filled: Flags
    stroked: Flags


def read_paths(objects: Objects) -> Drawing:
    owners = objects.are(pdfium.FPDF_PAGEOBJ_PATH).nonzero()[0]
    if not len(owners):
        return Drawing(NO_PARTS, NO_PARTS, NO_PARTS)
    pointers = native.picked(objects.pointers, owners)
    filled, stroked = native.outputs(pdfium.FPDFPath_GetDrawMode, pointers, count=2, dtype=np.int32).T != 0
    counts = native.integers(pdfium.FPDFPath_CountSegments, pointers)
    bounds = Parts(objects.boxes.take(owners, 0), owners)
    width, height = sides(bounds.boxes)
    longer, shorter = np.maximum(width, height), np.minimum(width, height)

    # Most rules are thin filled rectangles, whose bounds say everything.
    bars = ~stroked & (np.where(counts <= RECTANGLE_POINTS, shorter, longer) <= MAX_RULE_THICKNESS)
    free = ~bars & _free_form(pointers, counts, longer, shorter)
    others = ~bars & ~free
    if not others.any():
        return Drawing(rows_of(bounds, bars), NO_PARTS, rows_of(bounds, free))
    traced = _traced(objects, rows_of(_Paths(owners, counts, filled, stroked), others))
    return Drawing(
        stacked([rows_of(bounds, bars), traced.filled]),
        traced.stroked,
        stacked([rows_of(bounds, free), traced.shapes]),
    )


def _free_form(pointers: list[Pointer], counts: NDArray[np.int32], longer: Floats, shorter: Floats) -> Flags:
    """Which paths are plainly not made of rules, judged without reading all their points."""
    free = (counts > RECTANGLE_POINTS) & (longer < MARKER_SIZE)
    long = (~free & (counts > ROUNDED_FRAME_POINTS) & (shorter > MAX_RULE_THICKNESS)).nonzero()[0]
    if len(long):
        probes = np.full(len(long), PROBED_POINTS)
        points = read_points(native.picked(pointers, long), probes, _IDENTITY.repeat(len(long), 0))
        # A dense plot has upright edges too, but one runs on from another without turning a corner.
        runs_on = preceding(points.straight, False) & (points.level == preceding(points.level, False))
        free[long] = np.bincount(points.paths, points.straight & ~runs_on) <= 2
    unread = counts * ~free
    if unread.sum() > MAX_POINTS:
        order = unread.argsort(kind="stable")
        free[order[unread[order].cumsum() > MAX_POINTS]] = True
    return free


def _traced(objects: Objects, paths: _Paths) -> Drawing:
    pointers = native.picked(objects.pointers, paths.owners)
    own_matrices = native.struct(pdfium.FPDFPageObj_GetMatrix, pointers, floats=6)
    matrices = composed(own_matrices, objects.matrices.take(paths.owners, 0))
    points = read_points(pointers, paths.counts, matrices)
    outlines = outlines_of(points)
    owners, _, filled, stroked = rows_of(paths, outlines.paths)

    width, height = sides(outlines.boxes)
    thin, dot = (
        np.minimum(width, height) <= MAX_RULE_THICKNESS,
        np.maximum(width, height) <= MAX_RULE_THICKNESS,
    )
    squared = outlines.straight_lengths >= 0.5 * outlines.lengths
    boxy = abs(outlines.areas) >= BOXY * width * height
    depths = wall_depths(outlines)
    walls = filled & squared & ~thin & (depths != 0) & (abs(depths) < MAX_WALL_DEPTH)
    solid = filled & ~walls & (dot | (squared & (thin | boxy)))
    lined = (stroked & squared) | walls
    # A frame's rounded corners are no shape, but a chart's line is one even where it mostly runs level.
    bent = (outlines.straight_lengths < 0.99 * outlines.lengths) & ~boxy
    shapes = ~solid & (outlines.lengths > 0) & (~lined | bent)

    outline = run_numbers(points.opens)
    ends = (points.straight & lined[outline]).nonzero()[0]
    outline = outline[ends]
    depths = np.where(walls, depths, 0)
    pens = np.where(stroked, _pen_widths(pointers, matrices)[outlines.paths], abs(depths))
    lines = Parts(edge_boxes(points, ends, pens[outline], depths[outline] / 2), owners[outline])
    whole = Parts(outlines.boxes, owners)
    return Drawing(rows_of(whole, solid), lines, rows_of(whole, shapes))


def _pen_widths(pointers: list[Pointer], matrices: Matrices) -> Floats:
    a, b, c, d, _, _ = matrices.T
    widths = native.outputs(pdfium.FPDFPageObj_GetStrokeWidth, pointers, count=1)[:, 0]
    return widths * np.sqrt(abs(a * d - b * c))
