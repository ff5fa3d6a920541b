import random

import numpy as np
import pytest
from reading.raw_pdf import pdf, read, read_unicode, show, stream, texts
from reportlab.pdfbase.pdfmetrics import stringWidth

from gridlift.model.box import Box
from gridlift.reading import open_document


def width(text, size=10):
    return stringWidth(text, "Helvetica", size)


def glyph_by_glyph(text, x=100, tracking=0.0):
    return "".join(show(letter, x + width(text[:i]) + i * tracking) for i, letter in enumerate(text))


def test_a_box_is_the_advance_by_the_font_size():
    page = read(show("Net sales"))
    assert texts(page) == ["Net", "sales"]
    assert page.words.boxes[0] == pytest.approx([100, 92, 100 + width("Net"), 102], abs=0.05)
    assert page.words.ids.tolist() == [1_000_000, 1_000_001]


@pytest.mark.parametrize(
    "content",
    [
        "BT /F 1 Tf 10 0 0 10 100 300 Tm (Net) Tj ET",
        "0.1 0 0 0.1 0 0 cm BT /F 100 Tf 1000 3000 Td (Net) Tj ET",
        "1 0 0 -1 0 400 cm BT /F 10 Tf 1 0 0 -1 100 100 Tm (Net) Tj ET",
        "BT /F -10 Tf -1 0 0 -1 100 300 Tm (Net) Tj ET",
        "BT /F 10 Tf 1 0 0.3 1 100 300 Tm (Net) Tj ET",
    ],
)
def test_the_size_is_the_one_shown(content):
    assert read(content).words.boxes[0] == pytest.approx([100, 92, 100 + width("Net"), 102], abs=0.5)


def test_nested_forms_place_their_words_and_keep_the_order_drawn():
    form = "/Subtype /Form /BBox [0 0 400 400]"
    page = read(
        show("first", y=100) + "q 1 0 0 1 50 0 cm /Outer Do Q " + show("last", y=350),
        resources="/XObject << /Outer 5 0 R /Inner 6 0 R >>",
        objects=[
            stream("1 0 0 1 0 100 cm /Inner Do", f"{form} /Matrix [2 0 0 2 0 0]"),
            stream(show("Net", 25, 50, size=5), form),
        ],
    )
    assert texts(page) == ["first", "Net", "last"]
    assert page.words.boxes[1] == pytest.approx([100, 92, 100 + width("Net"), 102], abs=0.05)


def type3(unit):
    """A font whose glyphs are `unit` times the usual size, with wide side bearings."""
    scale = 0.001 * unit
    return {
        "fonts": f"/T << /Type /Font /Subtype /Type3 /FontBBox [0 0 0 0] "
        f"/FontMatrix [{scale} 0 0 {scale} 0 0]"
        " /FirstChar 49 /LastChar 50 /Widths [500 500] /Encoding << /Differences [49 /one /two] >>"
        " /CharProcs << /one 5 0 R /two 6 0 R >> >>",
        "objects": [
            stream("500 0 130 0 370 700 d1 130 0 240 700 re f"),
            stream("500 0 40 0 460 700 d1 40 0 420 700 re f"),
        ],
    }


@pytest.mark.parametrize("unit", [1, 80, 0.2])
def test_a_type_3_font_has_the_size_of_its_glyphs(unit):
    page = read(f"BT /T {10 / unit} Tf 100 300 Td [(21122) {-330 * unit} (1212)] TJ ET", **type3(unit))
    assert texts(page) == ["21122", "1212"]
    assert page.words.sizes == pytest.approx(10, rel=0.25)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("BT /F 10 Tf 100 300 Td [(A) 120 (V) 110 (A) -40 (IL) -250 (T) 130 (o)] TJ ET", ["AVAIL", "To"]),
        (show("TOTAL OF ASSETS", state="3 Tc"), ["TOTAL", "OF", "ASSETS"]),
        (glyph_by_glyph("Millions"), ["Millions"]),
        (glyph_by_glyph("ASSETS", tracking=2.5) + glyph_by_glyph("HELD", 160, 2.5), ["ASSETS", "HELD"]),
        (show("123", state="20 Tc"), ["1", "2", "3"]),
        ("BT /F 10 Tf 100 300 Td (th) Tj 2.8 Tc (ec) Tj 0 Tc [280 (at)] TJ ET", ["the", "cat"]),
        ("BT /F 10 Tf 100 300 Td [(is) -300 (a) -300 (cat)] TJ ET", ["is", "a", "cat"]),
        ("BT /F 10 Tf 100 300 Td [(1) -250 (+) -250 (2) -250 (=) -250 (3)] TJ ET", list("1+2=3")),
        ("BT /I 10 Tf 100 300 Td [(of) -250 (fifty)] TJ ET", ["of", "fifty"]),
        (show("1,234") + show("5,678", 101.8 + width("1,234")), ["1,234", "5,678"]),
        (show("5,678", 100.7 + width("1,234")) + show("1,234"), ["5,678", "1,234"]),
        (show("1,234") + show("5,678", 97 + width("1,234")), ["1,234", "5,678"]),
        (show("12") + show("34", 100.8 + width("12")) + "111.3 290 0.4 30 re f", ["12", "34"]),
        ("BT /F 10 Tf 100 300 Td [(1 ) 278 (,234)] TJ ET", ["1,234"]),
        (show("bo") + show("ld", 100 + width("bo"), font="B"), ["bold"]),
        (show("an inter-") + show("national", y=288), ["an", "inter-", "national"]),
    ],
)
def test_words_end_where_a_reader_sees_them_end(content, expected):
    assert texts(read(content)) == expected


