"""Paragraphs, which take most of the time to read and are needed only where they touch a table."""

from collections.abc import Sequence

import numpy as np

from gridlift.model.box import Box, Boxes
from gridlift.reading.arrays import Flags, flagged, sides, touches_any, touching_pairs
from gridlift.reading.scans.masks import grown
from gridlift.reading.scans.networks import IDEOGRAPHS
from gridlift.reading.scans.pieces import Piece
from gridlift.reading.scans.survey import EM
from gridlift.reading.scans.wording import Line, ink_gaps, line_height

LONG_LINE = 14 * EM
LINE_GAP = 0.9 * EM
TITLE_REACH = 4.5 * EM
NOTE_REACH = 3.5 * EM
CAPTION_LINES = 3  # beyond the first
WORD_GAP = 0.24  # ems


def in_paragraphs(boxes: Boxes) -> Flags:
    """Long lines that follow or precede another, with nothing short beside them."""
    is_long = sides(boxes)[0] > LONG_LINE
    long = boxes[is_long]
    one, other = touching_pairs(grown(long, -EM, LINE_GAP), long)
    beside = touches_any(grown(long, np.inf, -0.3 * EM), boxes[~is_long])
    is_long[is_long] = flagged(one[one != other], len(long)) & ~beside
    return is_long


def around(table: Box, boxes: Boxes) -> Flags:
    """The lines in a table, the last few above it, and the whole of the notes below it."""
    near = np.array([table._replace(top=table.top - TITLE_REACH, bottom=table.bottom + NOTE_REACH)])
    chosen = touches_any(boxes, near)
    is_above = boxes[:, 1] < table.top
    for step in range(len(boxes)):
        added = touches_any(grown(boxes, 0, LINE_GAP), boxes[chosen]) & ~chosen
        added &= ~is_above | (step < CAPTION_LINES)
        if not added.any():
            break
        chosen |= added
    return chosen


def stand_in(piece: Piece, letter: str) -> Line:
    """Words of one letter repeated, where the ink shows words, so that an engine sees prose."""
    baseline, size = line_height(piece, f"{letter}H")
    ends, starts = ink_gaps(piece)
    wide = starts - ends > WORD_GAP * (size or EM) * (1 if letter.isascii() else 4)
    lefts, rights = [piece.box.left, *starts[wide].tolist()], [*ends[wide].tolist(), piece.box.right]
    advance = (size or EM) * (0.48 if letter.isascii() else 1)
    texts = [letter * max(round((right - left) / advance), 1) for left, right in zip(lefts, rights)]
    return Line(texts, lefts, rights, [0.0] * len(texts), baseline, size)


def usual_letter(lines: Sequence[Line]) -> str:
    text = "".join(word for line in lines for word in line.texts)
    letters = list(filter(str.isalpha, text))
    return "口" if 3 * len(IDEOGRAPHS.findall(text)) > len(letters) else "x"
