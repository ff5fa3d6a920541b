import hashlib
import io
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import reportlab
from reading.raw_pdf import pdf, read, show, texts
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from gridlift.model.box import Box
from gridlift.model.errors import InputError, PageError, PasswordError
from gridlift.reading import open_document
from gridlift.reading.pdf import PAGES_PER_OPENING


def numbered(pages, **options):
    canvas = Canvas(io.BytesIO(), **options)
    for number in range(1, pages + 1):
        canvas.drawString(100, 700, f"Page {number}")
        canvas.showPage()
    return canvas.getpdfdata()


def test_a_path_bytes_and_a_file_are_read_alike(tmp_path):
    data, path = numbered(2), tmp_path / "año 报告.pdf"
    path.write_bytes(data)
    with path.open("rb") as file:
        for given, name in [
            (path, path.name),
            (str(path), path.name),
            (file, path.name),
            (data, "document.pdf"),
        ]:
            with open_document(given) as reader:
                assert reader.source == (name, hashlib.sha256(data).hexdigest(), 2)
                assert texts(reader.page(2)) == ["Page", "2"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(None, "no such file"), (b"", "empty"), (b"<html>", "not a PDF"), (numbered(1)[:300], "damaged")],
    ids=["missing", "empty", "html", "truncated"],
)
def test_a_bad_file_gets_one_line(tmp_path, data, cause):
    path = tmp_path / "report.pdf"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(InputError, match=rf"^.*report\.pdf: .*{cause}.*; .+$"):
        open_document(path)


def test_a_folder_and_a_text_file_object_are_refused(tmp_path):
    with pytest.raises(InputError, match="give a file"):
        open_document(tmp_path)
    with pytest.raises(InputError, match="'rb'"):
        open_document(io.StringIO("%PDF"))


def test_passwords():
    data = numbered(1, encrypt="sesame")
    with pytest.raises(PasswordError, match="locked"):
        open_document(data)
    with pytest.raises(PasswordError, match="wrong"):
        open_document(data, "barley")
    with open_document(data, "sesame") as reader:
        assert texts(reader.page(1)) == ["Page", "1"]


@pytest.mark.parametrize("encrypt", [None, StandardEncryption("", "owner")], ids=["plain", "restricted"])
def test_a_password_does_no_harm_to_a_file_that_needs_none(encrypt):
    with open_document(numbered(1, encrypt=encrypt), "sesame") as reader:
        assert texts(reader.page(1)) == ["Page", "1"]


def test_a_broken_page_leaves_the_others_readable():
    with open_document(pdf(show("fine")).replace(b"[3 0 R] /Count 1", b"[3 0 R 9 0 R] /Count 2")) as reader:
        with pytest.raises(PageError, match="page 2 is damaged"):
            reader.page(2)
        with pytest.raises(PageError, match="no page 3"):
            reader.page(3)
        assert texts(reader.page(1)) == ["fine"]


@pytest.mark.parametrize("content", ["", show(" "), show("off the page", 900)])
def test_a_page_without_words(content):
    page = read(content)
    assert (len(page.words), page.width, page.text_source) == (0, 400, "text_layer")


def test_threads_share_a_long_document():
    numbers = range(1, PAGES_PER_OPENING + 30)
    with open_document(numbered(len(numbers))) as reader, ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(reader.page, numbers))
        assert pages[0].render(pages[0].box, 0.5).convert("L").getextrema()[0] < 200
    assert [texts(page)[1] for page in pages] == [str(number) for number in numbers]


def test_a_rendered_box_is_exact_and_white_off_the_page():
    with open_document(pdf("-50 380 60 70 re f")) as reader:
        page = reader.page(1)
        pixels = np.asarray(page.render(Box(-5, -10, 45, 30), 2).convert("L"))
    expected = np.full((80, 100), 255)
    expected[20:60, 10:30] = 0
    assert (pixels == expected).all()
    with pytest.raises(PageError, match="closed"):
        page.render(page.box, 1)


def test_the_value_of_a_filled_field_is_read_once():
    canvas = Canvas(io.BytesIO())
    canvas.drawString(50, 705, "Amount")
    canvas.acroForm.textfield(name="amount", value="1,234.50", x=200, y=700, height=20)
    canvas.showPage()
    with open_document(canvas.getpdfdata()) as reader:
        assert texts(reader.page(1)) == texts(reader.page(1)) == ["Amount", "1,234.50"]
        assert reader.page(1).words.boxes[1, 0] == pytest.approx(203, abs=3)


def test_a_field_with_no_appearance_on_a_page_that_inherits_its_size():
    field = "<< /Subtype /Widget /FT /Tx /T (a) /V (42.00) /DA (/F 10 Tf 0 g) /Rect [200 290 300 310] /F 4 >>"
    form = "/AcroForm << /Fields [5 0 R] /NeedAppearances true /DR << /Font << /F 6 0 R >> >> >>"
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
    page = read(show("Amount"), page="/Annots [5 0 R]", catalog=form, objects=[field, font])
    assert (texts(page), page.height) == (["Amount", "42.00"], 400)


def test_an_embedded_font_is_bold_whatever_its_name():
    canvas = Canvas(io.BytesIO())
    for name, file, y in [("F1", "Vera.ttf", 700), ("F2", "VeraBd.ttf", 680)]:
        font = TTFont(name, Path(reportlab.__file__).parent / "fonts" / file)
        font.face.name, font.face.stemV, font.face.flags = name.encode(), 80, 4
        registerFont(font)
        canvas.setFont(name, 10)
        canvas.drawString(100, y, "Total")
    with open_document(canvas.getpdfdata()) as reader:
        assert reader.page(1).words.bold.tolist() == [False, True]


def test_any_operators_give_boxes_with_area_on_the_page():
    chance = random.Random(0)
    operators = {"m": 2, "l": 2, "c": 6, "re": 4, "cm": 6, "Tm": 6, "Td": 2, "w": 1, "Tc": 1, "Tz": 1, "g": 1}
    operators |= dict.fromkeys(["f", "S", "B", "h", "W n", "q", "Q", "(1. a\xb4....) Tj", "(______) Tj"], 0)
    numbers = [0, 0, 1, 1, 1, -1, 0.00001, 3, 50, 120, 300, 2_000_000_000]
    for _ in range(150):
        steps = chance.choices(list(operators), k=60)
        content = " ".join(
            f"{' '.join(f'{n:f}' for n in chance.choices(numbers, k=operators[s]))} {s}" for s in steps
        )
        page = read(f"BT /F 10 Tf 50 50 Td {content} ET")
        graphics = page.graphics
        for boxes in (page.words.boxes, graphics.horizontals, graphics.verticals, graphics.fills):
            assert np.isfinite(boxes).all()
            assert (boxes[:, 2:] > boxes[:, :2]).all()
        assert page.box.holds(page.words.boxes).all()


@pytest.mark.parametrize(
    ("given", "cause"), [(["a.pdf"], "a list is not a document"), ("https://example.com/a.pdf", "download")]
)
def test_what_is_not_a_file_is_named(given, cause):
    with pytest.raises(InputError, match=cause):
        open_document(given)
