"""One picture, from pixels to words and graphics."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gridlift.model.box import Box
from gridlift.model.page import Graphics, Page
from gridlift.model.words import Words
from gridlift.reading.arrays import Flags, touches_any
from gridlift.reading.scans import prose
from gridlift.reading.scans.dots import dotted_lines
from gridlift.reading.scans.drawn import fills_of, lift_rules
from gridlift.reading.scans.ink import sheet_of
from gridlift.reading.scans.masks import blobs, paint
from gridlift.reading.scans.networks import Reading
from gridlift.reading.scans.pieces import Piece, pieces_of
from gridlift.reading.scans.recognition import read
from gridlift.reading.scans.setting import set_words
from gridlift.reading.scans.sideways import sideways_pieces
from gridlift.reading.scans.signs import lone_sign, with_signs
from gridlift.reading.scans.view import View
from gridlift.reading.scans.wording import Line, line_of

SMALLEST_MARK = 4  # pixels
CONVINCING_STRAY = 0.6


class Scan:
    """Paragraphs have stand-ins for words, with no confidence, until `read_around` reaches them."""

    def __init__(self, page: Page, view: View) -> None:
        self._number, self._view = page.number, view
        sheet = sheet_of(view.pixels(page))
        across, down = lift_rules(sheet)
        mask = (sheet.ink > sheet.threshold).view(np.uint8)
        marks, areas = blobs(mask)
        marks = marks[areas >= SMALLEST_MARK]
        dotted = dotted_lines(marks, mask)
        across, down = np.concatenate([across, dotted.across]), np.concatenate([down, dotted.down])
        self._ink = paint(sheet.ink, marks[dotted.used], 0)
        sideways, marks = sideways_pieces(marks[~dotted.used], sheet)
        pieces, shapes = pieces_of(marks, mask, sheet.cores, down)
        fills, shades, figures = fills_of(sheet)
        shapes = np.concatenate([shapes, figures])
        strays = np.array([piece.box for piece in pieces]).reshape(-1, 4)
        in_figure = touches_any(strays, shapes)
        self._pieces = [
            each for each, inside in zip(pieces, in_figure) if each.detected or not inside
        ] + sideways
        self._boxes = np.array([each.box.turned(-each.turns) for each in self._pieces]).reshape(-1, 4)
        self._drawn = Graphics(across, down, fills, shades, shapes)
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
            words, boxes=self._view.to_page(words.boxes), turns=(words.turns + self._view.turns) % 4
        )

    def graphics(self) -> Graphics:
        across, down, fills, shades, shapes, _ = self._drawn
        if self._view.turns % 2:
            across, down = down, across
        to_page = self._view.to_page
        return Graphics(to_page(across), to_page(down), to_page(fills), shades, to_page(shapes))

    def _read(self, chosen: Flags) -> None:
        self._waiting &= ~chosen
        pieces = {index: self._pieces[index] for index in chosen.nonzero()[0].tolist()}
        signs = {index: sign for index, piece in pieces.items() if (sign := lone_sign(piece, self._ink))}
        printed = [index for index in pieces if index not in signs]
        for index, reading in (
            signs | dict(zip(printed, read([pieces[i] for i in printed], self._ink)))
        ).items():
            if _is_text(pieces[index], reading):
                self._lines[index] = line_of(pieces[index], with_signs(pieces[index], reading), self._ink)


def _is_text(piece: Piece, reading: Reading) -> bool:
    return bool(reading.text.strip()) and (piece.detected or reading.confidence > CONVINCING_STRAY)
