"""Lines that run up or down an upright page, such as the headings of narrow columns."""

import numpy as np

from gridlift.model.box import Box, Boxes, turned
from gridlift.reading.scans.ink import Sheet, lines_around
from gridlift.reading.scans.pieces import Piece
from gridlift.reading.scans.recognition import read

CONVINCING = 0.9
FEWEST_CHARACTERS = 3


def sideways_pieces(marks: Boxes, sheet: Sheet) -> tuple[list[Piece], Boxes]:
    """The pieces, and the marks that are left. A column of digits looks alike, but reads badly sideways."""
    pieces, free = [], np.ones(len(marks), bool)
    for line in lines_around(sheet.stacks).tolist():
        inside = Box(*line).holds(marks) & free
        if inside.sum() < 2:
            continue
        ways = [_piece(marks[inside], turns) for turns in (1, 3)]
        piece, reading = max(zip(ways, read(ways, sheet.ink)), key=lambda way: way[1].confidence)
        if reading.confidence > CONVINCING and sum(map(str.isalnum, reading.text)) >= FEWEST_CHARACTERS:
            pieces.append(piece)
            free &= ~inside
    return pieces, marks[free]


def _piece(marks: Boxes, turns: int) -> Piece:
    upright = turned(marks, turns)
    return Piece(Box.around(upright), upright[upright[:, 0].argsort()], True, turns)
