"""Pieces into one table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from gridlift.meaning.captions import scale_in
from gridlift.meaning.context import Piece
from gridlift.meaning.outline import header_depth
from gridlift.meaning.profiles import Profile, family_of
from gridlift.meaning.wording import CARRIED, TOTAL
from gridlift.model.table import Cell, SetAside, Table
from gridlift.model.words import Words
from gridlift.structure.text import HYPHENS, UNSPACED

NEARLY_ALWAYS = 0.85


class Part(NamedTuple):
    piece: Piece
    places: Sequence[int]  # the table's column for each of the piece's
    repeated_rows: int = 0
    starts_with_cut_row: bool = False


def is_cut_row(
    last: Profile, last_places: Sequence[int], piece: Profile, places: Sequence[int], repeated: int
) -> bool:
    """Whether the rows on either side of a break are halves of one: one lacks what rows have, and no value clashes."""
    if repeated >= piece.table.rows or last.table.rows <= last.table.header_rows:
        return False
    head = {place: text for place, text in zip(last_places, last.rows[-1]) if text}
    tail = {place: text for place, text in zip(places, piece.rows[repeated]) if text}
    shared = head.keys() & tail.keys()
    if (
        not head
        or not tail
        or any(family_of(half[place]) != "text" for half in (head, tail) for place in shared)
    ):
        return False
    if all(
        any(family_of(text) == "number" for place, text in half.items() if place) for half in (head, tail)
    ):
        return False
    if any(TOTAL.search(text) or CARRIED.search(text) for text in (*head.values(), *tail.values())):
        return False
    others = [dict(zip(last_places, row)) for row in last.rows[last.table.header_rows : -1]]
    others += [dict(zip(places, row)) for row in piece.rows[repeated + 1 :]]
    others = [row for row in others if sum(map(bool, row.values())) > 1]
    usual = {
        place
        for place in places
        if sum(bool(row.get(place)) for row in others) >= NEARLY_ALWAYS * len(others)
    }
    if usual <= head.keys() and usual <= tail.keys():
        return False
    if places[0] in tail:
        return tail[places[0]][0].islower() and not _starts_lower(others, places[0])
    if piece.is_bold(repeated) and not shared <= {
        place for place in head if last.is_bold(last.table.rows - 1)
    }:
        return False
    return not usual <= tail.keys()


def _starts_lower(rows: Sequence[dict[int, str]], place: int) -> bool:
    return 2 * sum(row.get(place, "")[:1].islower() for row in rows) > len(rows)


def stitched(parts: Sequence[Part]) -> Table:
    """One table, with the caption and unit line of its first piece and the footnotes of all."""
    tables = [part.piece.table for part in parts]
    first, context = tables[0], parts[0].piece.context
    header_rows = max(header_depth(first), min(_repeated_depth(parts), first.rows - 1))
    inside = (
        scale_in(cell.text)
        for cell in first.cells[: first.columns * header_rows]
        if cell.col_start == 0 or cell.col_end - cell.col_start > 1
    )
    described = {
        "header_rows": header_rows,
        "caption": context.caption,
        "scale": context.scale or next(filter(None, inside), None),
        "footnotes": tuple(dict.fromkeys(note for part in parts for note in part.piece.context.footnotes)),
    }
    if len(parts) == 1:
        return replace(first, **described)
    columns = max(table.columns for table in tables)
    cells, rows = _stacked(parts, columns)
    return replace(
        first,
        **described,
        rows=rows,
        columns=columns,
        cells=cells,
        words=Words.joined([table.words for table in tables]),
        provenance=tuple(chain.from_iterable(table.provenance for table in tables)),
        # Pieces share their layout and so their faults: the weakest speaks for all.
        confidence=min(table.confidence for table in tables),
        findings=tuple(chain.from_iterable(table.findings for table in tables)),
        unassigned_word_ids=tuple(chain.from_iterable(table.unassigned_word_ids for table in tables)),
        set_aside=tuple(chain.from_iterable(map(_set_aside, parts))),
        rejected_spans=sum(table.rejected_spans for table in tables),
    )


def _repeated_depth(parts: Sequence[Part]) -> int:
    """What each page repeats is the header, also where the engine saw none."""
    return parts[1].repeated_rows if len(parts) > 1 and not parts[0].piece.table.header_rows else 0


def _set_aside(part: Part) -> Iterator[SetAside]:
    table = part.piece.table
    yield from table.set_aside
    header = table.cells[: part.repeated_rows * table.columns]
    if ids := tuple(word for cell in header if cell.row_start < part.repeated_rows for word in cell.word_ids):
        yield SetAside("repeated_header", ids)


def _stacked(parts: Sequence[Part], columns: int) -> tuple[tuple[Cell, ...], int]:
    cells: list[Cell] = []
    rows = 0
    for part in parts:
        body = _widened(_without_header(part), part, columns)
        shift = rows - part.repeated_rows
        if part.starts_with_cut_row and (mended := _mended(cells[-columns:], body[:columns], rows)):
            cells[-columns:], body, shift = mended, body[columns:], shift - 1
        # `tuple.__new__` skips a named tuple's constructor, which would double the cost.
        cells += [tuple.__new__(Cell, (cell[0] + shift, cell[1] + shift, *cell[2:])) for cell in body]
        rows = part.piece.table.rows + shift
    return tuple(cells), rows


def _without_header(part: Part) -> Sequence[Cell]:
    """A header cell that reaches into the body leaves a blank there."""
    cells, depth = part.piece.table.cells, part.repeated_rows
    header = [cell for cell in cells[: depth * len(part.places)] if cell.row_start < depth]
    stubs = [cell._replace(row_start=depth, word_ids=(), text="") for cell in header if cell.row_end > depth]
    body = cells[len(header) :]
    return sorted([*stubs, *body], key=lambda cell: cell.place) if stubs else body


def _widened(cells: Sequence[Cell], part: Part, columns: int) -> Sequence[Cell]:
    """In the table's columns. One that the piece lacks gets blank cells without width."""
    places, turns = part.places, part.piece.table.turns
    if len(places) == columns:
        return cells
    widened = []
    for cell in cells:
        start, end = places[cell.col_start], places[cell.col_end - 1] + 1
        widened.append(cell._replace(col_start=start, col_end=end))
        upright = cell.box.turned(turns)
        before = range(start if cell.col_start == 0 else 0), upright._replace(right=upright.left)
        after = range(end, [*places, columns][cell.col_end]), upright._replace(left=upright.right)
        widened += [
            Cell(row, row + 1, column, column + 1, cell.page, edge.turned(-turns))
            for lacking, edge in (before, after)
            for column in lacking
            for row in range(cell.row_start, cell.row_end)
        ]
    return sorted(widened, key=lambda cell: cell.place)


def _mended(head: Sequence[Cell], tail: Sequence[Cell], rows: int) -> list[Cell] | None:
    """The two halves as one row; None if either has merged cells, which would leave no one place for a text."""
    for half, row in ((head, rows - 1), (tail, tail[0].row_start)):
        if [cell[:3] for cell in half] != [(row, row + 1, column) for column in range(head[-1].col_end)]:
            return None
    return [
        one._replace(word_ids=one.word_ids + other.word_ids, text=_run_together(one.text, other.text))
        for one, other in zip(head, tail)
    ]


def _run_together(head: str, tail: str) -> str:
    is_unspaced = head.endswith(HYPHENS) or UNSPACED.match(head[-1:]) or UNSPACED.match(tail)
    return head + tail if is_unspaced else f"{head} {tail}".strip()
