"""A result to a file, in the format that its name asks for."""

import os
from pathlib import Path

from gridlift.export.formats import Result, write_format
from gridlift.model.errors import OptionsError
from gridlift.model.options import SUFFIXES
from gridlift.model.table import Table
from gridlift.model.whole_file import whole_file


def write(result: Result | Table, path: str | os.PathLike[str], *, tidy: bool = False) -> None:
    """Write a document, some tables or one table, in the format that the path's suffix names."""
    path = Path(path)
    format = next((format for format, suffix in SUFFIXES.items() if suffix == path.suffix.lower()), None)
    if format is None:
        raise OptionsError(f"{path}: its suffix names no format; use {', '.join(SUFFIXES.values())}")
    with whole_file(path, path.parent) as file:
        write_format([result] if isinstance(result, Table) else result, format, file, tidy=tidy)
