"""Blobs of ink gathered into pieces: stretches of one line that no wide gap or rule parts.

The detector says which line a blob is on. The ink says where a piece ends, and keeps what the detector passes
over, such as a lone digit or dash.
"""

from typing import NamedTuple

import numpy as np

from gridlift.model.box import Box, Boxes, centres
from gridlift.reading.arrays import Indices, clipped, sides
from gridlift.reading.scans.ink import lines_around
from gridlift.reading.scans.masks import around_groups, blobs, grown, labelled_blobs, paint, patch, under
from gridlift.reading.scans.networks import Pixels
from gridlift.reading.scans.survey import EM

WIDEST_SPACE = 0.8 * EM
SEAT = 0.2 * EM  # above and below a line's middle
TALLEST_STRAY = 2.0 * EM
LOWEST_LINE = 0.38 * EM
SPECK = 0.2 * EM
NO_LINE = -1


class Piece(NamedTuple):
    box: Box
    blobs: Boxes  # from left to right
    detected: bool  # or else it is stray ink, which must read well to count
    turns: int = 0  # clockwise quarter turns from the sheet to the frame of these boxes


def pieces_of(marks: Boxes, mask: Pixels, cores: Boxes, rules_down: Boxes) -> tuple[list[Piece], Boxes]:
    """The pieces, and the marks that are too large to be text."""
    marks, lines = _on_lines(marks, mask, cores)
    widths, heights = sides(marks)
    is_shape = (lines == NO_LINE) & (heights > TALLEST_STRAY)
    shapes, marks, lines = marks[is_shape], marks[~is_shape], lines[~is_shape]
    is_speck = (lines == NO_LINE) & (np.maximum(widths, heights)[~is_shape] < SPECK)

    middles = np.append(centres(cores)[:, 1], 0)[lines]
    middles = np.where(lines == NO_LINE, centres(marks)[:, 1], middles)
    depths = np.where(lines == NO_LINE, (0.4 * sides(marks)[1]).clip(SEAT, 2 * SEAT), SEAT)
    seats = np.stack([marks[:, 0], middles - depths, marks[:, 2], middles + depths], 1)
    reaches = np.where(is_speck, 0, np.maximum(WIDEST_SPACE, np.append(sides(cores)[1], 0)[lines]) / 2)
    rows = paint(np.zeros_like(mask), grown(seats, reaches, 0), 1)
    paint(paint(rows, grown(rules_down, 0.5, SEAT), 0), seats, 1)
    _, members = around_groups(marks, under(labelled_blobs(rows)[0], seats))
    pieces = [
        Piece(Box.around(marks[own]), marks[own], bool((lines[own] != NO_LINE).any()))
        for group in members
        for own in _single_lines(group, marks[group])
        if not is_speck[own].all()
    ]
    return pieces, shapes


def _single_lines(group: Indices, marks: Boxes) -> list[Indices]:
    """The detector sometimes takes two short lines for one."""
    top, bottom = marks[:, 1].min(), marks[:, 3].max()
    if bottom - top > 1.15 * EM:
        downwards = marks[marks[:, 1].argsort()]
        ends, starts = np.maximum.accumulate(downwards[:-1, 3]), downwards[1:, 1]
        for cut in starts[
            (starts > ends - 0.1 * EM) & (ends - top > LOWEST_LINE) & (bottom - starts > LOWEST_LINE)
        ]:
            above = marks[:, 1] < cut
            if min(sides(marks[side])[1].max() for side in (above, ~above)) > LOWEST_LINE:
                return [group[above], *_single_lines(group[~above], marks[~above])]
    return [group]


def _on_lines(marks: Boxes, mask: Pixels, cores: Boxes) -> tuple[Boxes, Indices]:
    """The marks, and the line of each. One that joins two lines is cut in two."""
    lines = lines_around(cores)
    owners = np.full(mask.shape, NO_LINE, np.int32)
    for boxes in (grown(lines, 0, 0.1 * EM), lines, cores):
        for index, box in enumerate(boxes.tolist()):
            patch(owners, box)[:] = index
    whole, parts = np.ones(len(marks), bool), []
    for index in (sides(marks)[1] > 1.2 * EM).nonzero()[0].tolist():
        crossed = (np.minimum(*sides(clipped(cores, marks[index : index + 1]))) > SEAT).nonzero()[0]
        if len(crossed) > 1 and marks[index, 3] - marks[index, 1] < len(crossed) * 1.5 * EM:
            whole[index] = False
            parts += [_blobs_in(mask, box) for box in clipped(lines[crossed], marks[index : index + 1])]
    marks = np.concatenate([marks[whole], *parts])
    found = under(owners, marks)
    room = np.append(sides(lines)[1], 0)[found]
    return marks, np.where(sides(marks)[1] > 1.8 * np.maximum(room, EM), NO_LINE, found)


def _blobs_in(mask: Pixels, box: Boxes) -> Boxes:
    corner = box[:2].round().clip(0)
    return blobs(np.ascontiguousarray(patch(mask, box)))[0] + np.tile(corner, 2)
