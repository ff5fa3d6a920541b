import pytest
from reading.raw_pdf import image, read, read_unicode, show, stream, texts

from gridlift.model.words import Mark

PROSE = "".join(
    show("words of the page that anyone can see here and there", 50, 240 - 12 * row) for row in range(8)
)


def marked(page, mark):
    return page.words.texts[page.words.marks == mark].tolist()


@pytest.mark.parametrize(
    ("line", "content", "leader"),
    [
        ("Sales........12", ["Sales", "12"], "........"),
        ("Sales . . . . . 12", ["Sales", "12"], "....."),
        ("Acme Inc.  . . . . . 12", ["Acme", "Inc.", "12"], "....."),
        ("Rate . . . . .   .05", ["Rate", ".05"], "....."),
        ("Sales\x85\x85\x85 12", ["Sales", "12"], "………"),
    ],
)
def test_leaders_are_words_of_their_own(line, content, leader):
    page = read(show(line))
    assert marked(page, Mark.CONTENT) == content
    assert marked(page, Mark.DOT_LEADER) == [leader]


def test_a_few_dots_are_a_value():
    page = read(
        show("etc...") + show("...", 150) + show("..", 180) + show("\x85", 210) + show("1.2.3.4", 240)
    )
    assert marked(page, Mark.CONTENT) == ["etc...", "...", "..", "…", "1.2.3.4"]


def test_a_short_leader_is_known_by_the_long_ones():
    page = read(show("Tax . . . . . .", font="C") + show("Long name . .  ", 112, 288, font="C"))
    assert marked(page, Mark.DOT_LEADER) == ["......", ".."]


@pytest.mark.parametrize(("line", "level"), [("_" * 12, 101.2), ("-" * 20, 97.2)])
def test_a_typed_line_is_a_rule(line, level):
    page = read(show(line) + show("---", y=250))
    assert marked(page, Mark.CONTENT) == ["---"]
    ((left, top, right, bottom),) = page.graphics.horizontals
    assert (left, (top + bottom) / 2, right) == pytest.approx((100, level, 166.7), abs=0.5)


@pytest.mark.parametrize(
    "overlay",
    [
        "BT /F 60 Tf 0.7 0.7 -0.7 0.7 100 100 Tm (DRAFT) Tj ET",
        "0.8 g BT /F 12 Tf 0.87 0.5 -0.5 0.87 100 100 Tm (DRAFT) Tj ET",
        show("DRAFT", 60, 170, size=60, state="0.85 g"),
        show("DRAFT", 60, 170, size=60, state="/Faint gs"),
    ],
)
def test_watermarks(overlay):
    assert marked(read(PROSE + overlay), Mark.WATERMARK) == ["DRAFT"]


def test_slanted_headings_and_pale_titles_are_content():
    heading = "BT /F 10 Tf 0.7 0.7 -0.7 0.7 300 260 Tm (Net sales) Tj ET "
    page = read(PROSE + heading + show("Results", 50, 340, size=40, state="0.7 g"))
    assert marked(page, Mark.CONTENT)[-3:] == ["Net", "sales", "Results"]


@pytest.mark.parametrize(
    "content",
    [
        show("secret", state="3 Tr"),
        show("secret", state="/Clear gs"),
        show("secret", state="1 g"),
        f"q 0 0 50 50 re W n {show('secret')} Q ",
        image(0, 0, 400, 400) + show("secret", state="3 Tr"),
    ],
)
def test_text_that_cannot_be_seen(content):
    assert marked(read(content + PROSE), Mark.INVISIBLE) == ["secret"]


def test_a_form_hides_what_lies_outside_its_box():
    form = stream(show("shown", 10, 10) + show("secret"), "/Subtype /Form /BBox [0 0 80 80]")
    page = read("/X Do", resources="/XObject << /X 5 0 R >>", objects=[form])
    assert page.words.marks.tolist() == [Mark.CONTENT, Mark.INVISIBLE]


def test_a_value_that_is_whited_out_gives_way_to_its_correction():
    old = show("1,234") + show("9,999", 200) + show("kept", 300) + PROSE
    page = read(old + "q 1 g 95 295 150 15 re f /Faint gs 295 295 50 15 re f Q " + show("1,235"))
    assert marked(page, Mark.INVISIBLE) == ["1,234", "9,999"]


def test_white_text_on_a_dark_cell_is_content():
    assert marked(read("90 290 80 25 re f " + show("Total", state="1 g")), Mark.CONTENT) == ["Total"]


@pytest.mark.parametrize("native", ["", PROSE])
def test_hidden_text_over_a_scan_is_content(native):
    page = read(native + image(80, 280, 200, 60) + show("Net sales 12", state="3 Tr"))
    assert marked(page, Mark.CONTENT)[-3:] == ["Net", "sales", "12"]


def test_a_layer_of_private_codes_is_unreadable():
    assert read_unicode(("\ue001\ue002 \ue003\ue004\ue005 12", 100)).text_source == "unreadable"
    page = read_unicode(("\ue001 is all that is lost", 100))
    assert (page.text_source, texts(page)[0]) == ("text_layer", "\ufffd")


@pytest.mark.parametrize(("shift", "source"), [(0, "text_layer"), (-29, "unreadable")])
def test_a_font_with_no_map_is_readable_only_if_its_codes_are_letters(shift, source):
    codes = "".join(chr(ord(letter) + shift) for letter in "consolidatedstatementofincome")
    names = "/g " * 96
    font = (
        "/T << /Type /Font /Subtype /Type3 /FontBBox [0 0 500 700] /FontMatrix [.001 0 0 .001 0 0]"
        f" /FirstChar 32 /LastChar 127 /Widths [{'500 ' * 96}] /Encoding << /Differences [32 {names}] >>"
        " /CharProcs << /g 5 0 R >> >>"
    )
    glyph = stream("500 0 40 0 460 700 d1 40 0 420 700 re f")
    assert read(show(codes, font="T"), fonts=font, objects=[glyph]).text_source == source
