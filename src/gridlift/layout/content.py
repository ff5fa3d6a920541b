"""Checking text blocks by their words: the tables in them come out one by one, and the rest stays text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridlift.layout.categories import is_text
from gridlift.layout.reasons import DEMOTED, LEFT_OVER, promotion
from gridlift.model.page import Block, Page
from gridlift.structure.engine import Engine

# The judge's score that a table needs: in a block that its size speaks for, in any other, with a clear grid.
EVIDENCE = 0.95
STRONG_EVIDENCE = 0.97
FAIR_EVIDENCE = 0.85
CLEAR_GRID = 0.8  # confidence
FEWEST_ROWS = 3


def checked_by_content(blocks: Sequence[Block], page: Page, judge: Engine, every_text: bool) -> list[Block]:
    """Promoted blocks, and all text blocks if `every_text`, give way to the tables that `judge` sees in them.

    It is shown the words around them too: in a block alone, a table's first row passes for a running head.
    """
    suspects = [block for block in blocks if block.original_category or (every_text and is_text(block))]
    if not suspects:
        return list(blocks)
    is_taken = _held(page, (block for block in blocks if block.is_table and not block.original_category))
    is_suspect = _held(page, suspects)
    tables, rest = [], []
    for part in judge.blocks(replace(page, words=page.words[~is_taken])):
        own = _held(page, [part])
        is_theirs = part.is_table and not is_taken[own].any() and 2 * is_suspect[own].sum() > own.sum()
        if is_theirs and (table := _promoted(part, suspects, page, judge)):
            tables.append(table)
        else:
            rest.append(replace(part, category="text" if part.is_table else part.category, reason=LEFT_OVER))
    parts = (_parts(block, tables, rest, page) if block in suspects else [block] for block in blocks)
    return list(dict.fromkeys(part for each in parts for part in each))  # a table may lie in several blocks


def _held(page: Page, blocks: Iterable[Block]) -> NDArray[np.bool_]:
    """Which of the page's words lie in any of the blocks."""
    held = np.zeros(len(page.words), bool)
    for block in blocks:
        held |= block.box.holds(page.words.boxes)
    return held


def _promoted(table: Block, suspects: list[Block], page: Page, judge: Engine) -> Block | None:
    """It comes from the block that covers most of it."""
    source = max(suspects, key=lambda block: (block.box & table.box).area)
    if table.score < (EVIDENCE if source.is_table else STRONG_EVIDENCE) and not _is_clear(table, page, judge):
        return None
    reason = source.reason or promotion("content", source.box, (page.width, page.height))
    return replace(table, original_category=source.original_category or source.category, reason=reason)


def _is_clear(table: Block, page: Page, judge: Engine) -> bool:
    if table.score < FAIR_EVIDENCE:
        return False
    grid = judge.grid(page, table.box)
    return grid.confidence >= CLEAR_GRID and grid.rows >= FEWEST_ROWS and grid.columns > 1


def _parts(block: Block, tables: list[Block], rest: list[Block], page: Page) -> list[Block]:
    def has_words(part: Block) -> bool:
        shared = part.box & block.box
        return bool(shared.area and shared.holds(page.words.boxes).any())

    if own := list(filter(has_words, tables)):
        own += (replace(part, box=part.box & block.box) for part in rest if has_words(part))
        return sorted(own, key=lambda part: part.box.top)
    if block.original_category:
        return [Block(block.box, block.original_category, block.score, reason=f"{block.reason}; {DEMOTED}")]
    return [block]
