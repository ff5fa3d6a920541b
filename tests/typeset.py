"""Small pages with a known table, and what gridlift reads from them."""

from dataclasses import replace

import gridlift
from gridlift.model.grid import Span
from gridlift.synthetic.chance import Chance
from gridlift.synthetic.content import Content, Entry
from gridlift.synthetic.drawing import Drawing, Font, LabelledPage, to_pdf
from gridlift.synthetic.lines import Room
from gridlift.synthetic.styles import Style
from gridlift.synthetic.typesetting import typeset_as_given

ROOM = Room(60, 70, 475, 700, Font("Helvetica", 10))
PROSE = (
    "The survey was repeated in the following spring, when the rivers were still high and several of the "
    "stations could be reached only by boat. Counts from the two years are compared below. They agree well "
    "at most of the sites, although the upper reaches held fewer young fish than had been expected."
)
GRID = Style(
    horizontals=frozenset({"top", "bottom", "header", "levels", "rows"}),
    verticals=frozenset({"sides", "columns"}),
)
THREE_RULES = Style(horizontals=frozenset({"top", "bottom", "header", "spanners"}))
BARE = Style()
COUNTS = [
    ["Station", "Depth", "Trout", "Salmon"],
    ["Upper weir", "1.25", "120", "14"],
    ["Mill pond", "3.40", "86", "230"],
    ["Old bridge", "0.95", "1,342", "57"],
    ["Estuary", "6.10", "9", "411"],
]


def content(rows, spans=(), header_rows=1):
    """`spans` are (row_start, row_end, col_start, col_end), each with its text at its top left."""
    merged = {(span[0], span[2]): Span(*span) for span in spans}
    entries = [
        Entry(
            merged.get(entry.span[::2], entry.span),
            entry.text.lstrip(),
            int(entry.text[0] == " "),
            rows[entry.span[0]][0].startswith("Total"),
        )
        for entry in Content.of_rows(rows).entries
    ]
    return Content(entries, header_rows)


def table(content, style, room=ROOM, **changes):
    return typeset_as_given(content, replace(style, **changes), room, Chance(0))


def among_prose(make, room=ROOM):
    """A page's drawing, with what `make` draws in a room between two paragraphs."""
    drawing = room.paragraph(PROSE)
    drawing.add(make(room.below(drawing.bottom + 14)))
    drawing.add(room.below(drawing.bottom + 16).paragraph(PROSE))
    return drawing


def together(*drawings):
    whole = Drawing()
    for drawing in drawings:
        whole.add(drawing)
    return whole


def pdf_of(drawing):
    return to_pdf([LabelledPage(595, 842, drawing)])


def read(drawing, **options):
    return gridlift.extract(pdf_of(drawing), join=False, **options).tables


def cells_of(table):
    return {tuple(cell[:4]): "".join(cell.text.split()) for cell in table.cells if cell.text}


def labels_of(drawing):
    return [
        {tuple(span): "".join(text.split()) for span, text in table.cells.items() if text}
        for table in drawing.tables
    ]


def assert_read_exactly(drawing, **options):
    assert [cells_of(table) for table in read(drawing, **options)] == labels_of(drawing)
