"""The table of results."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridlift.export.json import load
from gridlift.lab.console import markdown_table, tracked
from gridlift.lab.corpus.labels import labelled_cases
from gridlift.lab.experiment import Case, Experiment, made_by, save, save_json
from gridlift.lab.scoring.metrics import Fault, Pair, Scores, fault_in, grits, scores
from gridlift.lab.systems.predictions import BASELINES, FINE_TUNED, RESULT, SYSTEMS
from gridlift.lab.weights import fine_tuned_weights
from gridlift.model.errors import InputError
from gridlift.model.table import Table
from gridlift.reading import open_document

METRICS = "metrics.json"


class Result(NamedTuple):
    scores: Scores
    grits: dict[str, float]
    faults: dict[str, Fault]  # by the name of each table that is not exact

    @classmethod
    def of(cls, pairs: Mapping[str, Pair]) -> "Result":
        faults = {name: fault for name, pair in pairs.items() if (fault := fault_in(*pair))}
        return cls(scores([*pairs.values()]), grits(pairs.values()), faults)

    def row(self) -> dict[str, str]:
        scores, faults = self.scores, Counter(self.faults.values())
        shares = {
            "Cell F1": scores.cell_f1,
            "Word F1": scores.word_cell_f1,
            "Content, conditional": scores.conditional_content_accuracy,
            "Content, end to end": scores.end_to_end_content_accuracy,
            "GriTS Top": self.grits["grits_top"],
            "GriTS Con": self.grits["grits_con"],
        }
        return {
            "Exact": f"{scores.exact_tables}/{scores.tables}",
            "Merged cells": f"{scores.merged_cells_recovered}/{scores.merged_cells}",
            **{name: "-" if share is None else f"{share:.4f}" for name, share in shares.items()},
            "Faults": ", ".join(f"{count} {fault}" for fault, count in faults.most_common()) or "none",
        }


def evaluate(lab: Experiment) -> None:
    labelled = labelled_cases(lab, lab.split)
    systems = [system for system in SYSTEMS if (lab.results / system).exists()] or SYSTEMS
    results = {system: Result.of(_pairs(lab, system, labelled)) for system in tracked(systems, "Scoring")}
    records = {
        name: {**each.scores._asdict(), **each.grits, "faults": each.faults} for name, each in results.items()
    }
    save_json(lab.results / METRICS, records)
    table = results_table("System", results)
    save(lab.results / "results.md", f"{table}\n".encode())
    print(table)


def results_table(heading: str, results: Mapping[str, Result]) -> str:
    rows = [{heading: name} | result.row() for name, result in results.items()]
    return markdown_table([*rows[0]], *([*row.values()] for row in rows))


def _pairs(lab: Experiment, system: str, labelled: Sequence[tuple[Case, Table]]) -> dict[str, Pair]:
    command = "baseline" if system in BASELINES else "predict"
    revision = fine_tuned_weights(lab).revision if system in FINE_TUNED else None
    pairs = {}
    for case, label in labelled:
        path = made_by(command, lab.results / system / case.name / RESULT)
        result = load(path)
        found = next(iter(result.tables), None)
        with open_document(case.document) as reader:
            same_document = reader.source.sha256 == result.source.sha256
        if not same_document or (found and revision and found.provenance[0].model_revision != revision):
            raise InputError(f"{path} is of an earlier corpus or model; run `gridlift lab {command}` again")
        pairs[case.name] = label, found
    return pairs
