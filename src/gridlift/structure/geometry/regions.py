"""From the page scorer's verdict on each phrase to the page's blocks."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridlift.model.box import Box, Boxes
from gridlift.model.page import Block
from gridlift.reading.arrays import boxes_around_runs
from gridlift.structure.geometry.evidence import Floats, median, rounded, run_ends, run_starts
from gridlift.structure.geometry.nearest import Indices
from gridlift.structure.geometry.phrases import LINKS, Phrases

CATEGORIES = ("table", "text", "title", "figure", "furniture")
FEWEST_PHRASES = 4
LEAST_SCORE = 0.7  # the mean over a block's phrases
OTHER_TEXT = 0.3  # of the table's width, in text that is surely not the table's
ROW_GAP = 1.5  # lines
FAR_APART = 4.0  # lines of blank space
SUREST = 6.0  # log-odds; no one link may outvote many


class Verdicts(NamedTuple):
    """For each phrase."""

    categories: Floats  # the probability of each of CATEGORIES
    links: Floats  # log-odds that each of its neighbours is in the same table

    @property
    def in_table(self) -> Floats:
        return self.categories[:, 0]


class _Links(NamedTuple):
    sources: Indices
    targets: Indices
    odds: Floats


def table_blocks(phrases: Phrases, verdicts: Verdicts) -> list[Block]:
    members = (verdicts.in_table > 0.5).nonzero()[0]
    if len(members) < FEWEST_PHRASES:
        return []
    odds = verdicts.links[members].clip(-SUREST, SUREST).ravel()
    links = _Links(members.repeat(LINKS), phrases.neighbours[members, :LINKS].ravel(), odds)
    parts = _parts(phrases.boxes, members, links)
    boxes = [box for part in parts for box in _between_text(phrases.boxes, part, verdicts.in_table)]
    tables = [box for box in boxes if _has_rows_and_columns(phrases, box.holds(phrases.boxes).nonzero()[0])]
    line_height = median(phrases.boxes[members, 3] - phrases.boxes[members, 1])
    for row in [box for box in boxes if box not in tables]:
        tables = _with_row(tables, row, line_height)
    scores = (float(verdicts.in_table[box.holds(phrases.boxes)].mean()) for box in tables)
    blocks = (Block(Box(*rounded(box)), "table", round(score, 3)) for box, score in zip(tables, scores))
    return [block for block in blocks if block.score >= LEAST_SCORE]


def _parts(boxes: Boxes, members: Indices, links: _Links) -> Iterator[Indices]:
    """Cut the phrases apart along every clear strip that the links across it do not vouch for."""
    pending = [members]
    while pending:
        members = pending.pop()
        if len(members) < FEWEST_PHRASES:
            continue
        strength, *sides = min(
            (_weakest_cut(boxes, members, links, axis) for axis in (1, 0)), key=lambda cut: cut[0]
        )
        if strength < 0:
            pending += reversed(sides)
        else:
            yield members


def _weakest_cut(boxes: Boxes, members: Indices, links: _Links, axis: int) -> tuple[float, Indices, Indices]:
    members = members[boxes[members, axis].argsort()]
    starts, ends = boxes[members, axis], boxes[members, axis + 2]
    clear = starts[1:] >= np.maximum.accumulate(ends - 0.3 * (ends - starts) * axis)[:-1]
    rank = np.full(len(boxes), -1)
    rank[members] = np.arange(len(members))
    low, high = np.sort([rank[links.sources], rank[links.targets]], axis=0)
    low, high, odds = low[inside := low >= 0], high[inside], links.odds[inside]

    def across(weights: Floats | None) -> Floats:
        begun, ended = (np.bincount(side, weights, len(members)) for side in (low, high))
        return (begun - ended).cumsum()[:-1]

    crossing = across(None)
    strength = np.where(crossing > 0, across(odds) / np.maximum(crossing, 1), -SUREST)
    at = int(np.where(clear, strength, np.inf).argmin())
    return (strength[at] if clear[at] else np.inf), members[: at + 1], members[at + 1 :]


def _between_text(boxes: Boxes, members: Indices, in_table: Floats) -> Iterator[Box]:
    """The members' box, less the text at its top and bottom, and cut wherever other text runs across it."""
    whole = Box.around(boxes[members])
    inside = whole.holds(boxes).nonzero()[0]
    inside = inside[(boxes[inside, 1] + boxes[inside, 3]).argsort()]
    left, top, right, bottom = boxes[inside].T
    lines = run_starts(np.diff(top + bottom) > (bottom - top)[1:])
    votes = np.add.reduceat((in_table[inside] - 0.5) * (right - left), lines)
    if len(lines) > 2:  # a lone phrase far above or below the rest is a running head or a page number
        blanks = (top[lines[1:]] - bottom[lines[:-1]]) / (bottom - top)[lines[1:]]
        usual = max(FAR_APART, 2 * median(blanks))
        votes[[0, -1]] *= (np.diff(lines, append=len(inside))[[0, -1]] > 1) | (blanks[[0, -1]] < usual)
    if not len(kept := (votes > 0).nonzero()[0]):
        return
    text_between = -2 * np.diff(np.minimum(votes, 0).cumsum()[kept])
    firsts, ends = run_starts(text_between > OTHER_TEXT * whole.width), np.append(lines[1:], len(inside))
    for first, last in zip(kept[firsts], kept[run_ends(firsts, len(kept))]):
        own = inside[lines[first] : ends[last]]
        yield Box.around(boxes[own[in_table[own] > 0.5]])


