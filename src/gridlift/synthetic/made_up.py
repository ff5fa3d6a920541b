"""Made-up tables of the kinds that articles lack, each as a list of makers of its columns' values."""

from itertools import count

from gridlift.synthetic.content import Content
from gridlift.synthetic.tabulation import tabulated
from gridlift.synthetic.writer import Maker, Writer


def results(writer: Writer) -> Content:
    """Labels beside many columns of figures."""
    chance = writer.chance
    label = chance.pick(
        {
            writer.phrase: 4,
            writer.code: 3,
            writer.name: 2,
            writer.item: 2,
            writer.year: 1,
            writer.numbers(): 1,
        }
        | {writer.in_lower_case: 1, writer.symbol: 1, writer.with_details: 0.4}
    )
    attribute = chance.choice([writer.code, writer.marks(), writer.marks(), writer.name])
    attributes = [attribute] * chance.pick({0: 5, 1: 1, 2: 0.4, 4: 0.4})
    kinds = [writer.numbers() for _ in range(chance.pick({1: 3, 2: 1, 4: 2}))]
    if chance.odds(0.06):  # counts beside their shares, which have a column of their own
        kinds = [kinds[0], lambda: f"({writer.amount(2, 1)})"]
    width = chance.pick({chance.count(1, 5): 1, chance.count(3, 16): 1.5})
    figures = [kinds[index % len(kinds)] for index in range(width)]
    return tabulated(writer, [label, *attributes, *figures], writer.table_length())


def listing(writer: Writer) -> Content:
    """Records with columns of every kind."""
    chance, numbers = writer.chance, count(writer.chance.count(1, 500))

    def column() -> Maker:
        return chance.pick(
            {writer.name: 3, writer.code: 2, writer.phrase: 2, writer.dates(): 1.5, writer.numbers(): 4}
            | {writer.in_lower_case: 1, writer.symbol: 0.5, writer.with_details: 0.7, writer.marks(): 1}
            | {writer.item: 1, writer.remarks(22): 1.5}
        )

    serial = [lambda: str(next(numbers))] if chance.odds(0.3) else []
    columns = [column() for _ in range(chance.count(2, 10))]
    return tabulated(writer, [*serial, *columns], writer.table_length())


def comparison(writer: Writer) -> Content:
    """Few rows of long text."""
    chance, longest = writer.chance, writer.chance.count(8, 60)
    marker = chance.pick({"•": 6, "–": 1, "·": 0.5, "{0}.": 1, "{1})": 1, "": 2})
    kinds: dict[Maker, float] = {
        writer.remarks(longest): 3,
        (lambda: writer.sentence(chance.count(4, longest))): 3,
        (lambda: writer.bullets(marker)): 5,
        writer.phrase: 1.5,
        writer.numbers(): 0.5,
        writer.with_details: 0.7,
    }
    columns = [chance.pick(kinds) for _ in range(chance.pick({1: 4, 2: 3, 3: 2, 4: 1}))]
    label = chance.pick({writer.phrase: 5, writer.code: 1, writer.with_details: 1, columns[0]: 1.5})
    return tabulated(writer, [label, *columns], chance.count(1, 14))


def parameters(writer: Writer) -> Content:
    """Two or three columns of short text, which only a header and rules tell from a list."""
    chance = writer.chance
    names: list[Maker] = [writer.symbol, writer.in_lower_case, writer.code, writer.phrase, writer.item]
    values: list[Maker] = [
        writer.in_lower_case,
        writer.phrase,
        writer.numbers(),
        writer.name,
        writer.remarks(12),
    ]
    columns = chance.choices(values, k=chance.pick({1: 3, 2: 2}))
    return tabulated(writer, [chance.choice(names), *columns], chance.randint(3, 35))


def matrix(writer: Writer) -> Content:
    """Correlations or distances, with one triangle left blank."""
    chance = writer.chance
    name, value, lower = chance.choice([writer.code, writer.name]), writer.numbers(), chance.odds(0.7)
    names, diagonal = [name() for _ in range(chance.randint(3, 12))], chance.choice(["1.00", "1", "–"])
    rows = [
        [label, *(diagonal if r == c else value() * ((c < r) == lower) for c in range(len(names)))]
        for r, label in enumerate(names)
    ]
    return Content.of_rows([[writer.header() * chance.odds(0.5), *names], *rows])


def worksheet(writer: Writer) -> Content:
    """A table that is yet to be filled in."""
    chance, blanks = writer.chance, range(writer.chance.randint(1, 5))
    label, filled = chance.choice([writer.phrase, writer.code, writer.numbers()]), chance.pick({0: 2, 0.2: 1})
    rows = [
        [label(), *(writer.phrase() * chance.odds(filled) for _ in blanks)]
        for _ in range(chance.randint(2, 10))
    ]
    return Content.of_rows([[writer.header() for _ in rows[0]], *rows])


def form(writer: Writer) -> Content:
    """Names beside their values, with no header."""
    chance = writer.chance
    values = [writer.name, writer.code, writer.dates(), writer.numbers(), writer.remarks(25)]
    pairs, colon = chance.pick({1: 3, 2: 1}), chance.pick({"": 3, ":": 1})
    rows = [
        [text for _ in range(pairs) for text in (writer.phrase() + colon, chance.choice(values)())]
        for _ in range(chance.count(3, 14))
    ]
    return Content.of_rows(rows, header_rows=0)
