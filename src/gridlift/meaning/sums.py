"""Which lines a total adds up, found by trying the runs of lines beside it.

A line is a row when adding down and a column when adding across.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from operator import add, sub
from typing import Literal, NamedTuple

ZERO = Decimal(0)
LONGEST_TRIAL = 40  # lines; a longer run is tried only from a section's start or the table's

Role = Literal["item", "total", "result", "section"]


class Line(NamedTuple):
    number: int
    values: Sequence[Decimal]  # zero for a blank
    role: Role  # a "result" may sum the lines before it; a "total" says that it does
    label: str


class Sum(NamedTuple):
    total: Line
    terms: Sequence[Line]
    misses: Sequence[Decimal]  # at each position, the total less the sum of its terms
    is_proven: bool  # it holds in enough positions to show that these are the terms


def rounding_allowance(terms: int) -> float:
    """In units of the last place: each figure is up to half a unit off, and such errors mostly cancel."""
    return min((terms + 1) / 2, (terms + 1) ** 0.5)


def sums_in(lines: Sequence[Line], units: Sequence[Decimal]) -> Iterator[Sum]:
    """A sum for each total and each proven result. `units` are those of each position's last place.

    A total replaces its terms among the open lines, so that a later one adds it rather than them.
    """
    open_lines: list[Line] = []
    running: list[Sequence[Decimal]] = [[ZERO] * len(units)]  # the sums of the first 0, 1, ... open lines
    starts = [0]  # of sections and of what follows a total, among the open lines
    for place, line in enumerate(lines):
        if line.role == "section":
            starts.append(len(open_lines))
            continue
        if line.role != "item":
            start = _best_start(line, running, starts, units)
            if start is not None:
                yield _sum(line, open_lines[start:], is_proven=True)
            elif line.role == "total" and (
                leading := _sum_of_following(line, lines[place + 1 :][:LONGEST_TRIAL], units)
            ):
                yield leading
                starts.append(len(open_lines))
                continue
            elif line.role == "total" and open_lines:
                trials = [
                    _sum(line, open_lines[start:], False) for start in _natural(starts, len(open_lines))
                ]
                yield (nearest := min(trials, key=_distance))
                start = len(open_lines) - len(nearest.terms)
            if start is not None:
                del open_lines[start:], running[start + 1 :]
                starts = [*(each for each in starts if each < start), start, start + 1]
        open_lines.append(line)
        running.append(list(map(add, running[-1], line.values)))


def _natural(starts: list[int], count: int) -> list[int]:
    """Where a reader would expect a run to start, latest first."""
    return [start for start in dict.fromkeys([*starts[:-7:-1], 0]) if start < count]


def _best_start(
    total: Line, running: Sequence[Sequence[Decimal]], starts: list[int], units: Sequence[Decimal]
) -> int | None:
    count = len(running) - 1
    stated = [(place, value) for place, value in enumerate(total.values) if value]
    wanted = [(place, running[-1][place] - value, units[place]) for place, value in stated[:LONGEST_TRIAL]]
    natural = _natural(starts, count)
    best, best_score = None, 0.0
    for start in dict.fromkeys([*natural, *range(count - 1, max(count - LONGEST_TRIAL, 0) - 1, -1)]):
        before, allowance = running[start], int(rounding_allowance(count - start))
        misses = [abs(before[place] - value) / unit for place, value, unit in wanted]
        score = sum(1.0 if not miss else 0.9 for miss in misses if miss <= allowance)
        if score > best_score and _is_convincing(
            total, misses, allowance, start in natural, count - start, units
        ):
            best, best_score = start, score
            if score == len(wanted):
                break
    return best


def _is_convincing(
    total: Line, misses: list[Decimal], allowance: int, is_natural: bool, terms: int, units: Sequence[Decimal]
) -> bool:
    """Small numbers agree by chance, so a run that nothing else suggests needs more digits to agree."""
    sizes = [abs(value) / unit for value, unit in zip(total.values, units) if value]
    agreeing = [size / (2 * miss + 1) for size, miss in zip(sizes, misses) if miss <= allowance]
    if len(agreeing) == len(misses):
        return total.role == "total" or (terms > 1 and sum(agreeing) >= 30)
    if terms == 1 or 2 * len(agreeing) < len(misses):
        return False
    return sum(agreeing) >= (10 if is_natural and total.role == "total" else 500)


def _sum_of_following(total: Line, lines: Sequence[Line], units: Sequence[Decimal]) -> Sum | None:
    """For a total that is printed over its terms."""
    items = []
    for line in lines:
        if line.role == "total":
            break
        if line.role != "section":
            items.append(line)
    running: list[Sequence[Decimal]] = [[ZERO] * len(units)]
    for line in reversed(items):
        running.append(list(map(add, running[-1], line.values)))
    start = _best_start(total, running, [0], units)
    return None if start is None else _sum(total, items[: len(items) - start], is_proven=True)


def _sum(total: Line, terms: Sequence[Line], is_proven: bool) -> Sum:
    sums = map(sum, zip(*(term.values for term in terms)))
    return Sum(total, terms, list(map(sub, total.values, sums)), is_proven)


def _distance(trial: Sum) -> tuple[int, Decimal]:
    """A miss in one digit is nearer than any other, whatever the digit's place."""
    return sum(map(significant_digits, trial.misses)), sum(map(abs, trial.misses), ZERO)


def significant_digits(number: Decimal) -> int:
    return len(number.normalize().as_tuple().digits) if number else 0
