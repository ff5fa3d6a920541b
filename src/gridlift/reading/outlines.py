"""The points of many paths, and what they say of each outline: one stroke of the pen, or one closed area."""

from typing import Any, NamedTuple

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
    moved,
    places_in_runs,
    preceding,
    run_numbers,
)
from gridlift.reading.native import Pointer

MAX_SLOPE = 0.01  # of a line that still runs along an axis
MAX_DRIFT = 1.5  # points, from one end of such a line to the other


class Points(NamedTuple):
    """Each point but the first of an outline ends an edge."""

    x: Floats
    y: Floats
    paths: Indices
    opens: Flags
    lengths: Floats  # of the edge
    straight: Flags  # whether the edge is a line along an axis
    level: Flags  # whether it is nearer horizontal than vertical


class Outlines(NamedTuple):
    paths: Indices
    boxes: Boxes
    lengths: Floats
    straight_lengths: Floats
    areas: Floats  # positive if it runs clockwise; control points are taken as corners


def read_points(pointers: list[Pointer], counts: NDArray[Any], matrices: Matrices) -> Points:
    """The first so many points of each path."""
    paths, places = np.arange(len(counts)).repeat(counts), places_in_runs(counts)
    addresses = native.handles(
        pdfium.FPDFPath_GetPathSegment, native.picked(pointers, paths), places.tolist()
    )
    segments = native.pointers(addresses)
    kinds = native.integers(pdfium.FPDFPathSegment_GetType, segments)
    own_x, own_y = native.outputs(pdfium.FPDFPathSegment_GetPoint, segments, count=2).T
    x, y = moved(own_x, own_y, matrices.repeat(counts, 0))
    opens = (kinds == pdfium.FPDF_SEGMENT_MOVETO) | (places == 0)
    across, down = abs(x - preceding(x, 0)), abs(y - preceding(y, 0))
    lengths = np.maximum(across, down) * ~opens
    along_axis = np.minimum(across, down) <= np.minimum(MAX_SLOPE * lengths, MAX_DRIFT)
    straight = along_axis & (kinds == pdfium.FPDF_SEGMENT_LINETO) & ~opens
    return Points(x, y, paths, opens, lengths, straight, across >= down)


def outlines_of(points: Points) -> Outlines:
    firsts = points.opens.nonzero()[0]
    origins = firsts[run_numbers(points.opens)]
    x, y = points.x - points.x[origins], points.y - points.y[origins]
    return Outlines(
        points.paths[firsts],
        boxes_around_runs(columns_of(points.x, points.y, points.x, points.y), firsts),
        np.add.reduceat(points.lengths, firsts),
        np.add.reduceat(points.lengths * points.straight, firsts),
        np.add.reduceat(preceding(x, 0) * y - preceding(y, 0) * x, firsts) / 2,
    )


def wall_depths(outlines: Outlines) -> Floats:
    """How thick each path's ink is, if it is a filled frame or grid: its largest outline less the holes.

    The sign tells the side of each outline on which the ink lies: positive is to the right of its course.
    """
    opens = outlines.paths != preceding(outlines.paths, -1)
    firsts, path = opens.nonzero()[0], run_numbers(opens)
    areas = abs(outlines.areas)
    largest = np.maximum.reduceat(areas, firsts)
    ink = np.maximum(2 * largest - np.add.reduceat(areas, firsts), 0)
    depths = 2 * ink / np.add.reduceat(outlines.lengths, firsts)
    return depths[path] * np.sign(outlines.areas) * np.where(areas == largest[path], 1, -1)


def edge_boxes(points: Points, ends: Indices, pens: Floats, shifts: Floats) -> Boxes:
    """The ink of the edges that end at some points, each moved so far to the right of its course."""
    x, y = points.x[ends], points.y[ends]
    dx, dy, level = x - points.x[ends - 1], y - points.y[ends - 1], points.level[ends]
    x, y = x - dx / 2 - np.sign(dy) * shifts * ~level, y - dy / 2 + np.sign(dx) * shifts * level
    half_width, half_height = np.maximum(abs(dx) * level, pens) / 2, np.maximum(abs(dy) * ~level, pens) / 2
    return columns_of(x - half_width, y - half_height, x + half_width, y + half_height)
