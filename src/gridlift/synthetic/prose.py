"""Text that is not a table, above all the kinds that look like one."""

from gridlift.model.box import Box
from gridlift.synthetic.drawing import Drawing, Fill, Text
from gridlift.synthetic.lines import Room
from gridlift.synthetic.writer import Writer


def paragraph(writer: Writer, room: Room) -> Drawing:
    chance, indent = writer.chance, writer.chance.pick({0: 2, 1.5: 1}) * room.font.size
    drawing = room.paragraph(writer.sentence(chance.count(8, 110)), first=indent, hang=-indent)
    if drawing.texts and chance.odds(0.06):  # a link
        box = chance.choice(drawing.texts).box
        drawing.line(box.left + box.width * chance.random() / 2, box.bottom, box.right, box.bottom)
    return drawing


def heading(writer: Writer, room: Room) -> Drawing:
    chance = writer.chance
    room = room.styled(
        chance.pick({1.0: 3, 1.2: 2, 1.8: 1}), chance.odds(0.8), chance.pick({"left": 4, "centre": 1})
    )
    text = writer.phrase(8)
    text = chance.pick({text: 4, text.upper(): 1, text.title(): 1})
    if room.align == "left" and chance.odds(0.3):
        return _labelled(
            room, f"{chance.count(1, 12)}.{chance.count(1, 9)}", text, chance.uniform(2, 4), "title"
        )
    drawing = room.paragraph(text, "title")
    if room.align == "left" and len(drawing.texts) == 1 and chance.odds(0.15):  # a date or a code opposite
        tag = chance.choice([writer.code, writer.dates(), writer.name])()
        if drawing.texts[0].box.right + room.font.width(tag) < room.right - 10:
            drawing.add(room.styled(align="right").paragraph(tag, "title"))
    if chance.odds(0.12):
        drawing.line(room.left, drawing.bottom, room.right, drawing.bottom)
    elif chance.odds(0.06):
        drawing.graphics.append(Fill(Box(room.left, room.top - 2, room.right, drawing.bottom), 0.8))
    return drawing


def _labelled(room: Room, label: str, text: str, ems: float, role: str = "text") -> Drawing:
    indent = max(ems * room.font.size, room.font.width(label + " "))
    drawing = room.part(indent, room.width - indent).paragraph(text, role)
    if drawing.texts:
        drawing.texts.insert(0, Text(room.left, room.top, label, room.font, role))
    return drawing


def itemised(writer: Writer, room: Room) -> Drawing:
    """A list, footnotes or references: a marker, then text with a hanging indent."""
    chance, drawing = writer.chance, Drawing(room.top)
    marker = chance.choice(
        ["•", "•", "•", "–", "o", "✓", "{n}.", "({n})", "[{n}]", "{n}", "({a})", "{a})", "{a}", "3.{n}"]
    )
    references = chance.choice(writer.articles).references if writer.articles and chance.odds(0.25) else []
    ems, gap, longest = (
        chance.uniform(1, 3.5),
        chance.pick({0: 1, chance.uniform(0.2, 1): 1}),
        chance.count(3, 50),
    )
    inset, ruled = chance.pick({0: 2, 2: 1}) * room.font.size, longest > 20 and gap and chance.odds(0.1)
    room, start = room.part(inset, room.width - inset), chance.pick({0: 3, chance.count(1, 90): 1})
    for index in range(chance.count(2, 24 if references or longest > 30 else 10)):
        text = (
            chance.choice(references).lstrip("0123456789. ")
            if references
            else writer.prose(chance.count(2, longest))
        )
        label = marker.format(n=start + index + 1, a=chr(97 + index))
        drawing.add(
            _labelled(room.below(drawing.bottom + gap * room.font.size * (index > 0)), label, text, ems)
        )
        if ruled and drawing.bottom < room.bottom - 2 * room.font.size:
            drawing.line(room.left, drawing.bottom + 1, room.right, drawing.bottom + 1)
    return drawing


def definitions(writer: Writer, room: Room) -> Drawing:
    """A list of abbreviations, or the labelled lines of a letterhead."""
    chance, drawing = writer.chance, Drawing(room.top)
    label, value = chance.choice(
        [
            (writer.code, lambda: writer.prose(chance.count(2, 14))),
            (writer.symbol, lambda: writer.prose(chance.count(2, 10)).lower()),
            (
                lambda: writer.phrase(2) + ":",
                lambda: chance.choice([writer.name, writer.code, writer.dates()])(),
            ),
        ]
    )
    ems, room = chance.pick({chance.uniform(4, 9): 2, 0: 1}), room.styled(align="left")
    if chance.odds(0.6):
        drawing.add(room.styled(1.1, True).paragraph(writer.phrase(2), "title"))
    for _ in range(chance.count(2, 14)):
        drawing.add(_labelled(room.below(drawing.bottom), label(), value(), ems))
    return drawing


