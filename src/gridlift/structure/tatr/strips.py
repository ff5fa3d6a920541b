"""A long table is read in overlapping strips, because the network has only 125 queries."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from gridlift.model.box import Box
from gridlift.model.grid import Prediction
from gridlift.model.words import Words
from gridlift.structure.tatr.objects import COLUMN, HEADER, TABLE

MOST_LINES = 50  # of text in a table that is read in one piece
STRIP_LINES = 30
OVERLAP_LINES = 4  # that a strip shows beyond its own, above and below


class Strip(NamedTuple):
    """In the table's upright frame. The network sees `box`, and is believed about `own`."""

    box: Box
    own: Box


def strips_of(table: Box, words: Words) -> list[Strip]:
    """Strips cut between lines of text; the table and its words are upright."""
    cuts = [table.top, *_gaps_between_lines(words), table.bottom]
    lines = len(cuts) - 1
    count = 1 if lines <= MOST_LINES else ceil(lines / STRIP_LINES)

    def between(first: int, last: int) -> Box:
        return Box(table.left, cuts[max(first, 0)], table.right, cuts[min(last, lines)])

    # Neighbours both own the line at their seam: a row seen twice is suppressed, but one lost stays lost.
    seams = [lines * number // count for number in range(count + 1)]
    return [
        Strip(between(first - OVERLAP_LINES, last + OVERLAP_LINES), between(first, last + 1))
        for first, last in pairwise(seams)
    ]


def stitched(strips: Sequence[Strip], seen: Sequence[list[Prediction]], turns: int) -> list[Prediction]:
    """The objects that each strip saw, as those of one table. They are in the page's frame."""
    if len(strips) == 1:
        return seen[0]
    whole = strips[0].box | strips[-1].box
    objects = [
        each._replace(box=each.box.turned(turns)._replace(top=whole.top, bottom=whole.bottom).turned(-turns))
        for each in _agreed_columns(seen)
    ]
    for strip, found in zip(strips, seen):
        # The network takes the top of any picture for a header.
        ignored = (TABLE, COLUMN) if strip is strips[0] else (TABLE, COLUMN, HEADER)
        objects += [
            each for each in found if each.label not in ignored and _owns(strip, each.box.turned(turns))
        ]
    return objects


def _gaps_between_lines(words: Words) -> list[float]:
    tops, bottoms = words.boxes[words.turns == 0][:, 1::2].T
    order = np.argsort(tops + bottoms)
    gaps, line_bottom = [], None
    for top, bottom in zip(tops[order].tolist(), bottoms[order].tolist()):
        if line_bottom is None:
            line_bottom = bottom
        elif (top + bottom) / 2 > line_bottom:
            gaps.append((line_bottom + top) / 2)
            line_bottom = bottom
    return gaps


def _agreed_columns(seen: Sequence[list[Prediction]]) -> list[Prediction]:
    """The columns of the first strip that counts as many as most strips do."""
    columns = [[each for each in found if each.label == COLUMN] for found in seen]
    votes = Counter(len(each) for each in columns if each)
    return max(columns, key=lambda each: votes[len(each)])


def _owns(strip: Strip, box: Box) -> bool:
    return strip.own.top <= (box.top + box.bottom) / 2 <= strip.own.bottom
