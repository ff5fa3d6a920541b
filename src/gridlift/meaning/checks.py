"""Cells and words that look wrong by themselves."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from gridlift.meaning.forms import form_of
from gridlift.meaning.outline import word_places
from gridlift.meaning.values import Column
from gridlift.model.box import turned
from gridlift.model.table import AMOUNT_KINDS, Cell, Finding, Table
from gridlift.structure.text import quoted

NEARLY_ALL = 0.8
FEWEST_PEERS = 3
DEEPEST_CUT = 0.6  # ems of a word that may lie over a border
DOUBTFUL_READING = 0.75  # OCR's confidence in a word
BATCH = 50_000  # cells; the arrays for a whole long table would be a tenth of its memory again
UNDECODED = "\ufffd"

# What a writer puts among numbers on purpose: a bound, a range, a mean and its spread, or "not available".
DELIBERATE = re.compile(
    r"[<>≤≥~≈±]|\d ?(?:[-–—−/:×x]|to) ?[-−$]?\d|\d.*[(\[].*\d|^\W*$|"
    r"^\W*(?:n\W{0,2}[a-z]|nil|none|null|nan|x|k\.a|s/d|not \w+|不适用|无)\W*$",
    re.IGNORECASE,
)


def about(kind: str, cells: Sequence[Cell], fault: str) -> Iterator[Finding]:
    """One finding for all the cells that share a fault, if there are any."""
    if cells:
        more = f" (and {len(cells) - 1} more)" if len(cells) > 1 else ""
        message = f"{quoted(cells[0].text)} on page {cells[0].page}{more} {fault}"
        yield Finding(kind, message, tuple(cell.place for cell in cells))


def value_findings(column: Column) -> Iterator[Finding]:
    if column.kinds.keys() - {"text", "empty"}:
        yield from _undecided(column)
    if column.rule:
        yield from _against_rule(column)
    elif column.kind not in ("text", "empty"):
        yield from about("unlike_column", _unlike(column), "is unlike the other values of its column")


def _undecided(column: Column) -> Iterator[Finding]:
    null = [
        cell for cell in column.cells if cell.value is None and cell.kind != "text" and cell.kind != "empty"
    ]
    two_ways = [cell for cell in null if len(form_of(cell.text).conventions) > 1]
    dates = [cell for cell in two_ways if cell.kind == "date"]
    numbers = [cell for cell in two_ways if cell.kind != "date"]
    remedy = "and nothing in the document says which; give a locale"
    yield from about("ambiguous_value", dates, f"may have its day or its month first, {remedy}")
    yield from about("ambiguous_value", numbers, f"may have a decimal mark or a thousands mark, {remedy}")
    foreign = [cell for cell in null if len(form_of(cell.text).conventions) == 1]
    yield from about("unlike_column", foreign, "is not written as the locale or the rest of its column is")


def _against_rule(column: Column) -> Iterator[Finding]:
    assert column.rule
    expected, unit = column.rule.type, column.rule.unit
    filled = [cell for cell in column.cells if cell.kind != "empty" and cell.col_end - cell.col_start == 1]
    if expected and expected != "text":
        # A bare number is taken to be in the unit of its column.
        fitting = {"number": ("number", "currency"), "date": ("date",)}.get(expected, (expected, "number"))
        strays = [cell for cell in filled if cell.kind not in fitting]
        yield from about(
            "unexpected_value", strays, f"is not of type {expected}, as declared for {column.name!r}"
        )
    if unit:
        strays = [cell for cell in filled if cell.unit and not _is_same_unit(cell.unit, unit)]
        yield from about("unexpected_value", strays, f"is not in {unit}, as declared for {column.name!r}")


def _is_same_unit(printed: str, declared: str) -> bool:
    return printed == declared or _is_symbol_of(printed, declared) or _is_symbol_of(declared, printed)


def _is_symbol_of(symbol: str, code: str) -> bool:
    from babel.numbers import get_currency_symbol

    return get_currency_symbol(code, "en").endswith(symbol)


def _unlike(column: Column) -> list[Cell]:
    """Among dates or numbers: a value of the other sort, a garbled one, or one that lost its decimal mark."""
    own = ("date",) if column.kind == "date" else AMOUNT_KINDS
    peers = sum(column.kinds[kind] for kind in own)
    filled = column.kinds.total() - column.kinds["empty"]
    if peers < FEWEST_PEERS or peers < min(NEARLY_ALL * filled, filled - 1):
        return []
    strays = (
        [cell for cell in column.cells if cell.kind not in own and cell.kind != "empty"]
        if peers < filled
        else []
    )
    # The first column also holds the labels of totals and sections.
    return [
        cell
        for cell in strays
        if cell.col_end - cell.col_start == 1
        and not (cell.kind == "text" and DELIBERATE.search(cell.text))
        and (cell.col_start > 0 or sum(map(str.isdigit, cell.text)) > len(cell.text) / 2)
    ] + _without_decimals(column)


def _without_decimals(column: Column) -> list[Cell]:
    """120450 among amounts such as 1,204.50."""
    bare = {form for form in column.forms if form.figure.isdigit() and len(form.figure) > 2}
    cents = sum(count for form, count in column.forms.items() if form.figure[-3:-2] in (".", ","))
    numbers = sum(count for form, count in column.forms.items() if form.figure.strip("0"))
    if not bare or cents < max(5, 0.85 * numbers):
        return []
    return [cell for cell in column.cells if form_of(cell.text) in bare and cell.value != 100]


def word_findings(table: Table) -> Iterator[Finding]:
    words = table.words
    if table.unassigned_word_ids:
        places = word_places(table, table.unassigned_word_ids)
        text = quoted(" ".join(words.texts[places[:8]]))
        yield Finding(
            "unassigned_words", f"{text} on page {words.pages[places[0]]} lies in the table but in no cell"
        )
    batches = (table.cells[start : start + BATCH] for start in range(0, len(table.cells), BATCH))
    cut = [cell for batch in batches for cell in _cut_cells(table, batch)]
    yield from about("border_through_word", cut, "has a word that a column border runs through")
    if UNDECODED in "".join(words.texts.tolist()):
        undecoded = [cell for cell in table.cells if UNDECODED in cell.text]
        yield from about("unreadable_text", undecoded, "has characters that the text layer does not name")
    if doubtful := set(words.ids[words.confidence < DOUBTFUL_READING].tolist()):
        cells = [cell for cell in table.cells if not doubtful.isdisjoint(cell.word_ids)]
        yield from about("doubtful_reading", cells, "was hard to read from the image")


def _cut_cells(table: Table, among: Sequence[Cell]) -> list[Cell]:
    cells = [cell for cell in among if cell.word_ids]
    if not cells:
        return []
    boxes, word_ids = [cell.box for cell in cells], [cell.word_ids for cell in cells]
    owners = np.arange(len(cells)).repeat(list(map(len, word_ids)))
    cell_boxes = np.fromiter(chain.from_iterable(boxes), np.float32).reshape(-1, 4)
    left, _, right, _ = turned(cell_boxes, table.turns)[owners].T
    places = word_places(table, np.fromiter(chain.from_iterable(word_ids), np.int64))
    start, top, end, bottom = turned(table.words.boxes[places], table.turns).T
    depth = DEEPEST_CUT * np.minimum(bottom - top, end - start)
    # The second half of a mended row may lie wholly elsewhere.
    is_cut = (np.maximum(left - start, end - right) > depth) & (start < right) & (left < end)
    return [cells[owner] for owner in dict.fromkeys(owners[is_cut].tolist())]
