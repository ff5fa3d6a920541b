"""Which of a document's tables are a template's, and how well it fits them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from gridlift.model.document import PageFailure
from gridlift.model.table import Finding, Table
from gridlift.model.template import Template
from gridlift.structure.template import ALTERED, NAME

MISFITS = {
    "border_through_word": "words run over its column borders",
    "unassigned_words": "some words lie outside its columns",
}


def fitted(tables: Iterable[Table], template: Template) -> tuple[tuple[Table, ...], list[PageFailure]]:
    if own := tuple(_own(tables)):
        return own, []
    sought = " ".join(mark.text for mark in template.landmarks[:8])
    message = f"the template does not fit: no page has {sought!r} laid out as there; extract without it"
    return (), [PageFailure(template.page, message)]


def _own(tables: Iterable[Table]) -> Iterator[Table]:
    """Those found by their landmarks, and what goes on from one of them over a page without being joined."""
    last = None
    for table in tables:
        if table.engine in (NAME, ALTERED):
            yield _with_misfit(
                table, "some of its headings have changed or moved" if table.engine == ALTERED else None
            )
        elif last and table.page == last.cells[-1].page + 1 and not (table.header_rows or table.caption):
            yield _with_misfit(
                table, None if table.columns == last.columns else "it goes on in other columns"
            )
        else:
            last = None
            continue
        last = table


def _with_misfit(table: Table, fault: str | None) -> Table:
    fault = fault or next((MISFITS[each.kind] for each in table.findings if each.kind in MISFITS), None)
    if not fault:
        return table
    finding = Finding("template_mismatch", f"the template does not quite fit: {fault}")
    return replace(table, findings=(finding, *table.findings), needs_review=True)
