"""The files that a run's arguments stand for."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from os.path import isdir
from pathlib import Path, PurePosixPath

from gridlift.batch.locations import Location, identity
from gridlift.batch.s3 import S3Path, StorageError

RECORDS = ".gridlift"  # where an output folder keeps the records of its runs
DOCUMENT_SUFFIXES = {".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff"}

_OVERLAY = re.compile(r".*\.page-\d+\.png")


def find_inputs(arguments: Iterable[Location]) -> list[Location]:
    """Each file once, in the order given. An argument that yields no file stays, to be reported."""
    found: dict[Location, Location] = {}
    for argument in arguments:
        for path in list(_documents_at(argument)) or [argument]:
            found.setdefault(identity(path), path)
    return list(found.values())


def _documents_at(argument: Location) -> Iterable[Location]:
    if isinstance(argument, Path):
        return _documents_in(argument) if isdir(argument) else ()
    with suppress(StorageError):  # reading it will tell the cause
        return [single] if (single := argument.current()) else _documents_under(argument)
    return ()


def _documents_in(folder: Path) -> Iterator[Path]:
    holds_results = isdir(folder / RECORDS)
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        yield folder
        return
    for path in paths:
        if _is_passed_over(path.name, holds_results):
            continue
        if isdir(path):
            yield from () if path.is_symlink() else _documents_in(path)
        elif path.suffix.lower() in DOCUMENT_SUFFIXES:
            yield path


def _documents_under(folder: S3Path) -> list[S3Path]:
    """From one listing, and in the order that the same folder has on a disk."""
    objects = sorted(folder.objects_under(), key=lambda path: path.key.split("/"))
    with_results = {path.key.partition(f"/{RECORDS}/")[0] for path in objects}
    return [
        path
        for path in objects
        if PurePosixPath(path.name).suffix.lower() in DOCUMENT_SUFFIXES
        and not any(
            _is_passed_over(name, path.parent.key in with_results)
            for name in path.key.removeprefix(folder.key).split("/")
        )
    ]


def _is_passed_over(name: str, among_results: bool) -> bool:
    return name.startswith(".") or (among_results and bool(_OVERLAY.fullmatch(name)))
