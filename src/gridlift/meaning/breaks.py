"""What lies between two pieces, besides the trappings of a page."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, repeat
from typing import Literal

from gridlift.meaning.captions import ROW_GAP, gap_between, is_furniture, notes_among
from gridlift.meaning.context import Piece
from gridlift.meaning.lines import Line
from gridlift.meaning.wording import CAPTION_LABEL, CARRIED, CONTINUED, PAGE_NUMBER, SEE_NOTES, key_of

FOOT = 0.2  # of the page's height
FOOTER_GAP = 4.0  # ems; running text would not leave so much blank under a table

DIGITS = re.compile(r"\d+")

# A "stray row" is a line that hugs a piece in the table's own type: a row left out, or else a plain title.
Between = Literal["nothing", "stray row", "text"]


def says_continued(last: Piece, piece: Piece) -> bool:
    near = [*last.below[:2], *piece.above[:2]]
    return any(map(CONTINUED.search, [piece.context.caption or "", *(line.text for line in near)]))


def between(first: Piece, last: Piece, piece: Piece, following: Piece | None) -> Between:
    """Between `last` and `piece`, in a table that began with `first`. `following` is on the page after."""
    labels = _label(first), _label(piece)
    if labels[1]:
        return (
            "nothing" if labels[0] == labels[1] or (not labels[0] and says_continued(last, piece)) else "text"
        )
    if _continues_caption(first, piece):
        return "nothing"
    under = [] if says_continued(last, piece) else _text_under(last, piece)
    over = (line for line in piece.above if not _is_trapping_over(line, first, last, piece, following))
    found: Between = "nothing"
    for line, beside in chain(zip(under, repeat(last)), zip(over, repeat(piece))):
        if not _hugs(line, beside):
            return "text"
        found = "stray row"
    return found


def _label(piece: Piece) -> str | None:
    label = CAPTION_LABEL.match(piece.context.caption or "")
    return key_of(label[0]).lstrip("续") if label else None


def _continues_caption(first: Piece, piece: Piece) -> bool:
    """As "Costs—Continued" does "Costs", where it stands right over the table."""
    nearest = piece.above[0].text if piece.above else ""
    key = key_of(nearest)
    return bool(key and CONTINUED.search(nearest)) and key_of(first.context.caption or "").endswith(key)


def _hugs(line: Line, piece: Piece) -> bool:
    is_near = gap_between(line.box, piece.box) < ROW_GAP * piece.font_size
    return is_near and abs(line.size - piece.font_size) < 0.1 * piece.font_size


def _text_under(last: Piece, piece: Piece) -> list[Line]:
    repeated = piece.edges if piece.table.page != last.table.page else ()
    lines = [line for line in last.below if not (_stands_in(line, repeated) or _is_trapping(line, last))]
    notes = notes_among(lines, last.font_size, last.table.words)
    lines = lines[sum(map(len, notes)) :]
    if not lines:
        return []
    is_apart = (
        gap_between(lines[0].box, notes[-1][-1].box if notes else last.box) > FOOTER_GAP * last.font_size
    )
    is_low = lines[0].box.top > last.page_box.bottom - FOOT * last.page_box.height
    return [] if is_apart and is_low else lines


def _is_trapping_over(line: Line, first: Piece, last: Piece, piece: Piece, following: Piece | None) -> bool:
    if _stands_in(line, last.edges if piece.table.page != last.table.page else ()):
        return True
    key = _key(line)
    in_caption = line.text in (piece.context.caption or "")
    if any(key == _key(other) for other in (first.above if in_caption else first.above + first.edges)):
        return True
    if any(_is_renumbered(line, other) for other in first.above + last.edges):
        return False
    # A running head may begin on the second page.
    if following and (line.in_margin or not in_caption) and _stands_in(line, following.edges):
        return True
    return _is_trapping(line, piece) or any(_is_paginated(line, other) for other in last.edges)


def _is_trapping(line: Line, piece: Piece) -> bool:
    if is_furniture(line, piece.box, piece.font_size) or not key_of(line.text):
        return True
    if CONTINUED.search(line.text) or CARRIED.search(line.text) or SEE_NOTES.search(line.text):
        return True
    return any(_level(line, other) and PAGE_NUMBER.search(other.text) for other in piece.edges)


def _stands_in(line: Line, others: Iterable[Line]) -> bool:
    """Whether another page has the same line at the same height."""
    return any(
        _level(line, other) and (line.text == other.text or _key(line) == _key(other)) for other in others
    )


def _level(one: Line, other: Line) -> bool:
    return gap_between(one.box, other.box) < 0


def _key(line: Line) -> str:
    return _without_page_number(line.text)


@lru_cache(maxsize=256)
def _without_page_number(text: str) -> str:
    return key_of(PAGE_NUMBER.sub("", text))


def _is_paginated(line: Line, other: Line) -> bool:
    """One long running head, with the page's number run into it on either side."""
    is_same = line.text.strip("0123456789 ") == other.text.strip("0123456789 ")
    return is_same and line.is_prose and _level(line, other)


def _is_renumbered(line: Line, other: Line) -> bool:
    """The same words about another account or year; in a margin, a number that counts up is the page's."""
    one, another = _key(line), _key(other)
    if (
        one == another
        or one.isalpha()
        or not DIGITS.sub("", one)
        or DIGITS.sub("#", one) != DIGITS.sub("#", another)
    ):
        return False
    steps = {int(new[-9:]) - int(old[-9:]) for new, old in zip(DIGITS.findall(one), DIGITS.findall(another))}
    return not (line.in_margin and not line.bold and steps <= {0, 1})
