"""What a table says, before it has any geometry."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from gridlift.model.grid import Span


class Entry(NamedTuple):
    span: Span
    text: str
    indent: int = 0
    total: bool = False

    def lowered(self, rows: int) -> "Entry":
        top, bottom, left, right = self.span
        return self._replace(span=Span(top + rows, bottom + rows, left, right))


class Content(NamedTuple):
    """Entries hold text and do not overlap; the other positions are blank cells."""

    entries: list[Entry]
    header_rows: int

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[str]], header_rows: int = 1) -> "Content":
        return cls([entry for index, row in enumerate(rows) for entry in row_of(index, row)], header_rows)

    @property
    def rows(self) -> int:
        return max((entry.span.row_end for entry in self.entries), default=0)

    @property
    def columns(self) -> int:
        return max((entry.span.col_end for entry in self.entries), default=0)

    def by_position(self) -> dict[tuple[int, int], Entry]:
        return {position: entry for entry in self.entries for position in positions(entry.span)}

    def tiled(self) -> list[Entry]:
        """The entries and the blank cells, in reading order."""
        taken = self.by_position()
        everywhere = positions(Span(0, self.rows, 0, self.columns))
        blanks = [Entry(Span(r, r + 1, c, c + 1), "") for r, c in everywhere if (r, c) not in taken]
        return sorted(self.entries + blanks, key=lambda entry: entry.span[::2])

    def keeping(self, rows: Iterable[int], columns: Iterable[int]) -> "Content":
        """Only these rows and columns, less those in which no entry then starts."""
        rows, columns = set(rows), set(columns)
        kept = [e for e in self.entries if e.span.row_start in rows and e.span.col_start in columns]
        row_at = _renumbering({entry.span.row_start for entry in kept}, self.rows)
        column_at = _renumbering({entry.span.col_start for entry in kept}, self.columns)
        entries = [
            entry._replace(span=Span(row_at[top], row_at[bottom], column_at[left], column_at[right]))
            for entry in kept
            for top, bottom, left, right in [entry.span]
        ]
        return Content(entries, row_at[min(self.header_rows, self.rows)])

    def mirrored(self) -> "Content":
        last = self.columns
        flipped = [
            e._replace(span=Span(*e.span[:2], last - e.span[3], last - e.span[2])) for e in self.entries
        ]
        return Content(flipped, self.header_rows)

    def sections(self) -> set[int]:
        """Rows that hold only a label in the first column."""
        others = {r for e in self.entries if e.span.col_start or _height(e) > 1 for r in range(*e.span[:2])}
        return set(range(self.header_rows, self.rows)) - others

    def with_full_headers(self) -> "Content":
        """Each header takes in the blanks above and below it, as a reader would see it."""
        taken, entries = set(self.by_position()), []
        for entry in self.entries:
            top, bottom, left, right = entry.span
            while bottom < self.header_rows and all((bottom, c) not in taken for c in range(left, right)):
                bottom += 1
            while 0 < top < self.header_rows and all((top - 1, c) not in taken for c in range(left, right)):
                top -= 1
            entries.append(entry._replace(span=Span(top, bottom, left, right)))
            taken.update(positions(entries[-1].span))
        return Content(entries, self.header_rows)

    def with_flat_headers(self, at_top: bool) -> "Content":
        """Each header in one row only."""
        entries = []
        for entry in self.entries:
            top, bottom, left, right = entry.span
            if bottom <= self.header_rows:
                top = top if at_top else bottom - 1
                bottom = top + 1
            entries.append(entry._replace(span=Span(top, bottom, left, right)))
        return Content(entries, self.header_rows)

    def with_whole_headers(self) -> "Content":
        """Headers that only carry on the one above them, over the same columns, become part of it."""
        entries: list[Entry] = []
        ending_at: dict[tuple[int, int, int], int] = {}
        for entry in sorted(self.entries):
            top, bottom, left, right = entry.span
            index = ending_at.get((top, left, right), len(entries))
            if bottom <= self.header_rows and index < len(entries):
                above = entries[index]
                entries[index] = Entry(above.span._replace(row_end=bottom), f"{above.text}\n{entry.text}")
            else:
                index = len(entries)
                entries.append(entry)
            ending_at[bottom, left, right] = index
        return Content(entries, self.header_rows)

    def with_groups(self) -> "Content":
        """A label at the left takes in the blanks below it, unless those rows hold its figures' errors."""
        taken, sections, entries = self.by_position(), self.sections(), []
        bracketed = {row for (row, column), entry in taken.items() if column == 1 and entry.text[0] in "(["}
        for entry in self.entries:
            top, bottom, left, right = entry.span
            if top >= self.header_rows and right == 1 and top not in sections:
                while (
                    bottom < self.rows
                    and (bottom, 0) not in taken
                    and (bottom, 1) in taken
                    and bottom not in bracketed
                ):
                    bottom += 1
            entries.append(entry._replace(span=Span(top, bottom, left, right)))
        return Content(entries, self.header_rows)

    def with_sections_to(self, column: int) -> "Content":
        sections = self.sections()
        entries = [
            entry._replace(span=entry.span._replace(col_end=column))
            if entry.span.row_start in sections
            else entry
            for entry in self.entries
        ]
        return Content(entries, self.header_rows)

    def without_row_spans(self, from_row: int = 0, from_column: int = 0) -> "Content":
        entries = [
            entry._replace(span=Span(top, top + 1, left, right))
            if top >= from_row and left >= from_column
            else entry
            for entry in self.entries
            for top, _, left, right in [entry.span]
        ]
        return Content(entries, self.header_rows)


def positions(span: Span) -> Iterable[tuple[int, int]]:
    return product(range(span.row_start, span.row_end), range(span.col_start, span.col_end))


def row_of(
    row: int, texts: Sequence[str], first: int = 0, indent: int = 0, total: bool = False
) -> list[Entry]:
    return [
        Entry(Span(row, row + 1, column, column + 1), text, indent if column == first else 0, total)
        for column, text in enumerate(texts, first)
        if text
    ]


def _height(entry: Entry) -> int:
    return entry.span.row_end - entry.span.row_start


def _renumbering(kept: set[int], count: int) -> list[int]:
    numbers = [0]
    for index in range(count):
        numbers.append(numbers[-1] + (index in kept))
    return numbers
