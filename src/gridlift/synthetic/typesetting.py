"""A table's content, set in a style."""

import re
from dataclasses import replace

from gridlift.model.grid import Span
from gridlift.synthetic.chance import Chance
from gridlift.synthetic.content import Content, Entry
from gridlift.synthetic.drawing import Drawing, LabelledTable, Text
from gridlift.synthetic.fitting import Fitted, SetCell, fit, is_number, text_height
from gridlift.synthetic.lines import BULLET, Room, set_line
from gridlift.synthetic.ruling import decorate
from gridlift.synthetic.styles import Style

_CURRENCY = re.compile(r"(US\$|[$€£]) (.+)")
_TO_UNITS_DIGIT = re.compile(r"\D*\d+(?:[,.' ]\d{3}(?!\d))*|.*")


def typeset(
    content: Content, style: Style, room: Room, chance: Chance, centred: bool = False
) -> Drawing | None:
    """None when the room is too small."""
    if style.spanner_align != "centre" and chance.odds(0.85):  # or nothing shows how far a heading reaches
        style = replace(style, horizontals=style.horizontals | {"spanners"})
    flat = style.flat_headers and "levels" not in style.horizontals and not style.fills & {"cells", "stub"}
    drawing = typeset_as_given(_as_seen(content, style, flat, chance), style, room, chance, centred)
    if drawing and flat:
        _merge_headers(drawing)
    return drawing


def _merge_headers(drawing: Drawing) -> None:
    table = drawing.tables[0]
    flat = Content([Entry(span, text) for span, text in table.cells.items() if text], table.header_rows)
    merged = flat.with_full_headers()
    spans = {old.span: new.span for old, new in zip(flat.entries, merged.entries)}
    drawing.texts = [text._replace(cell=spans[text.cell]) if text.cell else text for text in drawing.texts]
    cells = {entry.span: entry.text for entry in merged.tiled()}
    drawing.tables = [table._replace(cells=cells, texts=list(drawing.texts))]


def typeset_as_given(
    content: Content, style: Style, room: Room, chance: Chance, centred: bool = False
) -> Drawing | None:
    """With the content's own spans, and its blank rows and columns."""
    if style.right_to_left:
        content, style = (
            content.mirrored(),
            replace(style, stub_align="right", text_align="right", leaders=False),
        )
    table = fit(content, style, room)
    if table is None:
        return None
    shift = (room.right - table.trimmed().xs[-1]) / 2 * centred
    table = table._replace(xs=[x + shift for x in table.xs])
    setter = _Setter(table, chance)
    texts = _in_drawing_order([setter.texts(cell) for cell in table.cells], style.order, chance)
    drawing = decorate(table, chance)
    drawing.texts += texts
    for text in texts if style.underlines else ():
        if not text.upwards and chance.odds(style.underlines):
            drawing.underline(text)
    cells = {entry.span: entry.text for entry in table.content.tiled()}
    for span, scripts in setter.scripts.items():
        cells[span] += scripts
    drawing.tables.append(
        LabelledTable(table.trimmed().xs, table.ys, table.content.header_rows, cells, texts)
    )
    return drawing


def _as_seen(content: Content, style: Style, flat: bool, chance: Chance) -> Content:
    """Spans as the page will show them, so that tables which look alike are labelled alike."""
    content = content.keeping(range(content.rows), range(content.columns))
    if {"rows", "levels"} <= style.horizontals and chance.odds(0.15):
        content = content.without_row_spans()
    elif flat:
        content = content.with_flat_headers(at_top=style.header_level == 0)
    else:
        content = content.with_full_headers()
    if style.span_level == 0 and "rows" not in style.horizontals and "cells" not in style.fills:
        # Nothing shows that a value further right stands for the rows below it.
        grouped = any(
            e.span.col_end == 1 and e.span.row_end - e.span.row_start > 1
            for e in content.entries
            if e.span.row_start
        )
        content = content.without_row_spans(content.header_rows, 1 + grouped)
    cut = bool(style.verticals & {"columns", "stub"}) and style.section_align == "left" and chance.odds(0.5)
    return content.with_sections_to(1 if cut else content.columns)


