"""How badly a grid fits a page, judged by the words and rules alone and by no engine's opinion."""

import re
from itertools import pairwise

import numpy as np

from gridlift.model.box import Box, Boxes, centres
from gridlift.model.grid import Grid
from gridlift.model.page import Page
from gridlift.model.table import Table
from gridlift.model.words import Word, Words
from gridlift.structure.assign import assign_words

SPACE = 0.4  # ems: words closer than this are one phrase
GUTTER = 1.0  # ems: numbers further apart than this are two values
_NUMBER = re.compile(r"[-–−(]?[$€£]?\d[\d.,]*%?\)?")


def misfits(grid: Grid, page: Page, region: Box) -> int:
    """How many things the grid does that a right one would hardly ever do."""
    words = page.words.within(region).content
    table, upright = assign_words(grid, words, page.number), words.turned(grid.turns)
    by_id, graphics = {word.id: word for word in upright}, page.graphics.turned(grid.turns)
    cells = [[by_id[each] for each in cell.word_ids] for cell in table.cells if len(cell.word_ids) > 1]
    return (
        len(table.unassigned_word_ids)
        + _phrases_parted(table, upright)
        + _lines_parted(table)
        + sum(map(_holds_two_values, cells))
        + sum(_is_ruled_apart(cell, graphics.horizontals, axis=1) for cell in cells)
        + sum(_is_ruled_apart(cell, graphics.verticals, axis=0) for cell in cells)
    )


def _phrases_parted(table: Table, words: Words) -> int:
    homes = {word: index for index, cell in enumerate(table.cells) for word in cell.word_ids}
    return sum(
        homes.get(first.id) != homes.get(second.id)
        for first, second in pairwise(words)
        if _on_one_line(first.box, second.box)
        and abs(second.box.left - first.box.right) < SPACE * first.box.height
    )


def _lines_parted(table: Table) -> int:
    """Rows that only carry on the sentences of the row above."""
    rows = table.text_rows()[1:]
    return sum(not all(row) and any(row) and all(text[0].islower() for text in row if text) for row in rows)


def _holds_two_values(cell: list[Word]) -> bool:
    if not all(_NUMBER.fullmatch(word.text) for word in cell):
        return False
    return any(
        not _on_one_line(first.box, second.box)
        or second.box.left - first.box.right > GUTTER * first.box.height
        for first, second in pairwise(cell)
    )


def _on_one_line(first: Box, second: Box) -> bool:
    return abs(first.bottom - second.bottom) < first.height / 2


def _is_ruled_apart(cell: list[Word], rules: Boxes, axis: int) -> bool:
    """Whether a rule, longer than an underline would be, has some of the cell's words on either side."""
    boxes, along = np.array([word.box for word in cell], np.float32), 1 - axis
    middles, at = centres(boxes)[:, axis], centres(rules)[:, axis]
    through = (rules[:, along] < boxes[:, along].min() - 1) & (
        rules[:, along + 2] > boxes[:, along + 2].max() + 1
    )
    return bool((through & (middles.min() < at) & (at < middles.max())).any())
