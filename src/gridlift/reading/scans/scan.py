"""One picture, from pixels to words and graphics."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

import numpy as np

from gridlift.model.box import Box
from gridlift.model.page import Graphics
from gridlift.model.words import Words
from gridlift.reading.arrays import Flags
from gridlift.reading.scans import prose
from gridlift.reading.scans.dissection import dissect
from gridlift.reading.scans.networks import Pixels, Reading
from gridlift.reading.scans.pieces import Piece
from gridlift.reading.scans.recognition import read
from gridlift.reading.scans.setting import set_words
from gridlift.reading.scans.signs import lone_sign, with_signs
from gridlift.reading.scans.survey import EM, sized
from gridlift.reading.scans.view import View
from gridlift.reading.scans.wording import Line, line_of

MISJUDGED = log(1.3)  # the survey can be this far off about the size of sparse text
CONVINCING_STRAY = 0.6


class Scan:
    """Paragraphs have stand-ins for words, with no confidence, until `read_around` reaches them."""

    def __init__(self, number: int, view: View) -> None:
        parts = dissect(view.pixels())
        if abs(log((better := sized(view, parts.em)).scale / view.scale)) > MISJUDGED:
            view, parts = better, dissect(better.pixels())
        self._number, self._view = number, view
        self._ink, self._pieces, self._drawn = parts
        self._boxes = np.array([each.box.turned(-each.turns) for each in self._pieces]).reshape(-1, 4)
        self._lines: dict[int, Line] = {}
        self._waiting = np.ones(len(self._pieces), bool)
        self._read(~prose.in_paragraphs(self._boxes))

    @property
    def is_complete(self) -> bool:
        return not self._waiting.any()

    def read_around(self, tables: Sequence[Box]) -> bool:
        """Read what the tables and their captions and notes still lack. Says whether there was any."""
        wanted = np.zeros_like(self._waiting)
        for table in tables:
            wanted |= self._waiting & prose.around(self._view.to_pixels(table), self._boxes)
        self._read(wanted)
        return bool(wanted.any())

    def words(self) -> Words:
        letter = prose.usual_letter(list(self._lines.values()))
        waiting = self._waiting.nonzero()[0].tolist()
        lines = self._lines | {index: prose.stand_in(self._pieces[index], letter) for index in waiting}
        turns = np.array([self._pieces[index].turns for index in lines], np.intp)
        words = set_words(self._number, list(lines.values()), turns)
        return replace(
            words, boxes=self._view.to_page(words.boxes), turns=(words.turns + self._view.raster.turns) % 4
        )

    def graphics(self) -> Graphics:
        across, down, fills, shades, shapes, _ = self._drawn
        if self._view.raster.turns % 2:
            across, down = down, across
        to_page = self._view.to_page
        return Graphics(to_page(across), to_page(down), to_page(fills), shades, to_page(shapes))

    def _read(self, chosen: Flags) -> None:
        self._waiting &= ~chosen
        indices = chosen.nonzero()[0].tolist()
        pieces = [self._pieces[index] for index in indices]
        for index, piece, reading in zip(indices, pieces, _readings(pieces, self._ink)):
            if reading:
                self._lines[index] = line_of(piece, reading, self._ink)


def _readings(pieces: Sequence[Piece], ink: Pixels) -> list[Reading | None]:
    signs = [lone_sign(piece, ink) for piece in pieces]
    printed = iter(read([piece for piece, sign in zip(pieces, signs) if not sign], ink))
    return [sign or _as_text(piece, next(printed)) for piece, sign in zip(pieces, signs)]


def _as_text(piece: Piece, reading: Reading) -> Reading | None:
    """Stray ink counts only if it reads well. Detected text that does not read at all is shown to be lost."""
    if reading.text.strip():
        return with_signs(piece, reading) if piece.detected or reading.confidence > CONVINCING_STRAY else None
    is_lost = piece.detected and min(piece.box.width, piece.box.height) > 0.4 * EM
    return Reading("\ufffd", np.array([piece.box.left]), np.zeros(1)) if is_lost else None
