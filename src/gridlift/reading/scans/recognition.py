"""What the recogniser is shown of each piece, and a second look where it goes wrong by habit."""

from collections.abc import Sequence

import numpy as np

from gridlift.reading.arrays import Floats
from gridlift.reading.scans.masks import patch
from gridlift.reading.scans.networks import IDEOGRAPHS, Pixels, Reading, recognise
from gridlift.reading.scans.pieces import Piece
from gridlift.reading.scans.survey import EM

NOISE = 6  # of ink
PAPER, CONTRAST = 243, 160  # soft print reads better than stark
HEADROOM = 1.3  # the height of the picture over that of the ink
LOWEST_PICTURE = 1.05 * EM
CLEARLY_READ = 0.9
LONE_GLYPH = 0.8 * EM
SURE_ALONE = 0.98
COMPANY = 4 * EM
SPACE = round(0.3 * EM)


def read(pieces: Sequence[Piece], ink: Pixels) -> list[Reading]:
    """With each character's place in its piece's frame."""
    readings = _read([(piece,) for piece in pieces], ink, ideographs=True)
    is_chinese = any(_is_clearly_chinese(reading) for reading in readings)
    doubts = {
        index: (piece, *_company(piece, pieces)) if is_lone else (piece,)
        for index, (piece, reading) in enumerate(zip(pieces, readings))
        if (is_lone := piece.box.width < LONE_GLYPH and not _is_sure_alone(reading))
        or (not is_chinese and IDEOGRAPHS.search(reading.text))
    }
    for index, again in zip(doubts, _read(list(doubts.values()), ink, ideographs=is_chinese)):
        if again.text.strip():
            readings[index] = again
    return readings


def ink_of(piece: Piece, ink: Pixels) -> Floats:
    """Upright, from 0 to 1, with a pixel to spare all round."""
    own = np.rot90(patch(ink, piece.box.padded(1).turned(-piece.turns)), -piece.turns).astype(np.float32)
    return (own - NOISE).clip(0) / max(own.max() - NOISE, 1)


def _is_clearly_chinese(reading: Reading) -> bool:
    """Where nothing is, a lone "中" is a dollar sign and "女女" are asterisks."""
    return reading.confidence > CLEARLY_READ and len(set(IDEOGRAPHS.findall(reading.text))) > 1


def _is_sure_alone(reading: Reading) -> bool:
    return reading.confidence > SURE_ALONE and reading.text not in "SOolI"


def _company(piece: Piece, pieces: Sequence[Piece]) -> list[Piece]:
    """Alone, "$" passes for "S" and "0" for "O". The next piece on the line shows what kind of text it is."""
    middle = (piece.box.top + piece.box.bottom) / 2
    beside = [
        other
        for other in pieces
        if other.turns == piece.turns
        and other.box.top < middle < other.box.bottom
        and other.box.width > LONE_GLYPH
    ]
    return sorted(
        beside, key=lambda other: (other.box.left < piece.box.left, abs(other.box.left - piece.box.left))
    )[:1]


def _read(rows: Sequence[tuple[Piece, ...]], ink: Pixels, ideographs: bool) -> list[Reading]:
    """The first piece of each row."""
    shown = [_picture_of(row, ink) for row in rows]
    readings = []
    for (piece, *_), (_, margin), (text, xs, chances) in zip(
        rows, shown, recognise([picture for picture, _ in shown], ideographs=ideographs)
    ):
        xs = xs + piece.box.left - 1 - margin
        own = xs.searchsorted(piece.box.right + SPACE)
        readings.append(Reading(text[:own], xs[:own], chances[:own]))
    return readings


def _picture_of(row: tuple[Piece, ...], ink: Pixels) -> tuple[Pixels, int]:
    """The pieces a space apart, dark on white, and the width of the clean margin around them."""
    top = min(piece.box.top for piece in row)
    parts = [np.pad(ink_of(piece, ink), [(round(piece.box.top - top), 0), (0, 0)]) for piece in row]
    parts[1:] = [np.pad(part[:, : round(COMPANY)], [(0, 0), (SPACE, 0)]) for part in parts[1:]]
    depth = max(map(len, parts))
    strip = np.concatenate([np.pad(part, [(0, depth - len(part)), (0, 0)]) for part in parts], 1)
    height = max(HEADROOM * depth, LOWEST_PICTURE)
    down, across = round((height - depth) / 2), round(0.2 * height)
    return (PAPER - CONTRAST * np.pad(strip, [(down,), (across,)])).astype(np.uint8), across
