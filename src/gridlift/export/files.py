"""Files that are whole or absent, never half written."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from gridlift.export.formats import Result, write_format
from gridlift.model.errors import ExportError, OptionsError
from gridlift.model.options import SUFFIXES
from gridlift.model.table import Table


def write(result: Result | Table, path: str | os.PathLike[str], *, tidy: bool = False) -> None:
    """Write a document, some tables or one table, in the format that the path's suffix names."""
    path = Path(path)
    format = next((format for format, suffix in SUFFIXES.items() if suffix == path.suffix.lower()), None)
    if format is None:
        raise OptionsError(f"{path}: its suffix names no format; use {', '.join(SUFFIXES.values())}")
    with whole_file(path, path.parent) as file:
        write_format([result] if isinstance(result, Table) else result, format, file, tidy=tidy)


@contextmanager
def whole_file(path: Path, scratch: Path) -> Iterator[IO[bytes]]:
    """What is written gathers in `scratch`, on the same disk, and takes the path's place once complete."""
    partial = scratch / f".{uuid.uuid4().hex}.partial"
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    except OSError as error:
        remedy = "check the folder, and close any program that has the file open"
        raise ExportError(f"cannot write {path} ({error.strerror}); {remedy}") from None
    finally:
        with suppress(OSError):
            partial.unlink()
