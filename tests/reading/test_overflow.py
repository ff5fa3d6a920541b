"""Matrices whose numbers overflow, which leave infinities and NaNs in what PDFium reports."""

from itertools import product

from reading.raw_pdf import image, read, show

HUGE = "99999999999999999999.9"
MATRICES = [
    f"1 {HUGE} 0 1 0 0",
    f"1 0 {HUGE} 1 0 0",
    f"{HUGE} 0 2147483647 -1 0 0",
    f".0001 65536 0 -1 {HUGE} 792",
]


def test_what_overflows_costs_no_other_word():
    drawn = [show("Far away"), image(10, 10, 300, 300), "BT /F 9 Tf 90 2147483647 0 1 -1 -999 Tm (Far) Tj ET"]
    for outer, inner, content in product(MATRICES, MATRICES, drawn):
        page = read(f"q {outer} cm {inner} cm {content} Q " + show("Here"))
        assert "Here" in page.words.texts
