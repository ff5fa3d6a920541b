"""Column widths and row heights: where a table's cells fall, and how their text wraps."""

import re
import zlib
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from gridlift.model.box import Box
from gridlift.model.grid import Span
from gridlift.synthetic.content import Content, Entry
from gridlift.synthetic.drawing import Font
from gridlift.synthetic.lines import BULLET, Line, Room, longest_piece, wrap
from gridlift.synthetic.styles import Style

SMALLEST_TYPE = 4.0
_NUMBER = re.compile(r"(?:US)?[\W\d]*(?:\d.{0,22})?|n/a")


class SetCell(NamedTuple):
    entry: Entry
    font: Font
    lines: list[Line]
    upwards: bool


class Fitted(NamedTuple):
    content: Content
    style: Style
    cells: list[SetCell]
    xs: list[float]
    ys: list[float]
    gutter: float  # in points, as are the gaps
    gaps: list[float]  # blank space at the top of each row
    numeric: list[bool]  # for each column

    def trimmed(self) -> "Fitted":
        """With the outer borders where they are drawn."""
        inset = self.gutter / 2 * self.style.flush
        return self._replace(xs=[self.xs[0] + inset, *self.xs[1:-1], self.xs[-1] - inset])

    def box(self, span: Span) -> Box:
        return Box(
            self.xs[span.col_start], self.ys[span.row_start], self.xs[span.col_end], self.ys[span.row_end]
        )


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def _lot(*key: object) -> float:
    """From 0 to 1, and the same each time that a table is fitted again."""
    return zlib.crc32(repr(key).encode()) / 2**32


def group_starts(content: Content) -> set[int]:
    """Body rows at which a section or a group of rows starts."""
    body = [entry for entry in content.entries if entry.span.row_start >= content.header_rows]
    edges = {
        row
        for e in body
        if e.span.row_end - e.span.row_start > 1 and not e.span.col_start
        for row in e.span[:2]
    }
    return (edges | content.sections()) - {content.header_rows, content.rows}


def fit(content: Content, style: Style, room: Room) -> Fitted | None:
    """Drops the last columns and rows if need be; None when too little is left to be a table."""
    em, sections = style.font.size, content.sections()
    fewest = max(
        content.header_rows + 1, 1 if {"columns", "sides"} <= style.verticals and content.columns > 2 else 2
    )
    if content.columns < 2 or content.rows - len(sections) < fewest:
        return None
    cells = [_unwrapped(entry, content, style, sections) for entry in content.entries]
    least, most = _widths(cells, content, style)
    gutters = style.gutter * em * (content.columns - style.flush)
    needed = (
        gutters + sum(min(width, 22 * em) for width in most) if style.shrink else gutters + 1.1 * sum(least)
    )
    if needed > room.width:
        scale = 0.98 * room.width / needed
        if scale < (0.55 if style.shrink else 0.8) or em * scale < SMALLEST_TYPE:
            kept = min(content.columns - 1, int(content.columns * scale * 1.4))
            return fit(content.keeping(range(content.rows), range(kept)), style, room)
        return fit(content, replace(style, font=style.font.varied(scale)), room)
    widths, gutter = _shared_out(least, most, room.width - gutters, style)
    xs = list(accumulate((width + gutter for width in widths), initial=room.left - gutter / 2 * style.flush))
    cells = [_wrapped(cell, xs, gutter, style) for cell in cells]
    gaps = _gaps(content, style)
    ys = list(accumulate(_heights(cells, gaps, style), initial=room.top))
    if ys[-1] > room.bottom:
        kept = min(content.rows - 1, sum(y <= room.bottom for y in ys[1:]))
        return fit(content.keeping(range(kept), range(content.columns)), style, room) if kept > 3 else None
    return Fitted(content, style, cells, xs, ys, gutter, gaps, _numeric_columns(content))


def _unwrapped(entry: Entry, content: Content, style: Style, sections: set[int]) -> SetCell:
    top, bottom, left, right = entry.span
    header = top < content.header_rows
    roles = {"header": header, "section": top in sections, "total": entry.total, "stub": left == 0}
    roles["best"] = not header and (top * 7 + left * 3) % 11 == 0
    font = style.font.varied(style.header_scale if header else 1, any(roles[role] for role in style.bold))
    upwards = len(entry.text) < 70 and (
        (style.upward_headers and bottom == content.header_rows and right - left == 1 and left > 0)
        or (style.upward_groups and not header and left == 0 and bottom - top > max(2, len(entry.text) / 2))
    )
    length = 9 * font.size if upwards and header else 1e9
    return SetCell(
        entry, font, wrap(entry.text, font, length, entry.indent * style.indent * font.size), upwards
    )


