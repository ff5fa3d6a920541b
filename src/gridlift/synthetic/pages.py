"""Whole pages: tables, with their captions and notes, among prose and figures."""

from collections.abc import Callable, Sequence
from itertools import product

from gridlift.model.box import Box
from gridlift.synthetic import panels, prose
from gridlift.synthetic.articles import Article
from gridlift.synthetic.chance import Chance
from gridlift.synthetic.drawing import CHINESE, Disc, Drawing, Fill, Font, LabelledPage, Picture, Text
from gridlift.synthetic.exhibits import Exhibits
from gridlift.synthetic.figures import figure
from gridlift.synthetic.lines import Room
from gridlift.synthetic.writer import Writer

BlockMaker = Callable[[Writer, Room], Drawing]


_OTHER_BLOCKS: dict[BlockMaker, float] = {
    prose.paragraph: 8,
    prose.heading: 3,
    prose.itemised: 2,
    figure: 2.8,
    panels.collage: 2.5,
    panels.cards: 1.6,
    prose.equations: 1,
    panels.panel: 0.5,
    prose.contents: 0.6,
    prose.listing: 0.15,
    prose.definitions: 0.5,
    prose.outline: 0.35,
    panels.abstract: 0.35,
}
_SIZES = {(595, 842): 5, (612, 792): 5, (842, 595): 1.2, (960, 540): 0.4, (480, 700): 0.5, (1190, 842): 0.15}


def random_page(seed: int, articles: Sequence[Article] = ()) -> LabelledPage:
    chance = Chance(seed)
    writer = Writer(chance, chance.pick({"en": 80, "zh": 13, "es": 4, "de": 3}), articles)
    (width, height), margin = chance.pick(_SIZES), chance.uniform(28, 85)
    family = (
        CHINESE
        if writer.language == "zh"
        else chance.pick({"Times-Roman": 5, "Helvetica": 5, "Courier": 0.6})
    )
    font = Font(family, chance.uniform(8, 12), stretch=1 if family == CHINESE else chance.uniform(0.82, 1.15))
    leading, align = chance.pick({1.2: 3, chance.uniform(1.1, 2): 2}), chance.choice(["left", "justify"])
    room = Room(margin, chance.uniform(50, 85), width - 2 * margin, height - 135, font, leading, align)
    composer, drawing = _Composer(writer), Drawing()
    if chance.odds(0.6):
        drawing.add(
            panels.running_line(writer, room._replace(top=room.top - chance.uniform(24, 40), height=24))
        )
    drawing.add(
        composer.body(room._replace(height=room.height * chance.pick({1.0: 2, chance.uniform(0.3, 1): 1})))
    )
    if chance.odds(0.7):
        drawing.add(
            panels.running_line(writer, room._replace(top=room.bottom + chance.uniform(4, 22), height=26))
        )
    _dress(drawing, room, Box(0, 0, width, height), chance)
    return LabelledPage(width, height, drawing)


def _dress(drawing: Drawing, room: Room, page: Box, chance: Chance) -> None:
    """What some documents put on every page: a tint, a border, line numbers, a line up the margin."""
    if chance.odds(0.05):
        drawing.graphics.insert(
            0, Fill(page._replace(right=page.right * chance.choice([1, 0.33, 0.04])), 0.95)
        )
    if chance.odds(0.04):
        drawing.graphics.insert(0, Picture(page._replace(bottom=page.bottom * chance.choice([1, 0.08]))))
    for table in drawing.tables if chance.odds(0.06) else ():  # rounded corners, or icons
        for x, y in product(table.box[::2], chance.choice([table.box[1::2], table.row_borders])):
            drawing.graphics.append(Disc(Box(x, y, x, y).padded(3)))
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
    """Fills a page with blocks."""

    def __init__(self, writer: Writer) -> None:
        self.writer, self.chance = writer, writer.chance
        self.tables = Exhibits(self.chance, long=self.chance.odds(0.12))
        self.blocks = {block: weight * self.chance.scale(0.2, 3) for block, weight in _OTHER_BLOCKS.items()}
        self.blocks[self.tables] = 80 if self.tables.long else self.chance.pick({0: 2, 5: 3, 15: 4, 80: 2.5})

    def body(self, room: Room) -> Drawing:
        chance, drawing = self.chance, Drawing(room.top)
        columns = min(chance.pick({1: 6, 2: 3.5, 3: 0.6, 4: 0.2}), int(room.width / (13 * room.font.size)))
        columns = 1 if self.tables.long and chance.odds(0.85) else columns
        while (band := room.below(drawing.bottom)).height > 40:
            split = columns > 1 and chance.odds(0.7)
            band = band._replace(
                height=band.height
                * (chance.pick({1.0: 2, 0.5: not self.tables.long}) if split or columns == 1 else 0.6)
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
            if lines_left < (9 if make == self.tables else 2.5):
                break
            # Two tables with nothing between them need a clear gap to be two.
            gap = room.font.size * self.chance.uniform(0.8, 2) * (after_table and make == self.tables)
            scale = (
                1
                if make in (self.tables, prose.paragraph)
                else self.chance.pick({1: 2, self.chance.uniform(0.72, 1): 1})
            )
            block = make(self.writer, room.below(top + gap).styled(scale))
            if block.texts and block.bottom <= room.bottom + 2:
                drawing.add(block)
                after_table = bool(block.tables)
                top = block.bottom + room.font.size * self.chance.scale(0.5 if after_table else 0.25, 2.2)
        return drawing
