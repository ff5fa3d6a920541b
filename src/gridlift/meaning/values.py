"""A kind, a unit and a value for each cell of a column."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from gridlift.meaning.conventions import Forms, shown_by
from gridlift.meaning.forms import PADDED_DIGITS, TEXT, Form, form_of
from gridlift.model.options import ColumnRule
from gridlift.model.table import Cell, Convention, Kind

SHORTEST_ACCOUNT = 8  # digits, in a column whose numbers are all of one length
LONGEST_BARE_AMOUNT = 13

IDENTIFIER_HEADING = re.compile(
    r"(?:\b(?:account|acct|a/c|card|che(?:ck|que)|invoice|order|customer|employee|policy|serial|part|item|"
    r"document|transaction|routing|ref)\.? ?(?:no\b|nr\b|num|#))"
    r"|\b(?:id|code|zip|postcode|plz|iban|sku|ean|gtin|isbn|cusip|phone|telephone|fax|c[oó]digo|cpf|cnpj)\W*$"
    r"|^(?:account|acct|a/c|cheque|check|ref|reference|r[eé]f[eé]r[eê]nc(?:e|ia)|konto|cuenta|compte|conta|"
    r"not[ea]s?|anhang|附注\w?)\W*$"
    r"|\b(?:n[º°o]\.?|n[uú]m[eé]ro) d[ea] (?:cuenta|compte|conta|factur[ae])\b"
    r"|\w(?:nummer|-?nr)\.?$|[账帐卡编证单水]号|号码|代码|编码",
    re.IGNORECASE,
)


@dataclass(eq=False)
class Column:
    index: int
    path: tuple[str, ...]
    cells: list[Cell]  # those of the body that start in it, top first
    forms: Forms
    rule: ColumnRule | None

    @property
    def name(self) -> str:
        return " > ".join(self.path)

    @cached_property
    def kinds(self) -> Counter[Kind]:
        kinds: Counter[Kind] = Counter()
        for form, count in self.forms.items():
            kinds[form.kind] += count
        return kinds

    @cached_property
    def kind(self) -> Kind:
        return self.rule.type if self.rule and self.rule.type else _main_kind(self.kinds)

    @cached_property
    def amounts(self) -> dict[int, Decimal]:
        """By row."""
        return {cell.row_start: cell.value for cell in self.cells if type(cell.value) is Decimal}

    @cached_property
    def other_rows(self) -> set[int]:
        """Those that are neither blank nor an amount."""
        return {cell.row_start for cell in self.cells if cell.kind != "empty"} - self.amounts.keys()

    def cell_at(self, row: int) -> Cell:
        return self.cells[bisect_left(self.cells, row, key=lambda cell: cell.row_start)]


def typed_column(
    index: int,
    path: tuple[str, ...],
    cells: list[Cell],
    rule: ColumnRule | None,
    given: Convention,
    forced: bool,
) -> Column:
    """Types `cells` in place. `given` decides where the column's values do not, or throughout if `forced`."""
    forms = [form_of(cell.text) for cell in cells]
    counts = Counter(forms)
    if labels := _labels_among(counts, path, rule):
        forms = [TEXT if form in labels else form for form in forms]
        counts = Counter(forms)
    shown = given if forced else shown_by(counts)
    readers = {form: _reader(form, shown, given) for form in counts}
    # `tuple.__new__` skips a named tuple's constructor, which would cost more than all the rest.
    new = tuple.__new__
    for place, (cell, form) in enumerate(zip(cells, forms)):
        if form is not TEXT or cell.kind != "text":
            value = form.value(cell.text, readers[form])
            cells[place] = new(Cell, (*cell[:8], form.kind, form.unit, value, *cell[11:]))
    return Column(index, path, cells, counts, rule)


def _reader(form: Form, shown: Convention, given: Convention) -> str | None:
    """The convention by which to read a form. One that a single convention can read speaks for itself."""
    part = form.kind == "date"
    return shown[part] or (form.conventions[0] if len(form.conventions) == 1 else given[part])


def _main_kind(kinds: Counter[Kind]) -> Kind:
    numbers = kinds["number"] + kinds["currency"] + kinds["percent"]
    if kinds["date"] > max(numbers, kinds["text"]):
        return "date"
    if numbers <= kinds["text"] + kinds["date"]:
        return "text" if kinds["text"] or kinds["date"] else "empty"
    # Statements print a sign on the first and last amounts only.
    if 2 * kinds["percent"] > numbers:
        return "percent"
    return "currency" if kinds["currency"] and not kinds["percent"] else "number"


def _labels_among(forms: Forms, path: tuple[str, ...], rule: ColumnRule | None) -> set[Form]:
    """The forms that look like values but, in this column, are not."""
    if rule and rule.type == "text":
        return {form for form in forms if form.kind != "empty"}
    filled = sum(count for form, count in forms.items() if form.kind != "empty")
    units: Counter[str | None] = Counter()
    for form, count in forms.items():
        units[form.unit] += count
    labels = {
        form
        for form in forms
        if form.has_rare_unit and not (rule and rule.unit) and units[form.unit] <= max(1, filled / 2)
    }
    if rule and rule.type:
        return labels
    bare = [
        form for form in forms if form.kind == "number" and not (form.unit or form.sign or form.conventions)
    ]
    if bare and _are_identifiers(bare, forms, path):
        return labels.union(bare)
    return labels.union(
        form for form in bare if len(form.figure) > LONGEST_BARE_AMOUNT and form.figure.isdigit()
    )


def _are_identifiers(bare: list[Form], forms: Forms, path: tuple[str, ...]) -> bool:
    if any(form.figure and form.conventions for form in forms):
        return False
    if PADDED_DIGITS in forms or (path and IDENTIFIER_HEADING.search(path[-1])):
        return True
    lengths = {len(form.figure) if form.figure.isdigit() else 0 for form in bare}
    return len(lengths) == 1 and min(lengths) >= SHORTEST_ACCOUNT
