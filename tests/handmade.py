"""Small tables and PDFs, and the real command, for the tests of exports, batches and the command."""

import subprocess
import sys
from itertools import product

from reportlab.pdfgen.canvas import Canvas

from gridlift import meaning
from gridlift.model.box import Box
from gridlift.model.document import Document, Source
from gridlift.model.grid import Grid, Provenance, Span
from gridlift.model.options import Options
from gridlift.model.words import Words
from gridlift.structure.assign import assign_words

COMMAND = [sys.executable, "-m", "gridlift"]
HEADER = ["Item", "Description", "Quantity", "Amount"]
STATEMENT_BOX = (50, 62, 530, 202)  # of a statement with the default number of rows


def table_of(rows, spans=(), header_rows=1, page=1):
    """A finished table with this text, each cell's as one word."""
    xs = tuple(100.0 * column for column in range(len(rows[0]) + 1))
    ys = tuple(20.0 * row for row in range(len(rows) + 1))
    provenance = Provenance(Box(0.0, 0.0, xs[-1], ys[-1]), page=page)
    grid = Grid(xs, ys, "geometry", provenance, tuple(map(Span._make, spans)), header_rows)
    places = [(r, c) for r, c in product(range(grid.rows), range(grid.columns)) if rows[r][c]]
    boxes = [(xs[c] + 5, ys[r] + 5, xs[c] + 60, ys[r] + 15) for r, c in places]
    words = Words.on_page(page, [rows[r][c] for r, c in places], boxes)
    return meaning.interpret(assign_words(grid, words, page), Options())


def results_table():
    rows = [
        ["Region", "Shop", "2025", ""],
        ["", "", "Units", "Profit"],
        ["North", "Harbour", "120", "1,204.50"],
        ["", "Station", "35", "(310.00)"],
        ["South", "Market", "–", "96.20"],
    ]
    return table_of(rows, [(0, 2, 0, 1), (0, 2, 1, 2), (0, 1, 2, 4), (2, 4, 0, 1)], header_rows=2)


def document_of(*tables, name="report.pdf"):
    return Document(Source(name, "0" * 64, 1), tables)


def statement_rows(page=1, rows=6, seed=0):
    numbers = range(seed + (page - 1) * rows, seed + page * rows)
    return [
        [f"A{n}", f"Spare part {n}", str(n * 7 % 40 + 1), f"{n * n * 37.25 % 9000 + 1:,.2f}"] for n in numbers
    ]


def make_statement(path, pages=1, rows=6, seed=0, password=None):
    """A ruled table under the same header on each page."""
    path.parent.mkdir(parents=True, exist_ok=True)
    canvas = Canvas(str(path), pagesize=(595, 842), encrypt=password, invariant=True)
    xs, ys = [50 + 120 * column for column in range(5)], [780 - 20 * row for row in range(rows + 2)]
    for page in range(1, pages + 1):
        canvas.grid(xs, ys)
        for y, row in zip(ys, [HEADER, *statement_rows(page, rows, seed)]):
            canvas.setFont("Helvetica-Bold" if row is HEADER else "Helvetica", 10)
            for x, text in zip(xs, row):
                canvas.drawString(x + 5, y - 14, text)
        canvas.showPage()
    canvas.save()
    return path


def gridlift_command(*arguments, cwd=None):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", cwd=cwd)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
