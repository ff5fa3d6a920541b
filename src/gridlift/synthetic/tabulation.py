"""Columns of values arranged as people arrange them: under headers, in groups and sections, with gaps."""

from itertools import pairwise

from gridlift.model.grid import Span
from gridlift.synthetic.content import Content, Entry, row_of
from gridlift.synthetic.writer import Maker, Writer


def tabulated(writer: Writer, makers: list[Maker], length: int) -> Content:
    """About `length` rows, whose first value is a label."""
    outer = writer.chance.pick({0: 7, 1: 2.5, 2: 0.5}) if length > 3 else 0
    header = _header(writer, outer + len(makers), outer + 1)
    body = _Body(writer, makers, outer, header, length)
    while body.row < header.header_rows + length:
        body.add_group()
    if writer.chance.odds(0.2):
        body.add_total()
    return Content(header.entries + body.entries, header.header_rows)


class _Body:
    """`outer` columns of labels that span rows stand before the makers' own."""

    def __init__(self, writer: Writer, makers: list[Maker], outer: int, header: Content, length: int) -> None:
        chance = self.chance = writer.chance
        self.writer, self.makers, self.outer, self.row = writer, makers, outer, header.header_rows
        self.entries: list[Entry] = []
        usual = chance.pick({0: 8, 0.05: 2, 0.25: 1, 0.6: 0.5})
        self.gaps = [0, *(usual if chance.odds(0.9) else chance.pick({0: 1, 0.8: 1}) for _ in makers[1:])]
        self.blank, self.merging = chance.choice(["", "", writer.nil]), chance.pick({0.003: 8, 0.2: 1})
        self.group_name = chance.pick(
            {writer.phrase: 4, writer.code: 2, writer.item: 1, writer.remarks(30): 0.6}
        )
        # Columns with one value for each group of rows.
        sharing = chance.odds(0.08 + 0.15 * outer)
        self.shared = [column for column in range(2, len(makers)) if sharing and chance.odds(0.45)]
        sectioned = length > 4 and chance.odds(0.27)
        spanners = [
            e.span for e in header.entries if e.span.row_start == 0 < e.span.col_start < e.span.col_end - 1
        ]
        self.repeated = spanners if sectioned and chance.odds(0.3) else []
        self.levels = chance.pick({1: 4, 2: 1}) if sectioned and not self.repeated else 0
        self.indent, self.summed_up = chance.randint(0, 1), chance.odds(0.12)
        self.group_size = (
            chance.choice([0, chance.randint(2, 6)]) if outer or sectioned or self.shared else length
        )

    def add_group(self) -> None:
        chance, size = self.chance, self.group_size or self.chance.count(1, 8)
        if self.repeated and self.entries:
            self._add([Entry(self._span(*span[2:]), self.writer.header()) for span in self.repeated])
        elif self.levels and (not self.outer or chance.odds(0.4)):
            for level in range(chance.randrange(self.levels) if self.entries else 0, self.levels):
                self._add_section(level)
        for level in range(self.outer):
            cuts = sorted({0, chance.randint(1, size) if level else size, size})
            spans = [
                Span(self.row + top, self.row + bottom, level, level + 1) for top, bottom in pairwise(cuts)
            ]
            self.entries += [Entry(span, self.group_name()) for span in spans]
        for column in self.shared:
            left = self.outer + column
            self.entries.append(Entry(self._span(left, left + 1, size), self.makers[column]() or "–"))
        for _ in range(size):
            self._add_record()

    def add_total(self) -> None:
        label = Entry(self._span(0, self.outer + 1), self.chance.choice(self.writer.words.totals), total=True)
        sums = [text if (text := make())[:1].isdigit() else "" for make in self.makers[1:]]
        self._add([label, *row_of(self.row, sums, self.outer + 1, total=True)])

    def _add_section(self, level: int) -> None:
        texts = [self.chance.choice([self.writer.phrase(7), self.writer.item()])]
        if self.summed_up and len(self.makers) > 2:  # with a figure for the whole section, such as a p-value
            texts += [""] * (self.outer + len(self.makers) - 2) + [self.makers[-1]()]
        self._add(row_of(self.row, texts, indent=level * self.indent))

    def _add_record(self) -> None:
        chance, outer, merged = self.chance, self.outer, []
        texts = [self.blank if chance.odds(gap) else make() for make, gap in zip(self.makers, self.gaps)]
        for column in self.shared:
            texts[column] = ""
        if len(texts) > 2 and not self.shared and chance.odds(self.merging):
            left = chance.pick({1: 2, chance.randrange(len(texts) - 1): 1})
            right = chance.pick({len(texts): 2, left + 2: 1})
            merged = [Entry(self._span(outer + left, outer + right), texts[left] or self.writer.phrase(6))]
            texts[left:right] = [""] * (right - left)
        self._add(merged + row_of(self.row, texts, outer, 0 if outer else self.indent * self.levels))

    def _span(self, left: int, right: int, rows: int = 1) -> Span:
        return Span(self.row, self.row + rows, left, right)

    def _add(self, row: list[Entry]) -> None:
        self.entries += row
        self.row += 1


def _header(writer: Writer, columns: int, stubs: int) -> Content:
    chance = writer.chance
    depth = min(chance.pick({0: 0.8, 1: 6, 2: 3, 3: 0.8}), max(1, columns - stubs))
    if not depth:
        return Content([], 0)
    entries = _headings(writer, depth, stubs, columns)
    if chance.odds(0.75):
        entries += [Entry(Span(0, depth, column, column + 1), writer.header()) for column in range(stubs)]
    if chance.odds(0.11):  # a heading over the whole table, or over all of its figures
        left = stubs if columns - stubs > 1 and chance.odds(0.5) else 0
        title = Entry(Span(0, 1, left, columns), writer.phrase(6))
        return Content([title, *(entry.lowered(1) for entry in entries)], depth + 1)
    if columns - stubs > 1 and chance.odds(0.025):  # what all the figures measure
        entries.append(Entry(Span(depth, depth + 1, stubs, columns), writer.phrase()))
        return Content(entries, depth + 1)
    return Content(entries, depth)


def _headings(writer: Writer, depth: int, first: int, end: int) -> list[Entry]:
    """A tree of headings over these columns."""
    chance = writer.chance
    name = chance.pick({writer.header: 6, writer.code: 2, writer.year: 1, writer.name: 2})
    unit = chance.pick({"": 6, " (%)": 1, "\n(n = 120)": 0.4, "\n(kg)": 0.6})

    def under(row: int, left: int, right: int) -> list[Entry]:
        if row == depth - 1 or right - left == 1:
            return [
                Entry(Span(row, depth, c, c + 1), name() + unit * chance.odds(0.8))
                for c in range(left, right)
            ]
        even = chance.choice([size for size in range(2, right - left + 1) if (right - left) % size == 0])
        entries, uneven = [], chance.odds(0.4)
        while left < right:
            stop = min(right, left + (chance.count(1, 5) if uneven else even))
            if stop - left > 1:
                entries.append(Entry(Span(row, row + 1, left, stop), chance.choice([writer.header, name])()))
            entries += under(row + (stop - left > 1), left, stop)
            left = stop
        return entries

    return under(0, first, end)
