"""The slight tilt of a scan. Engines work on the page set level; results are given on the page as it is."""

from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Box, Boxes, centres


class Skew(NamedTuple):
    degrees: float  # by which the page's lines are tilted, clockwise
    page: Box  # it turns about this box's centre

    @property
    def matrix(self) -> NDArray[np.float64]:
        """Takes x, y, 1 on the level page to x, y on the tilted one."""
        c, s = cos(radians(self.degrees)), sin(radians(self.degrees))
        x, y = self.page.width / 2, self.page.height / 2
        return np.array([[c, -s, x - c * x + s * y], [s, c, y - s * x - c * y]])

    def tilted(self, boxes: Boxes) -> Boxes:
        """The upright boxes that hold the level ones, once these are tilted."""
        return self._placed(boxes, abs(self.matrix[:, :2]))

    def levelled(self, boxes: Boxes) -> Boxes:
        """Undoes `tilted`."""
        return self._reverse._placed(boxes, np.linalg.inv(abs(self.matrix[:, :2])))

    def carried(self, boxes: Boxes) -> Boxes:
        """Boxes that someone drew on the tilted page, moved with what they hold but kept at their size."""
        return self._reverse._placed(boxes, np.eye(2))

    @property
    def _reverse(self) -> "Skew":
        return Skew(-self.degrees, self.page)

    def _placed(self, boxes: Boxes, growth: NDArray[np.floating]) -> Boxes:
        middles = centres(boxes) @ self.matrix[:, :2].T + self.matrix[:, 2]
        halves = np.maximum((boxes[:, 2:] - boxes[:, :2]) @ growth.T / 2, 0)
        return np.concatenate([middles - halves, middles + halves], 1).astype(np.float32)
