"""A long table is read in overlapping strips, because the network has only 125 queries.

It loses count well before it runs out of them: from about 35 rows it doubles some rows and misses others.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from gridlift.model.box import Box
from gridlift.model.grid import Prediction
from gridlift.model.words import Words
from gridlift.structure.tatr.objects import COLUMN, HEADER, ROW, TABLE

MOST_ROWS = 34
MOST_LINES = 70  # of text; beyond them the picture is too coarse for its count of rows to be believed
STRIP_LINES = 20
OVERLAP_LINES = 4  # that a strip shows beyond its own, above and below


class Strip(NamedTuple):
    """In the table's upright frame. The network sees `box`, and is believed about `own`."""

    box: Box
    own: Box


def cuts_between_lines(table: Box, words: Words) -> list[float]:
    """The heights at which the upright table can be cut without cutting its text, top and bottom included."""
    extents = sorted(words.boxes[words.turns == 0][:, 1::2].tolist(), key=sum)
    lines = extents[:1]
    for top, bottom in extents:
        if (top + bottom) / 2 > lines[-1][1]:
            lines.append([top, bottom])
    return [table.top, *((above[1] + below[0]) / 2 for above, below in pairwise(lines)), table.bottom]


def is_too_long(cuts: Sequence[float], seen_whole: Sequence[Prediction]) -> bool:
    lines, rows = len(cuts) - 1, sum(each.label == ROW for each in seen_whole)
    return lines > MOST_LINES or (lines > STRIP_LINES and rows > MOST_ROWS)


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


def stitched(strips: Sequence[Strip], seen: Sequence[list[Prediction]], turns: int) -> list[Prediction]:
    """The objects that each strip saw, as those of one table. They are in the page's frame."""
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


def _agreed_columns(seen: Sequence[list[Prediction]]) -> list[Prediction]:
    """The columns of the first strip that counts as many as most strips do."""
    columns = [[each for each in found if each.label == COLUMN] for found in seen]
    votes = Counter(len(each) for each in columns if each)
    return max(columns, key=lambda each: votes[len(each)])


def _owns(strip: Strip, box: Box) -> bool:
    return strip.own.top <= (box.top + box.bottom) / 2 <= strip.own.bottom
