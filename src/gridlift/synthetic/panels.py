"""Text set side by side or in boxes, which looks like a table and is not one."""

from itertools import accumulate, pairwise

from gridlift.model.box import Box
from gridlift.synthetic.drawing import Disc, Drawing, Fill, Picture
from gridlift.synthetic.lines import Room
from gridlift.synthetic.prose import itemised, paragraph
from gridlift.synthetic.writer import Writer


def abstract(writer: Writer, room: Room) -> Drawing:
    """Notes in the margin beside running text, as on an article's first page."""
    chance, drawing, em = writer.chance, Drawing(room.top), room.font.size
    side, main = (
        room.part(0, room.width * 0.28).styled(0.85, align="left"),
        room.part(room.width * 0.33, room.width * 0.67),
    )
    notes = "\n".join(
        chance.choice([writer.name, writer.dates(), writer.with_details])()
        for _ in range(chance.count(1, 10))
    )
    ruled, bold = chance.odds(0.7), chance.odds(0.6)
    spelling = chance.choice([str, str.upper, lambda text: " ".join(text[:10].upper())])
    for place, text in ((side, notes), (main, writer.sentence(chance.randint(40, 140)))):
        title = (
            place.below(room.top + em / 2).styled(bold=bold).paragraph(spelling(writer.phrase(2)), "title")
        )
        drawing.add(title)
        body = place.below(title.bottom + em * 0.7).paragraph(text)
        drawing.add(body)
        for line in body.texts[2::3] if place is side and chance.odds(0.4) else ():
            drawing.line(place.left, line.top - 1, place.right, line.top - 1)
        if ruled:
            drawing.line(place.left, title.bottom + em / 3, place.right, title.bottom + em / 3)
    for place in chance.choice([[room], [side, main]]) if ruled else ():
        for y in (room.top, drawing.bottom + 2):
            drawing.line(place.left, y, place.right, y)
    return drawing


def panel(writer: Writer, room: Room) -> Drawing:
    """A heading and its text, perhaps on a tint or in a frame."""
    chance, pad = writer.chance, room.font.size * 0.7
    inner = room.part(pad, room.width - 2 * pad).below(room.top + pad)
    drawing = inner.styled(1.1, True).paragraph(writer.phrase(), "title")
    drawing.add(chance.choice([paragraph, itemised])(writer, inner.below(drawing.bottom + pad / 2)))
    drawing.bottom += pad
    box = Box(room.left, room.top, room.right, drawing.bottom)
    if chance.odds(0.5):
        drawing.frame(box)
    if chance.odds(0.5):
        drawing.graphics.append(Fill(box, 0.9))
    return drawing


