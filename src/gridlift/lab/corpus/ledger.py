"""The Helix Quarterly Ledger: fictional pages, in families that each share a template."""

from typing import NamedTuple

from gridlift.model.box import Box
from gridlift.model.grid import Span
from gridlift.synthetic.chance import Chance
from gridlift.synthetic.content import Content, Entry, row_of
from gridlift.synthetic.drawing import BOLD_FACES, Drawing, Font, LabelledPage, Text
from gridlift.synthetic.lines import Room
from gridlift.synthetic.styles import Style
from gridlift.synthetic.typesetting import typeset_as_given

PAGE = Box(0, 0, 612, 792)
# The same for every page, so it says nothing of a table's size, place or grid.
REGION = Box(36, 120, 576, 440)
MARGIN = 6  # the least space between a table and the region's edge
HEADER_ROWS = 2

ACCOUNTS = (
    *("Revenue", "Licences", "Consulting", "Freight", "Payroll", "Rent", "Utilities", "Insurance", "Travel"),
    *("Lab supplies", "Research grants", "Field services", "Maintenance", "Depreciation", "Interest paid"),
    *("Royalties", "Cloud hosting", "Training", "Legal fees", "Samples"),
)
MEASURES = (("Plan", "Actual"), ("Debit", "Credit"), ("Gross", "Net"), ("Budget", "Spent"), ("In", "Out"))

# Horizontal rules, vertical rules and shading. Families take them in turn, so each split has every kind.
BORDERS = (
    ("top bottom header levels rows", "sides columns", ""),
    ("top bottom header spanners", "", ""),
    ("", "", ""),
    ("top bottom header levels rows", "", ""),
    ("header", "", "header zebra"),
    ("top bottom header levels", "sides columns", "header"),
)


class Family(NamedTuple):
    style: Style
    measures: tuple[str, str]
    has_codes: bool
    has_total: bool
    decimals: int


def family(seed: int, number: int) -> Family:
    chance = Chance(f"{seed} family {number}")
    horizontals, verticals, fills = (frozenset(names.split()) for names in BORDERS[number % len(BORDERS)])
    style = Style(
        font=Font(chance.choice(list(BOLD_FACES)), chance.uniform(8, 11)),
        gutter=chance.uniform(1, 2.2),
        padding=chance.uniform(0.2, 0.65),
        stretch=chance.pick({"cells": 3, "gutters": 1, "stub": 1, "none": 1}),
        shrink=True,
        bold=frozenset({"header", "total"} if chance.odds(0.7) else ()),
        number_align=chance.pick({"right": 3, "centre": 1}),
        header_align=chance.choice(["column", "centre"]),
        header_level=chance.choice([0.5, 1.0]),
        horizontals=horizontals,
        verticals=verticals,
        fills=fills,
        rule_thickness=chance.uniform(0.3, 1.1),
    )
    return Family(style, chance.choice(MEASURES), chance.odds(0.4), chance.odds(0.5), chance.randint(1, 2))


def ledger_page(template: Family, chance: Chance) -> LabelledPage:
    style, space = template.style, REGION.padded(-MARGIN)
    row_height = style.font.size * (style.leading + 2 * style.padding)
    rows = chance.randint(7, min(15, int(space.height / row_height)))
    width = space.width * chance.uniform(0.8, 1)
    left = space.left + chance.uniform(0, space.width - width)
    top = space.top + chance.uniform(0, min(40, space.height - rows * row_height))
    room = Room(left, top, width, PAGE.bottom - top, style.font)
    table = typeset_as_given(_content(template, rows, chance), style, room, chance, centred=chance.odds(0.5))
    assert table, "every template leaves room for its widest table"
    page = _letterhead(style.font, chance)
    page.add(table)
    return LabelledPage(PAGE.width, PAGE.height, page)


def _letterhead(font: Font, chance: Chance) -> Drawing:
    title = Text(REGION.left, 60, "Helix Quarterly Ledger", font.varied(1.8, bold=True))
    subtitle = Text(REGION.left, 90, f"Division {chance.randint(1, 40)}, thousands of credits", font)
    note = Text(REGION.left, REGION.bottom + 20, "Helix and all of these figures are fictional.", font)
    return Drawing(texts=[title, subtitle, note])


def _content(template: Family, rows: int, chance: Chance) -> Content:
    labels = ["Account", "Code"] if template.has_codes else ["Account"]
    starts = _quarter_starts(len(labels), chance)
    header = [Entry(Span(0, HEADER_ROWS, column, column + 1), text) for column, text in enumerate(labels)]
    for quarter, start in enumerate(starts, chance.randint(1, 5 - len(starts))):
        header += [Entry(Span(0, 1, start, start + 2), f"Quarter {quarter}")]
        header += row_of(1, template.measures, start)
    columns = [start + offset for start in starts for offset in (0, 1)]
    return Content(header + _body(template, rows, columns, chance), HEADER_ROWS)


def _quarter_starts(first: int, chance: Chance) -> list[int]:
    """The first of each quarter's two columns. Now and then a blank column parts two quarters."""
    quarters = chance.randint(1, 3)
    after_blank = chance.randrange(1, quarters) if quarters > 1 and chance.odds(0.4) else quarters
    return [first + 2 * quarter + (quarter >= after_blank) for quarter in range(quarters)]


def _body(template: Family, rows: int, columns: list[int], chance: Chance) -> list[Entry]:
    """Accounts and their amounts, with one blank row and one blank cell."""
    blank_row = chance.randrange(HEADER_ROWS + 1, rows - 1)
    filled = [row for row in range(HEADER_ROWS, rows - template.has_total) if row != blank_row]
    amounts = {(row, c): round(chance.scale(1, 9000), template.decimals) for row in filled for c in columns}
    del amounts[chance.choice(list(amounts))]
    entries = []
    for row, account in zip(filled, chance.sample(ACCOUNTS, len(filled))):
        entries += row_of(row, [account, f"HX-{chance.randint(100, 999)}" * template.has_codes])
    if template.has_total:
        entries += row_of(rows - 1, ["Total"], total=True)
        amounts |= {(rows - 1, c): sum(amounts.get((row, c), 0) for row in filled) for c in columns}
    for (row, column), amount in amounts.items():
        entries += row_of(row, [f"{amount:,.{template.decimals}f}"], column, total=row not in filled)
    return entries