def outline(writer: Writer, room: Room) -> Drawing:
    """Numbered headings, and those under them."""
    chance, drawing, room = writer.chance, Drawing(room.top), room.styled(align="left")
    ems, style = chance.uniform(1.5, 3), chance.choice(["{}.{}", "({1})", "–"])
    for chapter in range(first := chance.count(1, 12), first + chance.randint(2, 7)):
        drawing.add(
            _labelled(room.styled(bold=True).below(drawing.bottom), str(chapter), writer.phrase(6), ems)
        )
        for section in range(chance.randint(0, 5)):
            place = room.part(ems * room.font.size, room.width - ems * room.font.size).below(drawing.bottom)
            drawing.add(_labelled(place, style.format(chapter, section + 1), writer.phrase(12), ems))
    for y in (room.top - 4, drawing.bottom + 4) if chance.odds(0.3) else ():
        drawing.line(room.left, y, room.right, y)
    return drawing


def contents(writer: Writer, room: Room) -> Drawing:
    chance, drawing, font = writer.chance, Drawing(room.top), room.font
    dotted, numbered, page, pitch = (
        chance.odds(0.6),
        chance.odds(0.5),
        1,
        font.size * chance.uniform(1.2, 2.2),
    )
    ruled, linked = not dotted and chance.odds(0.35), chance.odds(0.2)
    drawing.add(
        room.styled(1.4, True).paragraph(
            chance.choice(["Contents", "CONTENTS", "Table of Contents", ""]), "title"
        )
    )
    top, levels, preface = drawing.bottom, chance.randint(0, 1), chance.pick({0: 3, chance.randint(1, 4): 1})
    for index in range(min(chance.randint(5, 30), int(room.height / pitch))):
        level, page = chance.randint(0, levels), page + chance.count(1, 12)
        number = ["iii", "v", "ix", "xi"][index] if index < preface else str(page)
        place = room.part(level * font.size, room.width - 4 * font.size).below(
            drawing.bottom + pitch - font.size * room.leading
        )
        place, title = place.styled(align="left"), writer.phrase(9)
        entry = (
            _labelled(place, f"{index + 1}." + "1" * level, title, 2.5)
            if numbered
            else place.paragraph(title)
        )
        if entry.texts:
            last, right = entry.texts[-1], room.right - font.width(number)
            dots = "." * int((right - last.box.right) / font.width(".") - 2) * dotted
            entry.texts += [
                last._replace(left=last.box.right + 2, text=dots),
                last._replace(left=right, text=number),
            ]
        drawing.add(entry)
        if linked and entry.texts:
            drawing.underline(entry.texts[-3])
        if ruled and entry.texts:
            drawing.line(room.left, entry.bottom + 2, room.right, entry.bottom + 2)
    if not dotted and chance.odds(0.15):
        drawing.line(room.right - 3 * font.size, top, room.right - 3 * font.size, drawing.bottom)
    return drawing


def equations(writer: Writer, room: Room) -> Drawing:
    chance, drawing, font, em = writer.chance, Drawing(room.top), room.font, room.font.size

    def term() -> str:
        return "".join(
            chance.choice(["x", "y", "α", "2", "f(t)", "N", "β", "1", "0", " + ", " – ", "log"])
            for _ in range(chance.count(1, 5))
        ).strip()

    start, numbered = room.left + room.width * chance.uniform(0.05, 0.35), chance.odds(0.7)
    simple, first = chance.odds(0.5), chance.count(1, 40)
    for row in range(chance.count(1, 6)):
        if row and chance.odds(0.3):
            drawing.add(
                room.below(drawing.bottom + em / 2).paragraph(writer.prose(chance.count(1, 25)).lower())
            )
        x, y = start + em * chance.uniform(0, 3) * simple, drawing.bottom + (0.7 if simple else 1.3) * em
        for index in range(chance.randint(3, 9)):
            kind, text = (
                chance.pick(
                    {"plain": 4, "fraction": 1.5, "limits": 1, "matrix": 0.6}
                    if not simple
                    else {"plain": 12, "fraction": 1}
                ),
                term(),
            )
            levels = {
                "plain": [0.0],
                "fraction": [-0.7, 0.7],
                "limits": [-1.0, 0.0, 1.2],
                "matrix": [-1.2, 0.0, 1.2],
            }[kind]
            parts = [
                Text(x, y + level * em, term(), font.varied(0.7 if kind == "limits" and level else 1))
                for level in levels
            ]
            parts = [Text(x, y, f"{text} =", font)] if index == 0 else parts
            right = max(part.box.right for part in parts)
            if right > room.right - 3 * em:
                break
            for part in parts:
                drawing.write(part)
            if kind == "fraction" and index:
                drawing.line(x, y + em / 2, right, y + em / 2)
            x = right + em * (0.25 if simple else chance.uniform(0.2, 1.1))
        if numbered:
            drawing.write(Text(room.right - font.width(number := f"({first + row})"), y, number, font))
    return drawing


def listing(writer: Writer, room: Room) -> Drawing:
    """An algorithm or a program, with line numbers."""
    chance = writer.chance
    drawing = room.styled(bold=True).paragraph(f"Algorithm {chance.count(1, 5)} {writer.phrase()}")
    rules, depth = [room.top - 2, drawing.bottom], 0
    for number in range(1, chance.randint(4, 16)):
        depth = max(0, min(3, depth + chance.randint(-1, 1)))
        text = chance.choice(["for {} do", "if {} then", "end for", "x = {}", "return {}"]).format(
            writer.phrase().lower()
        )
        drawing.add(_labelled(room.below(drawing.bottom + 1), f"{number}:", text, 2 + 1.2 * depth))
    for y in [*rules, drawing.bottom + 1]:
        drawing.line(room.left, y, room.right, y)
    return drawing
