"""Pages and tables laid out by hand, so that these tests do not depend on an engine."""

from dataclasses import dataclass, field
from itertools import accumulate

from gridlift import meaning
from gridlift.model.box import Box
from gridlift.model.grid import Grid, Provenance, Span
from gridlift.model.options import Options
from gridlift.model.page import Graphics, Page
from gridlift.model.words import Words
from gridlift.structure.assign import assign_words

WIDTH, HEIGHT = 600.0, 800.0
SIZE, ROW = 10.0, 14.0


@dataclass
class Sheet:
    number: int = 1
    turns: int = 0
    source: str = "text_layer"
    words: list = field(default_factory=list)
    grids: list = field(default_factory=list)

    def line(self, text, top, left=50.0, size=SIZE, bold=False):
        for word in text.split(" "):
            right = left + 0.4 * size * len(word)
            if word:
                self.words.append((word, Box(left, top, right, top + size), bold))
            left = right + 0.25 * size
        return self

    def table(self, rows, top=100.0, left=50.0, widths=None, header=1, bold=(), spans=(), confidence=1.0):
        widths = widths or [170.0] + [80.0] * (len(rows[0]) - 1)
        xs = tuple(accumulate(widths, initial=left))
        ys = tuple(top + ROW * row for row in range(len(rows) + 1))
        for number, (row, y) in enumerate(zip(rows, ys)):
            for text, x in zip(row, xs):
                self.line(text, y + 2, x + 2, bold=number in bold)
        region = Box(xs[0], ys[0], xs[-1], ys[-1]).turned(-self.turns)
        merged = tuple(map(Span._make, spans))
        self.grids.append(
            Grid(xs, ys, "test", Provenance(region), merged, header, turns=self.turns, confidence=confidence)
        )
        return self

    def read(self):
        texts, boxes, bold = zip(*self.words) if self.words else ((), (), ())
        upright = Words.on_page(self.number, texts, boxes, bold=bold)
        words = upright.turned(-self.turns)
        page = Page(self.number, WIDTH, HEIGHT, words, Graphics(), None, self.source)
        tables = [
            assign_words(grid, words.within(grid.provenance.region), self.number) for grid in self.grids
        ]
        return meaning.page_tables(tables, page)


def finished(*sheets, **options):
    return list(meaning.finish((sheet.read() for sheet in sheets), Options(**options)))


def table_of(rows, header=1, spans=(), **options):
    (table,) = finished(Sheet().table(rows, header=header, spans=spans), **options)
    return table


def column_of(texts, heading="X", **options):
    return table_of([["", heading], *(["", text] for text in texts)], **options)


def values(table, column=-1):
    cells = [cell for cell in table.cells if cell.col_start == column % table.columns]
    return [cell.value if cell.value is None else str(cell.value) for cell in cells[table.header_rows :]]


def kinds_found(table):
    return [finding.kind for finding in table.findings]
