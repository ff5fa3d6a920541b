"""Made-up financial statements, bank statements and invoices."""

from collections.abc import Callable
from itertools import count

from gridlift.model.grid import Span
from gridlift.synthetic.content import Content, Entry, row_of
from gridlift.synthetic.writer import Writer


def financial_statement(writer: Writer) -> Content:
    chance, totals = writer.chance, writer.words.totals
    each = chance.pick({1: 2, 2: 5, 3: 4, 4: 1.2, 5: 1.5, 7: 1})
    groups = min(chance.pick({1: 6, 2: 3, 3: 1, 4: 0.3}), 10 // each)
    first = chance.pick({1: 5, 2: 1.5})  # a column of note numbers may stand before the amounts
    entries, header_rows = _periods(writer, first, groups, each)
    rows, amounts = count(header_rows), _amounts(writer, groups, each)
    label = chance.pick({writer.item: 8, writer.year: 1, writer.phrase: 2})

    noted, note_form = chance.uniform(0.1, 0.6), chance.pick({"{}": 4, "{}.a": 1, "({})": 0.5, "V.{}": 0.5})

    def add(text: str, indent: int, signed: bool, total: bool = False) -> None:
        note = [note_form.format(chance.count(1, 30)) * chance.odds(noted * (not total))] * (first - 1)
        entries.extend(row_of(next(rows), [text, *note, *amounts(signed)], indent=indent, total=total))

    sections, colon, step = chance.count(1, 7), chance.choice(["", ":"]), chance.pick({0: 1, 1: 2})
    for section in range(sections):
        depth = chance.pick({0: 1, 1: 2, 2: 0.4} if sections > 1 else {0: 6, 1: 1})
        for level in range(depth):
            entries += row_of(next(rows), [writer.item() + colon], indent=level * step)
        for index in range(chance.count(1 if sections > 1 else 2, 10)):
            add(label(), depth * step, signed=section == index == 0)
        if chance.odds(0.7):
            text = chance.pick({chance.choice(totals): 3, f"{totals[0]} {writer.item().lower()}": 5, "": 2})
            add(text, chance.randint(0, 2) * step, signed=section == sections - 1, total=True)
    return Content(entries, header_rows)


def _amounts(writer: Writer, groups: int, each: int) -> Callable[[bool], list[str]]:
    """A maker of one row's amounts. Often only the first and last rows are signed with $ or %."""
    chance = writer.chance
    digits, decimals = chance.randint(3, 9), chance.pick({0: 5, 1: 1, 2: 2})
    nil_odds, nil = chance.pick({0: 2, 0.1: 2, 0.5: 1}), chance.pick({writer.nil: 4, "": 1})
    percents = [chance.odds(0.12) for _ in range(each)] * groups
    signs = chance.pick({"never": 4, "at the ends": 6, "always": 1})

    def amount(is_percent: bool, signed: bool) -> str:
        if is_percent:
            return writer.amount(2, 1, 0.2) + "%" * signed
        text = nil if chance.odds(nil_odds) else writer.amount(digits, decimals, 0.15)
        has_sign = signs == "always" or (signed and signs == "at the ends")
        return f"{writer.currency} {text}" if text and has_sign else text

    return lambda signed: [amount(is_percent, signed) for is_percent in percents]


def _periods(writer: Writer, first: int, groups: int, each: int) -> tuple[list[Entry], int]:
    """A header, and its depth."""
    chance, words, end = writer.chance, writer.words, first + groups * each
    entries: list[Entry] = []
    rows = count()

    def period() -> str:
        return chance.choice(words.periods)

    def add_across(text: Callable[[], str], width: int) -> None:
        row = next(rows)
        entries.extend(
            Entry(Span(row, row + 1, left, left + width), text()) for left in range(first, end, width)
        )

    if groups > 1 and chance.odds(0.25):
        add_across(period, end - first)
    if each > 1 and (groups > 1 or chance.odds(0.5)):
        add_across(chance.choice([period, writer.year, writer.dates(), writer.header]), each)
    name = chance.pick({writer.year: 4, writer.dates(): 1.5, writer.period: 1.5, writer.header: 4})
    unit, place = chance.choice(words.units), chance.pick({"": 4, "stub": 3, "across": 2, "each": 1})
    suffix, remarks = f"\n{min(words.units, key=len)}" * (place == "each"), chance.pick({0: 4, 0.5: 1})
    names = [name() + suffix + f"\n({writer.in_lower_case(2)})" * chance.odds(remarks) for _ in range(each)]
    stub = unit if place == "stub" else chance.pick({"": 3, writer.header(): 1, period(): 0.5})
    entries += row_of(next(rows), [stub, *[words.headers[-1]] * (first - 1), *names * groups])
    if place == "across" and end - first > 1:
        add_across(lambda: unit, end - first)
    return entries, next(rows)


def bank_statement(writer: Writer) -> Content:
    """Also an invoice's lines, when it ends in totals."""
    chance, date = writer.chance, writer.dates()
    leading = chance.choice([[date], [date, date], [date, writer.code], [writer.code], []])
    sides, balances = chance.pick({1: 1, 2: 2}), chance.randint(0, 2)
    extra_lines, undated = chance.pick({0: 3, 1: 1, 3: 1}), chance.pick({0: 4, 0.5: 1})
    credits, capitals = chance.uniform(0.03, 0.5), chance.odds(0.5)
    mark = chance.pick({"": 6, " CR": 1, " €": 1, "-": 0.3})

    def payment(first: bool) -> list[str]:
        start = [make() * is_dated for is_dated in [first or not chance.odds(undated)] for make in leading]
        lines = range(1 + chance.randint(0, extra_lines))
        details = "\n".join(f"{writer.phrase()} {writer.code() * chance.odds(0.4)}".strip() for _ in lines)
        amounts = [""] * sides
        amounts[-chance.odds(credits)] = writer.amount(4, 2)
        running = [writer.amount(5, 2) + mark for _ in range(balances)]
        return [*start, details.upper() if capitals else details, *amounts, *running]

    rows = [payment(first=index == 0) for index in range(writer.table_length())]
    header = [chance.choice(writer.words.headers) for _ in rows[0]]
    if chance.odds(0.25):  # the account or card that the payments belong to
        for _ in range(chance.count(1, 3)):
            rows.insert(chance.pick({0: 2, chance.randrange(len(rows)): 1}), [writer.name().upper()])
    if len(header) > 3 and chance.odds(0.15):  # one heading stands for the details, though they line up
        header[chance.randrange(2, len(header) - 1)] = ""
    content = Content.of_rows([header, *rows])
    label = chance.randrange(len(leading) + 1 + (balances > 0))
    for row in range(content.rows, content.rows + chance.pick({0: 4, 1: 2, 3: 1})):
        texts = [chance.choice(writer.words.totals), *[""] * (len(header) - label - 2), writer.amount(5, 2)]
        content.entries.extend(row_of(row, texts, label, total=True))
    return content
