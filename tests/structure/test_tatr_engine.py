"""The real networks, on pages made here."""

import random

import pytest
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Table

from gridlift.model.box import Box
from gridlift.model.tatr_options import TatrOptions
from gridlift.reading import open_document
from gridlift.structure.assign import assign_words
from gridlift.structure.tatr import TatrEngine

PROSE = (
    "Sales grew in every region this year, and the board expects that they will go on growing in the next."
)


@pytest.fixture(scope="module")
def engine():
    return TatrEngine(TatrOptions())


def ledger(length):
    amounts = random.Random(length)
    body = [[f"Branch {n}", *(f"{amounts.uniform(100, 9999):,.2f}" for _ in range(3))] for n in range(length)]
    return [["Office", "Revenue", "Costs", "Profit"], *body]


def write_report(path, rows, sideways=False):
    """A table beneath some prose; returns a box around the table."""
    rules = [("LINEABOVE", (0, 0), (-1, 1), 0.7, "black"), ("LINEBELOW", (0, -1), (-1, -1), 0.7, "black")]
    table = Table(rows, [130, 100, 100, 100], 18, style=[*rules, ("FONT", (0, 0), (-1, 0), "Helvetica-Bold")])
    width, height = 612, max(792, 18 * len(rows) + 300)
    canvas = Canvas(str(path), pagesize=(height, width) if sideways else (width, height))
    if sideways:
        canvas.transform(0, 1, -1, 0, height, 0)
    canvas.setFontSize(10)
    for line in range(6):
        canvas.drawString(80, height - 80 - 13 * line, PROSE)
    table.wrapOn(canvas, width, height)
    table.drawOn(canvas, 90, height - 200 - 18 * len(rows))
    canvas.save()
    box = Box(90, 200, 520, 200 + 18 * len(rows))
    return Box(box.top, width - box.right, box.bottom, width - box.left) if sideways else box


def table_in(engine, page, region):
    return assign_words(engine.grid(page, region), page.words.within(region), page.number)


@pytest.mark.parametrize("sideways", [False, True])
def test_a_table_is_found_and_read(engine, tmp_path, sideways):
    rows = ledger(9)
    rows[4][2] = ""
    write_report(tmp_path / "report.pdf", rows, sideways)
    with open_document(tmp_path / "report.pdf") as document:
        page = document.page(1)
        (block,) = engine.blocks(page)
        table = table_in(engine, page, block.box)
    assert table.text_rows() == rows
    assert (table.header_rows, table.turns, table.unassigned_word_ids) == (1, int(sideways), ())
    assert table.provenance[0].model_revision.endswith("@7587a7ef111d9dcbf8ac695f1376ab7014340a0c")


@pytest.mark.parametrize("sideways", [False, True])
def test_a_table_with_more_rows_than_the_network_has_queries_is_read_whole(engine, tmp_path, sideways):
    rows = ledger(140)
    region = write_report(tmp_path / "long.pdf", rows, sideways)
    with open_document(tmp_path / "long.pdf") as document:
        table = table_in(engine, document.page(1), region)
    assert table.text_rows() == rows
    assert table.header_rows == 1


def test_a_loose_region_is_trimmed_to_its_table(engine, tmp_path):
    box = write_report(tmp_path / "report.pdf", rows := ledger(5))
    with open_document(tmp_path / "report.pdf") as document:
        table = table_in(engine, document.page(1), Box(10, box.top - 30, 600, 700))
    assert table.text_rows() == rows
    assert table.provenance[0].region == pytest.approx(box, abs=2)
