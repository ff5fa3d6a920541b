"""The lines of text outside a page's tables."""

from typing import NamedTuple

import numpy as np

from gridlift.model.box import Box
from gridlift.model.words import Words
from gridlift.reading.arrays import boxes_around_runs
from gridlift.structure.text import LINE_STEP, passages

WIDEST_SPACE = 1.2  # ems; beyond it lies another column, or another part of a running head
MARGIN = 0.085  # of the page's height, at its top and at its foot
PROSE_LENGTH = 30  # characters


class Line(NamedTuple):
    text: str
    box: Box
    size: float
    bold: bool
    in_margin: bool

    @property
    def middle(self) -> float:
        return (self.box.top + self.box.bottom) / 2

    @property
    def is_prose(self) -> bool:
        return len(self.text) >= PROSE_LENGTH


def lines_of(words: Words, turns: int, page_box: Box) -> list[Line]:
    """Those that are upright after `turns`, in that frame, from the top down."""
    if turns or words.turns.any():
        words = words[words.turns == turns].turned(turns)
    if not len(words):
        return []
    left, top, right, bottom = words.boxes.T
    sizes = bottom - top
    em = np.maximum(sizes[1:], sizes[:-1])
    gaps = np.maximum(left[1:] - right[:-1], left[:-1] - right[1:])
    steps = abs(top[1:] + bottom[1:] - top[:-1] - bottom[:-1]) / 2
    is_start = np.concatenate(([True], (steps > LINE_STEP * em) | (gaps > WIDEST_SPACE * em)))
    starts = is_start.nonzero()[0]
    boxes = boxes_around_runs(words.boxes, starts)
    middles = (boxes[:, 1] + boxes[:, 3]) / 2
    page = page_box.turned(turns)
    in_margin = abs(middles - (page.top + page.bottom) / 2) > (0.5 - MARGIN) * page.height
    lines = map(
        Line,
        passages(words, is_start.cumsum() - 1, len(starts))[1],
        map(Box._make, boxes.tolist()),
        np.maximum.reduceat(sizes, starts).tolist(),
        np.logical_and.reduceat(words.bold, starts).tolist(),
        in_margin.tolist(),
    )
    return sorted(lines, key=lambda line: (round(line.box.bottom / 3), line.box.left))
