"""A workbook with a sheet for each table, real numbers and dates, and the flagged cells marked."""

import io
import re
from collections.abc import Callable, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from itertools import islice
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from gridlift.model.errors import ExportError
from gridlift.model.table import Cell, Place, Table

# Excel's limits. It counts text in UTF-16 units.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_TEXT = 32_767
MAX_SHEET_NAME = 31
MAX_DIGITS = 15
FIRST_DATE = date(1900, 3, 1)

MAX_NOTES = 200  # on a sheet; further flagged cells are only coloured
MAX_COLUMN_WIDTH = 60
FLAG_COLOUR = "#FFE9A8"
STREAM_FROM_CELLS = 50_000
MAX_STREAMED_SHEETS = 100  # each holds a file open

_GROUPED = re.compile(r"\d\D\d{3}")
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\\s\x00-\x1f\ufffe\uffff]+")

Styles = Callable[[str, bool, bool], Format]


def write_xlsx(tables: Sequence[Table], file: IO[bytes]) -> None:
    for table in tables:
        _check_fits(table)
    try:
        file.write(_workbook(tables))
    except FileCreateError as error:  # it wraps the failure of one of XlsxWriter's temporary files
        raise OSError(*error.args[0].args) from None


def _workbook(tables: Sequence[Table]) -> memoryview:
    """Zipped in memory, since XlsxWriter leaves its archive open when a write fails."""
    streamed = len(tables) <= MAX_STREAMED_SHEETS and sum(len(t.cells) for t in tables) >= STREAM_FROM_CELLS
    options = {"constant_memory" if streamed else "in_memory": True, "use_zip64": True}
    with Workbook(zipped := io.BytesIO(), options) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # the same tables give the same bytes
        styles = _styles(workbook)
        for number, table in enumerate(tables, 1):
            _write_sheet(workbook.add_worksheet(_sheet_name(number, table)), table, styles)
    return zipped.getbuffer()


def _check_fits(table: Table) -> None:
    long_texts = (cell.text for cell in table.cells if 2 * len(cell.text) > MAX_TEXT)
    is_cut = any(_cut(text, MAX_TEXT) != text for text in long_texts)
    if table.rows > MAX_ROWS or table.columns > MAX_COLUMNS or is_cut:
        raise ExportError(
            f"the table on page {table.page} passes Excel's limit of {MAX_ROWS:,} rows, "
            f"{MAX_COLUMNS:,} columns and {MAX_TEXT:,} characters a cell; write it as CSV"
        )


def _sheet_name(number: int, table: Table) -> str:
    name = _NOT_IN_SHEET_NAMES.sub(" ", f"{number} {table.caption or f'(page {table.page})'}")
    return _cut(name, MAX_SHEET_NAME).rstrip("' ")


def _cut(text: str, units: int) -> str:
    return text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore")


def _styles(workbook: Workbook) -> Styles:
    @cache
    def style(number_format: str, in_header: bool, flagged: bool) -> Format:
        header = (
            {"bold": True, "align": "center", "bg_color": "#EEEEEE", "text_wrap": True} if in_header else {}
        )
        flag = {"bg_color": FLAG_COLOUR} if flagged else {}
        return workbook.add_format({"num_format": number_format, "valign": "top", **header, **flag})

    return style


def _write_sheet(sheet: Worksheet, table: Table, styles: Styles) -> None:
    flags = {place: finding.message for finding in reversed(table.findings) for place in finding.cells}
    _lay_out(sheet, table)
    _write_notes(sheet, table, flags)  # first: a streamed sheet drops a note on a row that has gone out
    for cell in table.cells:
        top, bottom, left, right = cell[:4]
        if bottom - top > 1 or right - left > 1:
            # With no format this writes to no cell, so rows still go out in order.
            sheet.merge_range(top, left, bottom - 1, right - 1, "")
        value, number_format = _content(cell)
        _write(sheet, top, left, value, styles(number_format, top < table.header_rows, (top, left) in flags))


def _write_notes(sheet: Worksheet, table: Table, flags: dict[Place, str]) -> None:
    notes = dict(islice(sorted(flags.items()), MAX_NOTES))
    if context := _context(table, notes.get((0, 0))):
        notes[0, 0] = context
    for place, note in notes.items():
        sheet.write_comment(*place, _cut(note, MAX_TEXT), {"x_scale": 3, "y_scale": 1.5})


def _context(table: Table, flag: str | None) -> str:
    """It goes in a note on A1, so that the sheet holds the table and nothing else."""
    unplaced = (finding.message for finding in table.findings if not finding.cells)
    return "\n".join(filter(None, (flag, table.caption, table.scale, *table.footnotes, *unplaced)))


def _lay_out(sheet: Worksheet, table: Table) -> None:
    widths = [8] * table.columns
    for cell in table.cells:
        if cell.col_end - cell.col_start == 1 and cell.row_start >= table.header_rows - 1:
            widths[cell.col_start] = max(widths[cell.col_start], len(cell.text.encode()))
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width + 4, MAX_COLUMN_WIDTH))
    if table.header_rows:
        sheet.freeze_panes(table.header_rows, 0)
    if table.needs_review:
        sheet.set_tab_color(FLAG_COLOUR)


def _content(cell: Cell) -> tuple[str | float | date, str]:
    """What to store, and its number format. A value that Excel would change stays text."""
    value = cell.value
    if isinstance(value, Decimal) and len(value.as_tuple().digits) <= MAX_DIGITS:
        return float(value / 100 if cell.unit == "%" else value), _number_format(cell, value)
    if isinstance(value, date) and value >= FIRST_DATE:
        return value, "yyyy-mm-dd"
    return cell.text, "General"


def _number_format(cell: Cell, value: Decimal) -> str:
    places = -int(value.as_tuple().exponent)
    if places > MAX_DIGITS:
        return "General"
    digits = ("#,##0" if _GROUPED.search(cell.text) else "0") + ("." + "0" * places if places > 0 else "")
    if cell.unit in (None, "%"):
        return digits + (cell.unit or "")
    unit = str(cell.unit).replace('"', "″")
    return f'"{unit} "{digits}' if cell.kind == "currency" else f'{digits}" {unit}"'


def _write(sheet: Worksheet, row: int, column: int, value: str | float | date, style: Format) -> None:
    if isinstance(value, float):
        sheet.write_number(row, column, value, style)
    elif isinstance(value, date):
        sheet.write_datetime(row, column, value, style)
    elif not value:
        sheet.write_blank(row, column, None, style)
    elif value.startswith("<r>"):  # XlsxWriter would take it for its own XML
        sheet.write_rich_string(row, column, value[:1], value[1:2], value[2:], style)
    else:
        sheet.write_string(row, column, value, style)
