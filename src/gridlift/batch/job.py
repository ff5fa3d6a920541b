"""What a worker is asked to do with one input, and what it answers."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gridlift.batch.outcome import Outcome
from gridlift.model.options import Format, Options

if TYPE_CHECKING:
    from gridlift.model.document import Document


class Destination(NamedTuple):
    folder: Path
    scratch: Path
    stem: str


class Job(NamedTuple):
    path: Path
    options: Options
    destination: Destination | None  # without one, the document itself comes back
    formats: tuple[Format, ...]
    tidy: bool
    overlay: bool


class Finished(NamedTuple):
    outcome: Outcome
    document: "Document | None" = None
    skipped: bool = False  # its files were up to date
