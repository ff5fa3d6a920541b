"""Rectangles in the page's frame: points from the top left of the page as shown."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Boxes = NDArray[np.float32]  # one row of left, top, right, bottom for each box

NO_BOXES: Boxes = np.empty((0, 4), np.float32)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Boxes) -> "Box":
        edges = np.ascontiguousarray(boxes.T)
        return cls(*edges[:2].min(1).tolist(), *edges[2:].max(1).tolist())

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return max(self.width, 0.0) * max(self.height, 0.0)

    def __and__(self, other: "Box") -> "Box":
        """The shared part, which has no area when the boxes are apart."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def __or__(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def padded(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def turned(self, turns: int) -> "Box":
        """Rotated clockwise about the origin by quarter turns; `turned(-turns)` undoes it."""
        left, top, right, bottom = self
        for _ in range(turns % 4):
            left, top, right, bottom = -bottom, left, -top, right
        return Box(left, top, right, bottom)

    def holds(self, boxes: Boxes) -> NDArray[np.bool_]:
        """Which of the boxes have their centre in this one."""
        x, y = _middles(boxes)
        return (self.left <= x) & (x <= self.right) & (self.top <= y) & (y <= self.bottom)


def centres(boxes: Boxes) -> NDArray[np.float32]:
    return np.array(_middles(boxes)).T


def _middles(boxes: Boxes) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    # NumPy is several times quicker down one column than across pairs of them.
    left, top, right, bottom = boxes.T
    return (left + right) / 2, (top + bottom) / 2


def turned(boxes: Boxes, turns: int) -> Boxes:
    """`Box.turned` for many boxes."""
    for _ in range(turns % 4):
        boxes = boxes[:, [3, 0, 1, 2]] * np.array([-1, 1, -1, 1], np.float32)
    return boxes