def test_any_cells_drawn_in_any_order_come_back_whole():
    chance = random.Random(0)
    for _ in range(20):
        cells = []
        for row in range(8):
            x = 20
            for _ in range(6):
                text = "".join(chance.choices("0123456789,-%AVTfjil", k=chance.randint(2, 7)))
                cells.append((text, x, 380 - 11 * row))
                x += width(text) + chance.uniform(2.2, 12)
        chance.shuffle(cells)
        page = read("".join(show(*cell) for cell in cells))
        assert texts(page) == [text for text, _, _ in cells]
        assert page.words.boxes[:, 0] == pytest.approx([x for _, x, _ in cells], abs=0.5)


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("(24.91) Tj /F 6 Tf 4 Ts (2) Tj", "24.91²"),
        ("(24.91) Tj 3.5 Ts (2) Tj", "24.91²"),
        ("(10) Tj /F 7 Tf 4 Ts (-3) Tj", "10⁻³"),
        ("(Total) Tj /F 6 Tf 4 Ts (\\(a\\)) Tj", "Total(a)"),
        ("(H) Tj /F 7 Tf -2 Ts (2) Tj /F 10 Tf 0 Ts (O) Tj", "H2O"),
        ("/F 6 Tf 4 Ts (14) Tj /F 10 Tf 0 Ts (C) Tj", "¹⁴C"),
    ],
)
def test_raised_and_lowered_glyphs_stay_in_their_word(operators, expected):
    page = read(f"BT /F 10 Tf 100 300 Td {operators} ET")
    assert texts(page) == [expected]
    assert page.words.boxes[0, [1, 3]] == pytest.approx([92, 102])


def test_a_note_mark_after_a_space_is_raised_but_a_year_after_a_bullet_is_not():
    assert texts(read("BT /F 10 Tf 100 300 Td (24.91 ) Tj /F 6 Tf 4 Ts (2) Tj ET")) == ["24.91", "²"]
    assert texts(read("BT /F 16 Tf 100 300 Td (\x95 ) Tj /F 9 Tf 5 Ts (2019) Tj ET")) == ["•", "2019"]


def test_accents_drawn_apart_join_their_letters():
    content = "BT /F 10 Tf 100 300 Td [(caf) -111 (\xb4) 444 (e) -300 -111 (\xa8) 444 (uber x^2)] TJ ET"
    assert texts(read(content)) == ["café", "über", "x^2"]


@pytest.mark.parametrize(
    "content",
    [
        show("Total", font="B"),
        show("Total", state="2 Tr 0.3 w"),
        show("Total") + show("Total", 100.3),
        show("Total") + "".join(show("x", y=10 * row + 10) for row in range(8)) + show("Total", 100.3),
    ],
)
def test_bold_is_seen_however_it_is_made(content):
    words = read(content + show("plain", y=200)).words
    assert words.texts[words.bold].tolist() == ["Total"]
    assert words.texts.tolist().count("Total") == 1


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ([("营业", 100), ("收入", 114.5), ("2023", 129), ("年", 155.5)], ["营业收入2023年"]),
        ([("本期", 100), ("上期", 118)], ["本期", "上期"]),
        ([("𠀀𝛽x", 100)], ["𠀀𝛽x"]),
        ([("ﬁnal", 100)], ["final"]),
        ([("-1,234.50 םולש", 100)], ["-1,234.50", "שלום"]),
        ([("12.5% ةبسن 2023-ב", 100)], ["12.5%", "نسبة", "ב-2023"]),
        ([("(םולש) (15)", 100)], ["(שלום)", "(15)"]),
        ([("١٢٣ ددع", 100)], ["١٢٣", "عدد"]),
    ],
)
def test_other_scripts(runs, expected):
    assert texts(read_unicode(*runs)) == expected


@pytest.mark.parametrize(
    ("font", "drawn", "meant"),
    [
        ("ABCDEF+SymbolMT", "\uf0b7\uf0b1\uf02d\uf0b3\uf06d", "•±−≥μ"),
        ("Wingdings-Regular", "\uf0a7\uf0fc", "▪✓"),
    ],
)
def test_private_codes_of_symbol_fonts_become_what_they_show(font, drawn, meant):
    assert texts(read_unicode((drawn, 100), name=font)) == [meant]


