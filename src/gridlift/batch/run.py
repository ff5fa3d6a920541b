"""A run over many inputs, in which no input's failure stops another."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from multiprocessing.pool import ThreadPool
from pathlib import Path

from gridlift.batch.folder import Folder, recipe_of
from gridlift.batch.job import Destination, Finished, Job
from gridlift.batch.outcome import Outcome
from gridlift.batch.pool import Pool, usable_cores
from gridlift.batch.sharing import Advance, read_here, read_in_pool
from gridlift.model.errors import GridliftError, InputError, ModelError, OptionsError
from gridlift.model.options import SUFFIXES, RunOptions

SMALL_FILE = 500_000  # bytes; one such file alone is read sooner than a worker starts

Read = Callable[[Job], Finished]


def run(
    inputs: Sequence[Path], options: RunOptions, folder: Folder | None, advance: Advance
) -> Generator[Finished, None, None]:
    """Each input's outcome, in order. Without a folder, its document comes with it."""
    sizes = [path.stat().st_size if path.is_file() else 0 for path in inputs]
    lasts = folder.name_outputs(inputs) if folder else [Outcome(str(path)) for path in inputs]
    process = partial(_process, options, folder)
    if len(inputs) == 1 and sizes[0] <= SMALL_FILE and not options.model_fields_set & {"timeout", "memory"}:
        yield process(inputs[0], lasts[0], partial(read_here, advance=advance))
        return
    jobs = options.jobs or usable_cores()
    with Pool(jobs, timeout=options.timeout, memory=options.memory) as pool, ThreadPool(jobs) as threads:
        reads = [
            partial(read_in_pool, pool=pool, sharers=sharers, advance=advance)
            for sharers in _sharers(sizes, jobs)
        ]
        yield from threads.imap(lambda work: process(*work), zip(inputs, lasts, reads))


def _sharers(sizes: list[int], jobs: int) -> list[int]:
    """Sharing has a cost, so only a file that would otherwise outlast the rest of the run is shared."""
    to_come = reversed(list(accumulate(reversed(sizes))))
    return [jobs if size * jobs > rest else 1 for size, rest in zip(sizes, to_come)]


def _process(options: RunOptions, folder: Folder | None, path: Path, last: Outcome, read: Read) -> Finished:
    try:
        if path.is_dir():
            raise InputError("no PDF or image can be read in this folder; check the path")
        to = Destination(folder.path, folder.scratch, last.stem) if folder else None
        job = Job(path, options.for_input(path.name), to, options.formats_each, options.tidy, options.overlay)
        if folder is None:
            return read(job)
        recipe = recipe_of(job.options.settings(), options)
        if not options.force and folder.is_current(last, recipe):
            return Finished(last, skipped=True)
        last = folder.start(last, options)
        outcome = replace(read(job).outcome, recipe=recipe)
        suffixes = {SUFFIXES[format] for format in job.formats} | ({".png"} if job.overlay else set())
        return Finished(folder.end(last, outcome, suffixes))
    except (OptionsError, ModelError):
        raise  # every other input would fail in the same way
    except GridliftError as error:
        cause = str(error).removeprefix(f"{path}: ").removeprefix(f"{path.name}: ")
        failed = Outcome(str(path), "failed", errors=(cause,))
        return Finished(folder.end(last, failed, set()) if folder else failed)
