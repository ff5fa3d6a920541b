"""Totals and subtotals that differ from the sum of their terms, down and across."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from gridlift.meaning.sums import ZERO, Line, Role, Sum, rounding_allowance, significant_digits, sums_in
from gridlift.meaning.values import Column
from gridlift.meaning.wording import BALANCE, CARRIED, DEDUCTION, NOT_ADDITIVE, PART_OF_ABOVE, RESULT, TOTAL
from gridlift.model.table import AMOUNT_KINDS, Finding, Place

FEWEST_UNITS = 100  # in a smaller total, almost any miss is one of a single digit
EXACT_SUMS = 3  # so many show that a table was made to add up


class Series(NamedTuple):
    """The numbers that are added together: a column's when adding down, a row's when adding across."""

    number: int
    name: str
    amounts: dict[int, Decimal]
    unknown: set[int]  # where a cell has something other than a number, such as "<1"


class Miss(NamedTuple):
    total: Place
    terms: list[Place]
    amount: Decimal  # the total less the sum of its terms
    units: Decimal  # its size in units of the last place


class Tally(NamedTuple):
    misses: list[Miss]
    exact: int


def total_mismatches(
    columns: Sequence[Column], labels: dict[int, str], sections: Sequence[int], scale: str | None
) -> list[Finding]:
    """`labels` are the rows' own."""
    numeric = [column for column in columns if column.kind in AMOUNT_KINDS]
    tallies = [*_down(numeric, labels, set(sections)), *_across(numeric, labels)] if numeric else []
    misses = [miss for tally in tallies for miss in tally.misses]
    small = [miss for miss in misses if miss.units <= rounding_allowance(len(miss.terms))]
    large = [miss for miss in misses if miss.units > rounding_allowance(len(miss.terms))]
    # One wrong figure upsets its subtotal and the total alike; rounding leaves misses of all sorts.
    if len(small) <= 2 and len({abs(miss.amount) for miss in small}) == 1:
        adds_up = sum(tally.exact for tally in tallies) >= EXACT_SUMS
        large += [
            miss for miss in small if (adds_up and miss.units > 1) or (not scale and _is_cents(miss, columns))
        ]
    return [_finding(miss, columns, labels) for miss in large]


def _down(numeric: Sequence[Column], labels: dict[int, str], sections: set[int]) -> Iterator[Tally]:
    totals = {row for row, label in labels.items() if TOTAL.search(label)}
    is_statement = any(BALANCE.search(column.name) for column in numeric) and not BALANCE.search(
        numeric[0].name
    )
    series = [
        Series(
            column.index, "%" if column.kind == "percent" else column.name, column.amounts, column.other_rows
        )
        for column in numeric
        if totals
        and not totals.isdisjoint(column.amounts)
        and not (is_statement and BALANCE.search(column.name))
    ]
    lines = []
    for row in sorted(sections.union(labels, *(each.amounts for each in series))) if series else ():
        label = labels.get(row, "")
        values = [each.amounts.get(row, ZERO) for each in series]
        if not (PART_OF_ABOVE.match(label) or CARRIED.search(label)):
            role: Role = "section" if row in sections else "total" if row in totals else _role_of(label)
            lines.append(Line(row, _signed(values, label), role, label))
    if lines:
        yield _tally(lines, series, is_down=True)


def _signed(values: list[Decimal], label: str) -> list[Decimal]:
    """A "less" row is taken off, unless it is printed negative already."""
    return [-value for value in values] if DEDUCTION.match(label) and sum(values) > 0 else values


def _role_of(label: str) -> Role:
    return "result" if not label or RESULT.search(label) else "item"


def _across(numeric: Sequence[Column], labels: dict[int, str]) -> Iterator[Tally]:
    """Among neighbouring columns, and among those that have the same last heading under different groups."""
    groups = {"": [column for column in numeric if column.kind != "percent"]}
    for column in numeric:
        if len(column.path) > 1:
            groups.setdefault(column.path[-1], []).append(column)
    for shared, group in groups.items():
        totals = [column for column in group if any(map(TOTAL.search, column.path[: -1 if shared else None]))]
        rows = sorted({row for column in totals for row in column.amounts})
        if not rows or len(group) < 3:
            continue
        series = [
            Series(
                row,
                labels.get(row, ""),
                {each.index: each.amounts[row] for each in group if row in each.amounts},
                {each.index for each in group if row in each.other_rows},
            )
            for row in rows
        ]
        lines = [
            Line(
                each.index,
                [each.amounts.get(row, ZERO) for row in rows],
                "total" if each in totals else "item",
                each.name,
            )
            for each in group
        ]
        yield _tally(lines, series, is_down=False)


