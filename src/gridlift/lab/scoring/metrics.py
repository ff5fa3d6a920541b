"""How near tables are to their labels. Counts are summed over the tables before any is divided."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from grits import GritsEvaluator, TableCell

from gridlift.lab.corpus.labels import is_merged
from gridlift.model.grid import Span
from gridlift.model.table import Table

Fault = Literal["structure", "assignment", "text"]
Pair = tuple[Table, Table | None]  # a label, and what was found in its region


class Agreement(NamedTuple):
    shared: int
    labelled: int
    found: int

    @property
    def f1(self) -> float:
        return 2 * self.shared / (self.labelled + self.found) if self.labelled + self.found else 1.0


class Scores(NamedTuple):
    tables: int
    exact_tables: int
    table_accuracy: float
    cell_f1: float
    word_cell_f1: float
    conditional_content_accuracy: float | None  # None where no cell was found
    end_to_end_content_accuracy: float
    merged_cells: int
    merged_cells_recovered: int


def scores(pairs: Sequence[Pair]) -> Scores:
    texts = [(_texts(label), _texts(found)) for label, found in pairs]
    cells = _agreement((set(label), set(found)) for label, found in texts)
    contents = _agreement((set(label.items()), set(found.items())) for label, found in texts)
    merged = _agreement((set(filter(is_merged, label)), set(found)) for label, found in texts)
    words = _agreement((_word_homes(label), _word_homes(found)) for label, found in pairs)
    exact = sum(label == found for label, found in texts)
    return Scores(
        tables=len(pairs),
        exact_tables=exact,
        table_accuracy=exact / len(pairs),
        cell_f1=cells.f1,
        word_cell_f1=words.f1,
        conditional_content_accuracy=contents.shared / cells.shared if cells.shared else None,
        end_to_end_content_accuracy=contents.shared / cells.labelled,
        merged_cells=merged.labelled,
        merged_cells_recovered=merged.shared,
    )


def grits(pairs: Iterable[Pair]) -> dict[str, float]:
    evaluator = GritsEvaluator(["top", "con"])
    for label, found in pairs:
        evaluator.eval_table_cell_lists([_grits_cells(label)], [_grits_cells(found)] if found else [])
    results = evaluator.compute_grits()
    return {name: float(results[name]) for name in ("grits_top", "grits_con")}


def fault_in(label: Table, found: Table | None) -> Fault | None:
    """The first stage that went wrong, where the table is not exact."""
    expected, texts = _texts(label), _texts(found)
    if texts == expected:
        return None
    if texts.keys() != expected.keys():
        return "structure"
    return "text" if _word_homes(found) == _word_homes(label) else "assignment"


def comparable(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _texts(table: Table | None) -> dict[Span, str]:
    return {Span(*cell[:4]): comparable(cell.text) for cell in table.cells} if table else {}


def _word_homes(table: Table | None) -> set[tuple[int, Span]]:
    return {(word, Span(*cell[:4])) for cell in table.cells for word in cell.word_ids} if table else set()


def _agreement(pairs: Iterable[tuple[set, set]]) -> Agreement:
    counts = ((len(labelled & found), len(labelled), len(found)) for labelled, found in pairs)
    return Agreement(*map(sum, zip(*counts)))


def _grits_cells(table: Table) -> list[TableCell]:
    return [TableCell([*range(*span[:2])], [*range(*span[2:])], text) for span, text in _texts(table).items()]
