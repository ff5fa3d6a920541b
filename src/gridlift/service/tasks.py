"""Everything that opens an uploaded file. It runs in workers, where a hostile file costs one request."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from gridlift.batch.tasks import reported
from gridlift.batch.worker import Report
from gridlift.engines import engine_for
from gridlift.export.formats import write_format
from gridlift.export.json import load, write_json
from gridlift.model.document import Document
from gridlift.model.errors import GridliftError, InputError, PasswordError
from gridlift.model.options import Format, Options
from gridlift.pipeline import assemble, read_pages
from gridlift.reading import Reader, open_document
from gridlift.reading.document import UNNAMED
from gridlift.service.database import durable_file
from gridlift.service.errors import LockedError, TooLargeError
from gridlift.service.summaries import Summary

ONE_CALL_PAGES = 100


def warm_up(options: Options, report: Report) -> None:
    with suppress(GridliftError):  # the first request will report it
        engine_for(options)


def extract_to_file(source: Path, name: str, options: Options, result: Path, report: Report) -> list[Summary]:
    document = extract(source, name, options, report)
    with durable_file(result) as file:
        write_json(document, file)
    return list(map(Summary.of, document.tables))


def extract_to_bytes(
    content: bytes, name: str, options: Options, format: Format, tidy: bool, report: Report
) -> bytes:
    def limited(done: int, total: int) -> None:
        if total > ONE_CALL_PAGES:
            raise TooLargeError(f"one call reads up to {ONE_CALL_PAGES} pages; send it to /api/documents")
        report(done, total)

    document, file = extract(content, name, options, limited), io.BytesIO()
    if document.failures and format != "json":  # no other format has a place to say so
        page, cause = document.failures[0]
        raise InputError(f"page {page}: {cause}; format=json gives the other pages' tables")
    write_format(document, format, file, tidy=tidy)
    return file.getvalue()


def extract(source: Path | bytes, name: str, options: Options, report: Report) -> Document:
    with _opened(source, options) as reader:
        numbers = options.page_numbers(reader.source.page_count)
        results = reported(read_pages(reader, numbers, options), len(numbers), report)
        return replace(assemble(reader.source, results, options), source=reader.source._replace(name=name))


def check_password(source: Path, options: Options, report: Report) -> None:
    with _opened(source, options):
        pass


def draw_page(source: Path, options: Options, number: int, longest_side: int, report: Report) -> bytes:
    with _opened(source, options) as reader:
        page, file = reader.page(number), io.BytesIO()
        image = page.render(page.box, longest_side / max(page.width, page.height))
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def draw_findings(source: Path, options: Options, number: int, result: Path, report: Report) -> bytes:
    from gridlift.export.overlay import draw_overlay, found_by_page

    found, file = found_by_page(load(result)), io.BytesIO()
    if number not in found:
        raise InputError(f"page {number} was not read; choose one that was")
    with _opened(source, options) as reader:
        draw_overlay(reader.page(number), found[number]).save(file, "PNG", compress_level=1)
    return file.getvalue()


@contextmanager
def _opened(source: Path | bytes, options: Options) -> Iterator[Reader]:
    """Errors lose the name that the file has here, which means nothing to the person who sent it."""
    try:
        with open_document(source, options.plain_password) as reader:
            yield reader
    except PasswordError:
        cause = "the password is wrong" if options.password else "the file is locked"
        raise LockedError(f"{cause}; give the password that opens it") from None
    except GridliftError as error:
        for name in (source, source.name) if isinstance(source, Path) else (UNNAMED,):
            error.args = (str(error).removeprefix(f"{name}: "),)
        raise
