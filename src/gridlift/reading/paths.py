"""Paths to straight bars and other shapes."""

from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from gridlift.model.box import Boxes
from gridlift.reading import native
from gridlift.reading.arrays import (
    Flags,
    Floats,
    Indices,
    Matrices,
    boxes_around_runs,
    columns_of,
    composed,
    moved,
    places_in_runs,
    preceding,
    run_numbers,
    sides,
)
from gridlift.reading.native import Pointer
from gridlift.reading.objects import Objects
from gridlift.reading.rules import MAX_RULE_THICKNESS

RECTANGLE_POINTS = 5
ROUNDED_FRAME_POINTS = 40  # enough for the outside and the inside of one
PROBED_POINTS = 12
MAX_POINTS = 200_000  # on a page; the longest paths beyond it count as shapes
MARKER_SIZE = 12.0  # points; a smaller path that is no rectangle is a marker or an outlined letter
MAX_DRIFT = 0.01  # of a straight line from its axis, for each point of its length


class Parts(NamedTuple):
    """Boxes, each drawn by one of the page's objects."""

    boxes: Boxes
    owners: Indices


class Drawing(NamedTuple):
    filled: Parts  # rectangles of any thickness, and dots
    stroked: Parts  # straight lines along an axis
    shapes: Parts


class _Points(NamedTuple):
    """The points of many paths. Each but the first of an outline ends an edge."""

    x: Floats
    y: Floats
    paths: Indices
    opens: Flags
    lengths: Floats  # of the edge
    straight: Flags  # whether the edge is a line along an axis


def read_paths(objects: Objects) -> Drawing:
    paths = objects.are(pdfium.FPDF_PAGEOBJ_PATH).nonzero()[0]
    pointers = native.picked(objects.pointers, paths)
    fills, strokes = native.outputs(pdfium.FPDFPath_GetDrawMode, pointers, count=2, dtype=np.int32).T != 0
    counts = native.integers(pdfium.FPDFPath_CountSegments, pointers)
    boxes = objects.boxes[paths]
    width, height = sides(boxes)

    # Most rules are thin filled rectangles, whose bounds say everything.
    longer, shorter = np.maximum(width, height), np.minimum(width, height)
    bars = ~strokes & (np.where(counts <= RECTANGLE_POINTS, shorter, longer) <= MAX_RULE_THICKNESS)
    free = ~bars & _free_form(pointers, counts, longer)
    others = (~bars & ~free).nonzero()[0]
    filled, shapes = Parts(boxes[bars], paths[bars]), Parts(boxes[free], paths[free])
    if not len(others):
        return Drawing(filled, Parts(boxes[others], others), shapes)
    traced = _traced(objects, paths[others], counts[others], fills[others], strokes[others])
    return Drawing(joined(filled, traced.filled), traced.stroked, joined(shapes, traced.shapes))


def joined(*parts: Parts) -> Parts:
    return Parts(*map(np.concatenate, zip(*parts)))


def _free_form(pointers: list[Pointer], counts: NDArray[np.int32], extents: Floats) -> Flags:
    """Which paths are plainly not made of rules, judged without reading all their points."""
    free = (counts > RECTANGLE_POINTS) & (extents < MARKER_SIZE)
    long = (~free & (counts > ROUNDED_FRAME_POINTS)).nonzero()[0]
    if len(long):
        probes = np.full(len(long), PROBED_POINTS)
        points = _read_points(
            native.picked(pointers, long), probes, np.float32([[1, 0, 0, 1, 0, 0]] * len(long))
        )
        free[long] = np.bincount(points.paths, points.straight) <= 1
    unread = np.where(free, 0, counts)
    if unread.sum() > MAX_POINTS:
        order = unread.argsort(kind="stable")
        free[order[unread[order].cumsum() > MAX_POINTS]] = True
    return free