class _Setter:
    """Puts each cell's lines in their place."""

    def __init__(self, table: Fitted, chance: Chance) -> None:
        self.table, self.style, self.chance = table, table.style, chance
        self.sections = table.content.sections()
        self.scripts: dict[Span, str] = {}
        # The widest text of each numeric column, before and after its units digit.
        self.heads, self.tails = [0.0] * len(table.numeric), [0.0] * len(table.numeric)
        for entry, font, lines, _ in table.cells:
            if (
                entry.span.row_start >= table.content.header_rows
                and is_number(entry.text)
                and len(lines) == 1
            ):
                column, head = entry.span.col_start, font.width(_before_point(entry.text))
                self.heads[column] = max(self.heads[column], head)
                self.tails[column] = max(self.tails[column], font.width(entry.text) - head)

    def texts(self, cell: SetCell) -> list[Text]:
        table, style, (entry, font, lines, upwards) = self.table, self.style, cell
        box, pitch, padding = (
            table.box(entry.span),
            font.size * style.leading,
            style.padding * style.font.size,
        )
        left, width = box.left + table.gutter / 2, box.width - table.gutter
        top = box.top + table.gaps[entry.span.row_start] + padding
        spare = box.bottom - padding - top - text_height(cell, style)
        top += (
            spare * self._level(cell)
            + (pitch - font.size) / 2
            + self.chance.gauss(0, style.jitter * font.size / 2)
        )
        if upwards:
            left, start = left + (width - pitch * len(lines)) / 2, top + max(line.width for line in lines)
            texts = [
                Text(left + i * pitch, start, line.text, font, upwards=True) for i, line in enumerate(lines)
            ]
        else:
            align = self._align(cell)
            plain = "right" if align == "point" else align
            texts = self._paragraphs(cell, left, top, width, plain)
            if align == "point" and len(texts) == 1 and is_number(entry.text):
                texts = [self._on_the_point(texts[0], entry.span.col_start, left, width)]
            if entry.span.row_start >= table.content.header_rows:
                texts = self._embellished(cell, texts, left, left + width)
        return [text._replace(role="table", cell=entry.span) for text in texts]

    def _paragraphs(self, cell: SetCell, left: float, top: float, width: float, align: str) -> list[Text]:
        style, texts, opening, paragraphs = self.style, [], True, 0
        listed, several = BULLET.match(cell.entry.text), "\n" in cell.entry.text
        for index, line in enumerate(cell.lines):
            y = (
                top
                + index * (cell.font.size * style.leading)
                + paragraphs * style.paragraph_gap * cell.font.size
            )
            text = set_line(line, cell.font, left, y, width, "left" if listed else align, "table")
            if style.bold_leads and several and not paragraphs and not listed:
                text = text._replace(font=cell.font._replace(bold=True, stretch=0.93 * cell.font.stretch))
            if listed and opening and (marker := BULLET.match(line.text)):
                texts.append(text._replace(text=marker[0].strip()))
                indent = text.font.width(marker[0]) + style.marker_gap * text.font.size
                text = text._replace(left=text.left + indent, text=line.text[marker.end() :])
            texts.append(text)
            opening, paragraphs = line.last, paragraphs + line.last
        return texts

    def _level(self, cell: SetCell) -> float:
        top, bottom, left, _ = cell.entry.span
        if top < self.table.content.header_rows:
            return (
                1.0
                if bottom < self.table.content.header_rows and self.style.header_level
                else self.style.header_level
            )
        if bottom - top > 1:
            return self.style.span_level
        return self.style.number_level if left and self.table.numeric[left] else self.style.body_level

    def _align(self, cell: SetCell) -> str:
        style, (top, _, left, right) = self.style, cell.entry.span
        column = (
            style.stub_align
            if left == 0
            else style.number_align
            if self.table.numeric[left]
            else style.text_align
        )
        if style.odd_columns and left:
            column = style.odd_columns[left % len(style.odd_columns)] or column
        if top in self.sections:
            return style.section_align
        if cell.entry.total and left == 0 and style.total_align != "column":
            return style.total_align
        if right - left > 1 and (left or top < self.table.content.header_rows):
            return style.spanner_align
        if top >= self.table.content.header_rows:
            return column
        if style.header_align == "column" or (left == 0 and style.header_level == 1):
            return "centre" if column == "point" else column
        return style.header_align

    def _on_the_point(self, text: Text, column: int, left: float, width: float) -> Text:
        spare = width - self.heads[column] - self.tails[column]
        share = {"left": 0.0, "column": 0.5}.get(self.style.header_align, 1.0)
        start = left + spare * share + self.heads[column] - text.font.width(_before_point(text.text))
        return text._replace(left=start) if spare > -text.font.size / 2 else text

    def _embellished(self, cell: SetCell, texts: list[Text], left: float, right: float) -> list[Text]:
        """With the currency sign set apart, dot leaders, or a superscript that stands clear of its word."""
        style, last, span = self.style, texts[-1], cell.entry.span
        end, font = last.box.right, last.font
        if style.signs_apart and len(texts) == 1 and (amount := _CURRENCY.fullmatch(last.text)):
            return [
                last._replace(left=min(left, last.left), text=amount[1]),
                last._replace(left=end - font.width(amount[2]), text=amount[2]),
            ]
        if style.leaders and span.col_end == 1:
            dots = ". " * int((right - end) / font.width(". ") - 1)
            return (
                [*texts, last._replace(left=right - font.width(dots), text=dots)] if len(dots) > 6 else texts
            )
        if style.scripts and self.chance.odds(0.15) and right - end + self.table.gutter / 2 > 1.3 * font.size:
            shifts = self.chance.choice([[-0.2], [0.45], [-0.25, 0.5]])
            small = last._replace(
                left=end + 0.2 * font.size, font=font.varied(0.65), text=self.chance.choice(["a", "+2", "ij"])
            )
            self.scripts[span] = small.text * len(shifts)
            return [*texts, *(small._replace(top=last.top + shift * font.size) for shift in shifts)]
        return texts


def _before_point(text: str) -> str:
    return _TO_UNITS_DIGIT.findall(text)[0]


def _in_drawing_order(cells: list[list[Text]], order: str, chance: Chance) -> list[Text]:
    if order == "scattered":
        chance.shuffle(cells)
    else:
        cells.sort(key=lambda texts: (texts[0].cell or ())[::2][:: -1 if order == "columns" else 1])
    texts = [text for cell in cells for text in cell]
    if order == "lines":
        texts.sort(key=lambda text: (round(2 * text.top / text.font.size), text.left))
    return texts
