"""Pipe tables. Markdown has one header row and no merged cells, so a column is headed by its whole path."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from gridlift.export.tidy import PATH_SEPARATOR, header_paths
from gridlift.model.table import AMOUNT_KINDS, Table

# A dollar sign opens a formula only where a second could close it.
_MARKUP = re.compile(r"[\\`*_\[\]<|~]|&(?=#?\w+;)|\$(?=.*\$)")
_OPENS_A_BLOCK = re.compile(r"^(\d+(?=[.)])|(?=[#>+=-]))")


def write_markdown(tables: Sequence[Table], file: IO[bytes]) -> None:
    file.write("\n".join(f"{block}\n" for table in tables for block in _blocks(table)).encode())


def _blocks(table: Table) -> Iterator[str]:
    yield from (_paragraph(text) for text in (table.caption, table.scale) if text)
    rule = ["---:" if kind in AMOUNT_KINDS else "---" for kind in table.column_kinds]
    header = map(PATH_SEPARATOR.join, header_paths(table))
    body = table.text_rows()[table.header_rows :]
    yield "\n".join(map(_row, (header, rule or ["---"] * table.columns, *body)))
    yield from map(_paragraph, table.footnotes)


def _row(texts: Iterable[str]) -> str:
    return f"| {' | '.join(map(_inline, texts))} |"


def _paragraph(text: str) -> str:
    return _OPENS_A_BLOCK.sub(r"\1\\", _inline(text.strip()))


def _inline(text: str) -> str:
    return "<br>".join(_MARKUP.sub(r"\\\g<0>", text).splitlines())
