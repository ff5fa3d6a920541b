import io
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
from handmade import make_statement
from PIL import Image

import gridlift
from gridlift.export.formats import write_format
from gridlift.reading import open_document
from gridlift.synthetic.drawing import to_pdf
from gridlift.synthetic.pages import random_page


@pytest.fixture
def threads():
    """They take turns far more often than usual."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(6) as pool:
        yield pool
    sys.setswitchinterval(usual)


def outcome_of(pdf):
    try:
        document, saved = gridlift.extract(pdf), io.BytesIO()
    except gridlift.InputError as error:
        return str(error)
    write_format(document, "json", saved)
    return gridlift.load(saved.getvalue())


def test_different_documents_and_failures_do_not_disturb_each_other(threads, tmp_path):
    pdfs = [to_pdf([random_page(seed)]) for seed in range(8)]
    pdfs += [make_statement(tmp_path / "locked.pdf", password="secret"), b"%PDF-1.7 and no more"]
    assert list(threads.map(outcome_of, pdfs * 4)) == list(map(outcome_of, pdfs)) * 4


def test_reading_images_leaves_the_callers_warning_filters_alone(threads):
    def size_of(image):
        with open_document(image) as reader:
            return reader.page(1).box

    Image.new("L", (300, 200)).save(file := io.BytesIO(), "PNG")
    before = list(warnings.filters)
    assert set(threads.map(size_of, [file.getvalue()] * 200)) == {(0, 0, 300, 200)}
    assert warnings.filters == before
