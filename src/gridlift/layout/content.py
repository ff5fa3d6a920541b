"""Checking a block by its words: the tables among them come out one by one, and the rest stays text."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gridlift.layout.categories import is_text
from gridlift.layout.reasons import DEMOTED, LEFT_OVER, promotion
from gridlift.model.grid import Grid
from gridlift.model.page import Block, Page
from gridlift.structure.engine import Engine

# The judge's score that a table needs, in a block that its size speaks for and in any other.
EVIDENCE = 0.9
STRONG_EVIDENCE = 0.95
# Or else it needs a grid that the judge is this sure of.
CLEAR_GRID = 0.8
FEWEST_ROWS = 3


def checked_by_content(blocks: Sequence[Block], page: Page, judge: Engine, every_text: bool) -> list[Block]:
    """Each promoted block, and each text block if `every_text`, gives way to the parts that `judge` sees."""
    tables = [block for block in blocks if block.is_table and not block.original_category]
    checked = []
    for block in blocks:
        if block.original_category or (every_text and is_text(block)):
            parts = _parts(block, page, judge, tables)
            tables += (part for part in parts if part.is_table)
            checked += parts
        else:
            checked.append(block)
    return checked


def _parts(block: Block, page: Page, judge: Engine, tables: list[Block]) -> list[Block]:
    """No word goes to two tables, so those of `tables` are out of bounds."""
    boxes, category = page.words.boxes, block.original_category or block.category
    is_taken = np.logical_or.reduce([np.zeros(len(boxes), bool), *(each.box.holds(boxes) for each in tables)])
    parts = judge.blocks(replace(page, words=page.words[block.box.holds(boxes) & ~is_taken]))
    least = EVIDENCE if block.is_table else STRONG_EVIDENCE
    found = [
        part
        for part in parts
        if part.is_table
        and not part.box.holds(boxes[is_taken]).any()
        and (part.score >= least or _is_clear(judge.grid(page, part.box)))
    ]
    if not block.is_table and not found:
        return [block]
    if not found:
        return [
            replace(block, category=category, original_category=None, reason=f"{block.reason}; {DEMOTED}")
        ]
    reason = block.reason or promotion("content", block.box, (page.width, page.height))
    return [
        replace(part, original_category=category, reason=reason) if part in found else _as_rest(part)
        for part in sorted(parts, key=lambda part: part.box.top)
    ]


def _is_clear(grid: Grid) -> bool:
    return grid.confidence >= CLEAR_GRID and grid.rows >= FEWEST_ROWS and grid.columns > 1


def _as_rest(part: Block) -> Block:
    category = "text" if part.is_table else part.category
    return replace(part, category=category, reason=LEFT_OVER)
