"""What a page says around its tables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridlift.meaning.captions import Context, context_of
from gridlift.meaning.lines import Line, lines_of
from gridlift.model.box import Box
from gridlift.model.page import Page
from gridlift.model.table import Finding, Table

NEAREST_LINES = 16  # on each side; with more than these between two tables, the rest cannot matter
TEXT_COLUMN_LINES = 8


class Piece(NamedTuple):
    """A table as it stands on one page. Boxes are in the frame in which it is upright."""

    table: Table
    box: Box
    page_box: Box
    font_size: float
    above: tuple[Line, ...]  # nearest first, as far as the next table or the page's edge
    below: tuple[Line, ...]
    edges: tuple[Line, ...]  # the page's first and last lines, among which are its running heads
    context: Context
    follows_text: bool  # a column of text lies to its left
    precedes_text: bool


class PageTables(NamedTuple):
    number: int
    pieces: tuple[Piece, ...] = ()


def page_tables(tables: Sequence[Table], page: Page) -> PageTables:
    """All that `finish` needs of a page, so that the page itself can be let go."""
    if not tables:
        return PageTables(page.number)
    words = page.words.content
    outside = words[~np.logical_or.reduce([table.box.holds(words.boxes) for table in tables])]
    lines = {turns: lines_of(outside, turns, page.box) for turns in {table.turns for table in tables}}
    return PageTables(page.number, tuple(_piece(table, tables, lines[table.turns], page) for table in tables))


def _piece(table: Table, tables: Sequence[Table], lines: list[Line], page: Page) -> Piece:
    box = table.box.turned(table.turns)
    size = float(np.sort(table.words.sizes)[len(table.words) // 2]) if len(table.words) else box.height
    others = [other.box.turned(table.turns) for other in tables if other is not table]
    beside = [line.box for line in lines if box.top < line.middle < box.bottom and line.is_prose]
    left = [other.right for other in beside if other.right <= box.left]
    right = [other.left for other in beside if other.left >= box.right]
    edges = tuple(lines[:NEAREST_LINES] + lines[NEAREST_LINES:][-NEAREST_LINES // 2 :])
    is_parted = bool(left or right) or any(_side_by_side(box, other) for other in others)
    if is_parted:
        lines = [line for line in lines if _overlap_across(line.box, box)]
    stacked = [other for other in others if not is_parted or _overlap_across(other, box)]
    ceiling = max((other.bottom for other in stacked if other.top < box.top), default=-np.inf)
    floor = min((other.top for other in stacked if other.top > box.top), default=np.inf)
    above = tuple(line for line in reversed(lines) if ceiling < line.middle < box.top)[:NEAREST_LINES]
    below = tuple(line for line in lines if box.bottom < line.middle < floor)[:NEAREST_LINES]
    if page.text_source == "unreadable":
        message = (
            f"the text layer of page {page.number} cannot be read; install gridlift[ocr] to read its image"
        )
        table = replace(table, findings=(*table.findings, Finding("unreadable_text", message)))
    context = context_of(box, size, above, below, floor, table.words)
    follows_text, precedes_text = (len(side) >= TEXT_COLUMN_LINES for side in (left, right))
    return Piece(
        table,
        box,
        page.box.turned(table.turns),
        size,
        above,
        below,
        edges,
        context,
        follows_text,
        precedes_text,
    )


def _overlap_across(one: Box, other: Box) -> bool:
    return one.left < other.right and other.left < one.right


def _side_by_side(one: Box, other: Box) -> bool:
    return one.top < other.bottom and other.top < one.bottom and not _overlap_across(one, other)
