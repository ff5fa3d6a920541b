"""A page as a graph of phrases, with the evidence for telling tables from the rest."""

from typing import Any, NamedTuple

import numpy as np

from gridlift.model.box import Boxes, centres
from gridlift.model.page import Graphics
from gridlift.model.words import Words
from gridlift.reading.arrays import boxes_around_runs
from gridlift.structure.geometry.evidence import (
    Evidence,
    Floats,
    median,
    run_ends,
    run_starts,
    stacked,
    tints,
    tops_and_bottoms,
    with_missing,
)
from gridlift.structure.geometry.nearest import NONE, Indices, first_hits, neighbours, transposed
from gridlift.structure.geometry.traits import make_up, traits_of

WIDEST_SPACE = 0.65  # ems: a typewriter's is 0.6
MOST_LANES = 400
NEIGHBOURS = 7
LINKS = 6  # the neighbours that the scorer says are, or are not, in the same table


class Phrases(NamedTuple):
    """Runs of words that are drawn one after another, a space apart."""

    starts: Indices  # each one's first word
    boxes: Boxes
    # Above, below, left, right, drawn before, drawn after, and the first under a rule like the one over it.
    neighbours: Indices  # the phrase itself where there is none
    evidence: Evidence


def phrases_of(words: Words, graphics: Graphics) -> Phrases:
    sizes = words.sizes
    starts = _phrase_starts(words, sizes)
    ends, boxes = run_ends(starts, len(words)), boxes_around_runs(words.boxes, starts)
    size, em = np.maximum.reduceat(sizes, starts), median(sizes)
    lane = max(0.6 * em, float(boxes.max() - boxes.min()) / MOST_LANES)
    around = _neighbours(boxes, size, lane)
    traits, count = traits_of(words.texts), ends - starts + 1
    left, top, right, bottom = boxes.T
    distances, shared_rules, first_under_rule = _surroundings(boxes, around, graphics, lane)
    measures = [
        *make_up(np.add.reduceat(traits.counts[:-1], starts)).T,
        count - 1,
        np.add.reduceat(words.bold, starts, dtype=np.float32) / count,
        words.turns[starts] > 0,
        4 * np.log2(size / em),
        (right - left) / size,
        4 * (right - left) / (right.max() - left.min()),
        (top - top.min()) / em,
        (bottom.max() - bottom) / em,
        (left - left.min()) / em,
        (right.max() - right) / em,
        *(np.concatenate([*_offsets(boxes, around), *distances]) / size),
        *shared_rules,
    ]
    kinds = np.concatenate([traits.starts[starts], traits.ends[ends]], 1)
    linked = np.column_stack([*np.where(around == NONE, np.arange(len(starts)), around), first_under_rule])
    return Phrases(starts, boxes, linked, Evidence(stacked(size.shape, measures), kinds))


def _phrase_starts(words: Words, sizes: Floats) -> Indices:
    boxes, sideways = words.boxes, words.turns[1:] % 2 == 1
    gap_x, gap_y = np.maximum(boxes[1:, :2] - boxes[:-1, 2:], boxes[:-1, :2] - boxes[1:, 2:]).T
    along, across = np.where(sideways, gap_y, gap_x), np.where(sideways, gap_x, gap_y)
    size = np.minimum(sizes[1:], sizes[:-1])
    return run_starts(
        (along > WIDEST_SPACE * size) | (across > -0.4 * size) | (words.turns[1:] != words.turns[:-1])
    )


def _neighbours(boxes: Boxes, size: Floats, lane: float) -> Indices:
    # Only the middle of a line counts, so that closely set lines are not beside each other.
    cores = (transposed(boxes) + size[:, None] * [0.3, 0, -0.3, 0]).astype(np.float32)
    order = np.arange(len(boxes))
    drawn = [order - 1, np.where(order == order[-1], NONE, order + 1)]
    return np.concatenate([neighbours(boxes, lane), neighbours(cores, lane / 2), drawn])


def _offsets(boxes: Boxes, around: Indices) -> list[Floats]:
    """How each neighbour lines up with the phrase, and how far off it is."""
    left, top, right, bottom = boxes.T
    lefts, tops, rights, bottoms = with_missing(boxes).T[:, around]
    upright, level = [0, 1, 4, 5], slice(2, 4)
    return [
        lefts[upright] - left,
        rights[upright] - right,
        (lefts[:2] + rights[:2] - left - right) / 2,
        np.maximum(tops - bottom, top - bottoms)[:2],
        np.maximum(lefts - right, left - rights)[level],
        bottoms[2:] - bottom,
    ]


def _surroundings(
    boxes: Boxes, around: Indices, graphics: Graphics, lane: float
) -> tuple[list[Floats], list[Any], Indices]:
    """How far off the nearest graphics are, which neighbours share the rules, and the likely header."""
    points, fills = centres(boxes), tints(graphics)
    drawn = np.concatenate([graphics.shapes, graphics.pictures])
    limits = boxes.min() - 50 * lane, boxes.max() + 50 * lane

    def over_and_under(targets: Boxes) -> Indices:
        return first_hits(points, targets.clip(*limits), lane)

    def beside(targets: Boxes) -> Indices:
        return first_hits(points[:, ::-1], transposed(targets.clip(*limits)), lane)

    def offsets(targets: Boxes, hits: Indices) -> Floats:
        """Of each edge of what was hit before and after the phrase, from the phrase's own."""
        return with_missing(targets).T[:, hits] - boxes.T[:, None]

    rules, posts = over_and_under(graphics.horizontals), beside(graphics.verticals)
    across, down = offsets(graphics.horizontals, rules), offsets(graphics.verticals, posts)
    twins = _with_twins(graphics.horizontals)
    lengths = [
        *across[:3],
        across[::2, 0] - across[::2, 1],
        *offsets(twins, rules)[1::2],
        down[0, :1],
        down[2, 1:],
        *down[1::2],
        *offsets(np.concatenate([fills, fills]), over_and_under(tops_and_bottoms(fills))),
        offsets(drawn, over_and_under(drawn))[[3, 1], [0, 1]],
        offsets(drawn, beside(drawn))[[2, 0], [0, 1]],
    ]
    hits = np.concatenate([rules, posts])[:, None]
    shared = (hits == hits[:, 0, around[:4]]) & (hits != NONE) & (around[:4] != NONE)
    return lengths, list(shared.reshape(16, -1)), _first_of_each(with_missing(twins)[rules[0]].sum(1))


def _first_of_each(keys: Floats) -> Indices:
    """For each key, the place of the first that equals it; NaN equals none."""
    order = keys.argsort(kind="stable")
    starts = run_starts(~(np.diff(keys[order]) == 0))
    firsts = np.empty_like(order)
    firsts[order] = order[starts].repeat(np.diff(starts, append=len(order)))
    return firsts


def _with_twins(rules: Boxes) -> Boxes:
    """For each rule, the box around all that start and end where it does, as a table's own rules do."""
    if not len(rules):
        return rules
    keys = (rules[:, 0] / 3).round() * 10_000.0 + (rules[:, 2] / 3).round()
    order = keys.argsort()
    starts = run_starts(np.diff(keys[order]) > 0)
    return boxes_around_runs(rules[order], starts)[keys[order[starts]].searchsorted(keys)]
