"""Charts and diagrams, whose labels line up as a table's cells do."""

from gridlift.model.box import Box
from gridlift.synthetic.drawing import Disc, Drawing, Fill, Picture, Stroke, Text
from gridlift.synthetic.lines import Room
from gridlift.synthetic.writer import Writer


def figure(writer: Writer, room: Room) -> Drawing:
    """One or more panels of a kind, with a caption."""
    chance, drawing = writer.chance, Drawing(room.top)
    kind = chance.pick(
        {
            _plot: 6,
            _bars: 2,
            _diagram: 2.5,
            _pie: 1,
            _photo: 1.5,
            _scatter: 1,
            _lanes: 0.7,
            _arrows: 0.7,
            _tree: 1.5,
        }
    )
    caption, above = writer.caption(writer.words.figure), chance.odds(0.35)
    if above:
        drawing.add(room.styled(bold=True).paragraph(caption))
    across, height = chance.randint(1, max(1, min(3, int(room.width / 160)))), chance.uniform(80, 210)
    for _ in range(chance.pick({1: 4, 2: 1})):
        row = room.styled(chance.uniform(0.55, 0.95), False, "centre").below(drawing.bottom + 6)
        for place in (
            row._replace(height=height, leading=1.15).columns(across, 14) if row.height > height + 20 else ()
        ):
            kind(writer, place, drawing)
            drawing.bottom = max(drawing.bottom, place.bottom)
            if chance.odds(0.2):
                drawing.frame(Box(place.left, place.top, place.right, place.bottom).padded(4))
    drawing.add(room.styled(0.9).below(drawing.bottom + 8).paragraph(writer.note() if above else caption))
    return drawing


def _label(drawing: Drawing, room: Room, x: float, y: float, text: str, anchor: float = 0.5) -> None:
    drawing.write(Text(x - anchor * room.font.width(text), y - room.font.size / 2, text, room.font, "figure"))


def _plot(writer: Writer, room: Room, drawing: Drawing) -> None:
    chance, em = writer.chance, room.font.size
    area = Box(room.left + 4.5 * em, room.top + em, room.right - 3 * em, room.bottom - 4 * em)
    ticks, step, decimals = chance.randint(4, 9), chance.choice([0.1, 1, 5, 20, 500]), chance.randint(0, 1)
    gridded, twin, percent = chance.odds(0.5), chance.odds(0.25), "%" * chance.odds(0.2)
    for tick in range(ticks):
        y = area.bottom - area.height * tick / (ticks - 1)
        _label(drawing, room, area.left - em / 2, y, f"{tick * step:,.{decimals or step < 1:d}f}{percent}", 1)
        drawing.line(area.left - 2, y, area.right if gridded or not tick else area.left, y)
        if twin:
            _label(drawing, room, area.right + em / 2, y, f"{tick * 5}%", 0)
    count = chance.randint(3, max(3, min(14, int(area.width / (3 * em)))))
    xs = [area.left + area.width * (index + 0.5) / count for index in range(count)]
    name, upwards = chance.choice([writer.year, writer.code, lambda: writer.phrase(1)[:8]]), chance.odds(0.12)
    for x in xs:
        text = name()
        if upwards:
            drawing.write(
                Text(x, area.bottom + 2 + room.font.width(text), text, room.font, "figure", upwards=True)
            )
        else:
            _label(drawing, room, x, area.bottom + em, text[: int(area.width / count / em * 1.7)])
        if gridded and twin:
            drawing.line(x, area.top, x, area.bottom)
    if chance.odds(0.5):
        drawing.frame(area)
    if chance.odds(0.5):
        drawing.write(Text(room.left, area.bottom, writer.phrase(3)[:20], room.font, "figure", upwards=True))
    _series(writer, room, area, xs, drawing)
    _legend(writer, room, area, drawing)


def _series(writer: Writer, room: Room, area: Box, xs: list[float], drawing: Drawing) -> None:
    chance, half = writer.chance, area.width / len(xs) * writer.chance.uniform(0.2, 0.42)
    series, stacked, valued, bases = (
        chance.count(1, 4),
        chance.odds(0.55),
        chance.odds(0.55),
        [area.bottom] * len(xs),
    )
    low, outlined = chance.uniform(0.1, 0.9), chance.odds(0.3)
    for index in range(series):
        ys = [base - area.height / series * chance.uniform(low, 1) for base in bases]
        if not stacked:
            drawing.graphics.append(Stroke(tuple(zip(xs, ys))))
        for x, y, base in zip(xs, ys, bases):
            if stacked:
                drawing.graphics.append(Fill(Box(x - half, y, x + half, base), 0.5 + index / 10))
            if stacked and outlined:
                drawing.frame(Box(x - half, y, x + half, base))
            if valued:
                inside = stacked and series > 1
                _label(
                    drawing,
                    room,
                    x,
                    (y + base) / 2 if inside else y - 0.7 * room.font.size,
                    writer.amount(2, series % 2),
                )
        bases = ys


