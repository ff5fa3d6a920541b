"""A labelled table reduced to its rows and columns, which can be dropped and repeated to make new tables."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from gridlift.meaning.corrections.panels import panels_of
from gridlift.model.box import Box
from gridlift.model.grid import Span
from gridlift.model.table import Table
from gridlift.structure.tatr.grid import ACROSS, DOWN, Band
from gridlift.structure.tatr.strips import MOST_ROWS

COPIES = {0: 0.15, 1: 0.7, 2: 0.15}  # the odds that a row or column is dropped, kept and repeated


class Line(NamedTuple):
    """A row or a column, along the axis that crosses it."""

    number: int  # in the labelled table
    band: Band
    text: Band | None  # the extent of its own words, where it has any
    is_blank: bool  # not even a merged cell with text reaches into it


class Outline(NamedTuple):
    """In the table's upright frame."""

    columns: list[Line]
    rows: list[Line]
    spans: tuple[Span, ...]
    header_rows: int
    section_rows: tuple[int, ...]


def outline_of(table: Table, shown: Box) -> Outline:
    """`shown` is the upright box that the picture shows; the outer borders are moved onto it."""
    grid = panels_of(table)[0].grid
    columns = _lines(table, grid.column_borders, ACROSS, Band.of(shown, ACROSS))
    rows = _lines(table, grid.row_borders, DOWN, Band.of(shown, DOWN))
    return Outline(columns, rows, grid.spans, table.header_rows, table.section_rows)


def _lines(table: Table, borders: Sequence[float], axis: int, shown: Band) -> list[Line]:
    boxes = {word.id: word.box for word in table.words.turned(table.turns)}
    edges: dict[int, list[float]] = {}
    written: set[int] = set()
    for cell in table.cells:
        covered = _covered(Span(*cell[:4]), axis)
        own = [edge for word in cell.word_ids if word in boxes for edge in Band.of(boxes[word], axis)]
        written.update(covered if own else ())
        if own and len(covered) == 1:
            edges.setdefault(covered.start, []).extend(own)
    inner = (min(max(border, shown.start), shown.end) for border in borders[1:-1])
    texts = {index: Band(min(its), max(its)) for index, its in edges.items()}
    return [
        Line(index, Band(*band), texts.get(index), index not in written)
        for index, band in enumerate(pairwise([shown.start, *inner, shown.end]))
    ]


def _covered(span: Span, axis: int) -> range:
    return range(span.row_start, span.row_end) if axis == DOWN else range(span.col_start, span.col_end)


def rearranged(outline: Outline, chance: Random | None) -> Outline:
    """With inner rows and columns dropped and repeated by chance, and no more rows than one look takes in."""
    columns = _pieces(outline.columns, [_covered(span, ACROSS) for span in outline.spans])
    rows = _pieces(outline.rows, [range(outline.header_rows), *(_covered(s, DOWN) for s in outline.spans)])
    if chance:
        columns, rows = _blanks_moved(_resampled(columns, chance), chance), _resampled(rows, chance)
    while len(rows) > 2 and sum(map(len, rows)) > MOST_ROWS:
        del rows[chance.randrange(1, len(rows) - 1) if chance else -2]
    return _renumbered(outline, *([line for piece in pieces for line in piece] for pieces in (columns, rows)))


def _pieces(lines: list[Line], unbroken: list[range]) -> list[list[Line]]:
    joined = {index for run in unbroken for index in run[1:]}
    cuts = [index for index in range(len(lines) + 1) if index not in joined]
    return [lines[start:end] for start, end in pairwise(cuts)]


def _resampled(pieces: list[list[Line]], chance: Random) -> list[list[Line]]:
    """A blank stays single and keeps its neighbours, without which it might not show."""
    copies = [1, *chance.choices(list(COPIES), list(COPIES.values()), k=max(len(pieces) - 2, 0)), 1]
    blanks = {place for place, piece in enumerate(pieces) if piece[0].is_blank}
    return [
        piece
        for place, (piece, count) in enumerate(zip(pieces, copies))
        for _ in range(1 if place in blanks else max(count, bool(blanks & {place - 1, place + 1})))
    ]


def _blanks_moved(pieces: list[list[Line]], chance: Random) -> list[list[Line]]:
    """Each inner blank goes to any border between pieces as wide as those that it parted."""
    for blank in [piece for piece in pieces[1:-1] if piece[0].is_blank]:
        place = pieces.index(blank)
        pieces = pieces[:place] + pieces[place + 1 :]
        widths = list(pairwise(map(len, pieces)))
        alike = [border for border, pair in enumerate(widths, 1) if pair == widths[place - 1]]
        pieces.insert(chance.choice(alike), blank)
    return pieces


def _renumbered(outline: Outline, columns: list[Line], rows: list[Line]) -> Outline:
    def places(lines: list[Line], number: int) -> list[int]:
        return [place for place, line in enumerate(lines) if line.number == number]

    spans = tuple(
        Span(row, row + bottom - top, column, column + right - left)
        for top, bottom, left, right in outline.spans
        for row in places(rows, top)
        for column in places(columns, left)
    )
    sections = tuple(place for row in outline.section_rows for place in places(rows, row))
    return Outline(columns, rows, spans, outline.header_rows, sections)
