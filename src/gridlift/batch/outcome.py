"""What became of one input."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Doubt(NamedTuple):
    """A table that needs review."""

    table: int  # counted from 1, as in the names of files and sheets
    page: int
    reason: str


@dataclass(frozen=True, slots=True)
class Outcome:
    input: str
    status: Literal["started", "done", "partial", "failed"] = "started"
    stem: str = ""  # of its output files
    sha256: str = ""
    etag: str = ""  # of an input in S3
    recipe: str = ""  # a digest of the settings, any weights and gridlift itself
    pages: int = 0
    tables: int = 0
    files: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
