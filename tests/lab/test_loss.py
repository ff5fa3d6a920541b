import pytest
import torch

from gridlift.lab.training.decoder import Guesses
from gridlift.lab.training.loss import Targets, generalised_iou, losses, matching
from gridlift.structure.tatr.objects import COLUMN, ROW, STRUCTURE_LABELS

CLASSES = torch.tensor([STRUCTURE_LABELS.index(label) for label in (ROW, ROW, COLUMN)])
BOXES = torch.tensor([[0.5, 0.25, 1, 0.5], [0.5, 0.75, 1, 0.5], [0.5, 0.5, 0.2, 1]])
ORDINARY = Targets(CLASSES, BOXES, torch.zeros(3, dtype=torch.bool))
LAST_RESERVED = torch.tensor([False, False, False, False, True])


def answers():
    """The first three queries have the objects right, in another order; the others see nothing."""
    classes = torch.cat([CLASSES[[2, 0, 1]], torch.full((2,), len(STRUCTURE_LABELS))])
    boxes = torch.cat([BOXES[[2, 0, 1]], torch.full((2, 4), 0.1)])
    return 30.0 * torch.nn.functional.one_hot(classes), boxes


@pytest.mark.parametrize(
    ("other", "expected"), [((1, 1, 2, 2), 1), ((2, 2, 2, 2), 1 / 7 - 2 / 9), ((5, 1, 2, 2), -1 / 3)]
)
def test_generalised_iou(other, expected):
    assert generalised_iou(torch.tensor([1.0, 1, 2, 2]), torch.tensor(other)).item() == pytest.approx(
        expected
    )


def test_right_answers_in_any_order_cost_nothing():
    logits, boxes = answers()
    assert matching(logits, boxes, ORDINARY, LAST_RESERVED) == ([0, 1, 2], [2, 0, 1])
    assert losses(Guesses(logits[None], boxes[None]), ORDINARY, LAST_RESERVED).max() < 1e-5


def test_each_error_shows_in_its_own_loss():
    logits, boxes = answers()
    moved = losses(Guesses(logits[None], boxes[None] + 0.02), ORDINARY, LAST_RESERVED)
    unsure = losses(Guesses(logits[None] / 30, boxes[None]), ORDINARY, LAST_RESERVED)
    assert (moved[0] > 0.01).tolist() == [False, True, True]
    assert (unsure[0] > 0.01).tolist() == [True, False, False]


def test_a_blank_column_goes_to_a_reserved_query_and_a_blank_row_does_not():
    targets = ORDINARY._replace(is_blank=torch.tensor([True, False, True]))
    assert matching(*answers(), targets, LAST_RESERVED) == ([1, 2, 4], [0, 1, 2])


def test_a_run_that_has_diverged_shows_in_the_loss():
    logits, boxes = answers()
    assert losses(Guesses(logits[None], boxes[None] * torch.nan), ORDINARY, LAST_RESERVED).sum().isnan()
