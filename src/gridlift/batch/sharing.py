"""Where a document is read: in a worker, by all the workers between them, or on a cluster."""

import math
from collections.abc import Callable, Iterator
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from gridlift.batch.job import Finished, Job
from gridlift.batch.pool import Pool
from gridlift.batch.worker import Report

if TYPE_CHECKING:
    from gridlift.batch.cluster import Cluster

Advance = Callable[[float], None]  # takes the share of a document that was just read

MIN_PAGES_A_SHARER = 16
SHARES_A_WORKER = 6  # pages differ in cost, and small shares even that out
SMALLEST_SHARE = 4  # pages
HEAVY_PAGES = 1000  # joining so many is a run's peak of memory, to which idle workers should not add


def read(job: Job, pool: Pool, sharers: int, advance: Advance) -> Finished:
    """With more than one sharer, a long document goes to several workers."""
    at_most = None if sharers == 1 else 2 * MIN_PAGES_A_SHARER
    answer = pool.run(_task, "read_whole", job, at_most, on_progress=_reporter(advance))
    if isinstance(answer, Finished):
        return answer
    return _read_shared(job, answer, pool, min(sharers, len(answer) // MIN_PAGES_A_SHARER), advance)


def read_on(cluster: "Cluster", job: Job) -> Finished:
    return cluster.run(_task, "read_whole", job, None)


def _read_shared(job: Job, numbers: list[int], pool: Pool, sharers: int, advance: Advance) -> Finished:
    scratch = job.destination.scratch if job.destination else None
    with (
        TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder,
        ThreadPool(sharers) as threads,
    ):

        def read_share(pages: list[int]) -> Path:
            share = Path(folder, str(pages[0]))
            on_progress = _reporter(advance, len(pages) / len(numbers))
            pool.run(_task, "read_share", job, pages, share, on_progress=on_progress)
            return share

        shares = list(threads.imap(read_share, _shares(numbers, sharers)))
        if len(numbers) >= HEAVY_PAGES:
            pool.shrink()
        return pool.run(_task, "join_shares", job, shares, len(numbers))


def _shares(numbers: list[int], sharers: int) -> Iterator[list[int]]:
    """They shrink towards the end, so that the workers finish together."""
    largest = math.ceil(len(numbers) / (sharers * SHARES_A_WORKER))
    while numbers:
        size = min(largest, max(SMALLEST_SHARE, len(numbers) // (2 * sharers)))
        yield numbers[:size]
        numbers = numbers[size:]


def _reporter(advance: Advance, weight: float = 1) -> Report:
    reported = 0

    def report(done: int, total: int) -> None:
        nonlocal reported
        advance(weight * (done - reported) / max(total, 1))
        reported = done

    return report


def _task(name: str, *arguments: Any) -> Any:
    """By name, so that a process that only hands out work need not load NumPy or PDFium."""
    from gridlift.batch import tasks

    return getattr(tasks, name)(*arguments)
