"""The network's raw outputs as labelled boxes on the page."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from gridlift.model.box import Box
from gridlift.model.errors import ModelError
from gridlift.model.grid import Prediction
from gridlift.structure.crop import Crop
from gridlift.structure.tatr.network import Outputs

TABLE, COLUMN, ROW, HEADER, SECTION, SPAN = STRUCTURE_LABELS = (
    "table",
    "column",
    "row",
    "column header",
    "projected row header",
    "spanning cell",
)
DETECTION_LABELS = (TABLE, "table rotated")
DECIMALS = 3  # more are noise, and only swell the JSON


def objects_in(outputs: Outputs, crop: Crop, labels: Sequence[str], threshold: float) -> list[Prediction]:
    """Each query's likeliest object, in the page's frame, if it scores the threshold and has an area."""
    if (classes := outputs.logits.shape[1] - 1) != len(labels):
        raise ModelError(
            f"the model has {classes} classes, not {len(labels)}; check the folder given as --model"
        )
    odds = np.exp(outputs.logits - outputs.logits.max(1, keepdims=True))
    scores = (odds / odds.sum(1, keepdims=True))[:, :-1]
    middles, sizes = outputs.boxes[:, :2], outputs.boxes[:, 2:]
    corners = np.hstack([middles - sizes / 2, middles + sizes / 2]) * np.tile(crop.size, 2)
    objects = (
        Prediction(labels[label], round(score, DECIMALS), rounded(crop.to_page(Box(*box)) & crop.region))
        for label, score, box in zip(scores.argmax(1).tolist(), scores.max(1).tolist(), corners.tolist())
        if score >= threshold
    )
    return [each for each in objects if each.box.area > 0]


def rounded(box: Box) -> Box:
    return Box(*(round(edge, DECIMALS) for edge in box))


def best_first(objects: Iterable[Prediction]) -> list[Prediction]:
    return sorted(objects, key=lambda each: -each.score)


def suppressed(
    objects: Iterable[Prediction], overlap: Callable[[Box, Box], float], limit: float
) -> list[Prediction]:
    """Without the objects that overlap a better one by more than the limit."""
    kept: list[Prediction] = []
    for candidate in best_first(objects):
        if all(overlap(candidate.box, better.box) <= limit for better in kept):
            kept.append(candidate)
    return kept


def iou(one: Box, other: Box) -> float:
    shared = (one & other).area
    return shared / (one.area + other.area - shared)
