"""A quick engine, with a second opinion wherever it is unsure."""

from dataclasses import replace

from gridlift.model.box import Box
from gridlift.model.grid import Grid
from gridlift.model.page import Block, Page
from gridlift.structure.engine import Engine
from gridlift.structure.fit import misfits

SURE_BLOCK = 0.95
SURE_GRID = 0.9
SAME_PLACE = 0.5  # of the smaller box


class CarefulEngine:
    def __init__(self, first: Engine, second: Engine) -> None:
        self._first, self._second = first, second

    def blocks(self, page: Page) -> list[Block]:
        """Where the first engine doubts that a block is a table, the second decides."""
        blocks = self._first.blocks(page)
        doubted = [block for block in blocks if block.score < SURE_BLOCK and block.is_table]
        if not doubted:
            return blocks
        seen = [block for block in self._second.blocks(page) if block.is_table]
        return [block for block in blocks if block not in doubted or any(_meet(block, each) for each in seen)]

    def grid(self, page: Page, region: Box) -> Grid:
        """The grid that fits the words better; the first engine's on a tie."""
        first = self._first.grid(page, region)
        if first.confidence >= SURE_GRID or not (faults := misfits(first, page, region)):
            return first
        second = self._second.grid(page, region)
        if misfits(second, page, region) >= faults:
            return first
        # Two engines disagree, so the table is as doubtful as either says.
        return replace(second, confidence=min(first.confidence, second.confidence))


def _meet(first: Block, second: Block) -> bool:
    return (first.box & second.box).area > SAME_PLACE * min(first.box.area, second.box.area)