def _read_points(pointers: list[Pointer], counts: NDArray[np.integer], matrices: Matrices) -> _Points:
    paths, places = np.arange(len(counts)).repeat(counts), places_in_runs(counts)
    addresses = native.handles(
        pdfium.FPDFPath_GetPathSegment, native.picked(pointers, paths), places.tolist()
    )
    segments = native.pointers(addresses)
    kinds = native.integers(pdfium.FPDFPathSegment_GetType, segments)
    own_x, own_y = native.outputs(pdfium.FPDFPathSegment_GetPoint, segments, count=2).T
    x, y = moved(own_x, own_y, matrices[paths])
    opens = (kinds == pdfium.FPDF_SEGMENT_MOVETO) | (places == 0)
    across, down = abs(x - preceding(x, 0)), abs(y - preceding(y, 0))
    lengths = np.maximum(across, down) * ~opens
    along_axis = np.minimum(across, down) <= np.minimum(MAX_DRIFT * lengths, MAX_RULE_THICKNESS / 2)
    return _Points(
        x, y, paths, opens, lengths, along_axis & (kinds == pdfium.FPDF_SEGMENT_LINETO) & (lengths > 0)
    )


def _traced(
    objects: Objects, owners: Indices, counts: NDArray[np.int32], fills: Flags, strokes: Flags
) -> Drawing:
    pointers = native.picked(objects.pointers, owners)
    matrices = composed(
        native.struct(pdfium.FPDFPageObj_GetMatrix, pointers, floats=6), objects.matrices[owners]
    )
    points = _read_points(pointers, counts, matrices)
    firsts, outline = points.opens.nonzero()[0], run_numbers(points.opens)
    path = points.paths[firsts]
    boxes = boxes_around_runs(columns_of(points.x, points.y, points.x, points.y), firsts)
    width, height = sides(boxes)
    lengths = np.add.reduceat(points.lengths, firsts)
    straight_lengths = np.add.reduceat(points.lengths * points.straight, firsts)
    areas = _areas(points, firsts, outline)

    squared = straight_lengths >= 0.5 * lengths
    thin = np.minimum(width, height) <= MAX_RULE_THICKNESS
    dots = np.maximum(width, height) <= MAX_RULE_THICKNESS
    hollow = fills[path] & squared & ~thin & _hollow(path, areas, lengths)
    solid = fills[path] & ~hollow & (dots | (squared & (thin | (areas >= 0.9 * width * height))))
    lined = (strokes[path] & squared) | hollow
    # A frame's rounded corners are no shape, but a chart's line is one even where it mostly runs level.
    bent = (straight_lengths < 0.99 * lengths) & (areas < 0.9 * width * height)
    shapes = ~solid & (lengths > 0) & (~lined | bent)

    pens = _pen_widths(pointers, matrices) * strokes
    edges = (points.straight & lined[outline]).nonzero()[0]
    lines = _edge_boxes(points, edges, pens[points.paths[edges]])
    return Drawing(
        Parts(boxes[solid], owners[path[solid]]),
        Parts(lines, owners[points.paths[edges]]),
        Parts(boxes[shapes], owners[path[shapes]]),
    )


def _areas(points: _Points, firsts: Indices, outline: Indices) -> Floats:
    """By the shoelace formula about each outline's first point, with control points taken as corners."""
    x, y = points.x - points.x[firsts][outline], points.y - points.y[firsts][outline]
    return abs(np.add.reduceat(preceding(x, 0) * y - preceding(y, 0) * x, firsts)) / 2


def _hollow(path: Indices, areas: Floats, lengths: Floats) -> Flags:
    """Which outlines belong to a path that is all thin walls: a frame or a grid, drawn as a fill with holes."""
    opens = path != preceding(path, -1)
    firsts = opens.nonzero()[0]
    largest, total = np.maximum.reduceat(areas, firsts), np.add.reduceat(areas, firsts)
    ink = 2 * largest - total
    walls = (ink > 0) & (ink < np.add.reduceat(lengths, firsts) * MAX_RULE_THICKNESS / 4)
    return walls[run_numbers(opens)]


def _pen_widths(pointers: list[Pointer], matrices: Matrices) -> Floats:
    a, b, c, d, _, _ = matrices.T
    return native.outputs(pdfium.FPDFPageObj_GetStrokeWidth, pointers, count=1)[:, 0] * np.sqrt(
        abs(a * d - b * c)
    )


def _edge_boxes(points: _Points, ends: Indices, pens: Floats) -> Boxes:
    x0, y0, x1, y1 = points.x[ends - 1], points.y[ends - 1], points.x[ends], points.y[ends]
    across, down = abs(x1 - x0), abs(y1 - y0)
    level = across >= down
    width, height = np.where(level, across, pens), np.where(level, pens, down)
    return columns_of(x0 + x1 - width, y0 + y1 - height, x0 + x1 + width, y0 + y1 + height) / 2
