"""The output formats by name."""

from collections.abc import Sequence
from typing import IO

from gridlift.export.csv import write_csv
from gridlift.export.html import write_html
from gridlift.export.json import write_json
from gridlift.export.markdown import write_markdown
from gridlift.export.tidy import tidy as tidied
from gridlift.model.document import Document
from gridlift.model.errors import OptionsError
from gridlift.model.extras import require
from gridlift.model.options import OutputFormat
from gridlift.model.table import Table

Result = Document | Sequence[Table]


def tables_of(result: Result) -> Sequence[Table]:
    return result.tables if isinstance(result, Document) else result


def write_format(result: Result, format: OutputFormat, file: IO[bytes], *, tidy: bool = False) -> None:
    if format == "json":
        if not isinstance(result, Document):
            raise OptionsError("JSON holds a whole document; pass the Document, or choose another format")
        write_json(result, file)
        return
    tables = list(map(tidied, tables_of(result))) if tidy else tables_of(result)
    match format:
        case "csv":
            write_csv(tables, file, typed=tidy)
        case "html":
            write_html(tables, file, title=result.source.name if isinstance(result, Document) else "Tables")
        case "markdown":
            write_markdown(tables, file)
        case "xlsx":
            from gridlift.export.xlsx import write_xlsx

            write_xlsx(tables, file)
        case "parquet":
            require("pyarrow", "parquet", "Parquet")
            from gridlift.export.parquet import write_parquet

            write_parquet(tables, file, result.source if isinstance(result, Document) else None)
