"""A table as it stands on a page: with its caption and notes, and perhaps a twin beside or below it."""

from collections.abc import Callable
from dataclasses import replace

from gridlift.model.box import Box
from gridlift.synthetic import made_up, prose, statements
from gridlift.synthetic.chance import Chance
from gridlift.synthetic.content import Content
from gridlift.synthetic.drawing import Drawing, Fill
from gridlift.synthetic.lines import Room
from gridlift.synthetic.producers import random_style
from gridlift.synthetic.styles import Style
from gridlift.synthetic.typesetting import typeset
from gridlift.synthetic.writer import Writer

ContentMaker = Callable[[Writer], Content]


def _from_article(writer: Writer) -> Content:
    tables = writer.chance.choice(writer.articles).tables if writer.articles else []
    return writer.chance.choice(tables) if tables else made_up.results(writer)


# How often each kind of table occurs, and who typesets it.
_KINDS: dict[ContentMaker, tuple[float, dict[str, float]]] = {
    _from_article: (30, {"journal": 5, "latex": 2, "word processor": 2, "brochure": 1, "statistics": 0.5}),
    made_up.results: (
        24,
        {"latex": 5, "word processor": 3, "statistics": 2, "spreadsheet": 1.5}
        | {"journal": 1, "brochure": 1, "printout": 1},
    ),
    statements.financial_statement: (
        22,
        {"filing": 8, "word processor": 2, "brochure": 1.5, "printout": 1, "spreadsheet": 1},
    ),
    made_up.listing: (
        14,
        {"word processor": 4, "spreadsheet": 5, "printout": 2, "brochure": 2, "latex": 1, "journal": 1},
    ),
    made_up.comparison: (11, {"word processor": 4, "brochure": 3, "journal": 2, "latex": 1}),
    statements.bank_statement: (9, {"printout": 4, "brochure": 3, "word processor": 2, "spreadsheet": 1}),
    made_up.parameters: (6, {"journal": 4, "latex": 2, "word processor": 1, "brochure": 1}),
    made_up.matrix: (1.5, {"journal": 3, "latex": 1, "word processor": 1}),
    made_up.worksheet: (1, {"word processor": 1}),
    made_up.form: (2, {"word processor": 3, "brochure": 2, "latex": 1}),
}


def _lengthened(content: Content, rows: int) -> Content:
    """With its body repeated until it has so many rows."""
    body, entries = content.rows - content.header_rows, list(content.entries)
    for shift in range(body, rows, body) if 2 < body < rows else ():
        entries += [e.lowered(shift) for e in content.entries if e.span.row_start >= content.header_rows]
    return content._replace(entries=entries)


