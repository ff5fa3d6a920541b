"""What a page says around its tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, NoReturn

import numpy as np

from gridlift.meaning.captions import ROW_GAP, Context, context_of, gap_between
from gridlift.meaning.forms import form_of
from gridlift.meaning.lines import Line, lines_of
from gridlift.meaning.wording import PAGE_NUMBER
from gridlift.model.box import Box
from gridlift.model.page import Graphics, Page
from gridlift.model.table import Finding, Table
from gridlift.model.words import Words

NEAREST_LINES = 16  # on each side; with more than these between two tables, the rest cannot matter
TEXT_COLUMN_LINES = 8
OPENING_WORDS, CLOSING_WORDS = 100, 20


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
    opening: Page | None = None  # with only its first and last words outside the tables


def page_tables(tables: Sequence[Table], page: Page) -> PageTables:
    """All that `finish` needs of a page, so that the page itself can be let go."""
    outside = page.words.content
    for table in tables:
        outside = outside[~table.box.holds(outside.boxes)]
    lines = {turns: lines_of(outside, turns, page.box) for turns in {table.turns for table in tables}}
    pieces = tuple(_piece(table, tables, lines[table.turns], page) for table in tables)
    is_flagged = any(each.kind == "row_left_out" for piece in pieces[:1] for each in piece.table.findings)
    return PageTables(page.number, pieces, None if is_flagged else _opening(page, outside))


def _opening(page: Page, words: Words) -> Page:
    if len(words) > OPENING_WORDS + CLOSING_WORDS:
        order = words.boxes[:, 3].argsort()
        words = words[np.sort(np.concatenate([order[:OPENING_WORDS], order[-CLOSING_WORDS:]]))]
    return replace(page, words=words, graphics=Graphics(), render=_let_go)


def _let_go(box: Box, scale: float) -> NoReturn:
    raise RuntimeError("the page's picture was not kept")


def _piece(table: Table, tables: Sequence[Table], lines: list[Line], page: Page) -> Piece:
    box = table.box.turned(table.turns)
    size = float(np.sort(table.words.sizes)[len(table.words) // 2]) if len(table.words) else box.height
    others = [other.box.turned(table.turns) for other in tables if other is not table]
    beside = [line.box for line in lines if box.top < line.middle < box.bottom and line.is_prose]
    left, right = (
        sum(each.right <= box.left for each in beside),
        sum(each.left >= box.right for each in beside),
    )
    own_lines = lines
    if left or right or any(_side_by_side(box, other) for other in others):
        own_lines = [line for line in lines if _overlap_across(line.box, box)]
        others = [other for other in others if _overlap_across(other, box)]
    ceiling = max((other.bottom for other in others if other.top < box.top), default=-np.inf)
    floor = min((other.top for other in others if other.top > box.top), default=np.inf)
    above = [line for line in reversed(own_lines) if ceiling < line.middle < box.top]
    below = [line for line in own_lines if box.bottom < line.middle < floor]
    over, under = (_rows_left_out(side, box, size, table.columns) for side in (above, below))
    above, below = above[len(over) :][:NEAREST_LINES], below[len(under) :][:NEAREST_LINES]
    findings = tuple(_page_findings(page, under or over[::-1]))
    return Piece(
        table=replace(table, findings=table.findings + findings) if findings else table,
        box=box,
        page_box=page.box.turned(table.turns),
        font_size=size,
        above=tuple(above),
        below=tuple(below),
        edges=tuple(lines[:NEAREST_LINES] + lines[NEAREST_LINES:][-NEAREST_LINES // 2 :]),
        context=context_of(box, size, above, below, floor, table.words),
        follows_text=left >= TEXT_COLUMN_LINES,
        precedes_text=right >= TEXT_COLUMN_LINES,
    )


def _rows_left_out(lines: Sequence[Line], box: Box, size: float, columns: int) -> list[Line]:
    """The nearest lines, while they form rows like the table's: close, in parts, and with a number."""
    found: list[Line] = []
    edge = box
    while len(found) < len(lines) and gap_between((first := lines[len(found)]).box, edge) < ROW_GAP * size:
        row = [line for line in lines[len(found) :][: 2 * columns] if gap_between(line.box, first.box) < 0]
        fits = all(_overlap_across(line.box, box) and abs(line.size - size) < 0.1 * size for line in row)
        has_number = any(
            form_of(line.text).figure and not (line.in_margin and PAGE_NUMBER.match(line.text))
            for line in row
        )
        if not (fits and has_number and len(row) >= max(2, columns / 2)):
            break
        found, edge = found + row, first.box
    return found


def _page_findings(page: Page, left_out: Sequence[Line]) -> Iterator[Finding]:
    """What only the page shows, and the table by itself does not."""
    if page.text_source == "unreadable":
        remedy = "install gridlift[ocr] to read its image"
        yield Finding("unreadable_text", f"the text layer of page {page.number} cannot be read; {remedy}")
    if left_out:
        text = " ".join(line.text for line in left_out)[:40]
        yield Finding(
            "row_left_out", f"{text!r} on page {page.number} looks like a row but is outside the table"
        )


def _overlap_across(one: Box, other: Box) -> bool:
    return one.left < other.right and other.left < one.right


def _side_by_side(one: Box, other: Box) -> bool:
    return one.top < other.bottom and other.top < one.bottom and not _overlap_across(one, other)
