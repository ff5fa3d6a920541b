"""A web page of tables, with their merged cells and headers."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import IO

from gridlift.model.table import Cell, Table

_HEAD = """<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<title>{title}</title>
<style>
body {{ font: 14px system-ui, sans-serif; margin: 2em }}
table {{ border-collapse: collapse; margin: 2em 0 0.5em }}
caption {{ font-weight: bold; text-align: start; padding-bottom: 0.4em }}
th, td {{ border: 1px solid #bbb; padding: 0.25em 0.6em; white-space: pre-line; unicode-bidi: plaintext }}
th {{ background: #eee }}
.number, .percent, .currency {{ text-align: right; font-variant-numeric: tabular-nums }}
.flagged, .finding {{ background: #ffe9a8 }}
</style>
</head>
<body>
"""


def write_html(tables: Sequence[Table], file: IO[bytes], *, title: str) -> None:
    file.write(_HEAD.format(title=escape(title)).encode(errors="replace"))
    for table in tables:
        file.writelines(f"{line}\n".encode() for line in _lines(table))
    file.write(b"</body>\n</html>\n")


def _lines(table: Table) -> Iterator[str]:
    yield f'<table data-page="{table.page}">'
    if caption := [escape(line) for line in (table.caption, table.scale) if line]:
        yield f"<caption>{'<br>'.join(caption)}</caption>"
    rows = _rows(table)
    # A browser cuts a rowspan short at the end of <thead>.
    crossed = any(cell.row_start < table.header_rows < cell.row_end for cell in table.cells)
    head = 0 if crossed else table.header_rows
    if head:
        yield from ("<thead>", *rows[:head], "</thead>")
    yield from ("<tbody>", *rows[head:], "</tbody>", "</table>")
    yield from (f'<p class="footnote">{escape(footnote)}</p>' for footnote in table.footnotes)
    yield from (f'<p class="finding">{escape(finding.message)}</p>' for finding in table.findings)


def _rows(table: Table) -> list[str]:
    flagged = {place for finding in table.findings for place in finding.cells}
    rows = ["<tr>"] * table.rows
    for cell in table.cells:
        rows[cell.row_start] += _cell(cell, cell.row_start < table.header_rows, cell.place in flagged)
    return [f"{row}</tr>" for row in rows]


def _cell(cell: Cell, in_header: bool, flagged: bool) -> str:
    tag = "th" if in_header else "td"
    spans = ("rowspan", cell.row_end - cell.row_start), ("colspan", cell.col_end - cell.col_start)
    attributes = "".join(f' {name}="{span}"' for name, span in spans if span > 1)
    if classes := [cell.kind] * (cell.value is not None) + ["flagged"] * flagged:
        attributes += f' class="{" ".join(classes)}"'
    return f"<{tag}{attributes}>{escape(cell.text, quote=False)}</{tag}>"
