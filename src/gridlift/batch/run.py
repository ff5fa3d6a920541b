"""A run over many inputs, in which no input's failure stops another."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from itertools import accumulate
from multiprocessing.pool import ThreadPool
from os.path import isdir
from pathlib import Path
from typing import NamedTuple

from gridlift.batch.folder import Folder, recipe_of
from gridlift.batch.fork import can_fork
from gridlift.batch.job import Destination, Finished, Job
from gridlift.batch.locations import Location, etag_of, size_of
from gridlift.batch.outcome import Outcome
from gridlift.batch.pool import Pool, usable_cores
from gridlift.batch.sharing import Advance, read, read_on
from gridlift.model.errors import GridliftError, InputError, ModelError, OptionsError
from gridlift.model.options import SUFFIXES, RunOptions

BYTES_A_FORK = 50_000  # about the least that holds enough pages to share

Read = Callable[[Job], Finished]


class Workforce(NamedTuple):
    read: Read
    size: int  # how many documents it takes at once


def run(
    inputs: Sequence[Location], options: RunOptions, folder: Folder | None, advance: Advance
) -> Generator[Finished, None, None]:
    """Each input's outcome, in order. Without a folder, its document comes with it."""
    lasts = folder.name_outputs(inputs) if folder else [Outcome(str(path)) for path in inputs]
    workers = _on_cluster(options.ray, options) if options.ray else _on_this_machine(inputs, options, advance)
    with workers as (read_job, size), ThreadPool(min(size, len(inputs)) or 1) as threads:

        def process(work: tuple[Location, Outcome]) -> Finished:
            return _process(*work, options, folder, read_job)

        yield from threads.imap(process, zip(inputs, lasts))


@contextmanager
def _on_this_machine(
    inputs: Sequence[Location], options: RunOptions, advance: Advance
) -> Iterator[Workforce]:
    sizes = list(map(size_of, inputs))
    jobs = options.jobs or usable_cores()
    # An object is not shared, since each share would download it again.
    sharers: dict[Location, int] = {
        path: count for path, count in zip(inputs, _sharers(sizes, jobs)) if isinstance(path, Path)
    }
    with Pool(jobs, timeout=options.timeout, memory=options.memory, forks=_forks(sizes, jobs)) as pool:
        yield Workforce(lambda job: read(job, pool, sharers.get(job.path, 1), advance), jobs)


@contextmanager
def _on_cluster(address: str, options: RunOptions) -> Iterator[Workforce]:
    from gridlift.batch.cluster import Cluster

    with Cluster(address, timeout=options.timeout, memory=options.memory) as cluster:
        yield Workforce(lambda job: read_on(cluster, job), options.jobs or cluster.size)


def _forks(sizes: list[int], jobs: int) -> int:
    """How many workers the run is likely to need, if they can be copies that have everything loaded."""
    if can_fork():
        import_module("gridlift.batch.tasks")
    return min(jobs, len(sizes) + sum(sizes) // BYTES_A_FORK) if can_fork() else 0


def _sharers(sizes: list[int], jobs: int) -> list[int]:
    """Sharing has a cost, so only a file that would otherwise outlast the rest of the run is shared."""
    to_come = reversed(list(accumulate(reversed(sizes))))
    return [jobs if size * jobs > rest else 1 for size, rest in zip(sizes, to_come)]


def _process(
    path: Location, last: Outcome, options: RunOptions, folder: Folder | None, read_job: Read
) -> Finished:
    try:
        if isinstance(path, Path) and isdir(path):
            raise InputError("no PDF or image can be read in this folder; check the path")
        to = Destination(folder.path, folder.scratch, last.stem) if folder else None
        job = Job(path, options.for_input(path.name), to, options.formats_each, options.tidy, options.overlay)
        if folder is None:
            return read_job(job)
        recipe = recipe_of(job.options.settings(), options)
        if not options.force and folder.is_current(path, last, recipe):
            return Finished(last, skipped=True)
        last = folder.start(last, options)
        outcome = replace(read_job(job).outcome, recipe=recipe, etag=etag_of(path))
        suffixes = {SUFFIXES[format] for format in job.formats} | ({".png"} if job.overlay else set())
        return Finished(folder.end(last, outcome, suffixes))
    except (OptionsError, ModelError):
        raise  # every other input would fail in the same way
    except GridliftError as error:
        cause = str(error).removeprefix(f"{path}: ").removeprefix(f"{path.name}: ")
        failed = Outcome(str(path), "failed", errors=(cause,))
        return Finished(folder.end(last, failed, set()) if folder else failed)
