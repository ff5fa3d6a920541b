"""One block for each thing that a detector saw twice."""

from collections.abc import Sequence

import numpy as np

from gridlift.layout.categories import is_figure
from gridlift.model.page import Block

SAME_THING = 0.8  # of the smaller block's area
ROUNDING = 1e-9


def without_overlaps(blocks: Sequence[Block]) -> list[Block]:
    """Of two blocks the larger stays, but a table gives way only to a table or a figure. Order is kept."""
    boxes = np.array([block.box for block in blocks], float).reshape(-1, 4)
    hides_tables = np.array([block.is_table or is_figure(block) for block in blocks], bool)
    kept = np.zeros(len(blocks), bool)
    for index in sorted(range(len(blocks)), key=lambda at: (-blocks[at].box.area, not blocks[at].is_table)):
        block = blocks[index]
        larger = boxes[kept & hides_tables if block.is_table else kept]
        sides = np.minimum(larger[:, 2:], block.box[2:]) - np.maximum(larger[:, :2], block.box[:2])
        kept[index] = not (sides.clip(0).prod(1) >= (SAME_THING - ROUNDING) * block.box.area).any()
    return [block for block, stays in zip(blocks, kept) if stays]