@pytest.mark.parametrize(
    ("font", "drawn", "meant"),
    [
        ("ABCDEF+AdvP4C4E74", "¼ðÞþ", "=()+"),
        ("CMSY7", "01", "′∞"),
        ("AdvP4C4E51", "a:b", "a.b"),
        ("AdvPTimes", "¼:0", "¼:0"),
    ],
)
def test_a_mathematical_font_shows_signs_at_the_codes_of_other_characters(font, drawn, meant):
    assert texts(read_unicode((drawn, 100), name=font)) == [meant]


@pytest.mark.parametrize("matrix", ["1 0 0 1", "0 1 -1 0"])
@pytest.mark.parametrize(
    ("ink", "meant"),
    [
        ((80, 230, 690, 270), "−"),
        ((80, -120, 690, -80), "\ufffd"),  # an underscore
        ((80, 130, 690, 370), "\ufffd"),  # an equals sign
        ((330, 220, 430, 300), "\ufffd"),  # a dot
    ],
)
def test_a_minus_that_its_font_does_not_name_is_known_by_its_ink(matrix, ink, meant):
    left, bottom, right, top = ink
    page = read(
        f"BT /S 10 Tf {matrix} 100 200 Tm (\\004) Tj /F 10 Tf (1.5) Tj ET",
        fonts="/S << /Type /Font /Subtype /Type3 /FontBBox [0 -200 770 800] /FontMatrix [.001 0 0 .001 0 0]"
        " /FirstChar 4 /LastChar 4 /Widths [770] /Encoding << /Differences [4 /C0] >>"
        " /CharProcs << /C0 5 0 R >> >>",
        objects=[
            stream(
                f"770 0 {left} {bottom} {right} {top} d1 {left} {bottom} {right - left} {top - bottom} re f"
            )
        ],
    )
    assert texts(page) == [f"{meant}1.5"]


@pytest.mark.parametrize(("rise", "meant"), [(4, "37°C"), (0, "37◦C")])
def test_a_raised_ring_is_a_degree_sign(rise, meant):
    content = f"BT /F 10 Tf 100 300 Td (37) Tj /R 7 Tf {rise} Ts (o) Tj /F 10 Tf 0 Ts (C) Tj ET"
    ring = "/R << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode 5 0 R >>"
    assert texts(read(content, fonts=ring, objects=[stream("1 beginbfchar <6F> <25E6> endbfchar")])) == [
        meant
    ]


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ([("De", 100), ("ﬁ", 112), ("cit", 118)], ["Deficit"]),
        ([("De", 100), ("ﬁ", 112), (" cit", 112)], ["Deficit"]),
        ([("staﬀ costs", 100)], ["staff", "costs"]),
    ],
)
def test_a_ligature_drawn_by_itself_or_over_a_space_stays_in_its_word(runs, expected):
    assert texts(read_unicode(*runs)) == expected


def test_the_letters_of_arabic_ligatures_are_in_logical_order():
    assert texts(read_unicode((["د", "لم", "ا", " ", "م", "ﻻ", "س"], 100))) == ["المد", "سلام"]


def test_actual_text_stands_for_its_glyphs():
    assert texts(read(f"/Span << /ActualText (Total) >> BDC {show('Xyzzy')} EMC")) == ["Total"]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("matrix", ["1 0 0 1", "0 1 -1 0", "-1 0 0 -1", "0 -1 1 0"])
def test_boxes_hold_the_ink_of_a_turned_and_cropped_page(rotation, matrix):
    content = f"BT /F 20 Tf {matrix} 180 210 Tm (Net sales) Tj ET" + show("margin", 2, 2)
    with open_document(pdf(content, page=f"/Rotate {rotation} /CropBox [50 30 350 390]")) as reader:
        page = reader.page(1)
        rows, columns = (np.asarray(page.render(page.box, 1).convert("L")) < 128).nonzero()
    assert texts(page) == ["Net", "sales"]
    ink = (columns.min(), rows.min(), columns.max(), rows.max())
    assert Box.around(page.words.boxes) == pytest.approx(ink, abs=6)
    upright = page.words.turned(page.words.main_turns)
    assert upright.boxes[0, 2] < upright.boxes[1, 0]
    assert upright.sizes == pytest.approx(20)


def test_a_crooked_line_keeps_its_words_and_their_size():
    page = read("BT /F 10 Tf 0.999 0.04 -0.04 0.999 20 300 Tm (Net sales of the year 1,234.50) Tj ET")
    assert texts(page) == ["Net", "sales", "of", "the", "year", "1,234.50"]
    assert page.words.sizes == pytest.approx(10, abs=0.01)


def test_more_glyphs_than_one_batch_of_calls():
    line = " ".join(map(str, range(1000, 1060)))
    page = read("".join(show(line, 5, 390 - 4 * row, size=2) for row in range(90)))
    assert texts(page) == line.split() * 90
