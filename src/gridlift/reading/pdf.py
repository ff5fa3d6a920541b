"""Opening a PDF, and handing out its pages one at a time."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from gridlift.model.box import Box
from gridlift.model.errors import InputError, PageError, PasswordError
from gridlift.model.page import Page
from gridlift.reading.native import LOCK
from gridlift.reading.page import read_page
from gridlift.reading.reader import Reader

if TYPE_CHECKING:
    from PIL.Image import Image

# PDFium keeps every object that it has parsed until the document is closed.
PAGES_PER_OPENING = 200


class PdfReader(Reader):
    def __init__(self, name: str, content: Path | bytes, digest: str, password: str | None) -> None:
        self._name, self._content, self._password = name, content, password
        with LOCK:
            self._open()
            super().__init__(name, digest, len(self._pdf))

    def close(self) -> None:
        with LOCK:
            self._pdf.close()

    def _page(self, number: int) -> Page:
        with LOCK:
            if self._loads >= PAGES_PER_OPENING and self._pdf.raw:
                self._pdf.close()
                self._open()
            # A damaged page can hold infinite coordinates, which simply fall off the page.
            with (
                self._loaded(number) as page,
                closing(page.get_textpage()) as text,
                np.errstate(all="ignore"),
            ):
                return read_page(page.raw, text.raw, number, partial(self._render, number))

    def _open(self) -> None:
        try:
            self._pdf = _unlocked(self._content, self._password)
        except (pypdfium2.PdfiumError, OSError) as error:
            raise _refusal(self._name, getattr(error, "err_code", None), self._password) from None
        if self._pdf.get_formtype() == pdfium.FORMTYPE_ACRO_FORM:
            self._pdf.init_forms()
        self._loads = 0
        self._flattened: set[int] = set()

    @contextmanager
    def _loaded(self, number: int) -> Iterator[pypdfium2.PdfPage]:
        if not self._pdf.raw:
            raise PageError(f"{self._name}: the file has been closed; use its pages inside the `with` block")
        self._loads += 1
        try:
            with closing(self._with_field_values(number)) as page:
                yield page
        except pypdfium2.PdfiumError:
            raise PageError(
                f"{self._name}: page {number} is damaged; get a fresh copy, or leave this page out"
            ) from None

    def _with_field_values(self, number: int) -> pypdfium2.PdfPage:
        """The page, with what its form fields show made part of its content. The file is not changed."""
        page = self._pdf[number - 1]
        if number in self._flattened or not _has_fields(page):
            return page
        self._flattened.add(number)
        with closing(page):
            # Flattening overlooks boxes that a page inherits.
            shown = page.get_bbox()
            page.set_mediabox(*shown)
            page.set_cropbox(*shown)
            pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
        return self._pdf[number - 1]

    def _render(self, number: int, box: Box, scale: float) -> "Image":
        """The box's top left is the image's, exactly; what lies off the page is white."""
        width, height = self._size_drawn(box, scale)
        matrix = pdfium.FS_MATRIX(scale, 0, 0, scale, -box.left * scale, -box.top * scale)
        with LOCK, self._loaded(number) as page:
            right, bottom = (page.get_width() - box.left) * scale, (page.get_height() - box.top) * scale
            shown = Box(matrix.e, matrix.f, right, bottom) & Box(0, 0, width, height)
            clip = pdfium.FS_RECTF(*map(round, shown))
            with closing(pypdfium2.PdfBitmap.new_native(width, height, pdfium.FPDFBitmap_BGR)) as bitmap:
                bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
                pdfium.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, pdfium.FPDF_ANNOT)
                return bitmap.to_pil()


def _unlocked(content: Path | bytes, password: str | None) -> pypdfium2.PdfDocument:
    """One password serves a batch, and PDFium refuses any for an encrypted file that needs none."""
    if password:
        with suppress(pypdfium2.PdfiumError):
            return pypdfium2.PdfDocument(content, password)
    return pypdfium2.PdfDocument(content)


def _has_fields(page: pypdfium2.PdfPage) -> bool:
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        kind = pdfium.FPDFAnnot_GetSubtype(annotation)
        pdfium.FPDFPage_CloseAnnot(annotation)
        if kind == pdfium.FPDF_ANNOT_WIDGET:
            return True
    return False


def _refusal(name: str, code: int | None, password: str | None) -> InputError:
    if code == pdfium.FPDF_ERR_PASSWORD and password:
        return PasswordError(f"{name}: the password is wrong; give the one that opens the file")
    if code == pdfium.FPDF_ERR_PASSWORD:
        return PasswordError(f"{name}: the file is locked; give its password with --password")
    if code == pdfium.FPDF_ERR_SECURITY:
        return InputError(f"{name}: the file is locked by a certificate or DRM; save an unprotected copy")
    return InputError(f"{name}: the PDF is damaged, cut short or has no pages; save or download it again")
