"""A long table is read in overlapping strips, because the network has only 125 queries.

It loses count well before it runs out of them: from about 35 rows it doubles some rows and misses others.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from gridlift.model.box import Box
from gridlift.model.grid import Prediction
from gridlift.model.words import Words
from gridlift.structure.crop import Crop
from gridlift.structure.tatr.objects import COLUMN, HEADER, ROW, TABLE

MOST_ROWS = 34
MOST_LINES = 70  # of text; beyond them the picture is too coarse to be believed at all
STRIP_LINES = 20
OVERLAP_LINES = 4  # that a strip shows beyond its own, above and below


class Strip(NamedTuple):
    """In the table's upright frame. The network sees `box`, and is believed about `own`."""

    box: Box
    own: Box

    def owns(self, box: Box) -> bool:
        return self.own.top <= (box.top + box.bottom) / 2 <= self.own.bottom


def read_table(crop: Crop, words: Words, look: Callable[[Box], list[Prediction]]) -> list[Prediction]:
    """The objects of the crop's table, from as many looks as it takes. All are in the page's frame."""
    cuts = cuts_between_lines(crop.upright, words.turned(crop.turns))
    lines = len(cuts) - 1
    whole = look(crop.region) if lines <= MOST_LINES else []
    rows = sum(each.label == ROW for each in whole)
    if lines <= STRIP_LINES or (lines <= MOST_LINES and rows <= MOST_ROWS):
        return whole
    strips = strips_of(crop.upright, cuts)
    seen = [look(strip.box.turned(-crop.turns)) for strip in strips]
    objects = [_at_full_height(column, crop) for column in _agreed_columns([whole, *seen])]
    for strip, found in zip(strips, seen):
        # The network takes the top of any picture for a header.
        ignored = (TABLE, COLUMN) if strip is strips[0] else (TABLE, COLUMN, HEADER)
        objects += [
            each for each in found if each.label not in ignored and strip.owns(each.box.turned(crop.turns))
        ]
    return objects


def cuts_between_lines(table: Box, words: Words) -> list[float]:
    """The heights at which the upright table can be cut without cutting its text, top and bottom included."""
    extents = sorted(words.boxes[words.turns == 0][:, 1::2].tolist(), key=sum)
    lines = extents[:1]
    for top, bottom in extents:
        if (top + bottom) / 2 > lines[-1][1]:
            lines.append([top, bottom])
    return [table.top, *((above[1] + below[0]) / 2 for above, below in pairwise(lines)), table.bottom]


def strips_of(table: Box, cuts: Sequence[float]) -> list[Strip]:
    lines = len(cuts) - 1
    count = ceil(lines / STRIP_LINES)

    def between(first: int, last: int) -> Box:
        return Box(table.left, cuts[max(first, 0)], table.right, cuts[min(last, lines)])

    # Neighbours both own the line at their seam: a row seen twice is suppressed, but one lost stays lost.
    seams = [lines * number // count for number in range(count + 1)]
    return [
        Strip(between(first - OVERLAP_LINES, last + OVERLAP_LINES), between(first, last + 1))
        for first, last in pairwise(seams)
    ]


def _agreed_columns(seen: Sequence[list[Prediction]]) -> list[Prediction]:
    """The columns of the first look that counts as many as most looks do."""
    columns = [[each for each in found if each.label == COLUMN] for found in seen]
    votes = Counter(len(each) for each in columns if each)
    return max(columns, key=lambda each: votes[len(each)])


def _at_full_height(column: Prediction, crop: Crop) -> Prediction:
    upright = column.box.turned(crop.turns)._replace(top=crop.upright.top, bottom=crop.upright.bottom)
    return column._replace(box=upright.turned(-crop.turns))
