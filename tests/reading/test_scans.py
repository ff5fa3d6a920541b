"""Words and graphics from pixels, with the real networks."""

import numpy as np
import pytest
from PIL import ImageOps
from reading.scanned import ROWS, SCALE, drawn, picture_of, recognised, rules, saved, scan_of, table, text

from gridlift.model.box import Box
from gridlift.model.page import Block
from gridlift.model.words import UNREAD
from gridlift.reading import open_document

CELLS = [cell for row in ROWS for cell in row]


def scanned_words(*painters, **options):
    return recognised(saved(scan_of(drawn(*painters, **options)))).words


@pytest.mark.parametrize("degrees", [-7, 0, 1.3])
def test_words_and_rules_lie_where_the_text_layer_has_them(degrees):
    pdf = drawn(table, rules)
    with open_document(pdf) as reader:
        native = reader.page(1)
    page = recognised(saved(scan_of(pdf, degrees)))
    assert page.words.texts.tolist() == CELLS
    assert (page.skew.degrees if page.skew else 0) == pytest.approx(-degrees, abs=0.1)
    assert abs(page.words.boxes / SCALE - native.words.boxes).max() < 2
    assert page.graphics.horizontals / SCALE == pytest.approx(native.graphics.horizontals, abs=1.5)
    assert not len(page.graphics.verticals)
    assert 0.5 < page.words.confidence.min() < 1


def test_a_rule_parts_close_numbers():
    def close(canvas):
        for y in (150, 136, 122):
            canvas.drawRightString(148, y, "1,234")
            canvas.drawString(152, y, "5,678")
        canvas.setLineWidth(0.5)
        canvas.line(150, 115, 150, 162)

    page = recognised(saved(scan_of(drawn(close))))
    assert page.words.texts.tolist() == ["1,234", "5,678"] * 3
    assert len(page.graphics.verticals) == 1


def test_lone_signs_are_read_and_leaders_are_not():
    def lines(canvas):
        for y, label, amount in [(150, "Cash", "410"), (130, "Loans", "—"), (110, "Bonds", "–")]:
            canvas.drawString(25, y, "•")
            canvas.drawString(45, y, label + " ." * 20)
            canvas.drawString(240, y, "$")
            canvas.drawRightString(300, y, amount)

    expected = ["•", "Cash", "$", "410", "•", "Loans", "$", "—", "•", "Bonds", "$", "–"]
    assert scanned_words(lines).texts.tolist() == expected


def test_light_text_on_a_dark_band():
    def header(canvas):
        canvas.setFillGray(0.25)
        canvas.rect(35, 144, 290, 19, stroke=0, fill=1)
        canvas.setFillGray(1)
        table(canvas, ROWS[:1])

    page = recognised(saved(scan_of(drawn(header, lambda canvas: table(canvas, ROWS[1:], 130)))))
    assert page.words.texts.tolist() == CELLS
    assert page.graphics.fills / SCALE == pytest.approx(np.array([[35, 57, 325, 76]]), abs=3)


def test_a_dark_screenshot():
    page = recognised(saved(ImageOps.invert(picture_of(drawn(table, rules)))))
    assert (page.words.texts.tolist(), len(page.graphics.horizontals)) == (CELLS, 3)


def test_a_sideways_heading_and_a_bold_one():
    def headings(canvas):
        canvas.setFont("Helvetica-Bold", 10)
        canvas.drawString(40, 195, "Summary")
        canvas.setFont("Helvetica", 10)
        canvas.rotate(90)
        canvas.drawString(70, -20, "Quarterly")

    words = scanned_words(table, headings)
    assert words.texts[words.turns == 1].tolist() == ["Quarterly"]
    assert words.texts[words.bold].tolist() == ["Summary"]


def test_prose_is_recognised_only_near_a_table():
    sentence = "The figures were prepared on the same basis as last year"
    far, near = [text(sentence, y=y) for y in (380, 368)], [text(sentence, y=y) for y in (45, 33)]
    data = saved(scan_of(drawn(*far, table, *near, size=(360, 420))))
    words = recognised(data, [Block(Box(90, 640, 810, 890), "table")]).words
    unread = words.confidence == 0
    assert words.texts[~unread].tolist() == CELLS + sentence.split() * 2
    assert set("".join(words.texts[unread])) == {UNREAD}
