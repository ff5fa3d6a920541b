"""Pictures of the labels, the training and the results."""

import json
from pathlib import Path
from random import Random

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from gridlift.export.json import load
from gridlift.lab.console import tracked
from gridlift.lab.corpus.labels import labelled_cases
from gridlift.lab.experiment import Case, Experiment, created, made_by
from gridlift.lab.scoring.evaluate import METRICS
from gridlift.lab.systems.predictions import FINE_TUNED, PRETRAINED, RESULT
from gridlift.lab.training.checkpoints import read_checkpoint
from gridlift.lab.training.views import View, view_of
from gridlift.lab.weights import BASE_MODELS
from gridlift.model.box import Box
from gridlift.structure.crop import Crop, trimmed
from gridlift.structure.tatr.engine import LONGEST_SIDE
from gridlift.structure.tatr.objects import COLUMN, HEADER, ROW, SECTION, SPAN

INSPECTED_TABLES = 8
BLUE, ORANGE = "#0072B2", "#D55E00"
PANELS = {"rows": (ROW,), "columns": (COLUMN,), "header, sections and merged cells": (HEADER, SECTION, SPAN)}
COMPARED = {
    "table_accuracy": "Exact tables",
    "cell_f1": "Cell F1",
    "conditional_content_accuracy": "Content, conditional",
    "end_to_end_content_accuracy": "Content, end to end",
}


def inspect_labels(lab: Experiment) -> None:
    labelled, padding = labelled_cases(lab, "train"), BASE_MODELS[lab.config.base_model].padding
    chance = Random(lab.config.seed)
    for case, table in tracked(chance.sample(labelled, min(INSPECTED_TABLES, len(labelled))), "Drawing"):
        with case.opened() as page:
            views = view_of(page, table, padding), view_of(page, table, padding, chance)
        _save(_labels(*views), lab.outputs / "labels" / f"{case.name}.png")


def _labels(table: View, variant: View) -> Figure:
    figure = Figure((15, 7), layout="constrained")
    for row, name, view in zip(figure.subplots(2, len(PANELS)), ("Table", "Variant"), (table, variant)):
        for axes, (title, labels) in zip(row, PANELS.items()):
            axes.set(title=f"{name}: {title}", xticks=[], yticks=[])
            axes.imshow(view.picture)
            for target in view.targets:
                if target.label in labels:
                    _outline(axes, target.box, ORANGE if target.is_blank else BLUE)
    return figure


def plot(lab: Experiment) -> None:
    _save(_losses(lab), lab.outputs / "plots/losses.png")
    _save(_comparison(made_by("evaluate", lab.results / METRICS)), lab.outputs / "plots/comparison.png")
    _save(_example(lab, lab.cases(lab.split)[0]), lab.outputs / "plots/example.png")


def _losses(lab: Experiment) -> Figure:
    run = read_checkpoint(lab, "resumed")
    epochs = range(1, run.epochs + 1)
    training = run.tensors["losses/training"].unflatten(0, (run.epochs, -1)).mean(1)
    figure = Figure((12, 3.5), layout="constrained")
    for part, (axes, name) in enumerate(zip(figure.subplots(1, 3), ("Classification", "L1", "GIoU"))):
        axes.plot(epochs, training[:, part], "o-", color=BLUE, label="training")
        axes.plot(epochs, run.tensors["losses/validation"][:, part], "o-", color=ORANGE, label="validation")
        axes.axvline(lab.config.training.pause_after, color="grey", linestyle=":", label="pause")
        axes.set(title=f"{name} loss", xlabel="Epoch", xticks=epochs, ylim=0)
    figure.axes[0].legend()
    return figure


def _comparison(metrics: Path) -> Figure:
    results = json.loads(metrics.read_bytes())
    figure = Figure((13, 3), layout="constrained")
    for axes, (metric, title) in zip(figure.subplots(1, len(COMPARED), sharey=True), COMPARED.items()):
        bars = axes.barh([*results], [result[metric] or 0 for result in results.values()], color=BLUE)
        axes.bar_label(bars, fmt="%.3f", padding=3)
        axes.set(title=title, xlim=(0, 1.2), xticks=[0, 0.5, 1])
    figure.axes[0].invert_yaxis()
    return figure


def _example(lab: Experiment, case: Case) -> Figure:
    figure = Figure((13, 5), layout="constrained")
    with case.opened() as page:
        crop = Crop.fitting(trimmed(page, case.region), LONGEST_SIDE, padding=10)
        picture = np.asarray(crop.picture(page))
    for axes, system in zip(figure.subplots(1, 2), (PRETRAINED[-1], FINE_TUNED[-1])):
        (table,) = load(made_by("predict", lab.results / system / case.name / RESULT)).tables
        axes.set(title=f"{system}: {table.rows} rows, {table.columns} columns", xticks=[], yticks=[])
        axes.imshow(picture)
        for cell in table.cells:
            _outline(axes, crop.to_pixels(cell.box), BLUE)
    return figure


def _outline(axes: Axes, box: Box, colour: str) -> None:
    axes.add_patch(Rectangle(box[:2], box.width, box.height, edgecolor=colour, facecolor=(colour, 0.1)))


def _save(figure: Figure, path: Path) -> None:
    with created(path) as file:
        figure.savefig(file, format="png")
    print(path)
