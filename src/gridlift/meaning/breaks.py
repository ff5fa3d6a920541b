"""Whether anything but the trappings of a page lies between two pieces."""

import re
from collections.abc import Iterable

from gridlift.meaning.captions import is_furniture, notes_among
from gridlift.meaning.context import Piece
from gridlift.meaning.lines import Line
from gridlift.meaning.wording import CAPTION_LABEL, CARRIED, CONTINUED, PAGE_NUMBER, SEE_NOTES, key_of

DIGITS = re.compile(r"\d+")


def says_continued(last: Piece, piece: Piece) -> bool:
    near = [*last.below[:2], *piece.above[:2]]
    return any(map(CONTINUED.search, [piece.context.caption or "", *(line.text for line in near)]))


def nothing_between(first: Piece, last: Piece, piece: Piece, following: Piece | None) -> bool:
    """Between `last` and `piece`, in a table that began with `first`. `following` is on the page after."""
    labels = _label(first), _label(piece)
    if all(labels):
        return labels[0] == labels[1]
    is_marked = says_continued(last, piece)
    if last.table.page != piece.table.page and (last.precedes_text or piece.follows_text) and not is_marked:
        return False
    return (is_marked or _nothing_under(last, piece)) and all(
        _is_trapping_over(line, first, last, piece, following) for line in piece.above
    )


def _label(piece: Piece) -> str | None:
    label = CAPTION_LABEL.match(piece.context.caption or "")
    return key_of(label[0]).lstrip("续") if label else None


def _nothing_under(last: Piece, piece: Piece) -> bool:
    repeated = piece.edges if piece.table.page != last.table.page else ()
    rest = [line for line in last.below if not _is_trapping(line, last) and not _stands_in(line, repeated)]
    notes = notes_among(rest, last.font_size, last.table.words)
    return sum(map(len, notes)) == len(rest) and not any(CAPTION_LABEL.match(line.text) for line in rest)


def _is_trapping_over(line: Line, first: Piece, last: Piece, piece: Piece, following: Piece | None) -> bool:
    if _stands_in(line, last.edges if piece.table.page != last.table.page else ()):
        return True
    key = _key(line)
    in_caption = line.text in (piece.context.caption or "")
    if any(key == _key(other) for other in (first.above if in_caption else first.above + first.edges)):
        return True
    if any(_is_renumbered(line, other) for other in first.above + last.edges):
        return False
    is_running_head = following and (line.in_margin or not in_caption) and _stands_in(line, following.edges)
    return bool(is_running_head) or _is_trapping(line, piece)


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
    return one.box.top < other.box.bottom and other.box.top < one.box.bottom


def _key(line: Line) -> str:
    return key_of(PAGE_NUMBER.sub("", line.text))


def _is_renumbered(line: Line, other: Line) -> bool:
    """The same words about another account or year; in a margin, a number that counts up is the page's."""
    one, another = _key(line), _key(other)
    if one == another or not DIGITS.sub("", one) or DIGITS.sub("#", one) != DIGITS.sub("#", another):
        return False
    steps = {int(new[-9:]) - int(old[-9:]) for new, old in zip(DIGITS.findall(one), DIGITS.findall(another))}
    return not (line.in_margin and not line.bold and steps <= {0, 1})
