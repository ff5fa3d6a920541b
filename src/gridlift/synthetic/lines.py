"""Breaking text into lines, and setting them."""

import re
from typing import NamedTuple

from gridlift.synthetic.drawing import CHINESE, Drawing, Font, Text

BULLET = re.compile(r"(?:[•·–]|[a-f1-9][.)]) (?=\D)")
_PIECE = re.compile(r"[^\s\u3000-\uffff-]+-? ?|\S ?")  # a line may break after a space, hyphen or ideograph
_SHARE_OF_SLACK = {"left": 0.0, "justify": 0.0, "centre": 0.5, "right": 1.0}


class Line(NamedTuple):
    text: str
    indent: float
    width: float  # with the indent
    last: bool  # of its paragraph


def longest_piece(text: str, font: Font) -> float:
    return max(map(font.width, _PIECE.findall(text)), default=0.0)


def wrap(
    text: str, font: Font, width: float, first: float = 0.0, hang: float = 0.0, marker_gap: float = 0.0
) -> list[Line]:
    lines = []
    for paragraph in text.split("\n"):
        bullet = BULLET.match(paragraph)
        line, indent, used = "", first, first + (marker_gap if bullet else 0)
        for piece in _PIECE.findall(paragraph):
            if line and used + font.width(piece.rstrip()) > width + 0.01:
                lines.append(_line(line, indent, font, last=False))
                line, indent = "", first + (font.width(bullet[0]) + marker_gap if bullet else hang)
                used = indent
            line += piece
            used += font.width(piece)
        if line:
            lines.append(_line(line, indent, font, last=True))
    return lines


def _line(text: str, indent: float, font: Font, last: bool) -> Line:
    text = text.rstrip()
    return Line(text, indent, indent + font.width(text), last)


def set_line(line: Line, font: Font, left: float, top: float, width: float, align: str, role: str) -> Text:
    slack, spaces = width - line.width, line.text.count(" ")
    justified = align == "justify" and spaces and not line.last and font.family != CHINESE
    left += line.indent + slack * _SHARE_OF_SLACK[align]
    return Text(left, top, line.text, font, role, word_space=slack / spaces if justified else 0.0)


class Room(NamedTuple):
    """Where a block may stand, and the page's running style."""

    left: float
    top: float
    width: float
    height: float
    font: Font
    leading: float = 1.2
    align: str = "left"

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def below(self, top: float) -> "Room":
        return self._replace(top=top, height=self.bottom - top)

    def part(self, offset: float, width: float) -> "Room":
        return self._replace(left=self.left + offset, width=width)

    def styled(self, scale: float = 1.0, bold: bool | None = None, align: str | None = None) -> "Room":
        return self._replace(font=self.font.varied(scale, bold), align=align or self.align)

    def columns(self, count: int, gap: float) -> list["Room"]:
        width = (self.width - gap * (count - 1)) / count
        return [self.part(index * (width + gap), width) for index in range(count)]

    def paragraph(self, text: str, role: str = "text", first: float = 0.0, hang: float = 0.0) -> Drawing:
        """As many of the text's lines as fit."""
        drawing, pitch = Drawing(self.top), self.font.size * self.leading
        lines = wrap(text, self.font, self.width, first, hang)[: max(0, int(self.height / pitch))]
        for index, line in enumerate(lines):
            top = self.top + index * pitch
            drawing.write(set_line(line, self.font, self.left, top, self.width, self.align, role))
        drawing.bottom = self.top + len(lines) * pitch
        return drawing
