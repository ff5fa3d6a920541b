"""Everything that a page draws, flattened out of its form XObjects and placed in the page's frame."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from gridlift.model.box import Box, Boxes
from gridlift.model.limits import FORM_NESTING, PATHS
from gridlift.reading import native
from gridlift.reading.arrays import (
    Flags,
    Floats,
    Indices,
    Matrices,
    clipped,
    columns_of,
    composed,
    moved_boxes,
    places_in_runs,
)
from gridlift.reading.native import Pointer

DECIMALS = 2  # of a point, so that coordinates print short
WHITE = 0.985  # a shade from which nothing shows on paper
_LUMINANCE = np.array([0.299, 0.587, 0.114], np.float32) / 255


class Frame(NamedTuple):
    """The page as shown."""

    box: Box
    matrix: Matrices  # from the PDF's own coordinates


class Paint(NamedTuple):
    shades: Floats  # as seen on white paper: 0 is black and 1 is white
    opacities: Floats


class Objects(NamedTuple):
    """One row for each object, in the order drawn."""

    pointers: list[Pointer]
    addresses: NDArray[np.intp]
    kinds: NDArray[np.int32]
    matrices: Matrices  # from the coordinates of the form that holds it
    boxes: Boxes
    clips: Boxes  # the part of the page in which it can show
    opacities: Floats  # of the forms around it

    def at(self, addresses: NDArray[np.intp]) -> Indices:
        order = self.addresses.argsort()
        return order[self.addresses.searchsorted(addresses, sorter=order)]

    def paint(self, chosen: Indices, colour_of: native.Function) -> Paint:
        colours = _colours(native.picked(self.pointers, chosen), colour_of)
        opacities = colours[:, 3] / 255 * self.opacities[chosen]
        return Paint(1 - (1 - colours[:, :3] @ _LUMINANCE) * opacities, opacities)

    def are(self, kind: int) -> Flags:
        return self.kinds == kind


def frame_of(page: pdfium.FPDF_PAGE) -> Frame:
    shown = pdfium.FS_RECTF()
    pdfium.FPDF_GetPageBoundingBox(page, shown)
    left, top, right, bottom = shown.left, shown.top, shown.right, shown.bottom
    by_rotation = (
        (1, 0, 0, -1, -left, top),
        (0, 1, 1, 0, -bottom, -left),
        (-1, 0, 0, 1, right, -bottom),
        (0, -1, -1, 0, top, right),
    )
    width, height = pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)
    box = Box(0.0, 0.0, round(width, DECIMALS), round(height, DECIMALS))
    return Frame(box, np.array(by_rotation[pdfium.FPDFPage_GetRotation(page)], np.float32))


def read_objects(page: pdfium.FPDF_PAGE, frame: Frame) -> Objects:
    count = pdfium.FPDFPage_CountObjects(page)
    PATHS.check(count)
    addresses = native.handles(pdfium.FPDFPage_GetObject, native.pointer(page), range(count))
    matrices = frame.matrix[None].repeat(count, 0)
    clips = np.array([frame.box], np.float32).repeat(count, 0)
    return _flattened(addresses, matrices, clips, np.ones(count, np.float32), (count,))[0]


def _flattened(
    addresses: NDArray[np.intp], matrices: Matrices, clips: Boxes, opacities: Floats, levels: tuple[int, ...]
) -> tuple[Objects, Indices]:
    """The objects and all that they hold, with the place among those given that each came from.

    All the forms of one depth are opened together, since a chart may draw each of its marks as one.
    `levels` counts the objects at each depth so far.
    """
    pointers = native.pointers(addresses)
    kinds = native.integers(pdfium.FPDFPageObj_GetType, pointers)
    boxes = moved_boxes(native.outputs(pdfium.FPDFPageObj_GetBounds, pointers, count=4), matrices)
    outer = Objects(
        pointers, addresses, kinds, matrices, boxes, _narrowed(clips, pointers, matrices), opacities
    )
    places = np.arange(len(addresses))
    forms = places[outer.are(pdfium.FPDF_PAGEOBJ_FORM)]
    if not len(forms):
        return outer, places
    inner, holders = _inside(outer, forms, levels)
    places = np.concatenate([places, holders])
    return _interleaved(outer, inner, places.argsort(kind="stable")), np.sort(places)


def _inside(objects: Objects, forms: Indices, levels: tuple[int, ...]) -> tuple[Objects, Indices]:
    """What the forms hold, and which of them holds each object."""
    pointers = native.picked(objects.pointers, forms)
    counts = native.integers(pdfium.FPDFFormObj_CountObjects, pointers)
    FORM_NESTING.check(len(levels))
    levels = (*levels, int(counts.sum()))
    PATHS.check(sum(levels))
    form = np.arange(len(forms)).repeat(counts)
    places = places_in_runs(counts).tolist()
    addresses = native.handles(pdfium.FPDFFormObj_GetObject, native.picked(pointers, form), places)
    own_matrices = native.struct(pdfium.FPDFPageObj_GetMatrix, pointers, floats=6)
    matrices = composed(own_matrices, objects.matrices[forms])
    opacities = objects.paint(forms, pdfium.FPDFPageObj_GetFillColor).opacities
    inner, origins = _flattened(
        addresses, matrices[form], objects.clips[forms[form]], opacities[form], levels
    )
    return inner, forms[form[origins]]


def _interleaved(outer: Objects, inner: Objects, order: Indices) -> Objects:
    pairs: Iterator[tuple[Any, Any]] = zip(outer[1:], inner[1:])
    pointers = native.picked(outer.pointers + inner.pointers, order)
    return Objects(pointers, *(np.concatenate(pair)[order] for pair in pairs))


def _narrowed(clips: Boxes, pointers: list[Pointer], matrices: Matrices) -> Boxes:
    """The clips, cut down by each object's own clipping rectangles. Other outlines hide nothing."""
    paths = native.pointers(native.handles(pdfium.FPDFPageObj_GetClipPath, pointers))
    counts = native.integers(pdfium.FPDFClipPath_CountPaths, paths)
    for depth in range(counts.max(initial=0)):
        owners = (counts > depth).nonzero()[0]
        lengths = native.integers(pdfium.FPDFClipPath_CountPathSegments, native.picked(paths, owners), depth)
        owners = owners[(lengths == 4) | (lengths == 5)]
        corners = [0, 1, 2, 3] * len(owners)
        segments = native.handles(
            pdfium.FPDFClipPath_GetPathSegment, native.picked(paths, owners.repeat(4)), depth, corners
        )
        points = native.outputs(pdfium.FPDFPathSegment_GetPoint, native.pointers(segments), count=2)
        x, y = points.reshape(-1, 4, 2).T
        boxes = columns_of(x.min(0), y.min(0), x.max(0), y.max(0))
        clips[owners] = clipped(clips[owners], moved_boxes(boxes, matrices[owners]))
    return clips


def _colours(pointers: list[Pointer], colour_of: native.Function) -> Floats:
    """Red, green, blue and alpha."""
    return native.outputs(colour_of, pointers, count=4, dtype=np.uint32).astype(np.float32)
