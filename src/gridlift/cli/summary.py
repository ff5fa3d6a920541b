"""What a run did, and which tables to look at and why."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from gridlift.batch.folder import MANIFEST
from gridlift.batch.job import Finished
from gridlift.batch.outcome import Outcome
from gridlift.cli.messages import counted, say

MAX_DOUBTS_SHOWN = 20


@dataclass
class Summary:
    out: Path | None
    statuses: Counter[str] = field(default_factory=Counter)
    skipped: int = 0
    pages: int = 0
    tables: int = 0
    doubts: list[str] = field(default_factory=list)
    stacked: Outcome | None = None

    @property
    def all_read(self) -> bool:
        return self.statuses.keys() <= {"done"}

    def add(self, path: Path, finished: Finished) -> None:
        """Errors are told at once; the rest waits for the end."""
        outcome = finished.outcome
        for error in outcome.errors:
            say(f"error: {path}: {error}")
        if outcome.files and outcome.stem != path.stem and not finished.skipped:
            say(f"note: {path} is written as {outcome.stem}, since another input has its name in {self.out}")
        self.statuses[outcome.status] += 1
        self.skipped += finished.skipped
        self.pages += outcome.pages
        self.tables += outcome.tables
        self.doubts += [f"{path}, table {table} on page {page}: {why}" for table, page, why in outcome.doubts]

    def conclude(self) -> None:
        read = self.statuses["done"] + self.statuses["partial"]
        if not read:
            return
        where = f", written to {self.out}" if self.out else ""
        source = f"{counted(self.pages, 'page')} of {counted(read, 'file')}"
        say(f"{counted(self.tables, 'table')} from {source}{where}")
        if self.skipped:
            say(f"{counted(self.skipped, 'file')} already up to date; --force reads all again")
        if failed := self.statuses["failed"] + self.statuses["partial"]:
            say(f"{counted(failed, 'file')} not fully read, as told above")
        if self.stacked:
            say(f"Stacked into {counted(self.stacked.tables, 'table')}, as {self.stacked.stem}.*")
        if self.doubts:
            self._list_doubts()

    def _list_doubts(self) -> None:
        say(f"{counted(len(self.doubts), 'table')} to review:")
        shown = self.doubts[:MAX_DOUBTS_SHOWN] if self.out else self.doubts
        for doubt in shown:
            say(f"  {doubt}")
        if self.out and len(shown) < len(self.doubts):
            say(f"  and {len(self.doubts) - len(shown):,} more, listed in {self.out / MANIFEST}")
