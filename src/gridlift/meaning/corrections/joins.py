"""Two tables into one, and one into two."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gridlift.meaning.corrections.borders import only_rows
from gridlift.meaning.corrections.operations import rechecked
from gridlift.meaning.corrections.panels import Panel, panel_at, panels_of, with_panels, word_ids_in
from gridlift.meaning.corrections.refilling import Refill
from gridlift.model.box import Box
from gridlift.model.errors import CorrectionError
from gridlift.model.options import Options
from gridlift.model.table import SetAside, Table
from gridlift.model.tilting import levelled
from gridlift.model.words import Words
from gridlift.structure.assign import assign_words

REPEATED_HEADER = "repeated_header"


def join(upper: Table, lower: Table, *, options: Options | None = None) -> Table:
    """One table under the other. A header that the lower one repeats is set aside."""
    upper, lower, options = levelled(upper), levelled(lower), options or Options()
    _check_joinable(upper, lower)
    panels, set_aside = panels_of(lower), upper.set_aside + lower.set_aside
    depth = upper.header_rows
    if 0 < depth < panels[0].grid.rows and upper.text_rows()[:depth] == lower.text_rows()[:depth]:
        header, panels[0] = _cut(panels[0], depth, Refill(lower, options.word_coverage))
        set_aside += (SetAside(REPEATED_HEADER, tuple(word_ids_in(header.cells))),)
    joined = replace(
        with_panels(upper, panels_of(upper) + panels),
        words=Words.joined([upper.words, lower.words]),
        provenance=upper.provenance + lower.provenance,
        footnotes=tuple(dict.fromkeys(upper.footnotes + lower.footnotes)),
        findings=upper.findings + lower.findings,
        grid_confidence=min(table.grid_confidence or table.confidence for table in (upper, lower)),
        unassigned_word_ids=upper.unassigned_word_ids + lower.unassigned_word_ids,
        set_aside=set_aside,
    )
    return rechecked(joined, options)


def separate(table: Table, row: int, *, options: Options | None = None) -> tuple[Table, Table]:
    """The rows above `row`, and the rest. A header that was set aside there returns to the second table."""
    table, options = levelled(table), options or Options()
    if not 0 < row < table.rows:
        raise CorrectionError("a new table cannot start there; choose a row below the first")
    panels = panels_of(table)
    at = panels.index(panel_at(panels, row))
    if panels[at].first_row < row:
        refill = Refill(table, options.word_coverage)
        panels[at : at + 1] = _cut(panels[at], row - panels[at].first_row, refill)
        table, at = refill.table_of(panels), at + 1
    is_lower = _belongs_to(
        panels[at:], table, word_ids_in(cell for each in panels[:at] for cell in each.cells)
    )
    upper = _part(table, panels[:at], table.words[~is_lower])
    lower = _part(table, panels[at:], table.words[is_lower])
    upper = replace(upper, header_rows=min(table.header_rows, row), footnotes=())
    lower = replace(lower, header_rows=max(table.header_rows - row, 0), caption=None)
    return rechecked(upper, options), rechecked(_with_header_back(lower, upper, options), options)


def _check_joinable(upper: Table, lower: Table) -> None:
    if upper.columns != lower.columns:
        counts = f"{upper.columns} and {lower.columns} columns"
        raise CorrectionError(f"the tables have {counts}; add or remove borders until they agree")
    if upper.turns != lower.turns:
        raise CorrectionError("the tables run in different directions on the page; keep them separate")
    if np.isin(upper.words.ids, lower.words.ids).any():
        raise CorrectionError("the tables share words; adjust their regions so that they do not overlap")


def _cut(panel: Panel, rows: int, refill: Refill) -> tuple[Panel, Panel]:
    """The panel's first `rows` rows and the rest, each with its share of the region."""
    grid, row = panel.grid, panel.first_row + rows
    upper, lower = only_rows(grid, 0, rows), only_rows(grid, rows, grid.rows)
    below = (
        span._replace(row_start=span.row_start + rows, row_end=span.row_end + rows) for span in lower.spans
    )
    cells = refill.panel(panel, replace(grid, spans=(*upper.spans, *below))).cells
    region, y = panel.region.turned(grid.turns), grid.row_borders[rows]
    above, under = (
        grid.provenance._replace(region=share.turned(-grid.turns))
        for share in (region._replace(bottom=y), region._replace(top=y))
    )
    count = sum(cell.row_start < row for cell in cells)
    return (
        Panel(panel.page, panel.first_row, replace(upper, provenance=above), cells[:count]),
        Panel(panel.page, row, replace(lower, provenance=under), cells[count:]),
    )


def _belongs_to(panels: Sequence[Panel], table: Table, others: Sequence[int]) -> np.ndarray:
    """Which of the table's words are in the panels' cells, or in their regions and not among `others`."""
    words = table.words
    belongs = np.isin(words.ids, word_ids_in(cell for panel in panels for cell in panel.cells))
    loose = (~belongs & ~np.isin(words.ids, others)).nonzero()[0]
    pages, boxes = words.pages[loose], words.boxes[loose]
    for panel in panels:
        belongs[loose] |= (pages == panel.page) & panel.region.holds(boxes)
    return belongs


def _part(table: Table, panels: Sequence[Panel], words: Words) -> Table:
    own = set(words.ids.tolist())
    return replace(
        with_panels(table, panels),
        words=words,
        provenance=tuple(dict.fromkeys(panel.grid.provenance for panel in panels)),
        unassigned_word_ids=tuple(filter(own.__contains__, table.unassigned_word_ids)),
        set_aside=tuple(
            SetAside(reason, kept)
            for reason, ids in table.set_aside
            if (kept := tuple(filter(own.__contains__, ids)))
        ),
    )


def _with_header_back(table: Table, model: Table, options: Options) -> Table:
    """The words set aside over the first panel fill a header with the rows and spans of `model`'s."""
    first, *rest = panels_of(table)
    refill, pattern = Refill(table, options.word_coverage), panels_of(model)[0].grid
    for aside in table.set_aside:
        words = refill.words(aside.word_ids)
        is_over_it = words.pages[0] == first.page and first.region.holds(words.boxes).all()
        if aside.reason == REPEATED_HEADER and is_over_it and 0 < model.header_rows <= pattern.rows:
            break
    else:
        return table
    header = only_rows(pattern, 0, model.header_rows)
    top, floor = Box.around(words.boxes).turned(table.turns).top, first.grid.row_borders[0]
    ys = np.interp(header.row_borders, (header.row_borders[0], header.row_borders[-1]), (top, floor))
    grid = replace(first.grid, row_borders=tuple(ys.tolist()), spans=header.spans)
    filled = assign_words(grid, words, first.page, options.word_coverage)
    return replace(
        with_panels(table, [Panel(first.page, 0, grid, filled.cells), first, *rest]),
        box=filled.box | first.box,
        header_rows=model.header_rows,
        unassigned_word_ids=table.unassigned_word_ids + filled.unassigned_word_ids,
        set_aside=tuple(other for other in table.set_aside if other is not aside),
    )
