"""Corrections to one table, as data.

Rows, columns and borders count from 0. A `position` is on the page set upright and level as the table is.
Where a table runs over several pages, `row` is any row on the page that is meant.
"""

from dataclasses import dataclass, field, replace
from typing import Literal

from gridlift.meaning.corrections import borders
from gridlift.meaning.corrections.borders import Axis, borders_of
from gridlift.meaning.corrections.panels import Panel, cell_index, panel_at, panels_of
from gridlift.meaning.corrections.redrawing import mended, offset, redrawn, redrawn_at
from gridlift.meaning.corrections.refilling import Refill
from gridlift.meaning.finishing import interpret
from gridlift.model.box import Box
from gridlift.model.errors import CorrectionError
from gridlift.model.grid import Grid, Span
from gridlift.model.options import Options
from gridlift.model.table import Table
from gridlift.model.tilting import levelled, tilted


@dataclass(frozen=True)
class EditText:
    """Type a cell's text; or, with None, read it from the page again."""

    row: int
    column: int
    text: str | None
    op: Literal["edit_text"] = field(default="edit_text", kw_only=True)

    def apply(self, table: Table, options: Options) -> Table:
        index = cell_index(table, self.row, self.column)
        cell = table.cells[index]._replace(text=(self.text or "").strip(), edited=self.text is not None)
        table = replace(table, cells=(*table.cells[:index], cell, *table.cells[index + 1 :]))
        return table if cell.edited else redrawn_at(table, self.row, lambda panel: panel.grid, options)


@dataclass(frozen=True)
class SetHeaderRows:
    count: int
    op: Literal["set_header_rows"] = field(default="set_header_rows", kw_only=True)

    def apply(self, table: Table, options: Options) -> Table:
        if not 0 <= self.count <= table.rows:
            raise CorrectionError(f"the header cannot have {self.count} rows; choose from 0 to {table.rows}")
        return replace(table, header_rows=self.count)


@dataclass(frozen=True)
class Approve:
    """The table needs no more review. Any later correction takes this back."""

    op: Literal["approve"] = field(default="approve", kw_only=True)


@dataclass(frozen=True)
class MergeCells:
    """Half-open ranges, which grow over any merged cell that they meet."""

    row_start: int
    row_end: int
    col_start: int
    col_end: int
    op: Literal["merge_cells"] = field(default="merge_cells", kw_only=True)

    def apply(self, table: Table, options: Options) -> Table:
        first = cell_index(table, self.row_start, self.col_start)
        last = cell_index(table, self.row_end - 1, self.col_end - 1)
        if first == last or self.row_end <= self.row_start or self.col_end <= self.col_start:
            raise CorrectionError("there is nothing to merge; choose two cells or more")

        def merged(panel: Panel) -> Grid:
            if self.row_end - 1 not in panel.rows:
                raise CorrectionError("these cells lie across a page break; join their rows instead")
            top, bottom = self.row_start - panel.first_row, self.row_end - panel.first_row
            return borders.with_merged(panel.grid, Span(top, bottom, self.col_start, self.col_end))

        return redrawn_at(table, self.row_start, merged, options)


@dataclass(frozen=True)
class SplitCell:
    """A merged cell falls apart into the rows and columns that it covers."""

    row: int
    column: int
    op: Literal["split_cell"] = field(default="split_cell", kw_only=True)

    def apply(self, table: Table, options: Options) -> Table:
        top, bottom, left, right = table.cells[cell_index(table, self.row, self.column)][:4]
        if (bottom - top, right - left) == (1, 1):
            raise CorrectionError("this cell is not merged; add a border to cut it")

        def split(panel: Panel) -> Grid:
            span = Span(top - panel.first_row, bottom - panel.first_row, left, right)
            return borders.with_split(panel.grid, span)

        return redrawn_at(table, self.row, split, options)


@dataclass(frozen=True)
class AddBorder:
    """A column border is added on every page, at the same place in the table."""

    axis: Axis
    position: float
    row: int = 0
    op: Literal["add_border"] = field(default="add_border", kw_only=True)

    def apply(self, table: Table, options: Options) -> Table:
        panels = panels_of(table)
        shown = panel_at(panels, self.row)
        index = borders.index_for(shown.grid, self.axis, self.position)
        if index is None:
            raise CorrectionError("a border cannot go there; choose a place inside a cell")

        def added(panel: Panel) -> Grid:
            position = self.position + offset(panel, shown)
            return borders.with_new_border(panel.grid, self.axis, index, position)

        changed = redrawn(table, panels, panels if self.axis == "column" else [shown], added, options)
        cuts_header = self.axis == "row" and shown.first_row + index <= table.header_rows
        return replace(changed, header_rows=table.header_rows + cuts_header)


