"""Scans from file to tables: which pages are recognised, and in which frame the results are."""

import io
import re
import subprocess
import sys

import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFilter
from reading.scanned import ROWS, SCALE, drawn, pasted, picture_of, rules, saved, scan_of, table, text
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

import gridlift
from gridlift.export.json import write_json
from gridlift.model.box import Box
from gridlift.model.skew import Skew
from gridlift.model.tilting import levelled, tilted
from gridlift.model.words import UNREAD
from gridlift.pipeline import read_page
from gridlift.reading import open_document, scans
from gridlift.structure.geometry import GeometryEngine

PDF = drawn(text("Table 1. Sales by region"), table, rules)
PICTURE = picture_of(drawn(table, rules)).crop((75, 130, 825, 405))
PLACE = 40, 300, 300, 110


def on_a_page(picture, *painters):
    return drawn(text("Results for the year", y=450), pasted(picture, PLACE), *painters, size=(400, 500))


def chart(canvas):
    for index, label in enumerate(["North", "South", "East", "West"]):
        canvas.rect(70 + 70 * index, 40, 40, 30 + 35 * index, fill=1)
        canvas.drawString(75 + 70 * index, 25, label)
        canvas.drawString(30, 40 + 45 * index, str(20 * index))


def photo():
    noise = np.random.default_rng(0).integers(0, 255, (30, 50, 3), np.uint8)
    return Image.fromarray(noise).resize((900, 550), Image.BICUBIC).filter(ImageFilter.DETAIL)


def rows_of(document):
    assert not document.failures
    return [each.text_rows() for each in document.tables]


@pytest.fixture
def no_extra(monkeypatch):
    monkeypatch.setattr(scans, "_has_ocr", lambda: False)


@pytest.fixture(scope="module")
def tilted_scan():
    image = scan_of(PDF, 3)
    return image, gridlift.extract(saved(image))


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_scanned_pdf_gives_its_table_whichever_way_up(degrees):
    pdf = pypdfium2.PdfDocument(saved(scan_of(PDF), "PDF", resolution=72 * SCALE, quality=60))
    pdf[0].set_rotation(degrees)
    pdf.save(file := io.BytesIO())
    document = gridlift.extract(file)
    assert rows_of(document) == [ROWS]
    assert document.pages[0].text_source == "ocr"
    assert (document.tables[0].turns, document.tables[0].caption) == (
        -degrees // 90 % 4,
        "Table 1. Sales by region",
    )


def test_boxes_hold_their_ink_on_the_page_as_it_is(tilted_scan):
    image, document = tilted_scan
    (found,) = document.tables
    ink = np.asarray(scan_of(drawn(table), 3)) < 128
    for word in found.words:
        left, top, right, bottom = map(round, word.box.padded(2))
        assert ink[top:bottom, left:right].any()
        ink[top:bottom, left:right] = False
    assert not ink.any()
    for cell in found.cells:
        assert cell.box.holds(found.words.boxes[np.isin(found.words.ids, cell.word_ids)]).all()
    assert document.pages[0][1:3] == image.size


def test_a_saved_result_can_be_set_level_again(tilted_scan):
    write_json(tilted_scan[1], file := io.BytesIO())
    (found,) = gridlift.load(file.getvalue()).tables
    level = levelled(found)
    assert len({cell.box.left for cell in level.cells}) == found.columns
    assert len({cell.box.left for cell in found.cells}) == len(found.cells)
    assert tilted(level) == found


@settings(derandomize=True, max_examples=50)
@given(st.floats(-20, 20), st.tuples(*[st.floats(0, 900)] * 4))
def test_levelling_undoes_tilting(degrees, numbers):
    skew, (left, top, width, height) = Skew(degrees, Box(0, 0, 600, 800)), numbers
    boxes = np.array([[left, top, left + width, top + height]], np.float32)
    assert skew.levelled(skew.tilted(boxes)) == pytest.approx(boxes, abs=0.01)


def test_a_region_is_given_on_the_page_as_it_is(tilted_scan):
    image, document = tilted_scan
    regions = [{"page": 1, "box": list(document.tables[0].box)}]
    assert rows_of(gridlift.extract(saved(image), regions=regions)) == [ROWS]


def test_a_table_pasted_as_a_picture():
    document = gridlift.extract(on_a_page(PICTURE))
    assert rows_of(document) == [ROWS]
    assert Box(40, 90, 340, 200).holds(document.tables[0].words.boxes).all()


def test_a_scan_with_a_stamp_in_its_text_layer():
    assert rows_of(gridlift.extract(drawn(pasted(scan_of(PDF)), text("Received 4 May", 250, 8)))) == [ROWS]


NO_TABLE = {
    "blank": lambda: saved(scan_of(drawn())),
    "one pixel": lambda: saved(Image.new("L", (1, 1))),
    "photo": lambda: saved(photo(), "JPEG"),
    "pasted photo": lambda: on_a_page(photo()),
    "chart": lambda: saved(picture_of(drawn(chart))),
    "pasted chart": lambda: on_a_page(picture_of(drawn(chart))),
}


@pytest.mark.parametrize("name", NO_TABLE)
def test_what_has_no_table_is_no_error(name):
    assert rows_of(gridlift.extract(NO_TABLE[name]())) == []


@pytest.mark.parametrize("name", NO_TABLE)
def test_nor_is_it_without_the_extra(name, no_extra):
    assert rows_of(gridlift.extract(NO_TABLE[name]())) == []


def test_without_the_extra_a_scan_is_reported(no_extra):
    for data in saved(scan_of(PDF)), drawn(pasted(scan_of(PDF)), text("Page 4", 250, 8)), on_a_page(PICTURE):
        (failure,) = gridlift.extract(data).failures
        assert 'pip install "gridlift[ocr]"' in failure.message


def test_without_the_extra_the_page_s_own_table_is_kept(no_extra):
    document = gridlift.extract(on_a_page(PICTURE, table, rules))
    assert ([each.text_rows() for each in document.tables], len(document.failures)) == ([ROWS], 1)


def garbled():
    """The glyphs show the table, and say that they are private characters."""
    registerFont(TTFont("Vera", "Vera.ttf"))

    def paint(canvas):
        canvas.setFont("Vera", 10)
        table(canvas)
        rules(canvas)

    return re.sub(rb"(<[0-9A-F]{2}> <)00", rb"\1E0", drawn(paint, pageCompression=0))


def test_a_garbled_text_layer_is_replaced():
    assert rows_of(gridlift.extract(garbled())) == [ROWS]


def test_without_the_extra_a_garbled_text_layer_is_reported(no_extra):
    assert "garbled; run `pip install" in gridlift.extract(garbled()).failures[0].message


def test_a_native_page_loads_nothing_of_the_extra():
    program = (
        "import sys, gridlift; assert gridlift.extract(sys.stdin.buffer.read()).tables; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], input=on_a_page(photo(), table, rules))
    assert not {b"cv2", b"rapidocr"} & set(loaded.split())


def test_an_engine_looks_for_tables_only_among_the_words_for_which_it_had_the_page_read():
    seen = []

    class Watched(GeometryEngine):
        def blocks(self, page):
            seen.append("".join(page.words.texts))
            return super().blocks(page)

    line = "The counts from both of the two years agree well at most of the sites."
    paragraph = [text(line, y=460 - 12 * index) for index in range(4)]
    with open_document(saved(scan_of(drawn(*paragraph, table, rules, size=(400, 500))))) as reader:
        result = read_page(reader.page(1), Watched(), gridlift.Options())
    assert UNREAD in "".join(result.tables.opening.words.texts)
    assert not any(UNREAD in each for each in seen)