def cards(writer: Writer, room: Room) -> Drawing:
    """Side-by-side blurbs, key figures, authors or addresses."""
    chance, drawing, em = writer.chance, Drawing(room.top), room.font.size
    count = max(1, min(chance.randint(2, 5), int(room.width / (10 * em))))
    kind, align = (
        chance.pick({"blurb": 3, "figure": 2, "address": 1.5, "list": 2, "links": 0.6}),
        chance.pick({"left": 3, "centre": 1}),
    )
    trim, longest = (
        chance.pick(
            {
                "": 3,
                "icon": 2,
                "frame": 1.5,
                "headed": 0.7,
                "rounded": 1,
                "tint": 1.5,
                "rule": 1.5,
                "divider": 1,
            }
        ),
        chance.count(5, 45),
    )
    scale, gap = (
        chance.uniform(1.6, 3) if kind == "figure" else chance.uniform(1, 1.4),
        em * chance.uniform(1.5, 3.5),
    )
    for _ in range(1 if kind == "list" else chance.count(1, 3)):
        top = drawing.bottom + em * (3 if trim == "icon" else 1.5)
        places = room.below(top).styled(align=align).columns(count, gap)
        for place in places:
            title = writer.amount(3, 0) + chance.choice(["%", "m", ""]) if kind == "figure" else writer.name()
            card = place.styled(scale, kind != "address").paragraph(title, "title")
            body = {
                "address": "\n".join(
                    chance.choice([writer.name, writer.code])() for _ in range(chance.randint(2, 4))
                ),
                "list": "\n".join(writer.bullets() for _ in range(chance.randint(1, 3))),
                "links": "\n".join(writer.name() for _ in range(chance.randint(2, 5))),
                "figure": writer.prose(chance.count(2, 12)).lower(),
            }.get(kind) or writer.sentence(chance.randint(longest // 2, longest))
            card.add(place.below(card.bottom + 0.3 * em * (kind != "address")).paragraph(body))
            drawing.add(card)
        for place in places if top < room.bottom - 2 * em else ():
            _trim(drawing, trim, Box(place.left, top, place.right, drawing.bottom).padded(em / 2), em)
    return drawing


def _trim(drawing: Drawing, kind: str, box: Box, em: float) -> None:
    match kind:
        case "icon":
            drawing.graphics.append(Disc(Box(box.left, box.top - 2 * em, box.left + 2 * em, box.top)))
        case "frame":
            drawing.frame(box)
        case "rounded":
            drawing.frame(box)
            drawing.graphics += [Disc(Box(x, y, x, y).padded(em / 3)) for x in box[::2] for y in box[1::2]]
        case "headed":
            drawing.frame(box)
            drawing.line(box.left + em / 2, box.top + 2 * em, box.right - em / 2, box.top + 2 * em)
        case "tint":
            drawing.graphics.append(Fill(box, 0.9))
        case "rule":
            drawing.line(box.left, box.top, box.right, box.top)
        case "divider":
            drawing.line(box.left, box.top, box.left, box.bottom)


def collage(writer: Writer, room: Room) -> Drawing:
    """A masthead, a cover or a designed page: stacks of unrelated scraps, side by side."""
    chance, drawing, em = writer.chance, Drawing(room.top), room.font.size
    count = min(chance.pick({1: 2, 2: 4, 3: 2, 4: 1}), max(1, int(room.width / (9 * em))))
    shares = [chance.uniform(1, 2.5) for _ in range(count)]
    for start, end in pairwise(
        accumulate((room.width * share / sum(shares) for share in shares), initial=0.0)
    ):
        place = room.part(start, end - start - em * (end < room.width - 1))
        place = place.styled(
            align=chance.pick({"left": 5, "centre": 1, "right": 1 + 2 * (end > room.width - 1)})
        )
        top = room.top + em * chance.pick({0: 1, chance.uniform(0, 3): 1})
        for _ in range(chance.count(1, 4)):
            scrap = _scrap(writer, place.below(top))
            drawing.add(scrap)
            top = scrap.bottom + em * chance.scale(0.3, 2.5)
    for y in (room.top - 5, drawing.bottom + 5):
        if chance.odds(0.25):
            drawing.line(room.left, y, room.right, y)
    return drawing


def _scrap(writer: Writer, room: Room) -> Drawing:
    chance, em = writer.chance, room.font.size
    kind = chance.pick({"title": 3, "lines": 4, "text": 3, "list": 1.5, "buttons": 1, "picture": 1})
    line = chance.choice(
        [writer.name, writer.phrase, writer.code, writer.item, writer.remarks(9), writer.dates()]
    )
    if kind == "title":
        drawing = room.styled(chance.scale(1, 2.8), chance.odds(0.6)).paragraph(writer.phrase(14), "title")
    elif kind == "text":
        drawing = paragraph(writer, room.styled(chance.uniform(0.75, 1)))
    elif kind == "list":
        drawing = room.styled(align="left").paragraph(writer.bullets())
    elif kind == "picture":
        drawing = Drawing(min(room.bottom, room.top + em * chance.uniform(2, 8)))
        drawing.graphics.append(Picture(Box(room.left, room.top, room.right, drawing.bottom)))
    else:
        spaced = room._replace(leading=chance.uniform(2, 2.8) if kind == "buttons" else chance.scale(1.1, 2))
        lines = "\n".join(line() for _ in range(chance.count(1, 12)))
        drawing = spaced.styled(chance.uniform(0.65, 1.1), chance.odds(0.2)).paragraph(lines)
    linked = kind == "lines" and chance.odds(0.25)
    for text in drawing.texts:
        if kind == "buttons":
            drawing.graphics.append(
                Fill(text.box._replace(left=room.left, right=room.right).padded(em / 3), 0.7)
            )
        elif linked:
            drawing.underline(text)
    if drawing.texts:
        trim = chance.pick({"": 12, "tint": 1, "frame": 1, "rounded": 1, "rule": 1, "divider": 0.5})
        _trim(drawing, trim, Box(room.left, room.top, room.right, drawing.bottom).padded(em / 3), em)
    return drawing


def running_line(writer: Writer, room: Room) -> Drawing:
    """A running head or foot, or a bar of links."""
    chance, drawing = writer.chance, Drawing(room.top)
    room = room.styled(chance.uniform(0.7, 1))
    count, number = chance.pick({1: 3, 2: 4, 3: 2, 6: 0.7}), chance.randrange(3)
    number = number % count if chance.odds(0.6) else number
    aligns = {
        1: [chance.choice(["left", "centre", "right"])],
        2: ["left", "right"],
        3: ["left", "centre", "right"],
    }
    for index, (place, align) in enumerate(zip(room.columns(count, 8), aligns.get(count, ["left"] * count))):
        text = (
            chance.choice(["{}", "{}", "Page {}", "Page {} of 320", "- {} -", "{}/320"]).format(
                chance.count(1, 300)
            )
            if index == number
            else chance.choice([writer.name, writer.dates(), writer.item])()
        )
        text += f"\n{writer.code()}" * chance.odds(0.15)
        drawing.add(place.styled(align=align).paragraph(text, "furniture"))
    if chance.odds(0.35):
        y = chance.choice([room.top - 3, drawing.bottom + 1])
        drawing.line(room.left, y, room.right, y)
    return drawing
