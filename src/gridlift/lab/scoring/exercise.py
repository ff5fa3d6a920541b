"""Two faults made on purpose in a labelled table, to show which metrics notice each."""

import re

from gridlift.lab.corpus.labels import labelled_cases
from gridlift.lab.experiment import Experiment, save
from gridlift.lab.scoring.evaluate import Result, results_table
from gridlift.meaning.corrections import EditText, RemoveBorder, correct
from gridlift.meaning.corrections.panels import cell_index
from gridlift.model.errors import CorrectionError, OptionsError
from gridlift.model.table import Table

DIGIT = re.compile("[0-9]")


def exercise(lab: Experiment) -> None:
    settings = lab.config.exercise
    labels = {case.name: label for case, label in labelled_cases(lab, lab.split)}
    name = settings.table or next(iter(labels))
    if name not in labels:
        raise OptionsError(f"exercise.table: the {lab.split} split has no {name}; try {next(iter(labels))}")
    label = labels[name]
    try:
        variants = {
            "nothing": label,
            "two columns merged": correct(
                label, RemoveBorder("column", settings.merge_at or label.columns - 1)
            ),
            "one digit changed": _with_a_wrong_digit(label, settings.digit_in),
        }
    except CorrectionError as error:
        raise OptionsError(f"exercise, in {name}: {error}") from None
    results = {change: Result.of({name: (label, table)}) for change, table in variants.items()}
    lines = [results_table(f"Change to {name}", results), ""]
    lines += [_verdict(change, results[change], results["nothing"]) for change in [*variants][1:]]
    report = "\n".join(lines)
    save(lab.outputs / "exercise.md", f"{report}\n".encode())
    print(report)


def _with_a_wrong_digit(table: Table, place: tuple[int, int] | None) -> Table:
    cells = [table.cells[cell_index(table, *place)]] if place else reversed(table.cells)
    cell = next((cell for cell in cells if DIGIT.search(cell.text)), None)
    if cell is None:
        raise CorrectionError("there is no digit to change; choose another cell or table")
    text = DIGIT.sub(lambda digit: str((int(digit[0]) + 1) % 10), cell.text, count=1)
    return correct(table, EditText(*cell.place, text))


def _verdict(change: str, result: Result, perfect: Result) -> str:
    blind = [metric for metric, value in result.row().items() if value == perfect.row()[metric]]
    return f"- {change.capitalize()}: noticed by all{' but ' * bool(blind)}{'; '.join(blind)}."