def _legend(writer: Writer, room: Room, area: Box, drawing: Drawing) -> None:
    chance, em = writer.chance, room.font.size
    count, beneath, lined = chance.randint(0, 6), chance.odds(0.5), chance.odds(0.5)
    across = max(1, min(count, int(area.width / (9 * em)))) if beneath else chance.pick({1: 3, 2: 1})
    left, top = (
        (area.left, area.bottom + 2.4 * em) if beneath else (area.right - 9 * em * across, area.top + em)
    )
    for index in range(min(count, 2 * across) if beneath else count):
        x, y = left + index % across * 9 * em, top + index // across * 1.3 * em
        drawing.graphics.append(
            Stroke(((x, y), (x + em, y))) if lined else Fill(Box(x, y - 3, x + 6, y + 3), 0.5)
        )
        _label(drawing, room, x + 1.4 * em, y, writer.phrase(2)[:13], 0)
    if count and not beneath and chance.odds(0.5):
        drawing.frame(Box(left - 3, top - em, area.right, top + -(-count // across) * 1.3 * em))


def _bars(writer: Writer, room: Room, drawing: Drawing) -> None:
    chance, em = writer.chance, room.font.size
    pitch, axis, anchor = (
        em * chance.uniform(1.3, 3),
        room.left + room.width * 0.35,
        chance.pick({1: 3, 0: 1}),
    )
    parts, unit = chance.pick({1: 3, 3: 1}), chance.choice(["", "%"])
    group, outlined = chance.pick({1: 3, 2: 1, 3: 1}), chance.odds(0.4)
    if outlined:
        drawing.line(axis, room.top, axis, room.bottom - 2 * em)
    for index in range(int((room.height - 2 * em) / pitch)):
        x, y = axis, room.top + (index + 0.5) * pitch
        if index % group == group // 2:
            _label(
                drawing,
                room,
                axis - 4 if anchor else room.left,
                y,
                writer.phrase()[: int(room.width / em * 0.6)],
                anchor,
            )
        for part in range(parts):
            end = x + room.width * 0.55 / parts * chance.uniform(0.15 * parts, 1)
            bar = Box(
                x, y - pitch * (0.33 if group == 1 else 0.48), end, y + pitch * (0.33 if group == 1 else 0.48)
            )
            drawing.graphics.append(Fill(bar, 0.5 + part / 8))
            if outlined:
                drawing.frame(bar)
            _label(
                drawing, room, end + 1.5 * em if parts == 1 else (x + end) / 2, y, writer.amount(2, 0) + unit
            )
            x = end
    if chance.odds(0.5):
        for tick in range(5):
            x = axis + tick * room.width * 0.14
            _label(drawing, room, x, room.bottom - em, f"{tick * 20}{unit}")
            drawing.line(x, room.top if parts == 1 else room.bottom - 2.4 * em, x, room.bottom - 2 * em)


def _diagram(writer: Writer, room: Room, drawing: Drawing) -> None:
    chance, em = writer.chance, room.font.size
    across, down = (
        chance.randint(1, max(1, min(5, int(room.width / (9 * em))))),
        chance.randint(2, max(2, int(room.height / (5 * em)))),
    )
    pitch, look, shaken = (
        room.height / down,
        chance.pick({"frame": 3, "tint": 2, "disc": 1}),
        chance.pick({0: 2, 1: 1}),
    )
    for row in range(down):
        for place in room.below(room.top + row * pitch).columns(across, em * 2.5):
            if chance.odds(0.2):
                continue
            place = place.part(shaken * em * chance.uniform(-1, 1), place.width)
            box = Box(place.left, place.top, place.right, place.top + pitch * 0.68)
            drawing.add(
                place._replace(top=box.top + 3, height=box.height).paragraph(writer.phrase(5), "figure")
            )
            if look == "frame":
                drawing.frame(box)
            else:
                drawing.graphics.append(Fill(box, 0.85) if look == "tint" else Disc(box))
            x, y = (box.left + box.right) / 2, place.top + pitch
            if row < down - 1:
                drawing.graphics += [
                    Stroke(((x, box.bottom), (x, y))),
                    Stroke(((x - 2, y - 4), (x, y), (x + 2, y - 4))),
                ]


def _pie(writer: Writer, room: Room, drawing: Drawing) -> None:
    size, em = min(room.height, room.width / 2), room.font.size
    drawing.graphics.append(Disc(Box(room.left, room.top, room.left + size, room.top + size)))
    for index in range(min(writer.chance.randint(3, 7), int(size / (1.6 * em)))):
        x, y = room.left + size + em, room.top + (index + 1) * 1.5 * em
        drawing.graphics.append(Fill(Box(x, y - 3, x + 6, y + 3), 0.5))
        _label(drawing, room, x + 10, y, writer.phrase(2)[:16], 0)
        spot = [size * writer.chance.uniform(0.15, 0.85) for _ in "xy"]
        _label(drawing, room, room.left + spot[0], room.top + spot[1], writer.amount(2, 0) + "%")


def _photo(writer: Writer, room: Room, drawing: Drawing) -> None:
    drawing.graphics.append(Picture(Box(room.left, room.top, room.right, room.bottom - 2 * room.font.size)))
    if writer.chance.odds(0.5):
        _label(
            drawing,
            room,
            (room.left + room.right) / 2,
            room.bottom - room.font.size,
            f"(a) {writer.phrase(2)}",
        )


def _lanes(writer: Writer, room: Room, drawing: Drawing) -> None:
    """Pictures in a grid, or a gel, with labels along the sides and rows of conditions beneath."""
    chance, em = writer.chance, room.font.size
    across, down, conditions = chance.randint(2, 7), chance.randint(1, 4), chance.randint(0, 3)
    places = room.part(6 * em, room.width - 6 * em).columns(across, 2)
    pitch, mark = (
        (room.height - (2 + 1.3 * conditions) * em) / down,
        chance.choice([writer.marks(), writer.year]),
    )
    for place in places:
        _label(
            drawing,
            room,
            (place.left + place.right) / 2,
            room.top + em / 2,
            writer.code()[: int(place.width / em * 1.4)],
        )
    for row in range(down):
        top = room.top + 1.5 * em + row * pitch
        _label(drawing, room, room.left, top + pitch / 2, writer.code(), 0)
        drawing.graphics += [Picture(Box(place.left, top, place.right, top + pitch - 2)) for place in places]
    for row in range(conditions):
        y = room.bottom - (row + 0.3) * 1.3 * em
        _label(drawing, room, room.left, y, writer.code(), 0)
        for place in places:
            _label(drawing, room, (place.left + place.right) / 2, y, mark())


def _tree(writer: Writer, room: Room, drawing: Drawing) -> None:
    """A flowchart or an organisation chart: boxes that branch along square lines."""
    chance, em = writer.chance, room.font.size
    text = chance.pick({writer.phrase: 3, writer.with_details: 2, writer.bullets: 1})()
    width = min(room.width, em * chance.uniform(7, 16))
    inner = room.part((room.width - width) / 2, width)._replace(top=room.top + 2, height=4 * em)
    label = inner.paragraph(text, "figure")
    box, x = Box(inner.left - 2, room.top, inner.right + 2, label.bottom + 2), room.left + room.width / 2
    drawing.add(label)
    drawing.frame(box)
    if chance.odds(0.3):
        drawing.graphics.append(Fill(box, 0.88))
    elbow, top = box.bottom + em, box.bottom + em * chance.uniform(1.6, 3)
    if room.bottom - top < 4 * em or (room.width < 14 * em and chance.odds(0.3)):
        return
    branches = room.below(top).columns(chance.randint(1, max(1, min(3, int(room.width / (8 * em))))), em)
    for branch in branches:
        middle = branch.left + branch.width / 2
        drawing.graphics.append(Stroke(((x, box.bottom), (x, elbow), (middle, elbow), (middle, top))))
        _tree(writer, branch, drawing)


def _arrows(writer: Writer, room: Room, drawing: Drawing) -> None:
    """Columns of labels, each pointing to one in the next."""
    chance, em = writer.chance, room.font.size
    for place in room.columns(chance.randint(2, 3), room.width / 6):
        count, boxed = chance.randint(1, max(1, int(room.height / (3 * em)))), chance.odds(0.5)
        for index in range(count):
            y = room.top + room.height * (index + 0.5) / count
            _label(drawing, room, place.left + 3, y, writer.phrase(2)[: int(place.width / em * 1.7)], 0)
            if boxed:
                drawing.frame(Box(place.left, y - em, place.right, y + em))
            if place.right < room.right - 1:
                x, end = place.right + room.width / 6, y + chance.uniform(-3, 3) * em
                drawing.graphics += [
                    Stroke(((place.right, y), (x, end))),
                    Stroke(((x - 4, end - 2), (x, end), (x - 4, end + 2))),
                ]


def _scatter(writer: Writer, room: Room, drawing: Drawing) -> None:
    """A map, a network or a tree: labels wherever their points lie."""
    chance, em, tree = writer.chance, room.font.size, writer.chance.odds(0.5)
    x = room.left + room.width / 3
    for index in range(int(room.height / (1.3 * em))):
        y, start = room.top + index * 1.3 * em, x
        x = room.left + room.width * chance.uniform(0.25 if tree else 0, 0.45 if tree else 0.8)
        corner = (
            [(start - 2 * em, y - 1.3 * em), (start - 2 * em, y)]
            if tree
            else [(start, y - chance.uniform(5, 30))]
        )
        drawing.graphics.append(Stroke((*corner, (x, y))))
        _label(drawing, room, x + 2, y, f"{writer.code()} {writer.phrase(2) * tree}"[:22], 0)
        if tree and chance.odds(0.5):
            _label(drawing, room, start - 2.3 * em, y - em / 2, str(chance.randint(50, 100)), 1)
