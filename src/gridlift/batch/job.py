"""What a worker is asked to do with one input, and what it answers."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gridlift.batch.locations import Location
from gridlift.batch.outcome import Outcome
from gridlift.model.options import Options, OutputFormat

if TYPE_CHECKING:
    from gridlift.model.document import Document


class Destination(NamedTuple):
    folder: Location
    scratch: Path | None  # on the folder's disk, if it has one
    stem: str


class Job(NamedTuple):
    path: Location
    options: Options
    destination: Destination | None  # without one, the document itself comes back
    formats: tuple[OutputFormat, ...]
    tidy: bool
    overlay: bool


class Finished(NamedTuple):
    outcome: Outcome
    document: "Document | None" = None
    skipped: bool = False  # its files were up to date
