"""A table in which some panels have a new grid."""

from collections.abc import Callable, Sequence
from statistics import median

from gridlift.meaning.corrections import borders
from gridlift.meaning.corrections.panels import Panel, panel_at, panels_of
from gridlift.meaning.corrections.refilling import Refill
from gridlift.model.grid import Grid, Span
from gridlift.model.options import Options
from gridlift.model.table import Table

Redraw = Callable[[Panel], Grid]


def redrawn(
    table: Table, panels: Sequence[Panel], chosen: Sequence[Panel], redraw: Redraw, options: Options
) -> Table:
    refill = Refill(table, options.word_coverage)
    changed = {panel.first_row: refill.panel(panel, redraw(panel)) for panel in chosen}
    return refill.table_of([changed.get(panel.first_row, panel) for panel in panels])


def redrawn_at(table: Table, row: int, redraw: Redraw, options: Options) -> Table:
    panels = panels_of(table)
    return redrawn(table, panels, [panel_at(panels, row)], redraw, options)


def offset(panel: Panel, shown: Panel) -> float:
    """How far right of the shown panel another lies: facing pages have different margins."""
    return median(own - other for own, other in zip(panel.grid.column_borders, shown.grid.column_borders))


def mended(table: Table, panels: Sequence[Panel], second: int, options: Options) -> Table:
    """A panel's first row joins the last row of the panel before it."""
    head, tail = panels[second - 1 : second + 1]
    last, refill = head.grid.rows - 1, Refill(table, options.word_coverage)
    moving = [
        cell._replace(
            page=head.page, box=head.grid.box_of(Span(last, last + 1, cell.col_start, cell.col_end))
        )
        for cell in tail.cells
        if cell.row_start == tail.first_row
    ]
    both = [refill.panel(head._replace(cells=(*head.cells, *moving)), head.grid)]
    if tail.grid.rows > 1:
        rest = tail._replace(cells=tail.cells[len(moving) :])
        both.append(refill.panel(rest, borders.only_rows(tail.grid, 1, tail.grid.rows)))
    return refill.table_of([*panels[: second - 1], *both, *panels[second + 1 :]])
