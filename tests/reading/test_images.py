import numpy as np
import pytest
from PIL import ExifTags, Image
from reading.scanned import saved

from gridlift.model.box import Box
from gridlift.model.errors import InputError, PageError
from gridlift.reading import open_document

GREYS = np.array([[0, 255, 255], [255, 255, 128]], np.uint8).repeat(16, 0).repeat(16, 1)


def shown(data, number=1):
    with open_document(data) as reader:
        page = reader.page(number)
        return np.asarray(page.render(page.box, 1).convert("L"))


def with_white_clear():
    black = np.zeros_like(GREYS)
    return Image.fromarray(np.dstack([black, black, black, 255 - GREYS]))


@pytest.mark.parametrize(
    "data",
    [
        saved(Image.fromarray(GREYS).convert("P")),
        saved(with_white_clear()),
        saved(Image.fromarray(GREYS.astype(np.uint16) * 257)),
        saved(Image.fromarray(GREYS).convert("CMYK"), "JPEG", quality=95),
        saved(Image.fromarray(GREYS), "TIFF", compression="tiff_lzw"),
    ],
    ids=["palette", "transparent", "16 bits", "cmyk", "tiff"],
)
def test_a_picture_looks_as_it_would_on_white_paper(data):
    assert abs(shown(data).astype(int) - GREYS).max() <= 2


def test_a_camera_s_orientation_is_applied():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert (shown(saved(Image.fromarray(GREYS), exif=exif)) == np.rot90(GREYS, -1)).all()


def test_each_frame_of_a_tiff_is_a_page():
    first, second = Image.fromarray(GREYS), Image.fromarray(GREYS.T.copy())
    data = saved(first, "TIFF", save_all=True, append_images=[second])
    with open_document(data) as reader:
        pages = [reader.page(2), reader.page(1)]
        assert [page.box for page in pages] == [(0, 0, 32, 48), (0, 0, 48, 32)]
        assert (np.asarray(pages[0].render(pages[0].box, 1).convert("L")) == GREYS.T).all()
        with pytest.raises(PageError, match="no page 3"):
            reader.page(3)


def test_what_lies_off_the_picture_is_white():
    with open_document(saved(Image.new("L", (10, 10)))) as reader:
        pixels = np.asarray(reader.page(1).render(Box(-5, 5, 15, 15), 2).convert("L"))
    expected = np.full((20, 40), 255)
    expected[:10, 10:30] = 0
    assert (pixels == expected).all()


def test_a_damaged_or_huge_image_gets_one_line(monkeypatch):
    data = saved(Image.fromarray(np.random.default_rng(0).integers(0, 255, (60, 60), np.uint8)))
    with pytest.raises(InputError, match="damaged"):
        open_document(data[:20])
    with open_document(data[:1000]) as reader, pytest.raises(PageError, match="page 1 is damaged"):
        reader.page(1)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    with pytest.raises(InputError, match="pixels in a picture"):
        open_document(data)
