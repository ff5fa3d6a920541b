"""Objects to a grid. The text is not consulted, so blank cells, rows and columns survive."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Box
from gridlift.model.grid import Grid, Prediction, Provenance, Span
from gridlift.model.tatr_options import Borders, TatrOptions
from gridlift.structure.crop import Crop
from gridlift.structure.tatr.objects import (
    COLUMN,
    DECIMALS,
    HEADER,
    ROW,
    SECTION,
    SPAN,
    best_first,
    iou,
    suppressed,
)

SAME_CENTRE = 0.5  # crop pixels
MISSED_BAND = 0.6  # of the usual band: a wider hole between two is one that the network missed
ACROSS, DOWN = 0, 1


class Band(NamedTuple):
    """The extent of a column across, or of a row down."""

    start: float
    end: float

    @classmethod
    def of(cls, box: Box, axis: int) -> "Band":
        return cls(box[axis], box[axis + 2])

    @property
    def centre(self) -> float:
        return (self.start + self.end) / 2


def grid_from(
    objects: Sequence[Prediction], crop: Crop, options: TatrOptions, revision: str | None = None
) -> Grid:
    """`objects` are in the page's frame. With no row, or no column, the region is one."""

    def upright(label: str) -> list[Prediction]:
        return [each._replace(box=each.box.turned(crop.turns)) for each in objects if each.label == label]

    xs = _borders(upright(COLUMN), ACROSS, crop, options)
    ys = _borders(upright(ROW), DOWN, crop, options)
    spans, rejected = _spans(upright(SPAN), xs, ys, options.span_coverage)
    header_rows = _header_rows(_rows_under(upright(HEADER), ys))
    return Grid(
        column_borders=xs,
        row_borders=ys,
        engine="tatr",
        provenance=Provenance(crop.region, tuple(objects), revision, crop.scale, crop.padding),
        spans=spans,
        header_rows=header_rows,
        section_rows=tuple(row for row in _rows_under(upright(SECTION), ys) if row >= header_rows),
        turns=crop.turns,
        confidence=_confidence(objects),
        rejected_spans=rejected,
    )


def _borders(objects: list[Prediction], axis: int, crop: Crop, options: TatrOptions) -> tuple[float, ...]:
    least_step = SAME_CENTRE / crop.scale
    candidates = (Band.of(each.box, axis) for each in suppressed(objects, iou, options.nms_iou))
    bands: list[Band] = []
    for band in sorted(candidates, key=lambda band: band.centre):
        if not bands or band.centre - bands[-1].centre > least_step:
            bands.append(band)
    if not bands:
        return tuple(Band.of(crop.upright, axis))
    if options.borders == "edges":
        bands = _with_missed(bands)
    inner = (_border(before, after, options.borders, least_step / 4) for before, after in pairwise(bands))
    borders = (min(band.start for band in bands), *inner, max(band.end for band in bands))
    return tuple(sorted({round(border, DECIMALS) for border in borders}))


def _with_missed(bands: list[Band]) -> list[Band]:
    least = MISSED_BAND * float(np.median([band.end - band.start for band in bands]))
    holes = (Band(before.end, after.start) for before, after in pairwise(bands))
    return sorted(
        [*bands, *(hole for hole in holes if hole.end - hole.start > least)], key=lambda band: band.centre
    )


def _border(before: Band, after: Band, method: Borders, clearance: float) -> float:
    if method == "centres":
        return (before.centre + after.centre) / 2
    # Kept between the centres, borders ascend even where one band lies inside another.
    return min(max((before.end + after.start) / 2, before.centre + clearance), after.centre - clearance)


def _shares_covered(borders: Sequence[float], band: Band) -> NDArray[np.float64]:
    """How much of each row, or of each column, lies in the band."""
    return np.diff(np.clip(borders, *band)) / np.diff(borders)


def _spans(
    objects: list[Prediction], xs: Sequence[float], ys: Sequence[float], coverage: float
) -> tuple[tuple[Span, ...], int]:
    """The accepted spans, and the number that collided with one of them."""
    taken = np.zeros((len(ys) - 1, len(xs) - 1), bool)
    accepted, rejected = [], 0
    for each in best_first(objects):
        covered = np.outer(
            _shares_covered(ys, Band.of(each.box, DOWN)), _shares_covered(xs, Band.of(each.box, ACROSS))
        )
        rows, columns = (covered >= coverage).nonzero()
        if len(rows) < 2:
            continue
        span = Span(int(rows.min()), int(rows.max()) + 1, int(columns.min()), int(columns.max()) + 1)
        cells = taken[span.row_start : span.row_end, span.col_start : span.col_end]
        if cells.any():
            rejected += 1
        else:
            cells[:] = True
            accepted.append(span)
    return tuple(sorted(accepted)), rejected


def _rows_under(objects: list[Prediction], ys: Sequence[float]) -> list[int]:
    """The rows of which some object covers half."""
    covered = (
        (_shares_covered(ys, Band.of(each.box, DOWN)) >= 0.5).nonzero()[0].tolist() for each in objects
    )
    return sorted(set().union(*covered))


def _header_rows(rows: list[int]) -> int:
    """The header runs from the top to the end of the first run of header rows."""
    gaps = (row for row, following in pairwise(rows) if following > row + 1)
    return next(gaps, rows[-1]) + 1 if rows else 0


def _confidence(objects: Sequence[Prediction]) -> float:
    """A grid is as sure as its least sure part."""
    if not {ROW, COLUMN} <= {each.label for each in objects}:
        return 0.0
    return min(each.score for each in objects if each.label in (ROW, COLUMN, SPAN))
