"""Where a column border might lie, and the evidence for each such gutter on each line."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Boxes
from gridlift.reading.arrays import boxes_around_runs
from gridlift.structure.geometry.evidence import (
    Evidence,
    Floats,
    run_starts,
    stacked,
    with_missing,
)
from gridlift.structure.geometry.lines import SAME_PHRASE, Lines, Segments
from gridlift.structure.geometry.nearest import NONE, Indices
from gridlift.structure.geometry.traits import make_up

SLACK = 0.25  # ems by which a rule may miss its gutter


class Gutters(NamedTuple):
    """From left to right."""

    lefts: Floats
    rights: Floats
    crossings: Floats  # how much text runs over each; half a word less where a rule runs down it
    xs: Floats  # where the border would be: on the rule if there is one


def gutters_of(lines: Lines) -> Gutters:
    """Valleys between phrases; valleys between words that hardly any line crosses; and rules."""
    valleys = _valleys(_phrases(lines))
    narrow = _valleys(lines.boxes)
    narrow = narrow[narrow[:, 2] <= (len(lines.ys) + 5) // 8]
    valleys = _with_others(valleys, narrow, 0.0)
    rules = lines.rules_down.at[
        (lines.xs.min() < lines.rules_down.at) & (lines.rules_down.at < lines.xs.max())
    ]
    if len(rules):
        rules = np.sort(rules)
        rules = rules[run_starts(np.diff(rules) > SLACK * lines.em)]
        valleys = _with_others(valleys, np.stack([rules, rules, np.ones_like(rules)], 1), SLACK * lines.em)
    lefts, rights, crossings = valleys.T
    xs = (lefts + rights) / 2
    holders = _holders(lefts, rights, rules, SLACK * lines.em)
    xs[holders[holders != NONE]] = rules[holders != NONE]
    crossings[holders[holders != NONE]] -= 0.5
    return Gutters(lefts, rights, crossings, np.maximum.accumulate(xs))


def _phrases(lines: Lines) -> Boxes:
    return boxes_around_runs(lines.boxes, run_starts(~(lines.gaps[:-1] < SAME_PHRASE)))


def _valleys(boxes: Boxes) -> Floats:
    """Left, right and depth of each stretch that fewer boxes cover than on either side of it."""
    edges = boxes[:, ::2].ravel()
    order = edges.argsort()
    steps = 1 - 2 * (order & 1)
    at = (steps[:-1] < steps[1:]).nonzero()[0]
    return np.array([edges[order[at]], edges[order[at + 1]], steps.cumsum()[at]], np.float32).T


def _with_others(valleys: Floats, others: Floats, slack: float) -> Floats:
    """With those of the others that touch none of the valleys."""
    apart = valleys[:, 1].searchsorted(others[:, 0] - slack) == valleys[:, 0].searchsorted(
        others[:, 1] + slack, "right"
    )
    valleys = np.concatenate([valleys, others[apart]])
    return valleys[valleys[:, 0].argsort()]


def _holders(lefts: Floats, rights: Floats, xs: Floats, slack: float) -> Indices:
    """The gutter in which each x lies."""
    if not len(lefts):
        return np.full(len(xs), NONE)
    nearest = ((rights[:-1] + lefts[1:]) / 2).searchsorted(xs)
    return np.where((lefts[nearest] - slack <= xs) & (xs <= rights[nearest] + slack), nearest, NONE)


def gutter_evidence(lines: Lines, gutters: Gutters) -> Evidence:
    """For each line and gutter: the words on either side, and what is drawn there."""
    em, count, (lefts, rights, crossings, xs) = lines.em, len(gutters.xs), gutters
    before, after = _words_beside(lines, xs)
    facts = [*lines.boxes[:, ::2].T, lines.xs, lines.drawn, lines.bold, lines.sideways]
    words = with_missing(np.column_stack([*facts, make_up(lines.traits.counts[:-1])[:, :3]])).T
    _, end, before_x, before_drawn, *before_looks = words[:, before]
    start, _, after_x, after_drawn, *after_looks = words[:, after]
    fences = np.concatenate([[lines.box.left], xs, [lines.box.right]])
    strips, pitches = np.diff(fences) / em, np.diff(lines.ys, prepend=np.nan, append=np.nan)[:, None] / em
    # Underlines that stop at a gutter mark it as surely as a rule down it does.
    under, gaps = lines.rules_across, lines.gap_holding(lines.rules_across.at)
    sides = np.sort(np.stack([lefts - 0.3 * em, xs, rights + 0.3 * em], 1).ravel())
    ruled = under.covering(gaps, len(lines.ys) + 1, sides).reshape(-1, count, 3)
    measures = [
        (start - end) / em,
        (lefts - end) / em,
        (start - rights) / em,
        (xs - end) / em,
        (start - xs) / em,
        before_x > fences[:-2],
        after_x < fences[2:],
        (start < xs) | (end > xs),
        after_drawn - before_drawn - 1,
        *before_looks,
        *after_looks,
        _drawn_down(lines, gutters, lines.rules_down),
        _drawn_down(lines, gutters, lines.edges_down),
        *ruled[1:].transpose(2, 0, 1),
        ruled[:-1, :, 1],
        (rights - lefts) / em,
        crossings,
        4 * crossings / len(lines.ys),
        strips[:-1],
        strips[1:],
        (xs - lines.box.left) / em,
        (lines.box.right - xs) / em,
        pitches[:-1] - 1,
        pitches[1:] - 1,
        np.arange(len(lines.ys))[:, None],
        len(lines.ys) / 3,
    ]
    kinds = np.concatenate([lines.traits.ends[before], lines.traits.starts[after]], 2)
    return Evidence(stacked(before.shape, measures), kinds)


def _words_beside(lines: Lines, xs: Floats) -> tuple[Indices, Indices]:
    """On each line, the last word before each x and the first word after it."""
    width = len(xs) + 1
    slots = np.bincount(lines.line * width + xs.searchsorted(lines.xs), minlength=len(lines.ys) * width)
    passed = slots.cumsum().reshape(-1, width)
    after = passed[:, :-1]
    return np.where(after > lines.starts[:, None], after - 1, NONE), np.where(
        after < passed[:, -1:], after, NONE
    )


def _drawn_down(lines: Lines, gutters: Gutters, segments: Segments) -> NDArray[np.bool_]:
    holders = _holders(gutters.lefts, gutters.rights, segments.at, SLACK * lines.em)
    return segments.chosen(holders != NONE).covering(holders[holders != NONE], len(gutters.xs), lines.ys).T


def column_borders(
    lines: Lines, gutters: Gutters, is_border: NDArray[np.bool_], repeats: NDArray[np.bool_]
) -> Floats:
    """The inner borders. Of gutters that part the same two columns, the clearest is taken."""
    chosen = is_border.nonzero()[0]
    if not len(chosen):
        return gutters.xs[:0]
    # Only a lone phrase between two gutters is in doubt: a column of its own, or a heading over two.
    left, right = gutters.xs[chosen].searchsorted(_phrases(lines)[:, ::2].T)
    held = np.bincount(left[left == right], minlength=len(chosen) + 1)[1:-1]
    touched = np.bincount(gutters.xs[chosen].searchsorted(lines.xs), minlength=len(chosen) + 1)[1:-1] > 0
    distinct = (held > 1) | touched & ~repeats[chosen[1:]]
    border = np.concatenate([[0], distinct.cumsum()])
    order = np.lexsort(((gutters.lefts - gutters.rights)[chosen], gutters.crossings[chosen], border))
    xs = gutters.xs[chosen[order[run_starts(np.diff(border) > 0)]]]
    return xs[run_starts(np.diff(xs) > 0)]
