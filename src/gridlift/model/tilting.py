"""A scan's tables between the level page, on which they are worked out, and the page as it is."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Box, Boxes
from gridlift.model.grid import Provenance
from gridlift.model.page import Block
from gridlift.model.skew import Skew
from gridlift.model.table import Table

Move = Callable[[Skew, Boxes], NDArray[np.float64]]


def tilted(table: Table) -> Table:
    """As results give it. The boxes of neighbouring cells then overlap a little."""
    return _moved(table, _tilt)


def levelled(table: Table) -> Table:
    """A result's table with straight rows and columns again, whose cells share their borders exactly."""
    return _moved(table, _level)


def tilted_blocks(blocks: Sequence[Block], skew: Skew | None) -> tuple[Block, ...]:
    if not skew:
        return tuple(blocks)
    boxes = _each(_tilt, skew, [block.box for block in blocks])
    return tuple(replace(block, box=box) for block, box in zip(blocks, boxes))


# Level boxes are kept to a tenth and tilted ones to a hundredth, so that the way back is exact.
def _tilt(skew: Skew, boxes: Boxes) -> NDArray[np.float64]:
    return skew.tilted(boxes.round(1)).astype(float).round(2)


def _level(skew: Skew, boxes: Boxes) -> NDArray[np.float64]:
    return skew.levelled(boxes).astype(float).round(1)


def _moved(table: Table, move: Move) -> Table:
    skews = {origin.page or table.page: origin.skew for origin in table.provenance if origin.skew}
    if not skews:
        return table
    cell_pages = np.array([cell.page for cell in table.cells])
    cell_boxes, word_boxes = np.array([cell.box for cell in table.cells], float), table.words.boxes.copy()
    for boxes, pages in ((cell_boxes, cell_pages), (word_boxes, table.words.pages)):
        for page, skew in skews.items():
            boxes[pages == page] = move(skew, boxes[pages == page])
    return replace(
        table,
        box=_each(move, skews[table.page], [table.box])[0] if table.page in skews else table.box,
        cells=tuple(cell._replace(box=Box(*box)) for cell, box in zip(table.cells, cell_boxes.tolist())),
        words=replace(table.words, boxes=word_boxes),
        provenance=tuple(_moved_origin(origin, move) for origin in table.provenance),
    )


def _moved_origin(origin: Provenance, move: Move) -> Provenance:
    if not origin.skew:
        return origin
    region, *boxes = _each(move, origin.skew, [origin.region, *(each.box for each in origin.predictions)])
    predictions = tuple(each._replace(box=box) for each, box in zip(origin.predictions, boxes))
    return origin._replace(region=region, predictions=predictions)


def _each(move: Move, skew: Skew, boxes: list[Box]) -> list[Box]:
    return list(map(Box._make, move(skew, np.array(boxes, np.float32).reshape(-1, 4)).tolist()))
