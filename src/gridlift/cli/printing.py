"""Tables on standard output: drawn for a terminal, or in one format for a pipe."""

import sys
from collections.abc import Iterable, Sequence

from gridlift.cli.messages import counted, printable
from gridlift.export.formats import write_format
from gridlift.export.tidy import header_paths, stack, tidy
from gridlift.model.document import Document
from gridlift.model.errors import OptionsError
from gridlift.model.options import RunOptions
from gridlift.model.table import AMOUNT_KINDS, Table

MAX_ROWS_DRAWN = 60


def print_documents(documents: Iterable[Document], options: RunOptions) -> None:
    if options.format in (("xlsx",), ("parquet",)) and sys.stdout.isatty():
        raise OptionsError(f"{options.format[0]} cannot be shown in the terminal; add --out DIR")
    if options.format == ("json",):
        for document in documents:
            write_format(document, "json", sys.stdout.buffer)
    elif options.format or not sys.stdout.isatty():
        tables = stack(documents) if options.stack else [t for document in documents for t in document.tables]
        (format,) = options.format or ("markdown",)
        write_format(tables, format, sys.stdout.buffer, tidy=options.tidy or options.stack)
    elif options.stack:
        _draw("Stacked", stack(documents))
    else:
        for document in list(documents):  # after the progress bar has gone
            _draw(document.source.name, list(map(tidy, document.tables)) if options.tidy else document.tables)
    sys.stdout.flush()


def _draw(name: str, tables: Sequence[Table]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Drawing
    from rich.text import Text

    console = Console(highlight=False)
    for number, table in enumerate(tables, 1):
        console.print(Text(printable(f"{name}, table {number} on page {table.page}"), "bold"))
        for line in filter(None, (table.caption, table.scale)):
            console.print(Text(printable(line), "italic"))
        drawing = Drawing(box=box.ROUNDED, show_header=table.header_rows > 0)
        for path, kind in zip(header_paths(table), table.column_kinds):
            heading = Text("\n".join(map(printable, path)))
            drawing.add_column(heading, justify="right" if kind in AMOUNT_KINDS else "left", overflow="fold")
        flagged = {place for finding in table.findings for place in finding.cells}
        body = table.text_rows()[table.header_rows :]
        for row, texts in enumerate(body[:MAX_ROWS_DRAWN], table.header_rows):
            styles = (
                "black on yellow" if (row, column) in flagged else "" for column in range(table.columns)
            )
            drawing.add_row(*map(Text, map(printable, texts), styles))
        console.print(drawing)
        if len(body) > MAX_ROWS_DRAWN:
            console.print(f"and {counted(len(body) - MAX_ROWS_DRAWN, 'more row')}; --out DIR writes them all")
        console.print(*(Text(printable(footnote), "dim") for footnote in table.footnotes), sep="\n")
