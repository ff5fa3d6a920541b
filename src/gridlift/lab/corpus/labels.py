"""Labels are gridlift's result JSON, with one table for each of a document's regions, in their order."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from gridlift.export.json import load
from gridlift.lab.config import Split
from gridlift.lab.experiment import Case, Experiment, made_by
from gridlift.meaning.corrections.panels import moved_down, panels_of
from gridlift.model.document import Document
from gridlift.model.errors import InputError
from gridlift.model.grid import Provenance, Span
from gridlift.model.table import Table
from gridlift.model.tilting import levelled


def labelled_cases(lab: Experiment, split: Split) -> list[tuple[Case, Table]]:
    pairs: list[tuple[Case, Table]] = []
    for document, group in groupby(lab.cases(split), lambda case: case.document):
        path = made_by("prepare", lab.labels / split / f"{document.stem}.json")
        cases, tables = list(group), load(path).tables
        if len(cases) != len(tables):
            raise InputError(f"{path} does not match {lab.regions}; run `gridlift lab prepare` again")
        pairs += zip(cases, tables)
    return pairs


def is_merged(span: Span) -> bool:
    return (span.row_end - span.row_start) * (span.col_end - span.col_start) > 1


def unjoined(result: Document) -> Document:
    """With a table for each page's piece of a table, since the model sees one page at a time."""
    return replace(result, tables=tuple(piece for table in result.tables for piece in _pieces(table)))


def _pieces(table: Table) -> Iterator[Table]:
    table = levelled(table)
    panels = panels_of(table)
    for panel in panels:
        # A later piece's region may hold a repeated header, which has no cells.
        region, rows = panel.box if panel.first_row else panel.region, panel.rows
        yield Table(
            page=panel.page,
            box=panel.box,
            rows=len(rows),
            columns=table.columns,
            cells=tuple(moved_down(panel.cells, -rows.start)),
            words=table.words[table.words.pages == panel.page].within(region),
            engine=table.engine,
            provenance=(Provenance(region),),
            turns=table.turns,
            header_rows=max(table.header_rows - rows.start, 0),
            section_rows=tuple(row - rows.start for row in table.section_rows if row in rows),
        )
