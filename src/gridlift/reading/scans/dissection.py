"""A level, upright picture taken apart into what is drawn and the pieces of text that are left to read."""

from typing import NamedTuple

import numpy as np

from gridlift.model.box import Boxes
from gridlift.model.page import Graphics
from gridlift.reading.arrays import touches_any
from gridlift.reading.scans.dots import dirt_among, dotted_lines
from gridlift.reading.scans.drawn import fills_of, lift_rules, short_rules_among
from gridlift.reading.scans.ink import sheet_of
from gridlift.reading.scans.masks import blobs, paint
from gridlift.reading.scans.networks import Pixels
from gridlift.reading.scans.pieces import Piece, pieces_of
from gridlift.reading.scans.sideways import sideways_pieces
from gridlift.reading.scans.survey import EM

INK_HEIGHT = 0.85  # ems, between that of digits and that of prose
SMALLEST_MARK = 4  # pixels of area


class Dissection(NamedTuple):
    ink: Pixels  # of the text alone
    pieces: list[Piece]
    drawn: Graphics

    @property
    def em(self) -> float:
        """The size of the smaller print, by its ink."""
        heights = [piece.box.height for piece in self.pieces if piece.detected and len(piece.blobs) > 1]
        return float(np.quantile(heights, 0.4)) / INK_HEIGHT if heights else EM


def dissect(pixels: Pixels) -> Dissection:
    sheet = sheet_of(pixels)
    across, down = lift_rules(sheet)
    fills, shades, figures = fills_of(sheet)

    mask = (sheet.ink > sheet.threshold).view(np.uint8)
    marks, areas = blobs(mask)
    marks = marks[areas >= SMALLEST_MARK]
    dotted = dotted_lines(marks, mask)
    is_rule = short_rules_among(marks, across) & ~dotted.used
    across, down = (
        np.concatenate([across, dotted.across, marks[is_rule]]),
        np.concatenate([down, dotted.down]),
    )
    is_text = ~dotted.used & ~is_rule
    is_text[is_text] = ~dirt_among(marks[is_text], mask.shape)
    paint(sheet.ink, marks[~is_text], 0)

    sideways, marks = sideways_pieces(marks[is_text], sheet)
    pieces, shapes = pieces_of(marks, mask, sheet.cores, down)
    shapes = np.concatenate([shapes, figures])
    return Dissection(
        sheet.ink, _outside(shapes, pieces) + sideways, Graphics(across, down, fills, shades, shapes)
    )


def _outside(shapes: Boxes, pieces: list[Piece]) -> list[Piece]:
    """Stray ink in a chart or a photograph is part of that."""
    inside = touches_any(np.array([piece.box for piece in pieces]).reshape(-1, 4), shapes)
    return [piece for piece, is_inside in zip(pieces, inside) if piece.detected or not is_inside]
