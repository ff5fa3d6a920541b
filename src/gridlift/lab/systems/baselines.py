"""The systems that learn nothing from the corpus: pdfplumber, and gridlift's geometry engine."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import pdfplumber
from pdfplumber.page import Page as PlumberPage
from pdfplumber.table import Table as PlumberTable

from gridlift.engines import engine_for
from gridlift.lab.config import Plumbing
from gridlift.lab.experiment import Case, Experiment
from gridlift.lab.systems.predictions import BASELINES, run_systems
from gridlift.model.box import Box
from gridlift.model.grid import Grid, Prediction, Provenance, Span
from gridlift.model.options import Options
from gridlift.model.page import Block, Page
from gridlift.model.table import Table
from gridlift.pipeline import table_in
from gridlift.structure.assign import assign_words
from gridlift.synthetic.content import positions


def baseline(lab: Experiment) -> None:
    options = Options(engine="geometry")

    def extract(case: Case, page: Page) -> tuple[Table | None, Table]:
        with plumbed(case) as region:
            attempts = (plumber_table(region, settings, case, page) for settings in lab.config.pdfplumber)
            found = next(filter(None, attempts), None)
        return found, table_in(Block(case.region, "table"), page, engine_for(options), options)

    run_systems(lab, BASELINES, extract)


@contextmanager
def plumbed(case: Case) -> Iterator[PlumberPage]:
    with pdfplumber.open(case.document, pages=[case.page]) as pdf:
        page = pdf.pages[0]
        left, top, right, bottom = _moved(case.region, *page.cropbox[:2])
        yield page.crop((left, top, right, bottom), strict=False)


def plumber_table(region: PlumberPage, settings: Plumbing, case: Case, page: Page) -> Table | None:
    """The largest table, with pdfplumber's own text. Word ids come from gridlift's assignment."""
    found = region.find_table(settings.model_dump())
    if found is None:
        return None
    left, top = region.root_page.cropbox[:2]
    boxes = [_moved(cell, -left, -top) for cell in found.cells]
    grid = _grid(boxes, case.region)
    texts = _texts(found)
    row_at, column_at = _places(grid.row_borders), _places(grid.column_borders)
    text_at = {(row_at[box.top], column_at[box.left]): texts[cell] for box, cell in zip(boxes, found.cells)}
    table = assign_words(grid, page.words.within(case.region), page.number)
    return replace(table, cells=tuple(c._replace(text=text_at.get(c.place, "")) for c in table.cells))


def _texts(found: PlumberTable) -> dict[object, str]:
    rows = zip(found.rows, found.extract())
    return {cell: text or "" for row, texts in rows for cell, text in zip(row.cells, texts)}


def _grid(cells: Sequence[Box], region: Box) -> Grid:
    xs = tuple(sorted({edge for cell in cells for edge in cell[::2]}))
    ys = tuple(sorted({edge for cell in cells for edge in cell[1::2]}))
    row_at, column_at = _places(ys), _places(xs)
    merged: list[Span] = []
    taken: set[tuple[int, int]] = set()
    for left, top, right, bottom in cells:
        span = Span(row_at[top], row_at[bottom], column_at[left], column_at[right])
        covered = set(positions(span))
        if len(covered) > 1 and taken.isdisjoint(covered):
            merged.append(span)
            taken |= covered
    provenance = Provenance(region, tuple(Prediction("cell", 1.0, cell) for cell in cells))
    return Grid(xs, ys, "pdfplumber", provenance, tuple(merged))


def _places(borders: Sequence[float]) -> dict[float, int]:
    return {border: place for place, border in enumerate(borders)}


def _moved(box: Sequence[float], across: float, down: float) -> Box:
    """pdfplumber measures from the media box, and gridlift from the crop box."""
    return Box(*(round(edge + shift, 3) for edge, shift in zip(box, (across, down) * 2)))
