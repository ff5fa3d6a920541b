"""A table: cells that tile a grid, with the words that they came from."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Literal, NamedTuple

from gridlift.model.box import Box
from gridlift.model.grid import Provenance
from gridlift.model.words import Words

if TYPE_CHECKING:
    import pandas as pd

# "empty" is a blank or a dash. A cell of the last four kinds has a value, unless a finding says why not.
Kind = Literal["text", "empty", "number", "percent", "currency", "date"]
AMOUNT_KINDS: tuple[Kind, ...] = ("number", "percent", "currency")

Place = tuple[int, int]  # the row and column at which a cell starts


class Cell(NamedTuple):
    row_start: int
    row_end: int
    col_start: int
    col_end: int
    page: int
    box: Box
    word_ids: tuple[int, ...] = ()
    text: str = ""
    kind: Kind = "text"
    unit: str | None = None  # as printed: "%", "$", "EUR", "kg"
    value: Decimal | date | None = None
    edited: bool = False  # a person typed the text

    @property
    def place(self) -> Place:
        return self.row_start, self.col_start


class Convention(NamedTuple):
    """How numbers and dates are written; None where the evidence does not say."""

    decimal_mark: str | None = None
    date_order: str | None = None  # of a date in digits: "dmy", "mdy" or "ymd"


NO_CONVENTION = Convention()


class Finding(NamedTuple):
    """A reason to look at a table."""

    kind: str
    message: str
    cells: tuple[Place, ...] = ()


class SetAside(NamedTuple):
    """Words of the region that rightly belong in no cell."""

    reason: str
    word_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Table:
    """Each of `words` is in one cell, set aside, or unassigned. Cells are in row, then column order."""

    page: int
    box: Box
    rows: int
    columns: int
    cells: tuple[Cell, ...]
    words: Words
    engine: str
    provenance: tuple[Provenance, ...] = ()  # one for each piece of a joined table
    turns: int = 0
    header_rows: int = 0
    section_rows: tuple[int, ...] = ()
    row_levels: tuple[int, ...] = ()  # for each row, its depth by indentation; 0 is outermost
    column_paths: tuple[tuple[str, ...], ...] = ()  # for each column, the header texts over it, top first
    column_kinds: tuple[Kind, ...] = ()  # for each column, the kind of most of its body
    caption: str | None = None
    scale: str | None = None  # the unit line, as printed: "in millions"
    footnotes: tuple[str, ...] = ()
    convention: Convention = NO_CONVENTION  # the document's, which decides where a column's values do not
    original_category: str | None = None
    confidence: float = 1.0
    grid_confidence: float | None = None  # the engine's share of `confidence`, before the checks
    needs_review: bool = False
    findings: tuple[Finding, ...] = ()
    unassigned_word_ids: tuple[int, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    rejected_spans: int = 0
    corrected: bool = False  # a person has changed it
    approved: bool = False  # a person has checked it as it stands

    def __post_init__(self) -> None:
        _check_tiling(self.cells, self.rows, self.columns)

    def text_rows(self) -> list[list[str]]:
        """The grid's text; a merged cell's stands once, at its top left."""
        rows = [[""] * self.columns for _ in range(self.rows)]
        for cell in self.cells:
            rows[cell.row_start][cell.col_start] = cell.text
        return rows

    def to_pandas(self, *, index: bool = False, tidy: bool = False, exact: bool = False) -> "pd.DataFrame":
        """The body as typed values under the header, which is a MultiIndex if it has several levels.

        `index` makes the first column's text the row labels. `tidy` gives one row of unique column names and
        fills merged row labels down. `exact` gives amounts as `Decimal`.
        """
        from gridlift.export.dataframe import to_pandas

        return to_pandas(self, index=index, tidy=tidy, exact=exact)


def _check_tiling(cells: tuple[Cell, ...], rows: int, columns: int) -> None:
    filled_to = [0] * columns
    for cell in cells:
        top, bottom, left, right = cell[:4]
        if not (top < bottom and 0 <= left < right <= columns):
            raise ValueError(f"the cell at row {top}, column {left} is empty or outside the grid")
        for column in range(left, right):
            if filled_to[column] != top:
                raise ValueError(f"cells overlap or leave a hole at row {top}, column {column}")
            filled_to[column] = bottom
    if filled_to != [rows] * columns:
        raise ValueError(f"the cells do not fill {rows} rows")