def _widths(cells: list[SetCell], content: Content, style: Style) -> tuple[list[float], list[float]]:
    """The least width that each column can take, and the most that it can use."""
    least, most = [style.font.size] * content.columns, [style.font.size] * content.columns
    for entry, font, lines, upwards in sorted(
        cells, key=lambda c: c.entry.span.col_end - c.entry.span.col_start
    ):
        top, _, left, right = entry.span
        whole = len(lines) * font.size * style.leading if upwards else max(line.width for line in lines)
        unbroken = upwards or (is_number(entry.text) and len(entry.text) < 15)
        piece = (
            whole if unbroken else longest_piece(entry.text, font) + lines[0].indent + style.hang * font.size
        )
        whole += style.marker_gap * font.size * bool(BULLET.match(entry.text))
        piece = min(whole, max(piece, whole**0.5 * font.size**0.5 * 1.3))
        wanted = max(piece, whole * (style.header_width if top < content.header_rows else 1))
        for widths, width in ((least, piece), (most, wanted)):
            lacking = width - sum(widths[left:right]) - style.gutter * font.size * (right - left - 1)
            widths[left:right] = [w + max(0.0, lacking) / (right - left) for w in widths[left:right]]
    return least, list(map(max, least, most))


def _shared_out(
    least: list[float], most: list[float], width: float, style: Style
) -> tuple[list[float], float]:
    gutter, count, spare = style.gutter * style.font.size, len(most), width - sum(most)
    if style.stretch == "equal" and max(least) * count < width:
        return [min(width / count, 3 * max(most))] * count, gutter
    if spare < 0:
        # Short columns keep their text on one line; long ones share what is left.
        low, high = 0.0, max(most)
        for _ in range(12):
            cap = (low + high) / 2
            widths = [max(a, min(b, cap * (b / max(most)) ** 0.3)) for a, b in zip(least, most)]
            low, high = (cap, high) if sum(widths) < width else (low, cap)
        return widths, gutter
    match style.stretch:
        case "none":
            return most, gutter
        case "gutters":
            return most, gutter + spare / (count - style.flush)
        case "stub":
            each = min(spare / count, style.font.size * style.gutter)
            return [most[0] + spare - each * (count - 1), *(w + each for w in most[1:])], gutter
    return [w + spare / count for w in most], gutter


def _wrapped(cell: SetCell, xs: list[float], gutter: float, style: Style) -> SetCell:
    entry, font, lines, upwards = cell
    width = xs[entry.span.col_end] - xs[entry.span.col_start] - gutter
    longest, marker_gap = max(line.width for line in lines), style.marker_gap * font.size
    if _lot(entry.text) < style.early_breaks and longest > 8 * font.size and not is_number(entry.text):
        width = min(width, max(longest * (0.55 + 0.3 * _lot(entry.span)), width * 0.6))
    if upwards or (longest <= width + 0.01 and not BULLET.match(entry.text)):
        return cell
    hang = style.hang * font.size if entry.span.col_start == 0 or style.text_align == "left" else 0.0
    return cell._replace(lines=wrap(entry.text, font, width, lines[0].indent, hang, marker_gap))


def _gaps(content: Content, style: Style) -> list[float]:
    spaced = group_starts(content) | {entry.span.row_end for entry in content.entries if entry.total}
    gaps = [style.group_gap * style.font.size * (row in spaced) for row in range(content.rows)]
    if style.horizontals and style.padding < 0.2:
        gaps[content.header_rows] += 0.3 * style.font.size
    if content.header_rows:
        gaps[content.header_rows] += style.header_gap * style.font.size
    return gaps


def _heights(cells: list[SetCell], gaps: list[float], style: Style) -> list[float]:
    lines = [1 + (_lot(row, len(cells)) < style.tall_rows) * 1.5 * _lot(row) for row in range(len(gaps))]
    heights = [gap + style.font.size * (style.leading * n + 2 * style.padding) for gap, n in zip(gaps, lines)]
    for cell in sorted(cells, key=lambda cell: cell.entry.span.row_end - cell.entry.span.row_start):
        top, bottom = cell.entry.span[:2]
        lacking = (
            text_height(cell, style)
            + 2 * style.padding * style.font.size
            + gaps[top]
            - sum(heights[top:bottom])
        )
        top = bottom - 1 if style.last_row_grows else top
        heights[top:bottom] = [height + max(0.0, lacking) / (bottom - top) for height in heights[top:bottom]]
    return heights


def text_height(cell: SetCell, style: Style) -> float:
    if cell.upwards:
        return max(line.width for line in cell.lines) + cell.font.size / 2
    breaks = sum(line.last for line in cell.lines[:-1])
    return len(cell.lines) * cell.font.size * style.leading + breaks * style.paragraph_gap * cell.font.size


def _numeric_columns(content: Content) -> list[bool]:
    votes = [0] * content.columns
    for entry in content.entries:
        if entry.span.row_start >= content.header_rows:
            votes[entry.span.col_start] += 1 if is_number(entry.text) else -1
    return [vote > 0 for vote in votes]
