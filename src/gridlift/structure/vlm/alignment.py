"""Borders for a sketch: the cuts between the page's words that leave each cell with the text it should have.

Rows are cut first, then columns. Each is one best path over the gaps, so repeated values and misread words
are settled by their neighbours.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Box, centres
from gridlift.model.words import Words
from gridlift.structure.vlm.sketch import Sketch

Floats = NDArray[np.float64]
Bag = Counter[Hashable]

LINE_CORE = 0.25  # of a word's height, left off above and below so that closely set lines have a gap
MOST_GAPS = 250  # along one axis: more than a legible picture has lines
NARROWEST_BAND = 0.05  # points


class Gaps(NamedTuple):
    """The places where a border may lie, in order. The first and the last are the table's margins."""

    starts: Floats
    ends: Floats
    appeal: Floats  # under 1, so that it only decides where the text does not


def borders_of(sketch: Sketch, words: Words, region: Box) -> tuple[Floats, Floats]:
    """Column borders and row borders. The words and the region are upright."""
    left, top, right, bottom = words.boxes.astype(float).T
    (xs, ys), core, em = centres(words.boxes).T, LINE_CORE * (bottom - top), float(np.median(words.sizes))
    region |= Box.around(words.boxes)
    fragments = list(map(_fragments, words.texts))

    by_row, by_column = [Bag() for _ in range(sketch.rows)], [Bag() for _ in range(sketch.columns)]
    for span, text in sketch.texts.items():
        own = _fragments(text)
        if span.row_end - span.row_start == 1:
            by_row[span.row_start].update(own)
        if span.col_end - span.col_start == 1:
            by_column[span.col_start].update((row, each) for row in range(*span[:2]) for each in own)

    gaps = _gaps(top + core, bottom - core, (region.top, region.bottom), em)
    row_borders = _borders(gaps, _best_cuts(gaps, ys, fragments, by_row))
    rows = row_borders[1:-1].searchsorted(ys).tolist()
    in_rows = [[(row, each) for each in own] for row, own in zip(rows, fragments)]
    gaps = _gaps(left, right, (region.left, region.right), em)
    return _borders(gaps, _best_cuts(gaps, xs, in_rows, by_column)), row_borders


def plain(text: str) -> str:
    """Without the differences of form that a model does not keep."""
    return unicodedata.normalize("NFKC", text).casefold().translate(str.maketrans("–—−‐‘’“”", "----''\"\""))


def _fragments(text: str) -> list[str]:
    """Each word's characters, and its pairs of them."""
    words = plain(text).split()
    return [word[at : at + size] for word in words for size in (1, 2) for at in range(len(word) - size + 1)]


def _gaps(starts: Floats, ends: Floats, limits: tuple[float, float], em: float) -> Gaps:
    """Wherever the next edge after a word's end is a word's start. Wide and uncrossed ones appeal most."""
    edges = np.concatenate([starts, ends])
    order = edges.argsort(kind="stable")
    edges, opens = edges[order], order < len(starts)
    at = (~opens[:-1] & opens[1:]).nonzero()[0]
    widths, crossings = (edges[at + 1] - edges[at]) / max(em, 1), np.where(opens, 1, -1).cumsum()[at]
    appeal = 0.5 * widths / (widths + 1) - 0.4 * crossings / (crossings + 1)
    best = np.sort((-appeal).argsort(kind="stable")[:MOST_GAPS])
    return Gaps(
        np.r_[limits[0], edges[at[best]], edges[-1]],
        np.r_[edges[0], edges[at[best] + 1], limits[1]],
        np.r_[0.0, appeal[best], 0.0],
    )


def _best_cuts(
    gaps: Gaps, places: NDArray[np.float32], fragments: Sequence[Sequence[Hashable]], bands: list[Bag]
) -> list[int]:
    """The gap of each border, such that the bands hold as many as can be of the fragments that they want."""
    count = len(gaps.starts)
    next_gaps = ((gaps.starts + gaps.ends)[1:-1] / 2).searchsorted(places) + 1
    found_before = defaultdict(list)
    for gap, own in zip(next_gaps.tolist(), fragments):
        for fragment in own:
            found_before[fragment].append(gap)

    # At [first, last], what a band gains by running between those gaps, whatever it holds.
    for_cutting = np.triu(np.tile(gaps.appeal, (count, 1)), 1) + np.tril(np.full((count, count), -np.inf), -1)
    best, choices = np.r_[0.0, np.full(count - 1, -np.inf)], []
    for band in bands:
        totals = best[:, None] + for_cutting
        for fragment in band.keys() & found_before.keys():
            so_far = np.bincount(found_before[fragment], minlength=count).cumsum()
            totals += np.minimum(so_far - so_far[:, None], band[fragment])
        best = totals.max(0).round(6)  # so that the order of a sum never decides a tie
        choices.append(totals.round(6).argmax(0))

    cuts = [count - 1]
    for choice in reversed(choices):
        cuts.append(int(choice[cuts[-1]]))
    return cuts[::-1]


def _borders(gaps: Gaps, cuts: list[int]) -> Floats:
    """Borders that share a gap, around a blank row or column, divide it evenly."""
    borders = np.concatenate(
        [np.linspace(gaps.starts[gap], gaps.ends[gap], n + 2)[1:-1] for gap, n in Counter(cuts).items()]
    )
    borders[[0, -1]] = gaps.starts[0], gaps.ends[-1]
    steps = NARROWEST_BAND * np.arange(len(borders))
    return (np.maximum.accumulate(borders - steps) + steps).round(2)
