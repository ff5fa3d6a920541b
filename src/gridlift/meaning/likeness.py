"""Whether a piece repeats a table's header, or reads as more of its body."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from gridlift.meaning.breaks import DIGITS
from gridlift.meaning.outline import YEAR
from gridlift.meaning.profiles import Profile, family_of
from gridlift.meaning.wording import key_of

LIKENESS = 0.85  # of two readings of one heading by OCR

Pairs = list[tuple[int, int]]  # a column of the table so far, and the same column in the next piece


def repeated_rows(first: Profile, headings: Sequence[str], piece: Profile, pairs: Pairs) -> int:
    """How many of the piece's first rows say again what the header of the first piece says."""
    depth = first.table.header_rows or int(not first.holds_amounts(0))
    if not depth:
        return 0
    if piece.rows[:depth] == first.rows[:depth]:
        while depth < min(len(first.rows), len(piece.rows)) - 1 and _is_more_header(first, piece, depth):
            depth += 1
        return depth
    most = min(max(depth, piece.table.header_rows) + 1, piece.table.rows)
    if repeated := _rows_of_headings(first, headings, piece.rows[:most], pairs):
        return repeated
    # The same words in the same lines, which the engine has cut into other cells.
    header = first.text_of_first(depth) if piece.table.columns == len(headings) else None
    return next((rows for rows in range(1, most + 1) if header and piece.text_of_first(rows) == header), 0)


def _is_more_header(first: Profile, piece: Profile, row: int) -> bool:
    is_full = sum(map(bool, piece.rows[row])) > 1
    return is_full and piece.rows[row] == first.rows[row] and not piece.holds_amounts(row)


def _rows_of_headings(first: Profile, headings: Sequence[str], rows: list[list[str]], pairs: Pairs) -> int:
    """Rows that hold only their columns' headings and the table's titles, if they head most columns."""
    titles = "".join([*headings, *(key_of(line.text) for line in first.piece.above[::-1])])
    headed: set[int] = set()
    count = 0
    for row in rows:
        keys = {old: key for old, new in pairs if (key := key_of(row[new]))}
        if keys and all(_is_part_of(key, headings[old]) for old, key in keys.items()):
            headed.update(keys)
        elif not keys or "".join(keys.values()) not in titles:
            break
        count += 1
    return count if 2 * len(headed) > sum(map(bool, headings)) else 0


def _is_part_of(key: str, heading: str) -> bool:
    if key in heading:
        return True
    return (
        DIGITS.findall(key) == DIGITS.findall(heading)
        and SequenceMatcher(None, key, heading).ratio() >= LIKENESS
    )


def has_like_values(body: Profile, piece: Profile, pairs: Pairs) -> bool:
    families = [(body.families[old], piece.families[new]) for old, new in pairs]
    filled = [pair for pair in families if "empty" not in pair]
    return 4 * sum(old != new for old, new in filled) <= len(filled)


def has_own_header(body: Profile, headings: Sequence[str], piece: Profile, pairs: Pairs) -> bool | None:
    """None where only the engine says so: it may take a row for a header just because the row is first."""
    top = next((place for place, row in enumerate(piece.rows) if sum(map(bool, row)) > 1), 0)
    if top > piece.table.header_rows:
        return False
    cells = [(old, text) for old, new in pairs if (text := piece.rows[top][new])]
    if typed := [(old, text) for old, text in cells if body.families[old] in ("number", "date")]:
        return 2 * sum(_is_out_of_place(text, body, old) for old, text in typed) > len(typed)
    if top >= piece.table.header_rows:
        return False
    return piece.is_bold(top) or any(key_of(text) == headings[old] for old, text in cells) or None


def _is_out_of_place(text: str, body: Profile, column: int) -> bool:
    if YEAR.fullmatch(text):
        return not any(YEAR.fullmatch(row[column]) for row in body.sample)
    return family_of(text) not in ("empty", body.families[column])
