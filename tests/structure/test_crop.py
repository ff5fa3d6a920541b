import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from gridlift.model.box import Box
from gridlift.reading import open_document
from gridlift.structure.crop import Crop

boxes = st.builds(
    lambda x, y, width, height: Box(x, y, x + width, y + height),
    *[st.floats(-1000, 1000)] * 2,
    *[st.floats(1, 1000)] * 2,
)
crops = st.builds(Crop, boxes, st.floats(0.1, 10), st.integers(0, 50), st.integers(0, 3))


def test_a_point_is_shifted_scaled_and_padded():
    crop = Crop(Box(100, 200, 300, 400), scale=2, padding=10)
    assert crop.to_pixels(Box(120, 230, 130, 240)) == Box(50, 70, 70, 90)
    assert crop.size == (420, 420)


@settings(derandomize=True, deadline=None)
@given(crops, boxes)
def test_the_transform_round_trips(crop, box):
    assert crop.to_page(crop.to_pixels(box)) == pytest.approx(box, abs=1e-6)


@settings(derandomize=True, deadline=None)
@given(boxes, st.integers(0, 50), st.integers(0, 3))
def test_a_fitted_region_fills_the_picture_within_its_margin(region, padding, turns):
    crop = Crop.fitting(region, 800, padding, turns)
    assert max(crop.size) == 800
    assert crop.to_pixels(region) == pytest.approx(Box(0, 0, *crop.size).padded(-padding), abs=1)


@pytest.mark.parametrize("turns", range(4))
def test_ink_lands_where_the_transform_says(turns, tmp_path):
    canvas = Canvas(str(tmp_path / "ink.pdf"), pagesize=(400, 500))
    canvas.rect(120, 500 - 240, 30, 10, stroke=0, fill=1)
    canvas.save()
    crop = Crop(Box(100.3, 200.6, 300, 320), scale=2.7, padding=10, turns=turns)
    with open_document(tmp_path / "ink.pdf") as document:
        picture = crop.picture(document.page(1))
    ys, xs = (np.asarray(picture.convert("L")) < 128).nonzero()
    ink = Box(xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)
    assert picture.size == crop.size
    assert ink == pytest.approx(crop.to_pixels(Box(120, 230, 150, 240)), abs=1.5)
