"""Lines that were measured one by one, set as type is: in a few sizes, on shared baselines, row by row."""

from collections.abc import Sequence

import numpy as np

from gridlift.model.box import Boxes, turned
from gridlift.model.words import Words
from gridlift.reading.arrays import Flags, Floats, Indices, columns_of, preceding
from gridlift.reading.glyphs import ASCENT
from gridlift.reading.scans.survey import EM
from gridlift.reading.scans.wording import Line

SAME_SIZE = 1.16
SAME_ROW = 0.3 * EM
BOLD = 1.2  # times the usual weight


def set_words(number: int, lines: Sequence[Line], turns: Indices) -> Words:
    """In the sheet's pixels. `turns` gives each line's frame."""
    if not lines:
        return Words.on_page(number, [], [])
    baselines, sizes = np.array([line.baseline for line in lines]), _sizes(lines)
    order = np.lexsort((np.array([line.lefts[0] for line in lines]), _rows(baselines), turns))
    ordered = [lines[index] for index in order]
    owners = order.repeat([len(line.texts) for line in ordered])
    tops = (baselines - ASCENT * sizes)[owners]
    lefts = np.concatenate([line.lefts for line in ordered])
    rights = np.maximum(np.concatenate([line.rights for line in ordered]), lefts + 1)
    return Words.on_page(
        number,
        [text for line in ordered for text in line.texts],
        _on_sheet(columns_of(lefts, tops, rights, tops + sizes[owners]), turns[owners]),
        turns=turns[owners],
        bold=_bold(lines, sizes)[owners],
        confidence=np.concatenate([line.confidences for line in ordered]).round(3),
    )


def _sizes(lines: Sequence[Line]) -> Floats:
    """Each size moves to the commonest one near it. A line that shows none takes its neighbour's."""
    measured = np.array([line.size or np.nan for line in lines])
    known = ~np.isnan(measured)
    if not known.any():
        return np.full(len(lines), EM)
    ascending = np.sort(measured[known].repeat([min(len(line.texts), 4) for line in lines if line.size]))
    sizes = measured[known]
    for _ in range(3):
        low, high = ascending.searchsorted([sizes / SAME_SIZE, sizes * SAME_SIZE])
        sizes = ascending[(low + high) // 2]
    baselines = np.array([line.baseline for line in lines])
    measured[known] = sizes
    measured[~known] = [sizes[abs(baselines[known] - baseline).argmin()] for baseline in baselines[~known]]
    return measured


def _bold(lines: Sequence[Line], sizes: Floats) -> Flags:
    """A blur thickens small print as much as large, so a pen's width grows more slowly than the size."""
    weights = np.array([line.stroke for line in lines]) / np.sqrt(sizes)
    return weights > BOLD * np.quantile(weights[weights > 0], 0.4) if weights.any() else weights > 0


def _rows(baselines: Floats) -> Indices:
    order = baselines.argsort()
    rows = np.empty_like(order)
    rows[order] = (baselines[order] - preceding(baselines[order], -np.inf) > SAME_ROW).cumsum()
    return rows


def _on_sheet(boxes: Boxes, turns: Indices) -> Boxes:
    for turn in (1, 3):
        boxes[turns == turn] = turned(boxes[turns == turn], -turn)
    return boxes
