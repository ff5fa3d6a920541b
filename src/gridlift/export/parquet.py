"""Cells as Parquet, a row each. The schema never varies, so that a folder of such files is one data set."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import IO

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from gridlift.export.records import value_text
from gridlift.export.tidy import PATH_SEPARATOR, header_paths
from gridlift.model.document import Source
from gridlift.model.table import Table

CELLS_AT_ONCE = 50_000

SCHEMA = pa.schema(
    {
        **dict.fromkeys(("file", "sha256"), pa.string()),
        **dict.fromkeys(("table", "page", "row_start", "row_end", "col_start", "col_end"), pa.int32()),
        "is_header": pa.bool_(),
        **dict.fromkeys(("header", "text", "kind", "value"), pa.string()),
        "number": pa.float64(),
        "date": pa.date32(),
        **dict.fromkeys(("unit", "scale", "caption"), pa.string()),
        **dict.fromkeys(("left", "top", "right", "bottom", "confidence"), pa.float64()),
        **dict.fromkeys(("needs_review", "flagged"), pa.bool_()),
    }
)


def write_parquet(tables: Sequence[Table], file: IO[bytes], source: Source | None) -> None:
    origin = (source.name, source.sha256) if source else (None, None)
    rows = ((*origin, number, *row) for number, table in enumerate(tables, 1) for row in _rows(table))
    with ParquetWriter(file, SCHEMA) as writer:
        while batch := list(islice(rows, CELLS_AT_ONCE)):
            writer.write_table(pa.table(list(zip(*batch)), schema=SCHEMA))


def _rows(table: Table) -> Iterator[tuple[object, ...]]:
    """In the order of the schema, from `page` on."""
    headers = [PATH_SEPARATOR.join(path) or None for path in header_paths(table)]
    flagged = {place for finding in table.findings for place in finding.cells}
    for cell in table.cells:
        yield (
            cell.page,
            *cell[:4],
            cell.row_start < table.header_rows,
            headers[cell.col_start],
            cell.text,
            cell.kind,
            value_text(cell.value),
            float(cell.value) if isinstance(cell.value, Decimal) else None,
            cell.value if isinstance(cell.value, date) else None,
            cell.unit,
            table.scale,
            table.caption,
            *cell.box,
            table.confidence,
            table.needs_review,
            cell.place in flagged,
        )