@dataclass(frozen=True)
class MoveBorder:
    """Border `index` lies before the row or column of that number."""

    axis: Axis
    index: int
    position: float
    row: int = 0
    every_page: bool = False  # for a column border
    op: Literal["move_border"] = field(default="move_border", kw_only=True)

    def apply(self, table: Table, options: Options) -> Table:
        panels = panels_of(table)
        shown = panel_at(panels, self.row)
        index = self.index - shown.first_row * (self.axis == "row")
        own = borders_of(shown.grid, self.axis)
        if not 0 <= index < len(own):
            raise CorrectionError(f"page {shown.page} has no {self.axis} border {self.index}; check `row`")
        left, top, right, bottom = shown.region.turned(table.turns)
        start, end = (left, right) if self.axis == "column" else (top, bottom)
        if not start <= self.position <= end:
            raise CorrectionError("that is outside the table's region; widen the region and extract again")
        if any(self.position <= border for border in own[:index]) or any(
            self.position >= border for border in own[index + 1 :]
        ):
            raise CorrectionError("a border cannot pass its neighbour; remove that one first")

        def moved(panel: Panel) -> Grid:
            return borders.with_border_at(panel.grid, self.axis, index, self.position + offset(panel, shown))

        everywhere = self.every_page and self.axis == "column"
        return redrawn(table, panels, panels if everywhere else [shown], moved, options)


@dataclass(frozen=True)
class RemoveBorder:
    """The rows or columns on either side become one, across a page break too."""

    axis: Axis
    index: int
    op: Literal["remove_border"] = field(default="remove_border", kw_only=True)

    def apply(self, table: Table, options: Options) -> Table:
        if not 0 < self.index < (table.columns if self.axis == "column" else table.rows):
            raise CorrectionError(f"only a border between two {self.axis}s can be removed; choose another")
        panels = panels_of(table)
        chosen = panels if self.axis == "column" else [panel_at(panels, self.index)]

        def removed(panel: Panel) -> Grid:
            index = self.index - panel.first_row * (self.axis == "row")
            return borders.without_border(panel.grid, self.axis, index)

        if self.axis == "row" and chosen[0].first_row == self.index:
            changed = mended(table, panels, panels.index(chosen[0]), options)
        else:
            changed = redrawn(table, panels, chosen, removed, options)
        in_header = self.axis == "row" and self.index < table.header_rows
        return replace(changed, header_rows=table.header_rows - in_header)


@dataclass(frozen=True)
class TakeInWords:
    """The outer borders move out over the unassigned words, which join the nearest cells."""

    op: Literal["take_in_words"] = field(default="take_in_words", kw_only=True)

    def apply(self, table: Table, options: Options) -> Table:
        loose = Refill(table, options.word_coverage).words(table.unassigned_word_ids)

        def grown(panel: Panel) -> Grid:
            words = loose[loose.pages == panel.page].within(panel.region)
            box = (panel.box | Box.around(words.boxes) if len(words) else panel.box).turned(table.turns)
            xs, ys = panel.grid.column_borders[1:-1], panel.grid.row_borders[1:-1]
            return replace(
                panel.grid, column_borders=(box.left, *xs, box.right), row_borders=(box.top, *ys, box.bottom)
            )

        panels = panels_of(table)
        return redrawn(table, panels, [each for each in panels if each.page in loose.pages], grown, options)


Correction = (
    EditText
    | SetHeaderRows
    | Approve
    | MergeCells
    | SplitCell
    | AddBorder
    | MoveBorder
    | RemoveBorder
    | TakeInWords
)


def correct(table: Table, *corrections: Correction, options: Options | None = None) -> Table:
    """The table after each of the corrections in turn. `options` are those that it was extracted with."""
    options = options or Options()
    changes = [correction for correction in corrections if not isinstance(correction, Approve)]
    if changes:
        table = levelled(table)
        for change in changes:
            table = change.apply(table, options)
        table = rechecked(table, options)
    if corrections and isinstance(corrections[-1], Approve):
        return replace(table, approved=True, needs_review=False)
    return table


def rechecked(table: Table, options: Options) -> Table:
    """A changed table, worked out on the level page, as a result again."""
    return tilted(interpret(replace(table, corrected=True, approved=False), options))
