"""Small files that each pass one limit, by the words that the refusal must hold."""

import io
import zlib

from PIL import Image
from reading.raw_pdf import pdf, stream

from gridlift.model import limits

SQUARE = "1 1 2 2 re f "


def packed(content, entries=""):
    return stream(zlib.compress(content.encode()).decode("latin-1"), f"/Filter /FlateDecode {entries}")


def page_of(content):
    return pdf("", objects=[packed(content)]).replace(b"/Contents 4", b"/Contents 5")


def nested_forms(depth, copies=1, innermost=SQUARE):
    """Each form draws the next, so many times over."""

    def form(content, number):
        holds = f"/Resources << /XObject << /X {number + 1} 0 R >> >>"
        return stream(content, f"/Subtype /Form /BBox [0 0 400 400] {holds}")

    contents = ["/X Do " * copies] * (depth - 1) + [innermost]
    forms = [form(content, number) for number, content in enumerate(contents, 5)]
    return pdf("/X Do", resources="/XObject << /X 5 0 R >>", objects=forms)


def pages(count):
    """As far as its page tree says."""
    return pdf(SQUARE).replace(b"/Count 1 ", b"/Count %d " % count)


def glyphs(count):
    return page_of("BT /F 0.3 Tf 0.4 TL 1 399 Td " + f"({'x' * 1000}) ' " * (count // 1000 + 1) + "ET")


def pixels(count):
    file = io.BytesIO()
    Image.new("1", (10_000, count // 10_000 + 1)).save(file, "PNG", compress_level=1)
    return file.getvalue()


def staircase(steps):
    """A table with a row and a column for each word."""
    step = 390 / steps
    return page_of(f"BT /F {step / 2:f} Tf 5 395 Td " + f"(1) Tj {step:f} -{step:f} Td " * steps + "ET")


OVER = {
    limits.PAGES: lambda: pages(limits.PAGES.most + 1),
    limits.PIXELS: lambda: pixels(limits.PIXELS.most),
    limits.GLYPHS: lambda: glyphs(limits.GLYPHS.most),
    limits.PATHS: lambda: page_of(SQUARE * (limits.PATHS.most + 1)),
    limits.GRID_SIZE: lambda: staircase(400),
    limits.FORM_NESTING: lambda: nested_forms(limits.FORM_NESTING.most + 1),
}
BOMB = nested_forms(12, copies=10)  # PDFium opens all 10¹¹ of them before it can be asked how many
WHOLE_PAGE = "--region", "1:0,0,400,400"
