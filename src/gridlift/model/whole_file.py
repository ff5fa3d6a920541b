"""Files that are whole or absent, never half written."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from gridlift.model.errors import ExportError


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
