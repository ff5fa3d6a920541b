"""Whole pages: tables, with their captions and notes, among prose and figures."""

from collections.abc import Callable, Sequence

from gridlift.model.box import Box
from gridlift.synthetic import made_up, prose
from gridlift.synthetic.articles import Article
from gridlift.synthetic.chance import Chance
from gridlift.synthetic.content import Content
from gridlift.synthetic.drawing import CHINESE, Drawing, Fill, Font, LabelledPage, Text
from gridlift.synthetic.figures import figure
from gridlift.synthetic.lines import Room
from gridlift.synthetic.styles import Style, random_style
from gridlift.synthetic.typesetting import typeset
from gridlift.synthetic.writer import Writer

BlockMaker = Callable[[Writer, Room], Drawing]
ContentMaker = Callable[[Writer], Content]


def _from_article(writer: Writer) -> Content:
    tables = writer.chance.choice(writer.articles).tables if writer.articles else []
    return writer.chance.choice(tables) if tables else made_up.results(writer)


# How often each kind of table occurs, and who typesets it.
_KINDS: dict[ContentMaker, tuple[float, dict[str, float]]] = {
    _from_article: (30, {"journal": 5, "latex": 2, "word processor": 2, "brochure": 1, "statistics": 0.5}),
    made_up.results: (
        24,
        {"latex": 5, "word processor": 3, "statistics": 2, "journal": 1, "brochure": 1, "printout": 1},
    ),
    made_up.financial_statement: (22, {"filing": 8, "word processor": 1.5, "brochure": 1.5, "printout": 1}),
    made_up.listing: (10, {"word processor": 4, "printout": 2, "brochure": 2, "latex": 1, "journal": 1}),
    made_up.comparison: (8, {"word processor": 4, "brochure": 3, "journal": 2, "latex": 1}),
    made_up.bank_statement: (5, {"printout": 4, "brochure": 3, "word processor": 2, "statistics": 1}),
    made_up.form: (2, {"word processor": 3, "brochure": 2, "latex": 1}),
}
_OTHER_BLOCKS: dict[BlockMaker, float] = {
    prose.paragraph: 8,
    prose.heading: 3,
    prose.itemised: 2,
    figure: 2.2,
    prose.cards: 1,
    prose.equations: 0.7,
    prose.panel: 0.5,
    prose.contents: 0.25,
    prose.listing: 0.15,
}
_SIZES = {(595, 842): 5, (612, 792): 5, (842, 595): 1.2, (960, 540): 0.4, (480, 700): 0.5, (1190, 842): 0.15}


def random_page(seed: int, articles: Sequence[Article] = ()) -> LabelledPage:
    chance = Chance(seed)
    writer = Writer(chance, chance.pick({"en": 84, "zh": 9, "es": 4, "de": 3}), articles)
    (width, height), margin = chance.pick(_SIZES), chance.uniform(28, 85)
    family = (
        CHINESE
        if writer.language == "zh"
        else chance.pick({"Times-Roman": 5, "Helvetica": 5, "Courier": 0.3})
    )
    font = Font(family, chance.uniform(8, 12), stretch=1 if family == CHINESE else chance.uniform(0.82, 1.15))
    leading, align = chance.pick({1.2: 3, chance.uniform(1.1, 2): 2}), chance.choice(["left", "justify"])
    room = Room(margin, chance.uniform(50, 85), width - 2 * margin, height - 135, font, leading, align)
    composer, drawing = _Composer(writer), Drawing()
    if chance.odds(0.6):
        drawing.add(
            prose.running_line(writer, room._replace(top=room.top - chance.uniform(24, 40), height=24))
        )
    drawing.add(
        composer.body(room._replace(height=room.height * chance.pick({1.0: 2, chance.uniform(0.3, 1): 1})))
    )
    if chance.odds(0.7):
        drawing.add(
            prose.running_line(writer, room._replace(top=room.bottom + chance.uniform(6, 22), height=26))
        )
    _dress(drawing, room, Box(0, 0, width, height), chance)
    return LabelledPage(width, height, drawing)


