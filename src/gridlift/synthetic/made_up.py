"""Made-up tables of the kinds that articles lack: statements, ledgers, listings, comparisons and forms."""

from itertools import count

from gridlift.model.grid import Span
from gridlift.synthetic.content import Content, Entry, row_of
from gridlift.synthetic.writer import Maker, Writer


def financial_statement(writer: Writer) -> Content:
    chance, words = writer.chance, writer.words
    groups, each = (
        chance.pick({1: 6, 2: 3, 3: 1, 4: 0.3}),
        chance.pick({1: 1, 2: 5, 3: 4, 4: 1, 5: 1.5, 7: 0.5}),
    )
    groups = max(1, min(groups, 10 // each))
    first = chance.pick({1: 6, 2: 1})  # a column of note numbers may stand before the amounts
    entries, header_rows = _periods(writer, first, groups, each)
    digits, decimals, nil = (
        chance.randint(3, 9),
        chance.pick({0: 5, 1: 1, 2: 2}),
        chance.pick({0: 2, 0.1: 2, 0.5: 1}),
    )
    percents = [chance.odds(0.12) for _ in range(each)] * groups
    signed, blank = chance.pick({"never": 4, "ends": 6, "always": 1}), chance.pick({writer.nil: 4, "": 1})
    rows, label = count(header_rows), chance.pick({writer.item: 8, writer.year: 1, writer.phrase: 2})

    def add(text: str, indent: int, ends: bool, total: bool = False) -> None:
        sign = writer.currency + " " if signed == "always" or (ends and signed == "ends") else ""
        values = [
            (writer.amount(2, 1, 0.2) + "%" * ends) if percent
            else sign + writer.amount(digits, decimals, 0.15) if not chance.odds(nil)
            else blank and sign + blank
            for percent in percents
        ]  # fmt: skip
        note = [str(chance.count(1, 30)) if chance.odds(0.4) else ""] * (first - 1)
        entries.extend(row_of(next(rows), [text, *note, *values], indent=indent, total=total))

    sections, colon, step = chance.count(1, 7), chance.choice(["", ":"]), chance.pick({0: 1, 1: 2})
    for section in range(sections):
        depth = chance.pick({0: 1, 1: 2, 2: 0.4} if sections > 1 else {0: 6, 1: 1})
        for level in range(depth):
            entries += row_of(next(rows), [writer.item() + colon], indent=level * step)
        for index in range(chance.count(1 if sections > 1 else 2, 10)):
            add(label(), depth * step, ends=section == index == 0)
        if chance.odds(0.7):
            text = chance.pick(
                {chance.choice(words.totals): 3, f"{words.totals[0]} {writer.item().lower()}": 5, "": 2}
            )
            add(text, chance.randint(0, 2) * step, ends=section == sections - 1, total=True)
    return Content(entries, header_rows)


def _periods(writer: Writer, first: int, groups: int, each: int) -> tuple[list[Entry], int]:
    chance, words, end = writer.chance, writer.words, first + groups * each
    entries: list[Entry] = []
    rows = count()
    if groups > 1 and chance.odds(0.25):
        entries.append(Entry(Span(row := next(rows), row + 1, first, end), chance.choice(words.periods)))
    if each > 1 and (groups > 1 or chance.odds(0.4)):
        row = next(rows)
        title = chance.choice(
            [lambda: chance.choice(words.periods), writer.year, writer.dates(), writer.header]
        )
        entries += [Entry(Span(row, row + 1, left, left + each), title()) for left in range(first, end, each)]
    name = chance.pick({writer.year: 4, writer.dates(): 2, writer.header: 4})
    unit, place = chance.choice(words.units), chance.pick({"": 4, "stub": 3, "across": 2, "each": 1})
    suffix = "\n" + min(words.units, key=len) if place == "each" else ""
    stub = (
        unit
        if place == "stub"
        else chance.pick({"": 3, writer.header(): 1, chance.choice(words.periods): 0.5})
    )
    names = [name() + suffix for _ in range(each)] * groups
    entries += row_of(next(rows), [stub, *[words.headers[-1]] * (first - 1), *names])
    if place == "across":
        entries.append(Entry(Span(row := next(rows), row + 1, first, end), unit))
    return entries, next(rows)


def bank_statement(writer: Writer) -> Content:
    """Also an invoice's lines, when it ends in totals."""
    chance, date = writer.chance, writer.dates()
    leading = chance.choice([[date], [date, date], [date, writer.code], [writer.code], []])
    sides, extra_lines, undated = (
        chance.pick({1: 1, 2: 2}),
        chance.pick({0: 2, 1: 1, 3: 1}),
        chance.pick({0: 4, 0.5: 1}),
    )
    after, case = chance.randint(0, 2), chance.choice([str, str.upper])
    mark = chance.pick({"": 6, " CR": 1, " €": 1, "-": 0.3})
    width = len(leading) + 1 + sides + after
    rows = [[chance.choice(writer.words.headers) for _ in range(width)]]
    for _ in range(_length(writer)):
        details = [f"{writer.phrase()} {writer.code()}" for _ in range(1 + chance.randint(0, extra_lines))]
        amounts = [""] * sides
        amounts[chance.pick({0: 3, -1: 1})] = writer.amount(4, 2)
        start = (
            [""] * len(leading) if len(rows) > 1 and chance.odds(undated) else [make() for make in leading]
        )
        rows.append(
            [*start, case("\n".join(details)), *amounts, *(writer.amount(5, 2) + mark for _ in range(after))]
        )
    content, label = Content.of_rows(rows), chance.randrange(len(leading) + 1 + (after > 0))
    for row in range(len(rows), len(rows) + chance.pick({0: 4, 1: 2, 3: 1})):
        texts = [chance.choice(writer.words.totals), *[""] * (width - label - 2), writer.amount(5, 2)]
        content.entries.extend(row_of(row, texts, label, total=True))
    return content


def results(writer: Writer) -> Content:
    """Labels, perhaps in groups, beside many columns of figures."""
    chance = writer.chance
    label = chance.pick(
        {
            writer.phrase: 4,
            writer.code: 3,
            writer.name: 2,
            writer.year: 1,
            writer.numbers(): 1,
            writer.item: 2,
        }
        | {writer.in_lower_case: 1, writer.symbol: 1, writer.with_details: 0.4}
    )
    others = [
        chance.choice([writer.code, writer.marks(), writer.name])
        for _ in range(chance.pick({0: 5, 1: 1, 3: 0.5}))
    ]
    kinds = [writer.numbers() for _ in range(chance.pick({1: 3, 2: 1, 4: 2}))]
    figures = [
        kinds[index % len(kinds)]
        for index in range(chance.pick({chance.count(1, 5): 1, chance.count(3, 16): 1.5}))
    ]
    if chance.odds(0.06):  # counts beside their shares, in a column of their own
        figures[1::2] = [lambda: f"({writer.amount(2, 1)})"] * (len(figures) // 2)
    return _table(writer, [label, *others, *figures], _length(writer))


def listing(writer: Writer) -> Content:
    """Records with columns of every kind."""
    chance, numbers = writer.chance, count(writer.chance.count(1, 500))

    def column() -> Maker:
        return chance.pick(
            {writer.name: 3, writer.code: 2, writer.phrase: 2, writer.dates(): 1.5, writer.numbers(): 4}
            | {writer.in_lower_case: 1, writer.symbol: 0.5, writer.with_details: 0.7}
            | {writer.marks(): 1, writer.item: 1, (lambda: writer.prose(chance.count(2, 22))): 1.5}
        )

    serial = [lambda: str(next(numbers))] if chance.odds(0.3) else []
    return _table(writer, [*serial, *(column() for _ in range(chance.count(2, 10)))], _length(writer))


def comparison(writer: Writer) -> Content:
    """Few rows of long text."""
    chance, longest = writer.chance, writer.chance.count(8, 60)
    kinds = {
        (lambda: writer.prose(chance.count(3, longest))): 3,
        (lambda: writer.sentence(chance.count(4, longest))): 3,
    }
    marker = chance.pick({"•": 6, "–": 1, "·": 0.5, "{0}.": 1, "{1})": 1, "": 2})
    kinds |= {
        (lambda: writer.bullets(marker)): 5,
        writer.phrase: 1.5,
        writer.numbers(): 0.5,
        writer.with_details: 0.7,
    }
    columns = [chance.pick(kinds) for _ in range(chance.pick({1: 4, 2: 3, 3: 2, 4: 1}))]
    return _table(
        writer,
        [chance.pick({writer.phrase: 5, writer.code: 1, writer.with_details: 1, columns[0]: 1}), *columns],
        chance.count(2, 14),
    )


def _length(writer: Writer) -> int:
    chance = writer.chance
    return chance.pick({chance.randint(1, 5): 2, chance.randint(4, 16): 5, chance.randint(15, 65): 2.5})


def _table(writer: Writer, makers: list[Maker], length: int) -> Content:
    chance = writer.chance
    outer = chance.pick({0: 7, 1: 2.5, 2: 0.5}) if length > 3 else 0  # columns of labels that span rows
    entries, row = _headers(writer, outer + len(makers), outer + 1)
    header_rows, sectioned = row, length > 4 and chance.odds(0.25)
    usual = chance.pick({0: 8, 0.05: 2, 0.25: 1, 0.6: 0.5})
    gaps = [0, *(usual if chance.odds(0.9) else chance.pick({0: 1, 0.8: 1}) for _ in makers[1:])]
    blank, even = chance.choice(["", "", writer.nil]), chance.choice([0, chance.randint(2, 6)])
    # Columns with one value for each group of rows.
    shared = (
        {c for c in range(1, len(makers)) if chance.odds(0.4)}
        if len(makers) > 2 and chance.odds(0.08 + 0.15 * outer)
        else set()
    )
    shared -= {1} if len(shared) == len(makers) - 1 else set()
    spanners = [
        entry
        for entry in entries
        if entry.span.row_start == 0
        and entry.span.col_end - entry.span.col_start > 1
        and entry.span.col_start
    ]
    headed_again, merging = sectioned and chance.odds(0.3), chance.pick({0.003: 8, 0.2: 1})
    group_name, indent = chance.pick({writer.phrase: 4, writer.code: 2, writer.item: 1}), chance.randint(0, 1)
    while row < header_rows + length:
        size = (even or chance.count(1, 8)) if outer or sectioned or shared else length
        if headed_again and spanners and row > header_rows:
            entries += [Entry(Span(row, row + 1, *entry.span[2:]), writer.header()) for entry in spanners]
            row += 1
        elif sectioned and not headed_again and (not outer or chance.odds(0.4)):
            entries += row_of(row, [writer.phrase(7)])
            row += 1
        for level in range(outer):
            cut = chance.randint(1, size) if level else size
            for top, bottom in {(row, row + cut), (row + cut, row + size)} - {(row + size, row + size)}:
                entries.append(Entry(Span(top, bottom, level, level + 1), group_name()))
        entries += [
            Entry(Span(row, row + size, outer + c, outer + c + 1), makers[c]() or "–") for c in sorted(shared)
        ]
        for _ in range(size):
            texts = [
                "" if c in shared else blank if chance.odds(gaps[c]) else make()
                for c, make in enumerate(makers)
            ]
            if len(texts) > 2 and not shared and chance.odds(merging):
                left = chance.pick({1: 2, chance.randrange(len(texts) - 1): 1})
                right = chance.pick({len(texts): 2, left + 2: 1})
                entries.append(
                    Entry(Span(row, row + 1, outer + left, outer + right), texts[left] or writer.phrase(6))
                )
                texts[left:right] = [""] * (right - left)
            entries += row_of(row, texts, outer, indent * (sectioned and not outer))
            row += 1
    if chance.odds(0.2):
        entries.append(
            Entry(Span(row, row + 1, 0, outer + 1), chance.choice(writer.words.totals), total=True)
        )
        sums = [text if (text := make())[:1].isdigit() else "" for make in makers[1:]]
        entries += row_of(row, sums, outer + 1, total=True)
    return Content(entries, header_rows)


def _headers(writer: Writer, columns: int, stubs: int) -> tuple[list[Entry], int]:
    chance = writer.chance
    depth = min(chance.pick({0: 0.8, 1: 6, 2: 3, 3: 0.6}), max(1, columns - stubs))
    name = chance.pick({writer.header: 6, writer.code: 2, writer.year: 1, writer.name: 2})
    unit = chance.pick({"": 6, " (%)": 1, "\n(n = 120)": 0.4, "\n(kg)": 0.6})
    entries: list[Entry] = []

    def fill(row: int, left: int, right: int) -> None:
        if row == depth - 1 or right - left == 1:
            texts = [name() + unit * chance.odds(0.8) for _ in range(left, right)]
            entries.extend(Entry(Span(row, depth, c, c + 1), text) for c, text in enumerate(texts, left))
            return
        even = chance.choice([size for size in range(2, right - left + 1) if (right - left) % size == 0])
        uneven = chance.odds(0.4)
        while left < right:
            end = min(right, left + (chance.count(1, 5) if uneven else even))
            if end - left > 1:
                entries.append(Entry(Span(row, row + 1, left, end), chance.choice([writer.header, name])()))
            fill(row + (end - left > 1), left, end)
            left = end

    if depth:
        if chance.odds(0.75):
            entries += [Entry(Span(0, depth, c, c + 1), writer.header()) for c in range(stubs)]
        fill(0, stubs, columns)
    if depth and chance.odds(0.08):  # a heading over the whole table, or over all of its figures
        left = stubs if columns - stubs > 1 and chance.odds(0.5) else 0
        lowered = [e._replace(span=Span(e.span[0] + 1, e.span[1] + 1, *e.span[2:])) for e in entries]
        return [Entry(Span(0, 1, left, columns), writer.phrase(6)), *lowered], depth + 1
    return entries, depth


def worksheet(writer: Writer) -> Content:
    """A table that is yet to be filled in."""
    chance, columns = writer.chance, writer.chance.randint(2, 6)
    label, filled = chance.choice([writer.phrase, writer.code, writer.numbers()]), chance.pick({0: 2, 0.2: 1})
    rows = [
        [label(), *(writer.phrase() * chance.odds(filled) for _ in range(columns - 1))]
        for _ in range(chance.randint(2, 10))
    ]
    return Content.of_rows([[writer.header() for _ in range(columns)], *rows])


def form(writer: Writer) -> Content:
    """Names beside their values, with no header."""
    chance = writer.chance
    values = [
        writer.name,
        writer.code,
        writer.dates(),
        writer.numbers(),
        lambda: writer.prose(chance.count(2, 25)),
    ]
    pairs, colon = chance.pick({1: 3, 2: 1}), chance.pick({"": 3, ":": 1})
    rows = [
        [text for _ in range(pairs) for text in (writer.phrase() + colon, chance.choice(values)())]
        for _ in range(chance.count(3, 14))
    ]
    return Content.of_rows(rows, header_rows=0)
