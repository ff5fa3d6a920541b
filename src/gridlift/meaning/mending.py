"""A row that a break cut in two."""

from collections.abc import Sequence

from gridlift.meaning.profiles import Profile, family_of
from gridlift.meaning.wording import CARRIED, TOTAL
from gridlift.model.table import Cell
from gridlift.structure.text import HYPHENS, UNSPACED

NEARLY_ALWAYS = 0.85
FEWEST_PEERS = 5
CHINESE_LINE = 25  # characters; a shorter label is whole without a full stop

Row = dict[int, str]  # the texts that are not blank, by the joined table's column


def is_cut_row(
    last: Profile, last_places: Sequence[int], piece: Profile, places: Sequence[int], repeated: int
) -> bool:
    """Whether the rows on either side of a break are halves of one."""
    before, after = last.rows[last.table.header_rows :], piece.rows[repeated:]
    if not before or not after:
        return False
    head, tail = _row(before[-1], last_places), _row(after[0], places)
    if not head or not tail or _clash(head, tail):
        return False
    others = [_row(row, last_places) for row in before[:-1]] + [_row(row, places) for row in after[1:]]
    others = [row for row in others if len(row) > 1]
    usual = {place for place in places if sum(place in row for row in others) >= NEARLY_ALWAYS * len(others)}
    running_on = sum(_runs_on(head[place], tail[place], place, others) for place in head.keys() & tail.keys())
    if running_on >= (2 if usual <= head.keys() & tail.keys() else 1):
        return True
    if usual <= tail.keys() or (piece.is_bold(repeated) and not last.is_bold(last.table.rows - 1)):
        return False
    # A label by itself heads a section. Beside other text, it must lack what no other row lacks.
    always = {place for place in usual if all(place in row for row in others)}
    return places[0] not in tail or (
        len(tail) > 1 and len(others) >= FEWEST_PEERS and not always <= tail.keys()
    )


def _runs_on(head: str, tail: str, place: int, others: Sequence[Row]) -> bool:
    """Whether a text breaks off in mid-sentence."""
    if UNSPACED.match(tail):
        return len(head) >= CHINESE_LINE and head[-1] not in "。；：）)"
    return tail[0].islower() and 2 * sum(row.get(place, "")[:1].islower() for row in others) <= len(others)


def _row(texts: Sequence[str], places: Sequence[int]) -> Row:
    return {place: text for place, text in zip(places, texts) if text}


def _clash(head: Row, tail: Row) -> bool:
    """Only text runs on, and only one half can have the row's amounts."""
    halves = head, tail
    return (
        any(family_of(half[place]) != "text" for half in halves for place in head.keys() & tail.keys())
        or all(any(family_of(text) == "number" for place, text in half.items() if place) for half in halves)
        or any(TOTAL.search(text) or CARRIED.search(text) for half in halves for text in half.values())
    )


def mended(head: Sequence[Cell], tail: Sequence[Cell]) -> list[Cell] | None:
    """The two halves as one row; None if either has merged cells, which leave no one place for a text."""
    for half in head, tail:
        row = half[0].row_start
        if [cell[:3] for cell in half] != [(row, row + 1, column) for column in range(head[-1].col_end)]:
            return None
    return [
        one._replace(word_ids=one.word_ids + other.word_ids, text=_run_together(one.text, other.text))
        for one, other in zip(head, tail)
    ]


def _run_together(head: str, tail: str) -> str:
    is_unspaced = head.endswith(HYPHENS) or UNSPACED.match(head[-1:]) or UNSPACED.match(tail)
    return head + tail if is_unspaced else f"{head} {tail}".strip()