def _with_row(tables: list[Box], row: Box, line_height: float) -> list[Box]:
    """A row that was cut off by itself goes back to the table that it touches and is as wide as."""
    for index, table in enumerate(tables):
        gap = max(row.top - table.bottom, table.top - row.bottom)
        shared = min(row.right, table.right) - max(row.left, table.left)
        if gap < ROW_GAP * line_height and shared > max(0.9 * row.width, 0.5 * table.width):
            return [*tables[:index], table | row, *tables[index + 1 :]]
    return tables


def _has_rows_and_columns(phrases: Phrases, members: Indices) -> bool:
    inside = np.zeros(len(phrases.boxes), bool)
    inside[members] = True
    around = phrases.neighbours[members][:, [1, 3]]
    beneath, beside = (inside[around] & (around != members[:, None])).sum(0)
    return len(members) >= FEWEST_PHRASES and beneath >= 1 and beside >= 2


def other_blocks(phrases: Phrases, verdicts: Verdicts, tables: list[Block]) -> list[Block]:
    """Outside the tables, phrases of one category that are drawn in turn and lie close make a block."""
    outside = np.ones(len(phrases.boxes), bool)
    for table in tables:
        outside &= ~table.box.holds(phrases.boxes)
    if not outside.any():
        return []
    boxes, chances = phrases.boxes[outside], verdicts.categories[outside, 1:]
    category = chances.argmax(1) + 1
    size = (boxes[:, 2:] - boxes[:, :2]).min(1)
    reach = size[1:] * np.where(category[1:] == CATEGORIES.index("figure"), 12, 1)
    step = boxes[1:, 1] - boxes[:-1, 1]
    aside = np.maximum(boxes[1:, 0] - boxes[:-1, 2], boxes[:-1, 0] - boxes[1:, 2]) * (step < size[1:] / 2)
    starts = run_starts(
        (np.diff(category) != 0) | (step > 2.2 * reach) | (step < -reach) | (aside > 4 * reach)
    )
    scores = np.add.reduceat(chances.max(1), starts) / np.diff(starts, append=len(boxes))
    found = zip(rounded(boxes_around_runs(boxes, starts)), category[starts].tolist(), rounded(scores))
    return [Block(Box(*box), CATEGORIES[index], score) for box, index, score in found]
