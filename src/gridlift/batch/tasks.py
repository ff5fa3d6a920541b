"""The work on one document, as it runs in a worker."""

import pickle
from collections.abc import Iterable, Iterator
from pathlib import Path

from gridlift.batch.job import Finished, Job
from gridlift.batch.outcome import Doubt, Outcome
from gridlift.batch.outputs import write_formats, write_overlays
from gridlift.batch.s3 import S3Path
from gridlift.batch.worker import Report
from gridlift.model.document import Document
from gridlift.pipeline import PageResult, assemble, read_pages
from gridlift.reading import Reader, open_document


def read_whole(job: Job, at_most: int | None, report: Report) -> Finished | list[int]:
    """The finished document; or, where it has more pages to read than `at_most`, their numbers."""
    with _open(job) as reader:
        numbers = job.options.page_numbers(reader.source.page_count)
        if at_most is not None and len(numbers) > at_most:
            return numbers
        return _finish(job, reader, read_pages(reader, numbers, job.options), len(numbers), report)


def read_share(job: Job, numbers: list[int], share: Path, report: Report) -> None:
    """Some of a long document's pages, left in a file for `join_shares`."""
    with _open(job) as reader, share.open("wb") as file:
        for result in reported(read_pages(reader, numbers, job.options), len(numbers), report):
            pickle.dump(result, file, pickle.HIGHEST_PROTOCOL)


def join_shares(job: Job, shares: list[Path], page_count: int, report: Report) -> Finished:
    with _open(job) as reader:
        return _finish(job, reader, _results_in(shares), page_count, report)


def _open(job: Job) -> Reader:
    file = job.path.download() if isinstance(job.path, S3Path) else job.path
    return open_document(file, job.options.plain_password)


def _results_in(shares: list[Path]) -> Iterator[PageResult]:
    for share in shares:
        with share.open("rb") as file:
            while file.peek(1):
                yield pickle.load(file)


def reported(results: Iterable[PageResult], total: int, report: Report) -> Iterator[PageResult]:
    for done, result in enumerate(results, 1):
        report(done, total)
        yield result


def _finish(job: Job, reader: Reader, results: Iterable[PageResult], total: int, report: Report) -> Finished:
    document = assemble(reader.source, reported(results, total, report), job.options)
    if job.destination is None:
        return Finished(_outcome(job, document, []), document)
    files = []
    overlays = write_overlays(document, reader, job.destination) if job.overlay else ()
    for written in (write_formats(document, job.formats, job.tidy, job.destination), overlays):
        for name in written:
            files.append(name)
            report(total, total)
    return Finished(_outcome(job, document, files))


def _outcome(job: Job, document: Document, files: list[str]) -> Outcome:
    return Outcome(
        input=str(job.path),
        status="partial" if document.failures else "done",
        sha256=document.source.sha256,
        pages=len(document.pages),
        tables=len(document.tables),
        files=tuple(files),
        errors=tuple(_failure_lines(document)),
        doubts=tuple(
            Doubt(number, table.page, table.findings[0].message if table.findings else "low confidence")
            for number, table in enumerate(document.tables, 1)
            if table.needs_review
        ),
    )


def _failure_lines(document: Document) -> Iterator[str]:
    """One line for each cause, however many pages it struck."""
    pages: dict[str, list[int]] = {}
    for failure in document.failures:
        pages.setdefault(failure.message, []).append(failure.page)
    for message, numbers in pages.items():
        yield f"page{'s' * (len(numbers) > 1)} {_ranges(numbers)}: {message}"


def _ranges(numbers: list[int]) -> str:
    present = set(numbers)
    firsts = (number for number in numbers if number - 1 not in present)
    lasts = (number for number in numbers if number + 1 not in present)
    return ",".join(str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts))
