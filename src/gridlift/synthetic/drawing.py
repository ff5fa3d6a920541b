"""Marks on a page, with labels that say what each is, and their way into a PDF."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from gridlift.model.box import Box
from gridlift.model.grid import Span

CHINESE = "STSong-Light"
BOLD_FACES = {"Helvetica": "Helvetica-Bold", "Times-Roman": "Times-Bold", "Courier": "Courier-Bold"}

pdfmetrics.registerFont(UnicodeCIDFont(CHINESE))
_unit_width = lru_cache(200_000)(lambda text, face: pdfmetrics.stringWidth(text, face, 1))


class Font(NamedTuple):
    family: str = "Helvetica"
    size: float = 10.0
    bold: bool = False
    stretch: float = 1.0  # stands in for the condensed and wide typefaces that a PDF reader lacks

    @property
    def face(self) -> str:
        return BOLD_FACES.get(self.family, self.family) if self.bold else self.family

    def width(self, text: str) -> float:
        return _unit_width(text, self.face) * self.size * self.stretch

    def varied(self, scale: float = 1.0, bold: bool | None = None) -> "Font":
        return Font(self.family, self.size * scale, self.bold if bold is None else bold, self.stretch)


class Text(NamedTuple):
    """One line. Text that reads `upwards` has its start at (left, top) and extends above that point."""

    left: float
    top: float
    text: str
    font: Font
    role: str = "text"  # a block's category
    cell: Span | None = None
    word_space: float = 0.0
    upwards: bool = False

    @property
    def box(self) -> Box:
        length = self.font.width(self.text) + self.word_space * self.text.count(" ")
        if self.upwards:
            return Box(self.left, self.top - length, self.left + self.font.size, self.top)
        return Box(self.left, self.top, self.left + length, self.top + self.font.size)


class Stroke(NamedTuple):
    points: tuple[tuple[float, float], ...]
    thickness: float = 0.5
    shade: float = 0.0


class Fill(NamedTuple):
    box: Box
    shade: float


class Disc(NamedTuple):
    box: Box


class Picture(NamedTuple):
    box: Box


Graphic = Stroke | Fill | Disc | Picture


class LabelledTable(NamedTuple):
    column_borders: list[float]
    row_borders: list[float]
    header_rows: int
    cells: dict[Span, str]
    texts: list[Text]

    @property
    def box(self) -> Box:
        return Box(self.column_borders[0], self.row_borders[0], self.column_borders[-1], self.row_borders[-1])


@dataclass
class Drawing:
    bottom: float = 0.0
    texts: list[Text] = field(default_factory=list)
    graphics: list[Graphic] = field(default_factory=list)
    tables: list[LabelledTable] = field(default_factory=list)

    def add(self, other: "Drawing") -> None:
        self.bottom = max(self.bottom, other.bottom)
        self.texts += other.texts
        self.graphics += other.graphics
        self.tables += other.tables

    def write(self, text: Text) -> None:
        self.texts.append(text)
        self.bottom = max(self.bottom, text.top + (0 if text.upwards else text.font.size))

    def line(self, x0: float, y0: float, x1: float, y1: float, thickness: float = 0.5) -> None:
        self.graphics.append(Stroke(((x0, y0), (x1, y1)), thickness))

    def underline(self, text: Text) -> None:
        y = text.top + 0.93 * text.font.size
        self.line(text.left, y, text.box.right, y)

    def frame(self, box: Box) -> None:
        left, top, right, bottom = box
        self.graphics.append(
            Stroke(((left, top), (right, top), (right, bottom), (left, bottom), (left, top)))
        )


class LabelledPage(NamedTuple):
    width: float
    height: float
    drawing: Drawing


def to_pdf(pages: Iterable[LabelledPage]) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, pageCompression=0)
    for width, height, drawing in pages:
        canvas.setPageSize((width, height))
        canvas.transform(1, 0, 0, -1, 0, height)
        for graphic in drawing.graphics:
            _paint(canvas, graphic)
        canvas.setFillGray(0)
        _write(canvas, drawing.texts)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _paint(canvas: Canvas, graphic: Graphic) -> None:
    match graphic:
        case Stroke(points, thickness, shade):
            canvas.setLineWidth(thickness)
            canvas.setStrokeGray(shade)
            canvas.lines([(*start, *end) for start, end in pairwise(points)])
        case Fill(box, shade):
            canvas.setFillGray(shade)
            canvas.rect(box.left, box.top, box.width, box.height, stroke=0, fill=1)
        case Disc(box):
            canvas.setFillGray(0.6)
            canvas.ellipse(*box, stroke=0, fill=1)
        case Picture(box):
            canvas.drawImage(ImageReader(Image.new("L", (8, 8), 180)), *box[:2], box.width, box.height)


def _write(canvas: Canvas, texts: list[Text]) -> None:
    pen, font = canvas.beginText(), None
    for text in texts:
        if text.font != font:
            font = text.font
            pen.setFont(font.face, font.size)
        pen.setWordSpace(text.word_space / text.font.stretch)
        ascent, stretch = 0.8 * text.font.size, text.font.stretch
        if text.upwards:
            pen.setTextTransform(0, -stretch, -1, 0, text.left + ascent, text.top)
        else:
            pen.setTextTransform(stretch, 0, 0, -1, text.left, text.top + ascent)
        pen.textOut(text.text)
    canvas.drawText(pen)
