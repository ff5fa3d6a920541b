"""The files that a result becomes in an output folder."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import IO

from gridlift.batch.job import Destination
from gridlift.batch.s3 import S3Path
from gridlift.export.formats import Result, tables_of, write_format
from gridlift.model.document import Document
from gridlift.model.options import SUFFIXES, OutputFormat
from gridlift.model.whole_file import whole_file
from gridlift.reading import Reader


def write_formats(
    result: Result, formats: Iterable[OutputFormat], tidy: bool, to: Destination
) -> Iterator[str]:
    """Yields each file's name once it is written. A CSV file holds one table; the others hold them all."""
    for format in formats:
        parts: dict[str, Result] = {to.stem + SUFFIXES[format]: result}
        if format == "csv":
            parts = {f"{to.stem}.table-{n}.csv": [table] for n, table in enumerate(tables_of(result), 1)}
        for name, part in parts.items():
            with _output(name, to) as file:
                write_format(part, format, file, tidy=tidy)
            yield name


def write_overlays(document: Document, reader: Reader, to: Destination) -> Iterator[str]:
    """A picture of each page that has a table, or of the only page read."""
    from gridlift.export.overlay import draw_overlay, found_by_page

    for number, found in found_by_page(document).items():
        if found.tables or len(document.pages) == 1:
            name = f"{to.stem}.page-{number}.png"
            with _output(name, to) as file:
                draw_overlay(reader.page(number), found).save(file, "PNG", compress_level=1)
            yield name


def _output(name: str, to: Destination) -> AbstractContextManager[IO[bytes]]:
    path = to.folder / name
    return path.whole_file() if isinstance(path, S3Path) else whole_file(path, to.scratch or path.parent)
