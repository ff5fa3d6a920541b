"""A row or two that a page break left over. No engine sees a table in so little; the page before shows it."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from gridlift.meaning.captions import gap_between
from gridlift.meaning.checks import word_findings
from gridlift.meaning.context import PageTables, Piece, page_tables
from gridlift.meaning.profiles import Profile, family_of
from gridlift.meaning.wording import PAGE_NUMBER
from gridlift.model.box import Box, centres
from gridlift.model.grid import Grid, Provenance
from gridlift.model.page import Page
from gridlift.model.table import Table
from gridlift.model.words import UNREAD, Words
from gridlift.structure.assign import assign_words
from gridlift.structure.text import LINE_STEP

ROW_PITCH = 3.0  # ems, at most
LINE_PITCH = 1.5  # ems between two lines of a cell, at most
WRAPPED_CONFIDENCE = 0.6  # nothing shows which row a wrapped line belongs to


def leftover_on(page: PageTables, last: Profile) -> Piece | None:
    """The first rows on the page that fit the columns of `last`, if they lie above all of its own tables."""
    opening, em = page.opening, last.piece.font_size
    if not opening or last.table.turns:
        return None
    words, (_, top, _, bottom) = opening.words, opening.words.boxes.T
    floor = min((piece.table.box.top for piece in page.pieces), default=opening.height / 2)
    alike = (bottom < floor) & (abs(bottom - top - em) < 0.1 * em)
    if not any(family_of(text) == "number" for text in words.texts[alike]) or "number" not in last.families:
        return None
    lines = _lines(words[alike & (words.turns == 0)], em)
    fits = [_fit(_table([line], last, opening), last) for line in lines]
    if "row" not in fits:
        return None

    def is_next(upper: int, fit: str | None) -> bool:
        pitch = (lines[upper + 1].boxes[0, 3] - lines[upper].boxes[0, 3]) / em
        return fit is not None and pitch < (ROW_PITCH if fit == "row" else LINE_PITCH)

    start = first = end = fits.index("row")
    while start and not lines[start - 1].bold.any() and is_next(start - 1, fits[start - 1]):
        start -= 1
    while end + 1 < len(lines) and is_next(end, fits[end + 1]):
        end += 1
    starts = [start, *(line for line in range(first + 1, end + 1) if fits[line] == "row")]
    rows = [Words.joined(lines[top:bottom]) for top, bottom in pairwise([*starts, end + 1])]
    table = _table(rows, last, opening)
    if 1 < len(rows) <= end - start:
        table = replace(table, confidence=WRAPPED_CONFIDENCE)
    return page_tables([table], opening).pieces[0]


def _lines(words: Words, em: float) -> list[Words]:
    ys = centres(words.boxes)[:, 1]
    order = ys.argsort()
    breaks = (np.diff(ys[order]) > LINE_STEP * em).nonzero()[0] + 1
    return [words[np.sort(line)] for line in np.split(order, breaks) if len(line)]


def _table(rows: list[Words], last: Profile, page: Page) -> Table:
    words, boxes = Words.joined(rows), [Box.around(row.boxes) for row in rows]
    between = [(upper.bottom + lower.top) / 2 for upper, lower in pairwise(boxes)]
    xs, ys = tuple(last.borders), (boxes[0].top, *between, boxes[-1].bottom)
    provenance = Provenance(Box(xs[0], ys[0], xs[-1], ys[-1]), page=page.number, skew=page.skew)
    return assign_words(Grid(xs, ys, last.table.engine, provenance), words[words.ids.argsort()], page.number)


def _fit(line: Table, last: Profile) -> str | None:
    """Whether a line is a "row" of the table, could be "part" of one, or is neither."""
    (texts,) = line.text_rows()
    whole = " ".join(filter(None, texts))
    is_running_head = any(
        each.text in whole and gap_between(each.box, line.box) < 0 for each in last.piece.edges
    )
    if is_running_head or UNREAD in whole or PAGE_NUMBER.search(whole) or any(word_findings(line)):
        return None
    filled = [(family, family_of(text)) for family, text in zip(last.families, texts) if text]
    is_alike = 4 * sum(own not in (family, "empty") for family, own in filled) <= len(filled)
    if is_alike and len(filled) >= max(2, len(texts) / 2) and ("number", "number") in filled:
        return "row"
    return "part" if len(filled) <= max(1, len(texts) / 2) else None
