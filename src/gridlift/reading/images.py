"""PNG, JPEG and TIFF files. A page is one picture, and its frame is that picture's pixels."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from gridlift.model.box import NO_BOXES, Box
from gridlift.model.errors import InputError, PageError
from gridlift.model.limits import PIXELS
from gridlift.model.page import Graphics, Page
from gridlift.model.words import Words
from gridlift.reading.reader import Reader

FORMATS = "PNG", "JPEG", "TIFF"

_LOCK = threading.Lock()  # for a file's current frame, and for the warning filters, which all threads share


class ImageReader(Reader):
    def __init__(self, name: str, content: Path | bytes, digest: str) -> None:
        with _refusing(InputError, f"{name}: the image"):
            self._file = Image.open(
                content if isinstance(content, Path) else io.BytesIO(content), "r", FORMATS
            )
            # The further frames of a JPEG or PNG are previews or animation.
            count = getattr(self._file, "n_frames", 1) if self._file.format == "TIFF" else 1
        super().__init__(name, digest, count)

    def close(self) -> None:
        self._file.close()

    def _page(self, number: int) -> Page:
        with _refusing(PageError, f"{self.source.name}: page {number}"):
            self._file.seek(number - 1)
            PIXELS.check(self._file.width * self._file.height)
            picture = _on_white(ImageOps.exif_transpose(self._file))
        width, height = map(float, picture.size)
        graphics = Graphics(pictures=np.array([[0, 0, width, height]], np.float32))
        words = Words.on_page(number, [], NO_BOXES)
        return Page(number, width, height, words, graphics, partial(self._render, picture), resolution=1)

    def _render(self, picture: Image.Image, box: Box, scale: float) -> Image.Image:
        canvas = Image.new(picture.mode, self._size_drawn(box, scale), "white")
        shown = box & Box(0, 0, *picture.size)
        left, top, right, bottom = (
            round((edge - origin) * scale) for edge, origin in zip(shown, box[:2] * 2)
        )
        if right > left and bottom > top:
            canvas.paste(
                picture.resize((right - left, bottom - top), Image.Resampling.BICUBIC, shown), (left, top)
            )
        return canvas.convert("RGB")


def _on_white(picture: Image.Image) -> Image.Image:
    """In grey or RGB."""
    if picture.mode.startswith(("I", "F")):  # Pillow would clip these deep greys, not scale them
        levels = np.asarray(picture, np.float32)
        return Image.fromarray((levels * (255 / max(levels.max(), 1))).clip(0).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("L" if picture.mode in ("1", "L") else "RGB")


@contextmanager
def _refusing(kind: type[Exception], subject: str) -> Iterator[None]:
    try:
        with _LOCK, warnings.catch_warnings(action="ignore"):  # of a large image or odd metadata
            yield
    except Image.DecompressionBombError:
        raise kind(f"{subject} is {PIXELS.refusal()}") from None
    except (OSError, SyntaxError, ValueError, TypeError, EOFError):
        raise kind(f"{subject} is damaged or cut short; save or download it again") from None