def _dress(drawing: Drawing, room: Room, page: Box, chance: Chance) -> None:
    """What some documents put on every page: a tint, a border, line numbers, a line up the margin."""
    if chance.odds(0.05):
        drawing.graphics.insert(
            0, Fill(page._replace(right=page.right * chance.choice([1, 0.33, 0.04])), 0.95)
        )
    if chance.odds(0.03):
        drawing.frame(page.padded(-18))
    if chance.odds(0.02):
        for index, top in enumerate(
            sorted({round(t.top) for t in drawing.texts if t.role == "text" and t.left < room.left + 20})
        ):
            drawing.write(Text(room.left - 24, top, str(index + 101), room.font.varied(0.8), "furniture"))
    if chance.odds(0.04):
        drawing.write(
            Text(8, page.bottom * 0.7, "Downloaded on 12 May 2020", room.font, "furniture", upwards=True)
        )


class _Composer:
    """Fills a page with blocks. Its tables mostly share a kind and a style, as a real document's do."""

    def __init__(self, writer: Writer) -> None:
        self.writer, self.chance = writer, writer.chance
        self.blocks = {block: weight * self.chance.scale(0.2, 3) for block, weight in _OTHER_BLOCKS.items()}
        self.blocks[self.table] = self.chance.pick({0: 1, 5: 3, 15: 4, 80: 3})
        self.captioned = self.chance.pick({0.0: 3, 0.9: 4})
        self.house: tuple[ContentMaker, Style] | None = None

    def body(self, room: Room) -> Drawing:
        chance, drawing = self.chance, Drawing(room.top)
        columns = min(chance.pick({1: 6, 2: 3.5, 3: 0.6, 4: 0.2}), int(room.width / (13 * room.font.size)))
        while (band := room.below(drawing.bottom)).height > 40:
            split = columns > 1 and chance.odds(0.7)
            band = band._replace(
                height=band.height * (chance.pick({1.0: 2, 0.5: 1}) if split or columns == 1 else 0.6)
            )
            places = band.columns(columns if split else 1, room.font.size * chance.uniform(1, 3))
            if len(places) == 2 and chance.odds(0.2):
                shift = band.width * chance.uniform(-0.18, 0.18)
                places = [
                    places[0].part(0, places[0].width + shift),
                    places[1].part(shift, places[1].width - shift),
                ]
            for place in places:
                drawing.add(self._column(place))
            if split and chance.odds(0.08):
                drawing.line(places[1].left - 5, band.top, places[1].left - 5, drawing.bottom)
            drawing.bottom = max(drawing.bottom, band.top + 20) + 1.5 * room.font.size
        return drawing

    def _column(self, room: Room) -> Drawing:
        drawing, top, after_table = Drawing(room.top), room.top, False
        for _ in range(30):
            make, lines_left = self.chance.pick(self.blocks), (room.bottom - top) / room.font.size
            if lines_left < (9 if make == self.table else 2.5):
                break
            # Two tables with nothing between them need a clear gap to be two.
            gap = room.font.size * self.chance.uniform(0.8, 2) * (after_table and make == self.table)
            block = make(self.writer, room.below(top + gap))
            if block.texts and block.bottom <= room.bottom + 2:
                drawing.add(block)
                after_table = bool(block.tables)
                top = block.bottom + room.font.size * self.chance.scale(0.5 if after_table else 0.25, 2.2)
        return drawing

    def table(self, writer: Writer, room: Room) -> Drawing:
        chance = self.chance
        if self.house is None or chance.odds(0.35):
            kind = chance.pick({kind: weight for kind, (weight, _) in _KINDS.items()})
            self.house = kind, random_style(chance, room.font, chance.pick(_KINDS[kind][1]))
        kind, style = self.house
        content, em = kind(writer), style.font.size
        if chance.odds(0.04):
            content = content._replace(entries=[e._replace(text=e.text.upper()) for e in content.entries])
        if chance.odds(0.04) and content.rows > 8:  # the later part of a table that runs over pages
            content = content.keeping(range(content.header_rows, content.rows), range(content.columns))
        if chance.odds(0.25) and room.width > 300:
            room = room.part(0, room.width * chance.uniform(0.55, 0.95))
        small = room._replace(
            font=style.font, leading=style.leading, align=chance.pick({"left": 3, "centre": 1, room.align: 1})
        )
        captioned, beneath = chance.odds(self.captioned), chance.odds(0.15)
        drawing = self._heading(small, captioned and not beneath)
        place = room.below(drawing.bottom + em * chance.scale(0.2, 1.3) * bool(drawing.texts))
        table = typeset(content, style, place._replace(height=place.height - em), chance, chance.odds(0.6))
        if table is None:
            return Drawing()
        drawing.add(table)
        box = table.tables[0].box
        under = small.part(box.left - small.left, max(box.width, small.right - box.left)).below(
            box.bottom + em * chance.scale(0.25, 1.2)
        )
        if captioned and beneath:
            drawing.add(small.below(under.top).paragraph(writer.caption(writer.words.table)))
        elif chance.odds(0.45):
            drawing.add(self._notes(under.styled(chance.uniform(0.8, 1), align="left")))
        self._enclose(drawing, room, style)
        return drawing

    def _heading(self, room: Room, captioned: bool) -> Drawing:
        chance, writer, drawing = self.chance, self.writer, Drawing(room.top)
        title = room.styled(chance.uniform(1, 1.25), chance.odds(0.5))
        if captioned:
            number, _, words = writer.caption(writer.words.table).partition("\n")
            drawing.add(title.paragraph(number))
            beside = (
                room.font.width(number) * 1.3 + room.font.size * 2
                if room.align == "left" and chance.odds(0.4)
                else 0
            )
            drawing.add(
                title.part(beside, room.width - beside)
                .below(room.top if beside else drawing.bottom)
                .paragraph(words)
            )
        elif chance.odds(0.3):
            drawing.add(title.paragraph("\n".join(writer.item() for _ in range(chance.count(1, 3))), "title"))
        elif chance.odds(0.4):
            drawing.add(
                title.styled(bold=False, align="left").paragraph(writer.prose(chance.count(5, 40)) + ":")
            )
        if drawing.texts and chance.odds(0.5 if writer.language == "zh" else 0.12):
            align = "right" if writer.language == "zh" else room.align
            drawing.add(
                room.below(drawing.bottom).styled(align=align).paragraph(chance.choice(writer.words.units))
            )
        return drawing

    def _notes(self, room: Room) -> Drawing:
        if self.chance.odds(0.25):
            return prose.itemised(self.writer, room._replace(height=min(room.height, 80)))
        return room.paragraph("\n".join(self.writer.note() for _ in range(self.chance.count(1, 3))))

    def _enclose(self, drawing: Drawing, room: Room, style: Style) -> None:
        """Some publishers put the caption and notes inside the table's frame, tint or outer rules."""
        table, kind = (
            drawing.tables[0].box,
            self.chance.pick({"": 20, "frame": 1.3, "tint": 0.7, "rules": 1.5}),
        )
        if table.width < 0.95 * room.width:
            return
        box = Box(table.left, room.top - 2, table.right, drawing.bottom + 2)
        if kind == "frame":
            drawing.frame(box if "sides" in style.verticals else box.padded(3))
        elif kind == "tint":
            drawing.graphics.insert(0, Fill(box.padded(3), 0.95))
        elif kind == "rules":
            drawing.line(box.left, box.top, box.right, box.top)
            drawing.line(box.left, box.bottom, box.right, box.bottom)
