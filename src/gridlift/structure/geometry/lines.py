"""A table's words in lines, with the rules and fills around them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Box, Boxes, centres
from gridlift.model.page import Graphics
from gridlift.model.words import Words
from gridlift.structure.geometry.evidence import Floats, median, run_starts, tints, tops_and_bottoms
from gridlift.structure.geometry.nearest import Indices, transposed
from gridlift.structure.geometry.traits import Traits, traits_of

SAME_LINE = 0.3  # ems between the middles of two words
SAME_PHRASE = 0.45  # ems between two words
REACH = 2.5  # ems from the text, within which graphics belong to the table
THROUGH = 0.35  # ems above a line's middle; a rule lower than that lies after the line, or through it


class Segments(NamedTuple):
    """Straight edges that all run one way."""

    at: Floats
    starts: Floats
    ends: Floats

    @classmethod
    def across(cls, boxes: Boxes, near: Box) -> "Segments":
        at = (boxes[:, 1] + boxes[:, 3]) / 2
        kept = (near.top < at) & (at < near.bottom) & (boxes[:, 0] < near.right) & (boxes[:, 2] > near.left)
        return cls(at[kept], boxes[kept, 0], boxes[kept, 2])

    @classmethod
    def down(cls, boxes: Boxes, near: Box) -> "Segments":
        return cls.across(transposed(boxes), Box(near.top, near.left, near.bottom, near.right))

    def chosen(self, which: NDArray[np.bool_]) -> "Segments":
        return Segments(self.at[which], self.starts[which], self.ends[which])

    def longer_than(self, length: float) -> "Segments":
        return self.chosen(self.ends - self.starts > length)

    def covering(self, lanes: Indices, lane_count: int, probes: Floats) -> NDArray[np.bool_]:
        """For each lane and ascending probe, whether a segment in that lane reaches over the probe."""
        width = len(probes) + 1
        if not len(lanes):
            return np.zeros((lane_count, len(probes)), bool)
        begun = np.bincount(lanes * width + probes.searchsorted(self.starts), minlength=lane_count * width)
        ended = np.bincount(lanes * width + probes.searchsorted(self.ends), minlength=lane_count * width)
        return (begun - ended).cumsum().reshape(lane_count, width)[:, :-1] > 0


class Lines(NamedTuple):
    """Words are in order of line, and then from left to right."""

    boxes: Boxes
    xs: Floats  # each word's middle
    line: Indices
    drawn: Indices  # each word's place in drawing order
    gaps: Floats  # from each word to the next, in ems; NaN at the end of a line
    bold: NDArray[np.bool_]
    sideways: NDArray[np.bool_]
    traits: Traits
    starts: Indices  # each line's first word
    ys: Floats  # each line's middle
    em: float
    box: Box
    rules_across: Segments
    rules_down: Segments
    fills: Boxes
    edges_across: Segments  # of the fills
    edges_down: Segments

    def gap_holding(self, ys: Floats) -> Indices:
        """For each height, the line that comes after it."""
        return (self.ys - THROUGH * self.em).searchsorted(ys)


def lines_of(words: Words, graphics: Graphics) -> Lines:
    """`words` are upright, and there is at least one."""
    em, (xs, ys) = median(words.sizes), centres(words.boxes).T
    downwards = ys.argsort()
    breaks = np.diff(ys[downwards]) > SAME_LINE * em
    line = np.concatenate([[0], breaks.cumsum()])
    order = downwards[np.lexsort((xs[downwards], line))]
    boxes, starts, box = words.boxes[order], run_starts(breaks), Box.around(words.boxes)
    gaps = np.append(np.where(breaks, np.nan, boxes[1:, 0] - boxes[:-1, 2]), np.nan).astype(np.float32) / em
    near, fills = box.padded(REACH * em), tints(graphics)
    fills = fills[(fills[:, :2] < box[2:]).all(1) & (fills[:, 2:] > box[:2]).all(1)]
    return Lines(
        boxes=boxes,
        xs=xs[order],
        line=line,
        drawn=order,
        gaps=gaps,
        bold=words.bold[order],
        sideways=words.turns[order] > 0,
        traits=traits_of(words.texts[order]),
        starts=starts,
        ys=(np.add.reduceat(ys[order], starts) / np.bincount(line)).astype(np.float32),
        em=em,
        box=box,
        rules_across=Segments.across(graphics.horizontals, near._replace(left=box.left, right=box.right)),
        rules_down=Segments.down(graphics.verticals, near._replace(top=box.top, bottom=box.bottom)),
        fills=fills,
        edges_across=Segments.across(tops_and_bottoms(fills), near),
        edges_down=Segments.across(
            tops_and_bottoms(transposed(fills)), Box(box.top, box.left, box.bottom, box.right)
        ),
    )