def _tally(lines: Sequence[Line], series: Sequence[Series], is_down: bool) -> Tally:
    units = [_last_place(list(each.amounts.values())) for each in series]
    misses, exact = [], 0
    for found in sums_in(lines, units):
        if len(found.terms) < 2 or not (found.is_proven or is_down):
            continue
        for place, (each, amount) in enumerate(zip(series, found.misses)):
            if (total := each.amounts.get(found.total.number)) is None:
                continue
            exact += bool(total and not amount)
            if not amount:
                continue
            terms = [term.number for term in found.terms if term.number in each.amounts]
            unit = max(units[place], _last_place([total]))
            places = [
                (line, each.number) if is_down else (each.number, line)
                for line in (found.total.number, *terms)
            ]
            miss = Miss(places[0], places[1:], amount, abs(amount) / unit)
            is_known = terms and each.unknown.isdisjoint(
                range(found.terms[0].number, found.terms[-1].number + 1)
            )
            if is_known and _is_fault(miss, found, place, each, units):
                misses.append(miss)
    return Tally(misses, exact)


def _last_place(values: Sequence[Decimal]) -> Decimal:
    """A unit of the last place to which most of the numbers are printed."""
    places = sorted(int(value.as_tuple().exponent) for value in values[:: max(1, len(values) // 3)])
    return Decimal(1).scaleb(places[(len(places) - 1) // 2])


def _is_fault(miss: Miss, found: Sum, place: int, series: Series, units: Sequence[Decimal]) -> bool:
    """Whether a miss is the table's fault, and not a sign that these numbers were never meant to add up."""
    total = found.total.values[place]
    is_share = total == 100
    if not is_share and (NOT_ADDITIVE.search(series.name) or NOT_ADDITIVE.search(found.total.label)):
        return False
    allowance = int(rounding_allowance(len(found.terms)))
    stated = [other for other, value in enumerate(found.total.values) if value or other == place]
    agreeing = [other for other in stated if abs(found.misses[other]) <= allowance * units[other]]
    if not found.is_proven and len(agreeing) < len(stated) - 1:
        return False
    if place in agreeing:
        return True
    values = [term.values[place] for term in found.terms]
    if abs(total) >= FEWEST_UNITS * units[place] and _is_one_digit(miss.amount, [total, *values]):
        return True
    if 0 < min(values) <= total <= max(values) and not _is_term(miss.amount, values):
        return False  # an average
    if found.is_proven:
        return not _has_other_terms(miss.amount, found, place, series, agreeing)
    is_whole = len(found.total.label.split()) == 1 or 2 * abs(miss.amount) < abs(total)
    is_bare_list = is_whole and all(term.role != "result" for term in found.terms)
    return is_bare_list and found.total.number == max(series.amounts) and not _is_term(miss.amount, values)


def _is_one_digit(miss: Decimal, values: Sequence[Decimal]) -> bool:
    """Whether one digit of one of the numbers could make up the miss."""
    return significant_digits(miss) == 1 and any(value.adjusted() >= miss.adjusted() for value in values)


def _is_term(miss: Decimal, values: Sequence[Decimal]) -> bool:
    """Whether the miss comes of one number being left out, or taken off rather than added."""
    return significant_digits(miss) > 1 and any(abs(miss) in (abs(value), abs(2 * value)) for value in values)


def _has_other_terms(miss: Decimal, found: Sum, place: int, series: Series, agreeing: Sequence[int]) -> bool:
    """The sum proves nothing about a line outside it, or one that is blank wherever it holds."""
    proven = {term.number for term in found.terms if any(term.values[other] for other in agreeing)}
    unproven = [
        value for index, value in series.amounts.items() if index not in proven | {found.total.number}
    ]
    return _is_term(miss, unproven)


def _is_cents(miss: Miss, columns: Sequence[Column]) -> bool:
    """Money is counted, not rounded. Other figures with two decimals are seldom as large, nor dated."""
    row, column = miss.total
    total = columns[column].amounts[row]
    is_money = abs(total) >= 1000 or any(each.kind in ("date", "currency") for each in columns)
    return is_money and total.as_tuple().exponent == -2 and columns[column].kind != "percent"


def _finding(miss: Miss, columns: Sequence[Column], labels: dict[int, str]) -> Finding:
    row, column = miss.total
    cell, terms = columns[column].cell_at(row), columns[column].amounts[row] - miss.amount
    where = f" in {labels[row]!r}" if row in labels else ""
    message = f"the total {cell.text}{where} on page {cell.page} is not the sum of its terms, {terms:f}"
    return Finding("total_mismatch", message, (miss.total, *miss.terms))
