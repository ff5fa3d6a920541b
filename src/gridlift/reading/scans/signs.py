"""Small signs that the recogniser drops or mistakes, read from their shape instead."""

import re

import numpy as np

from gridlift.model.box import Box
from gridlift.reading.arrays import Floats, sides
from gridlift.reading.scans.masks import patch
from gridlift.reading.scans.networks import Pixels, Reading
from gridlift.reading.scans.pieces import Piece
from gridlift.reading.scans.survey import EM

S_AMOUNT = re.compile(r"[Ss] ?\d[\d., ]*")


def lone_sign(piece: Piece, ink: Pixels) -> Reading | None:
    """A dash or two, or a bullet, with nothing near it."""
    widths, heights = sides(piece.blobs)
    if (
        piece.box.height <= 0.26 * EM
        and len(widths) <= 3
        and widths.max() >= max(1.35 * heights.max(), 0.2 * EM)
    ):
        dashes = piece.blobs[widths > widths.max() / 2]
        return Reading("".join(map(_dash, sides(dashes)[0])), dashes[:, ::2].mean(1), np.ones(len(dashes)))
    if len(widths) == 1 and _is_bullet(piece.box, ink):
        return Reading("•", piece.blobs[:, ::2].mean(1), np.ones(1))
    return None


def _dash(width: float) -> str:
    return "-" if width < 0.42 * EM else "–" if width < 0.8 * EM else "—"


def _is_bullet(box: Box, ink: Pixels) -> bool:
    if not (0.24 * EM < box.height < 0.6 * EM and 0.75 < box.width / box.height < 1.33):
        return False
    middle = patch(ink, box.padded(-0.25 * box.height))
    return bool(middle.min() > 0.6 * patch(ink, box).max())


def with_signs(piece: Piece, reading: Reading) -> Reading:
    """`reading` has more than spaces."""
    return _with_asterisks(piece, _with_dollar(piece, _with_edge_dashes(piece, reading)))


def _with_edge_dashes(piece: Piece, reading: Reading) -> Reading:
    """A minus sign that the ink shows is kept, whether or not it was read."""
    text, xs, chances = reading
    if len(piece.blobs) < 2:
        return reading
    first, last = piece.blobs[0], piece.blobs[-1]
    if text.lstrip()[0].isdigit() and _is_dash(first, piece) and xs[0] > first[2]:
        text, xs, chances = "-" + text, np.append(first[::2].mean(), xs), np.append(1, chances)
    if text.rstrip()[-1].isdigit() and _is_dash(last, piece) and xs[-1] < last[0]:
        text, xs, chances = text + "-", np.append(xs, last[::2].mean()), np.append(chances, 1)
    return Reading(text, xs, chances)


def _with_dollar(piece: Piece, reading: Reading) -> Reading:
    """An "S" before an amount is a dollar sign if it is taller than the digits."""
    if len(piece.blobs) < 2 or not S_AMOUNT.fullmatch(reading.text):
        return reading
    heights = sides(piece.blobs)[1]
    is_taller = heights[0] > 1.08 * heights[1:].max()
    return reading._replace(text="$" + reading.text[1:]) if is_taller else reading


def _with_asterisks(piece: Piece, reading: Reading) -> Reading:
    """Shown without the rest of a line, asterisks look like stars."""
    is_small = piece.box.height < 0.6 * EM
    return reading._replace(text=re.sub("[★☆⭐]", "*", reading.text)) if is_small else reading


def _is_dash(blob: Floats, piece: Piece) -> bool:
    box, line = Box(*blob.tolist()), piece.box
    depth = ((box.top + box.bottom) / 2 - line.top) / line.height
    is_apart = (piece.blobs[:, 0] < box.right).sum() == 1 or (piece.blobs[:, 2] > box.left).sum() == 1
    return (
        is_apart and box.height < 0.3 * line.height and box.width > 1.4 * box.height and 0.35 < depth < 0.75
    )
