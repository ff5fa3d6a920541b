"""Between masks and boxes. Everything here is in pixels."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Boxes, centres
from gridlift.reading.arrays import Floats, Indices, boxes_around_runs
from gridlift.reading.scans.networks import Pixels

Labels = NDArray[np.int32]


def blobs(mask: Pixels) -> tuple[Boxes, Floats]:
    """The box and the area of each connected part."""
    return labelled_blobs(mask)[1:]


def labelled_blobs(mask: Pixels) -> tuple[Labels, Boxes, Floats]:
    """With the number of the part that each pixel is in, counted from 1."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    measures = stats[1:].astype(np.float32)
    measures[:, 2:4] += measures[:, :2]
    return np.asarray(labels), measures[:, :4], measures[:, 4]


def patch(pixels: Pixels, box: Floats | Sequence[float]) -> Pixels:
    """What lies in a box, as a view that can be written to."""
    left, top, right, bottom = (max(round(edge), 0) for edge in box)
    return pixels[top:bottom, left:right]


def paint(mask: Pixels, boxes: Boxes, value: int) -> Pixels:
    for left, top, right, bottom in boxes.round().clip(0).astype(int).tolist():
        mask[top:bottom, left:right] = value
    return mask


def under(labels: Pixels, boxes: Boxes) -> Indices:
    """The value at the centre of each box."""
    x, y = centres(boxes).astype(int).clip(0, np.array(labels.shape[::-1]) - 1).T
    return labels[y, x].astype(np.intp)


def grown(boxes: Boxes, across: float | Floats, down: float | Floats) -> Boxes:
    margins = np.stack(np.broadcast_arrays(across, down), -1)
    return np.concatenate([boxes[:, :2] - margins, boxes[:, 2:] + margins], 1).astype(np.float32)


def around_groups(boxes: Boxes, groups: Indices) -> tuple[Boxes, list[Indices]]:
    """The box around each group, and its members from left to right."""
    if not len(boxes):
        return boxes, []
    order = np.lexsort((boxes[:, 0], groups))
    firsts = np.unique(groups[order], return_index=True)[1]
    return boxes_around_runs(boxes[order], firsts), np.split(order, firsts[1:])


def morphed(pixels: Pixels, operation: int, width: float, height: float) -> Pixels:
    """By a rectangle whose sides are odd, so that nothing shifts."""
    kernel = np.ones((int(height) | 1, int(width) | 1), np.uint8)
    return cv2.morphologyEx(pixels, operation, kernel)
