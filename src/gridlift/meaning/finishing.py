"""The stages of meaning, in order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from gridlift.meaning.context import PageTables
from gridlift.model.table import Table


def finish(pages: Iterable[PageTables], options: Any) -> Iterator[Table]:
    return (interpret(table, options) for page in pages for table in page.tables)


def interpret(table: Table, options: Any) -> Table:
    header = [cell for cell in table.cells if cell.row_start < table.header_rows and cell.text]
    paths = tuple(
        tuple(cell.text for cell in header if cell.col_start <= column < cell.col_end)
        for column in range(table.columns)
    )
    return replace(
        table, column_paths=paths, column_kinds=("text",) * table.columns, row_levels=(0,) * table.rows
    )
