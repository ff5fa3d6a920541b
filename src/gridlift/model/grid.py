"""What an engine says about a table's structure, before any word is placed."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from gridlift.model.box import Box
from gridlift.model.skew import Skew

if TYPE_CHECKING:
    from gridlift.model.table import Finding


class Span(NamedTuple):
    """Half-open ranges of rows and columns."""

    row_start: int
    row_end: int
    col_start: int
    col_end: int


class Prediction(NamedTuple):
    """One thing that an engine saw or weighed, in the page's frame, kept for provenance and the overlay."""

    label: str
    score: float
    box: Box


class Provenance(NamedTuple):
    region: Box  # what the engine was asked to read, in the page's frame
    predictions: tuple[Prediction, ...] = ()
    model_revision: str | None = None
    crop_scale: float | None = None  # pixels a point, for an engine that looks at pixels
    crop_padding: int | None = None
    page: int | None = None
    skew: Skew | None = None


@dataclass(frozen=True, slots=True)
class Grid:
    """Borders are ascending, include both outer edges, and lie in the page's frame turned by `turns`."""

    column_borders: tuple[float, ...]
    row_borders: tuple[float, ...]
    engine: str
    provenance: Provenance
    spans: tuple[Span, ...] = ()  # merged cells only; they do not overlap
    header_rows: int = 0
    section_rows: tuple[int, ...] = ()
    turns: int = 0  # clockwise quarter turns that set the table upright
    confidence: float = 1.0  # the engine's estimate that the whole grid is right
    rejected_spans: int = 0
    findings: tuple["Finding", ...] = ()  # what only the engine can know

    @property
    def rows(self) -> int:
        return len(self.row_borders) - 1

    @property
    def columns(self) -> int:
        return len(self.column_borders) - 1

    def box_of(self, span: Span) -> Box:
        """In the page's frame."""
        xs, ys = self.column_borders, self.row_borders
        upright = Box(xs[span.col_start], ys[span.row_start], xs[span.col_end], ys[span.row_end])
        return upright.turned(-self.turns)
