"""What the model read in each cell, against what the page has there."""

import re
from collections import Counter
from typing import NamedTuple

from gridlift.model.grid import Span
from gridlift.model.table import Finding, Table
from gridlift.structure.text import quoted
from gridlift.structure.vlm.alignment import plain
from gridlift.structure.vlm.sketch import Sketch

SAME_WORDING = 0.7  # the share of their characters that two readings of one cell have in common


class Readings(NamedTuple):
    model: str
    page: str

    @property
    def characters(self) -> tuple[int, int]:
        """How many the two have in common, and how many they have, both counted twice."""
        ours, theirs = (Counter(filter(str.isalnum, plain(text))) for text in self)
        return 2 * (ours & theirs).total(), ours.total() + theirs.total()

    @property
    def differ(self) -> bool:
        ours, theirs = (re.findall(r"\d", plain(text)) for text in self)
        common, total = self.characters
        return ours != theirs or common < SAME_WORDING * total


def readings_of(sketch: Sketch, table: Table) -> list[Readings]:
    return [Readings(sketch.texts.get(Span(*cell[:4]), ""), cell.text) for cell in table.cells]


def agreement(readings: list[Readings]) -> float:
    """The share of all letters and digits that both put in the same cell."""
    common, total = map(sum, zip(*(cell.characters for cell in readings)))
    return common / total if total else 1.0


def mismatches(readings: list[Readings], page: int) -> tuple[Finding, ...]:
    if not (differing := [cell for cell in readings if cell.differ]):
        return ()
    model, own = (quoted(text) if text else "nothing" for text in differing[0])
    more = f" (and {len(differing) - 1} more)" if len(differing) > 1 else ""
    message = f"the model read {model} where page {page} has {own}{more}; the page's text is kept"
    return (Finding("model_mismatch", message),)
