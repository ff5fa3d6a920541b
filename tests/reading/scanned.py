"""Small pages with one table, and scans of them."""

import io

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from gridlift.reading import open_document, with_scans_read, without_stand_ins

SIZE = 360, 220
SCALE = 2.5  # pixels a point
ROWS = [
    ["Region", "Sales", "Change", "Refunds"],
    ["North", "1,204.50", "-3.2", "0"],
    ["South", "987.10", "0.5", "-"],
    ["East", "15,330.00", "-0.75", "1"],
    ["West", "42.08", "11.4", "(7)"],
]
RIGHTS = 170, 245, 320


def drawn(*painters, size=SIZE, **options):
    canvas = Canvas(io.BytesIO(), pagesize=size, invariant=True, **options)
    for paint in painters:
        canvas.saveState()
        canvas.setFont("Helvetica", 10)
        paint(canvas)
        canvas.restoreState()
    canvas.showPage()
    return canvas.getpdfdata()


def table(canvas, rows=ROWS, top=150):
    for index, (label, *amounts) in enumerate(rows):
        canvas.drawString(40, top - 20 * index, label)
        for right, amount in zip(RIGHTS, amounts):
            canvas.drawRightString(right, top - 20 * index, amount)


def rules(canvas):
    for y in (164, 144, 63):
        canvas.line(35, y, 325, y)


def text(words, x=40, y=180):
    return lambda canvas: canvas.drawString(x, y, words)


def pasted(picture, box=(0, 0, *SIZE)):
    return lambda canvas: canvas.drawImage(ImageReader(picture), *box)


def picture_of(pdf):
    return pypdfium2.PdfDocument(pdf)[0].render(scale=SCALE, grayscale=True).to_pil().copy()


def scan_of(pdf, degrees=1.0):
    """Tilted anticlockwise, blurred and noisy."""
    image = (
        picture_of(pdf).rotate(degrees, Image.BICUBIC, fillcolor=255).filter(ImageFilter.GaussianBlur(0.5))
    )
    pixels = np.asarray(image) * 0.9 + 15 + np.random.default_rng(0).normal(0, 5, image.size[::-1])
    return Image.fromarray(pixels.clip(0, 255).astype("uint8"))


def saved(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def recognised(data, blocks=()):
    with open_document(data) as reader:
        page, failures = with_scans_read(reader.page(1), lambda _: blocks)
    assert not failures
    return without_stand_ins(page)
