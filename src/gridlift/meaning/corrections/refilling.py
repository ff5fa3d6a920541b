"""Words into the cells of a grid that has changed, keeping what was typed and what was mended."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridlift.meaning.corrections.panels import Panel, moved_down, with_panels, word_ids_in
from gridlift.model.box import Box, Boxes, turned
from gridlift.model.grid import Grid
from gridlift.model.table import Cell, Table
from gridlift.model.words import Words
from gridlift.structure.assign import assign_words

SLIVER = 0.01  # the height, against its own, to which a word from beyond a page break shrinks


class Refill:
    """Gives some of a table's panels new grids; `table_of` then makes the table."""

    def __init__(self, table: Table, word_coverage: float) -> None:
        self._table, self._word_coverage = table, word_coverage
        self._by_id = table.words[table.words.ids.argsort()]
        self._unassigned = set(table.unassigned_word_ids)

    def words(self, ids: Iterable[int]) -> Words:
        return self._by_id[self._by_id.ids.searchsorted(list(ids))]

    def panel(self, panel: Panel, grid: Grid) -> Panel:
        typed = [cell for cell in panel.cells if cell.edited]
        printed = [cell for cell in panel.cells if not cell.edited]
        loose = self.words(sorted(self._unassigned))
        loose = loose[loose.pages == panel.page].within(panel.region)
        words = Words.joined([self._within_cells(printed), self._stand_ins(typed), loose])
        filled = assign_words(grid, words, panel.page, self._word_coverage)

        def real_ids(ids: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(real for id in ids for real in (typed[~id].word_ids if id < 0 else [id]))

        def real(cell: Cell) -> Cell:
            if min(cell.word_ids, default=0) >= 0:
                return cell
            return cell._replace(word_ids=real_ids(cell.word_ids), text=cell.text.strip(), edited=True)

        self._unassigned -= set(loose.ids.tolist())
        self._unassigned |= set(real_ids(filled.unassigned_word_ids))
        return panel._replace(grid=grid, cells=tuple(moved_down(map(real, filled.cells), panel.first_row)))

    def table_of(self, panels: Sequence[Panel]) -> Table:
        return replace(with_panels(self._table, panels), unassigned_word_ids=tuple(sorted(self._unassigned)))

    def _within_cells(self, cells: Sequence[Cell]) -> Words:
        """The second half of a mended row lies elsewhere, so it is drawn in at the foot of its cells."""
        words, turns = self.words(word_ids_in(cells)), self._table.turns
        counts = [len(cell.word_ids) for cell in cells]
        homes = turned(np.array([cell.box for cell in cells], np.float32).reshape(-1, 4), turns).repeat(
            counts, 0
        )
        boxes = turned(words.boxes, turns).copy()
        shared = np.minimum(boxes[:, 2:], homes[:, 2:]) - np.maximum(boxes[:, :2], homes[:, :2])
        away = (words.pages != np.repeat([cell.page for cell in cells], counts)) | (shared <= 0).any(1)
        if away.any():
            boxes[away] = _at_the_foot(boxes[away], words.pages[away], homes[away])
        return replace(words, boxes=turned(boxes, -turns))

    def _stand_ins(self, cells: Sequence[Cell]) -> Words:
        """Typed text moves as one word, which lies where the cell's first word does."""
        boxes = [
            self._within_cells([cell]).boxes[0] if cell.word_ids else _middle_of(cell.box) for cell in cells
        ]
        words = Words.on_page(0, [cell.text for cell in cells], np.array(boxes), turns=self._table.turns)
        return replace(words, ids=~words.ids)


def _at_the_foot(boxes: Boxes, pages: NDArray[np.int64], homes: Boxes) -> Boxes:
    """Words keep their order, and their place across where that is within their cell."""
    down = boxes[:, 1::2] - boxes[:, 1].min()
    down += (pages - pages.min())[:, None] * down.max()
    ys = homes[:, 3:] - SLIVER * (down.max() - down)
    xs = boxes[:, ::2].clip(homes[:, :1], homes[:, 2:3])
    beside = xs[:, 0] == xs[:, 1]
    xs[beside] = homes[beside, :1] + SLIVER * (boxes[beside, ::2] - boxes[:, 0].min())
    return np.stack([xs[:, 0], ys[:, 0], xs[:, 1], ys[:, 1]], 1)


def _middle_of(box: Box) -> Box:
    return box.padded(-min(box.width, box.height) / 4)
