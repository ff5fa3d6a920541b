"""Measure joining, typed values and checks on generated statements, and false alarms on real documents.

    python benchmarks/meaning.py [--statements 20] [--pages 500] [--real PDF...]

Statements are drawn as PDFs and read by `gridlift.extract`, so the engine's errors count too.
"""

import argparse
import io
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from decimal import Decimal
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from babel.dates import format_date
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

import gridlift
from gridlift import meaning
from gridlift.model.table import Table

CHINESE_FONT = "STSong-Light"
ROWS_A_PAGE = 40
FULL_WIDTH = str.maketrans("0123456789,.", "０１２３４５６７８９，．")
PAYEES = ["Card payment", "Transfer to savings", "Salary", "Rent", "Grocery store", "Insurance", "Refund"]
LINE_ITEMS = [
    "Cash",
    "Receivables",
    "Inventories",
    "Prepayments",
    "Land",
    "Buildings",
    "Goodwill",
    "Licences",
]


class Style(NamedTuple):
    name: str
    locale: str
    date_pattern: str
    group: str
    point: str
    negative: str
    headings: str = "Date|Description|Debit|Credit|Balance"
    total: str = "Total"

    @property
    def font(self) -> str:
        return CHINESE_FONT if self.locale == "zh" else "Helvetica"

    def amount(self, value: Decimal) -> str:
        whole, point, cents = f"{abs(value):,}".partition(".")
        if self.locale == "en_IN":
            digits = whole.replace(",", "")
            pairs = [digits[max(0, end - 2) : end] for end in range(len(digits) - 3, 0, -2)]
            whole = ",".join([*reversed(pairs), digits[-3:]])
        text = whole.replace(",", self.group) + (point and self.point) + cents
        text = text.translate(FULL_WIDTH) if self.name == "full-width" else text
        return self.negative.format(text) if value < 0 else text


GERMAN = "Datum|Buchungstext|Soll|Haben|Saldo", "Summe"
CHINESE = "日期|摘要|支出|收入|余额", "合计"
STYLES = (
    Style("(1,204.50)", "en_US", "MM/dd/y", ",", ".", "({})"),
    Style("1,204.50 DR", "en_GB", "d MMM y", ",", ".", "{} DR"),
    Style("12,04,500.50", "en_IN", "dd-MM-yy", ",", ".", "-{}"),
    Style("1.204,50-", "de", "dd.MM.y", ".", ",", "{}-", *GERMAN),
    Style("1'204.50", "de_CH", "d. MMMM y", "'", ".", "-{}", *GERMAN),
    Style("1 204,50", "fr", "d MMM y", " ", ",", "–{}", "Date|Libellé|Débit|Crédit|Solde"),
    Style("-1.204,50", "es", "d 'de' MMM 'de' y", ".", ",", "-{}", "Fecha|Concepto|Cargo|Abono|Saldo"),
    Style("(1.204,50)", "pt", "dd/MM/y", ".", ",", "({})", "Data|Histórico|Débito|Crédito|Saldo"),
    Style("△1,204.50", "zh", "y年M月d日", ",", ".", "△{}", *CHINESE),
    Style("full-width", "zh", "y-MM-dd", ",", ".", "－{}", *CHINESE),
)

Value = str | Decimal | date
Rows = list[list[Value]]


