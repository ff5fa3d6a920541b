"""A run over many inputs, in which no input's failure stops another."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import accumulate
from multiprocessing.pool import ThreadPool
from os.path import isdir
from pathlib import Path

from gridlift.batch.folder import Folder, recipe_of
from gridlift.batch.fork import can_fork
from gridlift.batch.job import Destination, Finished, Job
from gridlift.batch.outcome import Outcome
from gridlift.batch.pool import Pool, usable_cores
from gridlift.batch.sharing import Advance, read
from gridlift.model.errors import GridliftError, InputError, ModelError, OptionsError
from gridlift.model.options import SUFFIXES, RunOptions

BYTES_A_FORK = 50_000  # about the least that holds enough pages to share

Read = Callable[[Job], Finished]


def run(
    inputs: Sequence[Path], options: RunOptions, folder: Folder | None, advance: Advance
) -> Generator[Finished, None, None]:
    """Each input's outcome, in order. Without a folder, its document comes with it."""
    sizes = list(map(_size, inputs))
    lasts = folder.name_outputs(inputs) if folder else [Outcome(str(path)) for path in inputs]
    jobs = options.jobs or usable_cores()
    with Pool(jobs, timeout=options.timeout, memory=options.memory, forks=_forks(sizes, jobs)) as pool:

        def process(work: tuple[Path, Outcome, int]) -> Finished:
            path, last, sharers = work
            return _process(path, last, options, folder, lambda job: read(job, pool, sharers, advance))

        with ThreadPool(min(jobs, len(inputs)) or 1) as threads:
            yield from threads.imap(process, zip(inputs, lasts, _sharers(sizes, jobs)))


def _forks(sizes: list[int], jobs: int) -> int:
    """How many workers the run is likely to need, if they can be copies that have everything loaded."""
    if can_fork():
        import_module("gridlift.batch.tasks")
    return min(jobs, len(sizes) + sum(sizes) // BYTES_A_FORK) if can_fork() else 0


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0  # reading it will tell the cause


def _sharers(sizes: list[int], jobs: int) -> list[int]:
    """Sharing has a cost, so only a file that would otherwise outlast the rest of the run is shared."""
    to_come = reversed(list(accumulate(reversed(sizes))))
    return [jobs if size * jobs > rest else 1 for size, rest in zip(sizes, to_come)]


def _process(
    path: Path, last: Outcome, options: RunOptions, folder: Folder | None, read_job: Read
) -> Finished:
    try:
        if isdir(path):
            raise InputError("no PDF or image can be read in this folder; check the path")
        to = Destination(folder.path, folder.scratch, last.stem) if folder else None
        job = Job(path, options.for_input(path.name), to, options.formats_each, options.tidy, options.overlay)
        if folder is None:
            return read_job(job)
        recipe = recipe_of(job.options.settings(), options)
        if not options.force and folder.is_current(last, recipe):
            return Finished(last, skipped=True)
        last = folder.start(last, options)
        outcome = replace(read_job(job).outcome, recipe=recipe)
        suffixes = {SUFFIXES[format] for format in job.formats} | ({".png"} if job.overlay else set())
        return Finished(folder.end(last, outcome, suffixes))
    except (OptionsError, ModelError):
        raise  # every other input would fail in the same way
    except GridliftError as error:
        cause = str(error).removeprefix(f"{path}: ").removeprefix(f"{path.name}: ")
        failed = Outcome(str(path), "failed", errors=(cause,))
        return Finished(folder.end(last, failed, set()) if folder else failed)
