"""DETR's loss: each object is matched to one query, which learns its class and its box."""

from typing import NamedTuple

import torch
from scipy.optimize import linear_sum_assignment
from torch import Tensor

from gridlift.lab.training.decoder import Guesses
from gridlift.structure.tatr.objects import COLUMN, STRUCTURE_LABELS

# The pretrained model places its boxes well. What it has to learn is which of them exist.
CLASS_WEIGHT = 20.0
L1_WEIGHT = 5.0
GIOU_WEIGHT = 2.0
CLASS_COST = 1.5  # in the matching, where the boxes count as in the loss

# How much a query counts, beside one that is matched to an ordinary object.
NO_OBJECT_WEIGHT = 0.4
BLANK_WEIGHT = 4.0
IDLE_RESERVED_WEIGHT = 2.5

FORBIDDEN = 1000.0
HOME_COST = 25.0


class Targets(NamedTuple):
    classes: Tensor
    boxes: Tensor  # as in `Guesses`
    is_blank: Tensor

    @property
    def is_blank_column(self) -> Tensor:
        return self.is_blank & (self.classes == STRUCTURE_LABELS.index(COLUMN))


def losses(guesses: Guesses, targets: Targets, reserved: Tensor) -> Tensor:
    """The weighted classification, L1 and GIoU losses, in a row for each layer of the decoder."""
    return torch.stack([_layer_losses(logits, boxes, targets, reserved) for logits, boxes in zip(*guesses)])


def _layer_losses(logits: Tensor, boxes: Tensor, targets: Targets, reserved: Tensor) -> Tensor:
    queries, objects = matching(logits, boxes, targets, reserved)
    classes = targets.classes.new_full((len(logits),), len(STRUCTURE_LABELS))
    classes[queries] = targets.classes[objects]
    weights = torch.where(reserved, IDLE_RESERVED_WEIGHT, NO_OBJECT_WEIGHT)
    weights[queries] = torch.where(targets.is_blank[objects], BLANK_WEIGHT, 1.0)
    classification = -logits.log_softmax(1).gather(1, classes[:, None])[:, 0] @ weights / weights.sum()
    l1, giou = (cost * weights[queries] for cost in _box_costs(boxes[queries], targets.boxes[objects]))
    return torch.stack([CLASS_WEIGHT * classification, l1.mean(), giou.mean()])


@torch.no_grad()
def matching(
    logits: Tensor, boxes: Tensor, targets: Targets, reserved: Tensor
) -> tuple[list[int], list[int]]:
    """The queries, and the object of each, that cost least in all.

    The `reserved` queries find blank columns and nothing else. Left free, a blank column falls to a different
    query in each table, and none of them learns it. Each is drawn to its own part of the width, or one would
    take them all and learn only their usual place.
    """
    l1, giou = _box_costs(boxes[:, None], targets.boxes[None])
    costs = l1 + giou - CLASS_COST * logits.softmax(1)[:, targets.classes]
    costs = costs + FORBIDDEN * (reserved[:, None] != targets.is_blank_column)
    homes = reserved.cumsum(0) / (reserved.sum() + 1)
    costs = costs + HOME_COST * reserved[:, None] * (homes[:, None] - targets.boxes[:, 0]).abs()
    # SciPy refuses the costs of a run that has diverged, which the loss is to show.
    queries, objects = linear_sum_assignment(costs.nan_to_num().cpu())
    return queries.tolist(), objects.tolist()


def _box_costs(guessed: Tensor, true: Tensor) -> tuple[Tensor, Tensor]:
    return L1_WEIGHT * (guessed - true).abs().sum(-1), GIOU_WEIGHT * (1 - generalised_iou(guessed, true))


def generalised_iou(one: Tensor, other: Tensor) -> Tensor:
    """IoU, less the share of the box around both that neither covers."""
    (start, end), (other_start, other_end) = _corners(one), _corners(other)
    shared = _area((end.minimum(other_end) - start.maximum(other_start)).clamp(min=0))
    around = _area(end.maximum(other_end) - start.minimum(other_start))
    union = _area(one[..., 2:]) + _area(other[..., 2:]) - shared
    return shared / union - (around - union) / around


def _corners(boxes: Tensor) -> tuple[Tensor, Tensor]:
    centres, sizes = boxes.chunk(2, -1)
    return centres - sizes / 2, centres + sizes / 2


def _area(sizes: Tensor) -> Tensor:
    return sizes[..., 0] * sizes[..., 1]
