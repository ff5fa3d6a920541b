"""What a run did, and which tables to look at and why."""

from collections import Counter
from dataclasses import dataclass, field

from gridlift.batch.job import Finished
from gridlift.batch.locations import Location
from gridlift.batch.manifest import MANIFEST
from gridlift.batch.outcome import Outcome
from gridlift.cli.messages import counted, say

MAX_LISTED = 20


@dataclass
class Summary:
    out: Location | None
    statuses: Counter[str] = field(default_factory=Counter)
    skipped: int = 0
    pages: int = 0
    tables: int = 0
    doubts: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    stacked: Outcome | None = None

    @property
    def all_read(self) -> bool:
        return self.statuses.keys() <= {"done"}

    @property
    def files_read(self) -> int:
        """Wholly or in part."""
        return self.statuses["done"] + self.statuses["partial"]

    def add(self, path: Location, finished: Finished) -> None:
        """Errors are told at once; the rest waits for the end."""
        outcome = finished.outcome
        for error in outcome.errors:
            say(f"error: {path}: {error}")
        if outcome.files and outcome.stem != path.stem and not finished.skipped:
            self.renamed.append(f"{path} is written as {outcome.stem}")
        self.statuses[outcome.status] += 1
        self.skipped += finished.skipped
        self.pages += outcome.pages
        self.tables += outcome.tables
        self.doubts += [f"{path}, table {table} on page {page}: {why}" for table, page, why in outcome.doubts]

    def conclude(self) -> None:
        if not self.files_read:
            return
        where = f", written to {self.out}" if self.out else ""
        source = f"{counted(self.pages, 'page')} of {counted(self.files_read, 'file')}"
        say(f"{counted(self.tables, 'table')} from {source}{where}")
        if self.skipped:
            say(f"{counted(self.skipped, 'file')} already up to date; --force reads all again")
        if failed := self.statuses["failed"] + self.statuses["partial"]:
            say(f"{counted(failed, 'file')} not fully read, as told above")
        if self.stacked:
            say(f"Stacked into {counted(self.stacked.tables, 'table')}, as {self.stacked.stem}.*")
        self._list("Numbered, since another input has the name there:", self.renamed)
        self._list(f"{counted(len(self.doubts), 'table')} to review:", self.doubts)

    def _list(self, heading: str, lines: list[str]) -> None:
        if not lines:
            return
        say(heading)
        shown = lines[:MAX_LISTED] if self.out else lines
        for line in shown:
            say(f"  {line}")
        if self.out and len(shown) < len(lines):
            say(f"  and {len(lines) - len(shown):,} more, listed in {self.out / MANIFEST}")
