"""Seeded nonsense for the parsers of values and page ranges, and for all that works on their results."""

import io
import random
from contextlib import suppress

import pytest
from handmade import document_of, table_of

import gridlift
from gridlift.export.formats import write_format

FIGURES = "0 1 7 00 12 31 999 2025 1,204 1.204 .50 ,50 e99 E-99 １２ ٣"
SIGNS = "² 十 二〇二五 - − + ( ) . , ' / % ‰ $ € US$ 万元 △ CR DR kg m² * [a] … 年 月 日 Jan März de = <r> |"
PIECES = [*FIGURES.split(), *SIGNS.split(), " ", "9" * 30, "0" * 20, "\u00a0", "\u200f", "\x00", "\U0001d7d7"]
HEADINGS = ["Date", "Amount", "Debit", "Credit", "Balance", "Total", "Account no", "%", "2025", ""]
LABELS = ["Rent", "Total", "Subtotal", "Opening balance", "Less: returns", "合计", ""]


def nonsense(chance, pieces=PIECES, most=5):
    return "".join(chance.choices(pieces, k=chance.randint(0, most))).strip()


def table_from(chance):
    """A column's cells are drawn from a few pieces, so that they are often of one kind and get summed."""
    columns = [
        chance.sample(FIGURES.split(), 3) + chance.sample(PIECES, 2) for _ in range(chance.randint(1, 4))
    ]
    rows = [[chance.choice(LABELS), *(nonsense(chance, own, 3) for own in columns)] for _ in range(6)]
    return table_of([["Item", *chance.choices(HEADINGS, k=len(columns))], *rows]), rows


@pytest.mark.parametrize("seed", range(3))
def test_any_cells_keep_their_text_and_can_be_written_and_loaded(seed):
    chance = random.Random(seed)
    tables, texts = zip(*(table_from(chance) for _ in range(100)))
    assert [table.text_rows()[1:] for table in tables] == list(texts)
    assert sum(cell.value is not None for table in tables for cell in table.cells) > 100
    document, saved = document_of(*tables), io.BytesIO()
    write_format(document, "json", saved)
    assert gridlift.load(saved.getvalue()) == document
    for format in ("csv", "html", "markdown", "xlsx"):
        write_format(document, format, io.BytesIO(), tidy=bool(seed))
    assert [len(table.to_pandas()) for table in tables] == [6] * len(tables)


def test_any_page_ranges_are_refused_or_give_few_pages():
    chance, accepted = random.Random(0), 0
    pieces = [*"124--–,,; ٣²", "07", "end", "9" * 12, "9" * 5000]
    for _ in range(2000):
        with suppress(gridlift.OptionsError):
            numbers = gridlift.Options.of(pages=nonsense(chance, pieces)).page_numbers(50)
            assert numbers == sorted(set(numbers)) and numbers[0] >= 1 and len(numbers) <= 52
            accepted += 1
    assert accepted > 200