class Exhibits:
    """Makes one page's tables, which mostly share a kind and a style, as a real document's do."""

    def __init__(self, chance: Chance, long: bool) -> None:
        self.long = long
        self.chance, self.captioned = chance, chance.pick({0.0: 3, 0.9: 4})
        self.house: tuple[ContentMaker, Style] | None = None

    def __call__(self, writer: Writer, room: Room) -> Drawing:
        chance = self.chance
        if self.house is None or chance.odds(0.35):
            kind = chance.pick({kind: weight for kind, (weight, _) in _KINDS.items()})
            self.house = kind, random_style(chance, room.font, chance.pick(_KINDS[kind][1]))
        kind, style = self.house
        if kind is made_up.worksheet or kind is made_up.form:  # without rules, these are only lists
            style = replace(style, horizontals=style.horizontals | {"top", "rows", "bottom"})
        content = self._varied(_lengthened(kind(writer), 70 * self.long))
        if {"columns", "sides"} <= style.verticals and chance.odds(0.07):
            return self._last_rows(room, content, style)
        framed = "sides" in style.verticals or {"top", "header", "bottom"} <= style.horizontals
        if content.header_rows and framed and room.width > 350 and chance.odds(0.07):
            return self._side_by_side(room, content, style)
        if chance.odds(0.25) and room.width > 300:
            room = room.part(0, room.width * chance.uniform(0.55, 0.95))
        if content.header_rows and chance.odds(0.12):
            return self._stacked(writer, room, content, style)
        return _Exhibit(writer, room, style).drawn(content, chance.odds(self.captioned))

    def _varied(self, content: Content) -> Content:
        if self.chance.odds(0.07):
            content = content._replace(entries=[e._replace(text=e.text.upper()) for e in content.entries])
        if self.chance.odds(0.35 if self.long else 0.05):  # the later part of a table that runs over pages
            content = content.keeping(range(content.header_rows, content.rows), range(content.columns))
        return content

    def _last_rows(self, room: Room, content: Content, style: Style) -> Drawing:
        """What a page break left over of a table, perhaps with the next table straight after it."""
        rows = range(max(0, content.rows - self.chance.count(1, 3)), content.rows)
        drawing = (
            typeset(content.keeping(rows, range(content.columns)), style, room, self.chance) or Drawing()
        )
        if drawing.texts and self.chance.odds(0.4):
            place = room.below(drawing.bottom + style.font.size * self.chance.uniform(1, 2.5))
            drawing.add(typeset(content, style, place, self.chance) or Drawing())
        return drawing

    def _side_by_side(self, room: Room, content: Content, style: Style) -> Drawing:
        chance, drawing = self.chance, Drawing()
        count = chance.pick({2: 3, 3: 1})
        content = content.keeping(range(content.rows), range(chance.randint(2, 12 // count)))
        for place in room.columns(count, style.font.size * chance.uniform(1, 3)):
            rows = range(content.rows - chance.pick({0: 3, 1: 1}))
            table = typeset(
                content.keeping(rows, range(content.columns)), replace(style, stretch="cells"), place, chance
            )
            drawing.add(table or Drawing())
        if chance.odds(0.4):  # a spreadsheet prints across all of them
            drawing.texts.sort(key=lambda text: (round(text.top), text.left))
        return drawing

    def _stacked(self, writer: Writer, room: Room, content: Content, style: Style) -> Drawing:
        chance, drawing, em = self.chance, Drawing(room.top), style.font.size
        content = content.keeping(range(content.header_rows + chance.randint(2, 14)), range(content.columns))
        first_columns = content.keeping(
            range(content.rows), range(max(2, content.columns - chance.pick({0: 2, 1: 1})))
        )
        titled, gap, centred = chance.odds(0.55), em * chance.uniform(1, 2.5), chance.odds(0.5)
        for each in [content, first_columns, content, first_columns][: chance.randint(2, 4)]:
            place = room.below(drawing.bottom + gap * bool(drawing.texts))._replace(
                font=style.font, align="left"
            )
            title = place.styled(bold=True).paragraph(writer.item() * titled, "title")
            if table := typeset(each, style, place.below(title.bottom + em * 0.3), chance, centred):
                drawing.add(title)
                drawing.add(table)
        return drawing


class _Exhibit:
    def __init__(self, writer: Writer, room: Room, style: Style) -> None:
        self.writer, self.chance, self.room, self.style = writer, writer.chance, room, style
        align = self.chance.pick({"left": 3, "centre": 1, room.align: 1})
        self.small = room._replace(font=style.font, leading=style.leading, align=align)

    def drawn(self, content: Content, captioned: bool) -> Drawing:
        chance, room, small, em = self.chance, self.room, self.small, self.style.font.size
        beneath = captioned and chance.odds(0.15)
        drawing = self._heading(captioned and not beneath)
        place = room.below(drawing.bottom + em * chance.scale(0.1, 1.5) * bool(drawing.texts))
        table = typeset(
            content, self.style, place._replace(height=place.height - em), chance, chance.odds(0.6)
        )
        if table is None:
            return Drawing()
        drawing.add(table)
        box = table.tables[0].box
        under = small.below(box.bottom + em * chance.scale(0.15, 1.2))
        if beneath:
            drawing.add(under.paragraph(self.writer.caption(self.writer.words.table)))
        elif chance.odds(0.5):
            inset = box.left - small.left + chance.choice([0, self.style.gutter * em / 2])
            drawing.add(
                self._notes(
                    under.part(inset, small.width - inset).styled(chance.uniform(0.75, 1), align="left")
                )
            )
        if captioned and box.width > 0.95 * room.width:
            self._enclose(drawing, box)
        return drawing

    def _heading(self, captioned: bool) -> Drawing:
        chance, writer, room, drawing = self.chance, self.writer, self.small, Drawing(self.room.top)
        title = room.styled(chance.uniform(1, 1.25), chance.odds(0.5))
        if captioned:
            number, _, words = writer.caption(writer.words.table).partition("\n")
            drawing.add(title.paragraph(number))
            beside = (room.font.width(number) * 1.3 + room.font.size * 2) * (
                room.align == "left" and chance.odds(0.4)
            )
            drawing.add(
                title.part(beside, room.width - beside)
                .below(room.top if beside else drawing.bottom)
                .paragraph(words)
            )
        elif chance.odds(0.35):
            lines = [
                chance.choice([writer.item, writer.name, writer.dates()])() for _ in range(chance.count(1, 3))
            ]
            drawing.add(title.paragraph("\n".join(lines), "title"))
        if chance.odds(0.08 if drawing.texts else 0.4):
            lead_in = room.below(drawing.bottom).styled(align="left")
            drawing.add(lead_in.paragraph(writer.sentence(chance.count(5, 40)), first=chance.choice([0, 15])))
        if chance.odds(0.6 if writer.language == "zh" else 0.14 * bool(drawing.texts)):
            align = "right" if writer.language == "zh" else room.align
            line = room.below(drawing.bottom)
            if align == "right" and chance.odds(0.35):
                drawing.add(line.styled(align=chance.choice(["left", "centre"])).paragraph(writer.dates()()))
            drawing.add(line.styled(align=align).paragraph(chance.choice(writer.words.units)))
        return drawing

    def _notes(self, room: Room) -> Drawing:
        if self.chance.odds(0.3 if self.writer.language == "zh" else 0.04):  # who signed it
            drawing = Drawing(room.top)
            for place in room.columns(3, 10):
                drawing.add(place.paragraph(f"{self.writer.phrase(2)}: {self.writer.name()}"))
            return drawing
        if self.chance.odds(0.08):
            lead = self.chance.choice(["Key:", "KEY:", "Notes", "Legend", self.writer.name()])
            drawing = room.styled(bold=True).paragraph(lead)
            drawing.add(prose.itemised(self.writer, room.below(drawing.bottom)._replace(height=50)))
            return drawing
        if self.chance.odds(0.25):
            return self.chance.pick({prose.itemised: 3, prose.definitions: 1})(
                self.writer, room._replace(height=min(room.height, 80))
            )
        return room.paragraph("\n".join(self.writer.note() for _ in range(self.chance.count(1, 3))))

    def _enclose(self, drawing: Drawing, table: Box) -> None:
        """Some publishers put the caption and notes inside the table's frame, tint or outer rules."""
        box = Box(table.left, self.room.top - 2, table.right, drawing.bottom + 2)
        match self.chance.pick({"": 14, "frame": 1.3, "tint": 0.7, "rules": 1.5}):
            case "frame":
                drawing.frame(box if "sides" in self.style.verticals else box.padded(3))
            case "tint":
                drawing.graphics.insert(0, Fill(box.padded(3), 0.95))
            case "rules":
                drawing.line(box.left, box.top, box.right, box.top)
                drawing.line(box.left, box.bottom, box.right, box.bottom)
