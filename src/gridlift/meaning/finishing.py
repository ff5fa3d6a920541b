"""The stages of meaning, in order."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import prod

from gridlift.meaning.balances import balance_breaks
from gridlift.meaning.checks import value_findings, word_findings
from gridlift.meaning.context import PageTables
from gridlift.meaning.conventions import convention_of_document, convention_of_locale
from gridlift.meaning.forms import form_of
from gridlift.meaning.joining import runs_in
from gridlift.meaning.outline import column_paths, row_levels, section_rows
from gridlift.meaning.stitching import Part, stitched
from gridlift.meaning.totals import total_mismatches
from gridlift.meaning.values import Column, typed_column
from gridlift.model.options import ColumnRule, Options
from gridlift.model.table import Cell, Convention, Finding, Table

REVIEW_THRESHOLD = 0.92  # a table with less confidence needs review
SAMPLE_CELLS = 200  # of each column, for the document's convention

# What each kind of finding leaves of a table's confidence, the gravest first.
TRUST_AFTER = {
    "unreadable_text": 0.1,
    "balance_break": 0.3,
    "total_mismatch": 0.4,
    "unexpected_value": 0.4,
    "unassigned_words": 0.4,
    "row_left_out": 0.4,
    "border_through_word": 0.5,
    "ambiguous_value": 0.6,
    "doubtful_reading": 0.6,
    "model_mismatch": 0.6,
    "model_failed": 0.6,
    "unlike_column": 0.65,
    "uncertain_grid": 1.0,
}


def finish(pages: Iterable[PageTables], options: Options) -> Iterator[Table]:
    """The document's tables, from the pages that were read, in page order."""
    runs, prose = _runs_and_prose(_kept(pages), options)
    tables = list(map(stitched, runs))
    convention = _convention_of(tables, prose)
    tables.reverse()
    while tables:  # nothing here may keep a table that `interpret` is letting go
        yield interpret(tables.pop(), options, convention)


def _kept(pages: Iterable[PageTables]) -> list[PageTables]:
    """A page's opening words matter only after a page that has a table."""
    kept: list[PageTables] = []
    for page in pages:
        kept.append(page if kept and kept[-1].pieces else page._replace(opening=None))
    return kept


def _runs_and_prose(pages: Sequence[PageTables], options: Options) -> tuple[list[list[Part]], list[str]]:
    pieces = [piece for page in pages for piece in page.pieces]
    if options.join:
        runs = runs_in(pages, leftovers=not (options.regions or options.layout.pages))
    else:
        runs = [[Part(piece, range(piece.table.columns))] for piece in pieces]
    prose = list(dict.fromkeys(line.text for piece in pieces for line in piece.above + piece.below))
    return runs, prose


def interpret(table: Table, options: Options, convention: Convention | None = None) -> Table:
    """Work out paths, values, sections, findings and confidence afresh from a table's cells and header depth.

    `convention` is the document's, and by default the one that the table remembers.
    """
    convention = convention_of_locale(options.locale) if options.locale else convention or table.convention
    findings = [*_page_findings(table), *word_findings(table)]
    paths, rows = column_paths(table), table.rows
    header, body = _by_column(table)
    starts = [cell.col_start for cell in table.cells[len(header) :]]
    # Each old cell goes as soon as it is typed, so that a long table is not held twice.
    table = replace(table, rows=0, cells=())
    columns = [
        typed_column(index, path, cells, _rule_for(path, options), convention, forced=bool(options.locale))
        for index, (path, cells) in enumerate(zip(paths, body))
    ]
    next_in = [iter(column.cells).__next__ for column in columns]
    sections = section_rows(columns, rows)
    findings += _value_findings(columns, sections, table.scale)
    grid_confidence = round(table.confidence, 3) if table.grid_confidence is None else table.grid_confidence
    if grid_confidence < REVIEW_THRESHOLD:
        findings.append(Finding("uncertain_grid", "the rows and columns were hard to make out"))
    findings.sort(key=lambda finding: TRUST_AFTER[finding.kind])
    trust = prod(TRUST_AFTER[kind] for kind in dict.fromkeys(finding.kind for finding in findings))
    confidence = round(grid_confidence * trust, 3)
    return replace(
        table,
        rows=rows,
        row_levels=row_levels(table, columns[0], rows),
        cells=(*map(_as_heading, header), *[next_in[column]() for column in starts]),
        section_rows=sections,
        column_paths=paths,
        column_kinds=tuple(column.kind for column in columns),
        convention=convention,
        findings=tuple(findings),
        grid_confidence=grid_confidence,
        confidence=confidence,
        needs_review=confidence < REVIEW_THRESHOLD,
    )


def _by_column(table: Table) -> tuple[list[Cell], list[list[Cell]]]:
    """The header's cells, and for each column the body's cells that start in it."""
    header = [
        cell
        for cell in table.cells[: table.header_rows * table.columns]
        if cell.row_start < table.header_rows
    ]
    body: list[list[Cell]] = [[] for _ in range(table.columns)]
    for cell in table.cells[len(header) :]:
        body[cell.col_start].append(cell)
    return header, body


def _as_heading(cell: Cell) -> Cell:
    return cell._replace(kind="text" if cell.text else "empty", unit=None, value=None)


def _convention_of(tables: Sequence[Table], prose: list[str]) -> Convention:
    parts = list(map(_by_column, tables))
    samples = (cells[:: 1 + len(cells) // SAMPLE_CELLS] for _, body in parts for cells in body)
    columns = [Counter([form_of(cell.text) for cell in sample]) for sample in samples]
    headings = [cell.text for header, _ in parts for cell in header]
    return convention_of_document(
        columns, prose + headings, (cell.text for table in tables for cell in table.cells)
    )


def _rule_for(path: tuple[str, ...], options: Options) -> ColumnRule | None:
    if not options.columns:
        return None
    names = (" > ".join(path[start:]).casefold() for start in range(len(path)))
    rules = {" ".join(name.split()).casefold(): rule for name, rule in options.columns.items()}
    return next((rules[name] for name in names if name in rules), None)


def _page_findings(table: Table) -> list[Finding]:
    """These were seen on the page, and cannot be seen again in the table."""
    kinds = ("unreadable_text", "row_left_out", "model_mismatch", "model_failed")
    return [each for each in table.findings if each.kind in kinds and not each.cells]


def _value_findings(columns: Sequence[Column], sections: Sequence[int], scale: str | None) -> list[Finding]:
    labels = {
        cell.row_start: cell.text
        for column in reversed(columns)
        for cell in column.cells
        if cell.kind == "text"
    }
    return [
        *(finding for column in columns for finding in value_findings(column)),
        *total_mismatches(columns, labels, sections, scale),
        *balance_breaks(columns, labels),
    ]
