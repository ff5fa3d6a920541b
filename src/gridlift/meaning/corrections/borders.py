"""Changes to one grid's borders and merged cells."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from gridlift.model.grid import Grid, Span

Axis = Literal["column", "row"]


def borders_of(grid: Grid, axis: Axis) -> tuple[float, ...]:
    return grid.column_borders if axis == "column" else grid.row_borders


def with_border_at(grid: Grid, axis: Axis, index: int, position: float) -> Grid:
    """The border stops at its neighbours."""
    old = borders_of(grid, axis)
    before, after = old[:index], old[index + 1 :]
    position = min([max([position, *before[-1:]]), *after[:1]])
    return _with(grid, axis, (*before, position, *after), _spans(grid, axis))


def with_new_border(grid: Grid, axis: Axis, index: int, position: float) -> Grid:
    """It becomes border `index`. It cuts single cells in two, and runs behind those merged across it."""

    def cut(span: Span) -> Iterator[Span]:
        start, end = span.col_start, span.col_end
        if (start, end) == (index - 1, index):
            yield from (span, span._replace(col_start=index, col_end=index + 1))
        else:
            yield span._replace(col_start=start + (start >= index), col_end=end + (end >= index))

    old = borders_of(grid, axis)
    position = min(max(position, old[index - 1]), old[index])
    spans = (half for span in _spans(grid, axis) for half in cut(span))
    return _with(grid, axis, (*old[:index], position, *old[index:]), spans)


def without_border(grid: Grid, axis: Axis, index: int) -> Grid:
    spans: list[Span] = []
    for span in _spans(grid, axis):
        start, end = span.col_start, span.col_end
        spans = _absorbed(
            spans, span._replace(col_start=start - (start >= index), col_end=end - (end > index))
        )
    old = borders_of(grid, axis)
    return _with(grid, axis, old[:index] + old[index + 1 :], spans)


def with_merged(grid: Grid, span: Span) -> Grid:
    return _with(grid, "column", grid.column_borders, _absorbed(grid.spans, span))


def with_split(grid: Grid, span: Span) -> Grid:
    return replace(grid, spans=tuple(other for other in grid.spans if other != span))


def only_rows(grid: Grid, start: int, end: int) -> Grid:
    spans = (
        span._replace(row_start=max(span.row_start, start) - start, row_end=min(span.row_end, end) - start)
        for span in grid.spans
        if span.row_start < end and start < span.row_end
    )
    return replace(grid, row_borders=grid.row_borders[start : end + 1], spans=_merged_only(spans))


def index_for(grid: Grid, axis: Axis, position: float) -> int | None:
    """The index that a new border there would have; None outside the grid, or on a border."""
    borders = borders_of(grid, axis)
    is_free = borders[0] < position < borders[-1] and position not in borders
    return bisect_left(borders, position) if is_free else None


def _absorbed(spans: Sequence[Span], new: Span) -> list[Span]:
    """The spans with one more, which grows over any that it meets."""
    met = [span for span in spans if _overlap(span, new)]
    if not met:
        return [*spans, new]
    tops, bottoms, lefts, rights = zip(new, *met)
    grown = Span(min(tops), max(bottoms), min(lefts), max(rights))
    return _absorbed([span for span in spans if span not in met], grown)


def _overlap(one: Span, other: Span) -> bool:
    in_rows = one.row_start < other.row_end and other.row_start < one.row_end
    return in_rows and one.col_start < other.col_end and other.col_start < one.col_end


def _spans(grid: Grid, axis: Axis) -> Iterable[Span]:
    """With the axis as their columns, so that rows need no code of their own."""
    return grid.spans if axis == "column" else map(_transposed, grid.spans)


def _with(grid: Grid, axis: Axis, borders: tuple[float, ...], spans: Iterable[Span]) -> Grid:
    if axis == "column":
        return replace(grid, column_borders=borders, spans=_merged_only(spans))
    return replace(grid, row_borders=borders, spans=_merged_only(map(_transposed, spans)))


def _transposed(span: Span) -> Span:
    return Span(*span[2:], *span[:2])


def _merged_only(spans: Iterable[Span]) -> tuple[Span, ...]:
    return tuple(
        span for span in spans if span.row_end - span.row_start > 1 or span.col_end - span.col_start > 1
    )