def bank_statement(style: Style, chance: random.Random, entries: int) -> Rows:
    """With a running balance."""
    amounts = [
        Decimal(chance.choice((-1, 1)) * int(10 ** chance.uniform(2.5, 7.5))).scaleb(-2)
        for _ in range(entries)
    ]
    opening, *balances = accumulate(amounts, initial=Decimal("2500.00"))
    head: Rows = [list(style.headings.split("|")), [date(2026, 1, 1), "Opening balance", "", "", opening]]
    return head + [
        [
            date(2026, 1, 1) + timedelta(number * max(entries // 30, 28) // entries),
            f"{chance.choice(PAYEES)} R{chance.randrange(10**5)}",
            *([-amount, ""] if amount < 0 else ["", amount]),
            balance,
        ]
        for number, (amount, balance) in enumerate(zip(amounts, balances))
    ]


def financial_statement(style: Style, chance: random.Random) -> Rows:
    """With subtotals and a total, for one to three years, in whole numbers or in cents."""
    years, places = chance.randint(1, 3), chance.choice((0, 2))
    rows: Rows = [["", *(str(2026 - year) for year in range(years))]]
    subtotals = []
    for section in "ABC"[: chance.randint(2, 3)]:
        items = [
            [
                Decimal(chance.choice((-1, 1, 1, 1)) * int(10 ** chance.uniform(3, 7))).scaleb(-places)
                for _ in range(years)
            ]
            for _ in range(chance.randint(2, 7))
        ]
        subtotals.append([sum(column, Decimal(0)) for column in zip(*items)])
        rows.append([f"Division {section}", *[""] * years])
        rows += [[label, *item] for label, item in zip(chance.sample(LINE_ITEMS, len(items)), items)]
        rows.append([f"{style.total} {section}", *subtotals[-1]])
    return [*rows, [style.total, *(sum(column, Decimal(0)) for column in zip(*subtotals))]]


def printed(rows: Rows, style: Style) -> list[list[str]]:
    def text(value: Value) -> str:
        if isinstance(value, date):
            return format_date(value, style.date_pattern, style.locale)
        return style.amount(value) if isinstance(value, Decimal) else value

    return [list(map(text, row)) for row in rows]


def drawn(rows: Sequence[Sequence[str]], style: Style) -> bytes:
    """Under a running head and a repeated header; amounts are aligned right."""
    header, *body = rows
    lefts = (40, 120) if len(header) == 5 else (40,)
    rights = [560 - 110 * place for place in range(len(header) - len(lefts))][::-1]
    canvas = Canvas(file := io.BytesIO(), pagesize=(595, 842))
    for start in range(0, len(body), ROWS_A_PAGE):
        canvas.setFont("Helvetica-Bold", 13)
        canvas.drawString(40, 795, "Harbour Bank")
        canvas.setFont(style.font, 8)
        canvas.drawRightString(560, 30, f"Page {1 + start // ROWS_A_PAGE}")
        canvas.line(40, 745, 560, 745)
        for place, row in enumerate([header, *body[start : start + ROWS_A_PAGE]]):
            for left, text in zip(lefts, row):
                canvas.drawString(left, 750 - 16 * place, text)
            for right, text in zip(rights, row[len(lefts) :]):
                canvas.drawRightString(right, 750 - 16 * place, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def statements(style: Style, count: int) -> Iterator[tuple[str, Rows, random.Random]]:
    for seed in range(count):
        chance = random.Random(f"{style.name} {seed}")
        yield "balance_break", bank_statement(style, chance, chance.randint(8, 70)), chance
        yield "total_mismatch", financial_statement(style, chance), chance


def with_a_changed_digit(rows: Rows, texts: list[list[str]], chance: random.Random) -> list[list[str]]:
    """Any digit of any amount, the last included."""
    places = [
        (r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if isinstance(value, Decimal)
    ]
    row, column = chance.choice(places)
    text = texts[row][column]
    digits = [place for place, character in enumerate(text) if character.isdigit()]
    place = chance.choice(digits)
    new = chance.choice([digit for digit in range(place == digits[0], 10) if digit != int(text[place])])
    changed = [list(each) for each in texts]
    changed[row][column] = text[:place] + chr(ord(text[place]) - int(text[place]) + new) + text[place + 1 :]
    return changed


def found_in(tables: Sequence[Table]) -> set[str]:
    return {finding.kind for table in tables for finding in table.findings}


def measure_style(style: Style, count: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    for check, rows, chance in statements(style, count):
        texts = printed(rows, style)
        tables = gridlift.extract(drawn(texts, style)).tables
        true = Counter(value for row in rows for value in row if not isinstance(value, str))
        read = Counter(cell.value for table in tables for cell in table.cells if cell.value is not None)
        counts.update(values=true.total(), wrong=(read - true).total(), missing=(true - read).total())
        counts.update(false_alarms=check in found_in(tables))
        changed = gridlift.extract(drawn(with_a_changed_digit(rows, texts, chance), style)).tables
        counts.update({check: check in found_in(changed)})
    return counts


@contextmanager
def meaning_timed() -> Iterator[list[float]]:
    """The CPU seconds of each call of the stage. Pages are read before the clock of `finish` starts."""
    seconds: list[float] = []

    def timed(stage: Callable[..., Any]) -> Callable[..., Any]:
        def run(first: Any, second: Any) -> Any:
            first, start = list(first), time.process_time()
            result = stage(first, second)
            result = list(result) if isinstance(result, Iterator) else result
            seconds.append(time.process_time() - start)
            return result

        return run

    with patch.multiple(meaning, page_tables=timed(meaning.page_tables), finish=timed(meaning.finish)):
        yield seconds


def extract_timed(name: str, sources: Sequence[Path | bytes]) -> list[Table]:
    with meaning_timed() as seconds:
        start = time.process_time()
        documents = list(map(gridlift.extract, sources))
        rest = time.process_time() - start - sum(seconds)
    pages = sum(len(document.pages) for document in documents)
    added = sum(seconds)
    print(f"{name}: {pages} pages; meaning adds {1000 * added / pages:.2f} ms a page, {added / rest:.0%}")
    return [table for document in documents for table in document.tables]


def measure_long_statement(pages: int) -> None:
    style = STYLES[0]
    rows = printed(bank_statement(style, random.Random(0), pages * ROWS_A_PAGE - 1), style)
    tables = extract_timed("long statement", [drawn(rows, style)])
    is_whole = [table.text_rows() for table in tables] == [rows]
    found = sum(table.rows for table in tables)
    print(f"  {len(tables)} table(s), {found} of {len(rows)} rows, exact: {is_whole}")


def measure_real(paths: Sequence[Path]) -> None:
    """Published accounts add up, so each mismatch is a misread table or a false alarm."""
    tables = extract_timed("real documents", paths)
    flagged = [table for table in tables if "total_mismatch" in found_in([table])]
    print(f"  total_mismatch in {len(flagged)} of {len(tables)} tables")
    for table in flagged:
        print("   ", next(each.message for each in table.findings if each.kind == "total_mismatch"))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--statements", type=int, default=20, help="of each sort in each convention")
    parser.add_argument("--pages", type=int, default=500, help="of the long statement")
    parser.add_argument("--real", type=Path, nargs="+", default=[], metavar="PDF", help="published accounts")
    arguments = parser.parse_args()
    pdfmetrics.registerFont(UnicodeCIDFont(CHINESE_FONT))
    total: Counter[str] = Counter()
    for style in STYLES:
        total.update(counts := measure_style(style, arguments.statements))
        print(f"{style.name:14}", dict(counts))
    print(
        f"{'all':14}", dict(total), f"of {len(STYLES) * arguments.statements} changed digits for each check"
    )
    if arguments.pages:
        measure_long_statement(arguments.pages)
    if arguments.real:
        measure_real(arguments.real)


if __name__ == "__main__":
    main()
