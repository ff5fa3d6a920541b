"""The files that a run's arguments stand for."""

import re
from collections.abc import Iterable, Iterator
from os.path import isdir
from pathlib import Path

RECORDS = ".gridlift"  # where an output folder keeps the records of its runs
DOCUMENT_SUFFIXES = {".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff"}

_OVERLAY = re.compile(r".*\.page-\d+\.png")


def find_inputs(arguments: Iterable[Path]) -> list[Path]:
    """Each file once, in the order given. An argument that yields no file stays, to be reported."""
    found: dict[Path, Path] = {}
    for argument in arguments:
        for path in (isdir(argument) and list(_documents_in(argument))) or [argument]:
            found.setdefault(identity(path), path)
    return list(found.values())


def identity(path: Path) -> Path:
    """A link keeps its own name, which its outputs take."""
    return path.parent.resolve() / path.name


def _documents_in(folder: Path) -> Iterator[Path]:
    holds_results = isdir(folder / RECORDS)
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        yield folder
        return
    for path in paths:
        if path.name.startswith(".") or (holds_results and _OVERLAY.fullmatch(path.name)):
            continue
        if isdir(path):
            yield from () if path.is_symlink() else _documents_in(path)
        elif path.suffix.lower() in DOCUMENT_SUFFIXES:
            yield path
