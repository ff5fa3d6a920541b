"""An HTML table, wherever it stands among a reply's chatter and code fences."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import product, takewhile

from gridlift.model.grid import Span
from gridlift.structure.vlm.sketch import Sketch, UnusableReply, check_size

INLINE = {"a", "b", "em", "i", "small", "span", "strong", "sub", "sup", "u"}  # other tags part words


@dataclass
class _Cell:
    height: int
    width: int
    is_heading: bool
    pieces: list[str] = field(default_factory=list)


class _Rows(HTMLParser):
    """End tags of rows and cells may be left out. A table inside a cell counts as that cell's text."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[_Cell]] = []
        self.tables = self.depth = 0
        self._in_head = False
        self._cell: _Cell | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in INLINE:
            self.handle_data(" ")
        if tag == "table":
            self.tables += not self.depth
            self.depth += 1
        elif self.depth != 1:
            return
        elif tag in ("thead", "tbody", "tfoot"):
            self._in_head = tag == "thead"
        elif tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            height, width = (_extent(dict(attrs).get(name)) for name in ("rowspan", "colspan"))
            self._cell = _Cell(height, width, is_heading=self._in_head or tag == "th")
            self.rows = self.rows or [[]]
            self.rows[-1].append(self._cell)

    def handle_endtag(self, tag: str) -> None:
        if self.depth == 1 and tag in ("td", "th", "tr", "thead", "table"):
            self._cell = None
            self._in_head &= tag != "thead"
        if tag == "table" and self.depth:
            self.depth -= 1

    def handle_data(self, data: str) -> None:
        if self._cell:
            self._cell.pieces.append(data)


def sketch_of_html(reply: str) -> Sketch:
    parser = _Rows()
    try:
        parser.feed(reply)
    except (AssertionError, ValueError):  # as the parser does at "<![" and at an endless character reference
        raise UnusableReply("gave HTML that cannot be parsed") from None
    if parser.tables > 1:
        raise UnusableReply("gave several tables")
    if parser.depth:
        raise UnusableReply("stopped before the table's end")
    texts = _placed(parser.rows)
    columns = max((span.col_end for span in texts), default=0)
    check_size(len(parser.rows), columns)
    return Sketch(len(parser.rows), columns, texts, len(list(takewhile(_is_header, parser.rows))))


def _extent(attribute: str | None) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", attribute or "")
    return max(int(digits[1]), 1) if digits else 1


def _is_header(row: list[_Cell]) -> bool:
    filled = [cell for cell in row if "".join(cell.pieces).strip()]
    return bool(filled) and all(cell.is_heading for cell in filled)


def _placed(rows: list[list[_Cell]]) -> dict[Span, str]:
    """Each cell takes the first place in its row that no cell from above reaches."""
    texts, covered = {}, set[tuple[int, int]]()
    for top, row in enumerate(rows):
        left = 0
        for cell in row:
            while (top, left) in covered:
                left += 1
            span = Span(top, min(top + cell.height, len(rows)), left, left + cell.width)
            check_size(len(rows), span.col_end)
            places = set(product(range(top, span.row_end), range(left, span.col_end)))
            if not covered.isdisjoint(places):
                raise UnusableReply("gave cells that overlap")
            covered |= places
            texts[span] = " ".join("".join(cell.pieces).split())
    return texts
