"""A running balance that does not follow from the amounts beside it."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import groupby, pairwise, product
from operator import mul
from typing import NamedTuple

from gridlift.meaning.sums import ZERO
from gridlift.meaning.values import Column
from gridlift.meaning.wording import BALANCE, CARRIED, OPENING, TOTAL
from gridlift.model.table import AMOUNT_KINDS, Finding

MOST_AMOUNT_COLUMNS = 3
SAMPLE_STEPS = 6  # for each column of amounts


class Step(NamedTuple):
    """From one printed balance to the next."""

    before: int
    after: int
    change: Decimal
    amounts: Sequence[Decimal]  # for each column, the sum of those that the step takes in

    @property
    def rows(self) -> range:
        order = 1 if self.before < self.after else -1
        return range(self.before + order, self.after + order, order)


Rule = Callable[[Step], bool]


class Trial(NamedTuple):
    """How a rule does on a sample of steps."""

    held: int
    tried: int
    order: int
    rule: Rule


def balance_breaks(columns: Sequence[Column], labels: dict[int, str]) -> list[Finding]:
    numeric = [column for column in columns if column.kind in AMOUNT_KINDS]
    balances = [column for column in numeric if BALANCE.search(column.name)]
    if not balances and any(column.kind == "date" for column in columns):
        balances = [column for column in numeric[-1:] if not column.path]
    movements = [column for column in numeric if column not in balances][-MOST_AMOUNT_COLUMNS:]
    if not balances or not movements:
        return []
    balance = balances[-1]
    held, tried, order, holds = max(_trials(balance, movements), key=lambda trial: trial.held)
    # A wrong balance breaks the steps on both sides of it.
    if not held or 2 * (held + 1) < tried:
        return []
    runs = groupby(_steps(balance, movements, order), lambda step: holds(step) or _is_excused(step, labels))
    return [_finding(list(run), balance, movements) for is_sound, run in runs if not is_sound]


def _steps(balance: Column, movements: Sequence[Column], order: int) -> Iterator[Step]:
    moves = [column.amounts for column in movements]
    for (before, old), (after, new) in pairwise(list(balance.amounts.items())[::order]):
        amounts = [move.get(after, ZERO) for move in moves]
        for row in range(before + order, after, order):
            amounts = [amount + move.get(row, ZERO) for amount, move in zip(amounts, moves)]
        yield Step(before, after, new - old, amounts)


def _trials(balance: Column, movements: Sequence[Column]) -> Iterator[Trial]:
    """Each column adds to the balance, takes from it or has no part; the latest entry is last or first."""
    rules: list[Rule] = [partial(_follows, signs) for signs in product((1, -1, 0), repeat=len(movements))]
    for order in (1, -1):
        sample = _sample(_steps(balance, movements, order), len(movements))
        for rule in (*rules, _follows_either_way):
            held = sum(map(rule, sample))
            yield Trial(held, len(sample), order, rule)
            if sample and held == len(sample):
                return


def _sample(steps: Iterator[Step], columns: int) -> list[Step]:
    """A few steps for each column, however seldom it has an amount."""
    sample, wanted = [], [SAMPLE_STEPS] * columns
    for step in steps:
        if step.change and any(map(mul, wanted, step.amounts)):
            sample.append(step)
            wanted = [max(0, count - bool(amount)) for count, amount in zip(wanted, step.amounts)]
            if not any(wanted):
                break
    return sample


def _follows(signs: tuple[int, ...], step: Step) -> bool:
    return step.change == sum(map(mul, step.amounts, signs))


def _follows_either_way(step: Step) -> bool:
    """For one column of amounts without signs."""
    return abs(step.change) == abs(step.amounts[-1])


def _is_excused(step: Step, labels: dict[int, str]) -> bool:
    """A new account starts afresh, and the amounts in a row that sums up are no new movements."""
    if not any(step.amounts):
        return bool(OPENING.search(labels.get(step.after, "")))
    texts = [labels.get(row, "") for row in step.rows]
    return any(
        TOTAL.search(text) or CARRIED.search(text) or (BALANCE.search(text) and not step.change)
        for text in texts
    )


def _finding(steps: Sequence[Step], balance: Column, movements: Sequence[Column]) -> Finding:
    before, after = balance.cell_at(steps[0].before), balance.cell_at(steps[0].after)
    message = (
        f"the balance {after.text} on page {after.page} does not follow from {before.text} "
        "and the amounts between them"
    )
    rows = [row for step in steps for row in step.rows]
    places = [
        (row, column.index) for column in (balance, *movements) for row in rows if row in column.amounts
    ]
    return Finding("balance_break", message, (*places, before.place))
