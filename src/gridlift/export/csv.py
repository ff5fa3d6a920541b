"""CSV that a spreadsheet opens correctly and does not run."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from typing import IO

from gridlift.export.records import value_text
from gridlift.model.table import Table

_STARTS_A_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_ONLY_A_NUMBER = re.compile(r"[+\-＋－][\d\s.,'’$€£¥%]*([eE][+\-]?\d+)?|[\-－\s]+")


def write_csv(tables: Sequence[Table], file: IO[bytes], *, typed: bool = False) -> None:
    """A blank line parts one table from the next. With `typed`, `(1.204,50)` is written `-1204.50`."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
    for index, table in enumerate(tables):
        if index:
            writer.writerow(())
        writer.writerows(map(_inert, row) for row in (_value_rows(table) if typed else table.text_rows()))


def _value_rows(table: Table) -> Iterable[list[str]]:
    rows = table.text_rows()
    for cell in table.cells:
        if table.column_kinds[cell.col_start] != "text" and cell.kind != "text":
            text = "" if cell.kind == "empty" else value_text(cell.value) or cell.text
            rows[cell.row_start][cell.col_start] = text
    return rows


def _inert(text: str) -> str:
    return f"'{text}" if _STARTS_A_FORMULA.match(text) and not _ONLY_A_NUMBER.fullmatch(text) else text
