"""The evidence for rows and merged cells, in the slot where each line meets each column."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlift.reading.arrays import boxes_around_runs
from gridlift.structure.geometry.evidence import (
    Evidence,
    Floats,
    run_ends,
    run_starts,
    stacked,
    with_missing,
)
from gridlift.structure.geometry.lines import Lines, Segments
from gridlift.structure.geometry.nearest import NONE, Indices
from gridlift.structure.geometry.traits import make_up

Measures = list[Any]


class _Texts(NamedTuple):
    """What is known of the text in each slot, or of its nearest neighbour in one direction; NaN if none."""

    left: Floats
    right: Floats
    y: Floats
    size: Floats
    first_drawn: Floats
    last_drawn: Floats
    first_width: Floats  # of its first word
    phrase_middle: Floats  # of the whole phrase, which may run over borders
    bold: Floats
    sideways: Floats
    words: Floats
    widest_gap: Floats
    length: Floats
    digits: Floats
    lower: Floats
    upper: Floats
    ideographs: Floats
    open_brackets: Floats


class _Columns(NamedTuple):
    """Lengths are in ems."""

    borders: Floats  # with the outer two
    lefts: Floats  # of the text that keeps within each
    rights: Floats


def slot_evidence(lines: Lines, borders: Floats) -> Evidence:
    """`borders` are the inner column borders."""
    shape = len(lines.ys), len(borders) + 1
    slot = lines.line * shape[1] + borders.searchsorted(lines.xs)
    starts = run_starts(np.diff(slot) > 0)
    ends = run_ends(starts, len(slot))
    at = np.full(shape, NONE)
    at.flat[slot[starts]] = np.arange(len(starts))
    places = np.stack([at, *_nearest_filled(at), *(side.T for side in _nearest_filled(at.T))])
    own, above, below, west, east = map(_Texts._make, _texts(lines, starts, ends)[:, places].swapaxes(0, 1))
    columns = _columns(lines, borders, own)
    measures = [
        at != NONE,
        *own[8:],
        4 * (own.size - 1),
        *_in_column(own, columns),
        *_down_the_column(lines, own, above, below, columns),
        *_along_the_line(own, west, east, columns),
        *_drawing_order(lines, own, above, below, west),
        *_ruled_across(lines, columns, own),
        *_ruled_down(lines, columns),
        np.arange(shape[1]),
        np.arange(shape[1])[::-1],
        np.arange(shape[0])[:, None],
        np.arange(shape[0])[::-1, None],
    ]
    first_words, last_words = np.append(starts, NONE), np.append(ends, NONE)
    kinds = np.concatenate([lines.traits.starts[first_words[at]], lines.traits.ends[last_words[at]]], 2)
    return Evidence(stacked(shape, measures), kinds)


def _nearest_filled(at: Indices) -> tuple[Indices, Indices]:
    """The nearest filled slot before and after each, along the first axis, on which their numbers rise."""
    before, after = np.full(at.shape, NONE), np.full(at.shape, NONE)
    before[1:] = np.maximum.accumulate(at[:-1])
    # Read as unsigned, NONE is the largest number.
    after[:-1] = np.minimum.accumulate(at[:0:-1].astype(np.uintp))[::-1]
    return before, after


def _texts(lines: Lines, starts: Indices, ends: Indices) -> Floats:
    boxes, count = lines.boxes / lines.em, ends - starts + 1
    left, top, right, bottom = boxes_around_runs(boxes, starts).T
    phrase_starts = run_starts(~(lines.gaps[:-1] < 0.65))
    phrase = boxes_around_runs(boxes, phrase_starts)[phrase_starts.searchsorted(starts, "right") - 1]
    inner_gaps = lines.gaps.copy()
    inner_gaps[ends] = 0
    facts = [
        left,
        right,
        (top + bottom) / 2,
        bottom - top,
        np.minimum.reduceat(lines.drawn, starts),
        np.maximum.reduceat(lines.drawn, starts),
        boxes[starts, 2] - boxes[starts, 0],
        (phrase[:, 0] + phrase[:, 2]) / 2,
        lines.bold[starts],
        lines.sideways[starts],
        count - 1,
        np.maximum.reduceat(inner_gaps, starts),
        *make_up(np.add.reduceat(lines.traits.counts[:-1], starts)).T,
    ]
    return with_missing(np.array(facts, np.float32).T).T


def _columns(lines: Lines, inner: Floats, own: _Texts) -> _Columns:
    borders = (
        np.concatenate([[lines.box.left - 0.01], inner, [lines.box.right + 0.01]], dtype=np.float32)
        / lines.em
    )
    within = (own.left >= borders[:-1]) & (own.right <= borders[1:])
    lefts, rights = np.where(within, own.left, np.inf).min(0), np.where(within, own.right, -np.inf).max(0)
    held = within.any(0)
    return _Columns(borders, np.where(held, lefts, borders[:-1]), np.where(held, rights, borders[1:]))


def _in_column(own: _Texts, columns: _Columns) -> Measures:
    borders, lefts, rights = columns
    return [
        own.left - lefts,
        rights - own.right,
        own.phrase_middle - (lefts + rights) / 2,
        own.left - borders[:-1],
        borders[1:] - own.right,
        rights - lefts,
    ]


def _down_the_column(lines: Lines, own: _Texts, above: _Texts, below: _Texts, columns: _Columns) -> Measures:
    ys = lines.ys[:, None] / lines.em
    pitches = np.diff(ys, axis=0, prepend=np.nan, append=np.nan)
    steps = own.y - above.y
    # Had the line above been meant to run on, this line's first word would not have fitted at its end.
    used = above.right - above.left + own.first_width
    return [
        pitches[:-1] - 1.2,
        pitches[1:] - 1.2,
        ys - above.y - 1.2,
        below.y - ys - 1.2,
        2 * (steps - np.fmin.reduce(np.where(steps > 0.8, steps, np.nan), axis=None)),
        2 * (np.fmax.reduce(pitches[2:], axis=None, initial=np.nan) - pitches[:-1]),
        2 * (steps - (below.y - own.y)),
        own.left - above.left,
        own.right - above.right,
        own.phrase_middle - above.phrase_middle,
        columns.rights - columns.lefts - used,
        np.diff(columns.borders) - used,
        above.digits,
        above.open_brackets,
        own.bold - above.bold,
    ]


def _along_the_line(own: _Texts, west: _Texts, east: _Texts, columns: _Columns) -> Measures:
    """A heading over several columns is centred on them: mirrored about it, one's edge falls on another's."""
    borders, lefts, rights = columns
    before, after = (
        np.fmin(own.phrase_middle, west.phrase_middle),
        np.fmax(own.phrase_middle, east.phrase_middle),
    )
    before, after = np.where(own.left == own.left, own.phrase_middle, (before, after))
    return [
        own.left - west.right,
        east.left - own.right,
        (lefts + rights) / 2 - west.phrase_middle,
        east.phrase_middle - (lefts + rights) / 2,
        _miss(2 * before - rights, lefts),
        _miss(2 * after - lefts, rights),
        _miss(2 * before - borders[1:], borders),
        _miss(2 * after - borders[:-1], borders),
    ]


def _miss(xs: Floats, marks: Floats) -> Floats:
    """The offset of each x from the nearest of the ascending marks."""
    return xs - marks[((marks[1:] + marks[:-1]) / 2).searchsorted(xs)]


def _drawing_order(lines: Lines, own: _Texts, above: _Texts, below: _Texts, west: _Texts) -> Measures:
    """Most producers draw a table cell by cell, and a merged cell with its first row."""
    earliest = np.minimum.accumulate(np.minimum.reduceat(lines.drawn, lines.starts)[::-1])[::-1, None]
    latest = np.maximum.reduceat(lines.drawn, lines.starts)[:, None]
    return [
        own.first_drawn - above.last_drawn == 1,
        below.first_drawn - own.last_drawn == 1,
        own.first_drawn - west.last_drawn == 1,
        earliest == lines.starts[:, None],
        below.first_drawn < latest,
        above.last_drawn > earliest,
        own.first_drawn == earliest,
    ]


def _ruled_across(lines: Lines, columns: _Columns, own: _Texts) -> Measures:
    """Rules and the edges of fills, above and below each slot: over its middle, and over its right border."""
    probes = np.stack([(columns.lefts + columns.rights) / 2, columns.borders[1:]], 1).ravel() * lines.em
    rules, edges = (
        segments.covering(lines.gap_holding(segments.at), len(lines.ys) + 1, probes)
        for segments in (lines.rules_across, lines.edges_across)
    )
    ys = lines.ys[:, None] / lines.em
    heights = np.concatenate([ys[:1] - 0.7, (ys[1:] + ys[:-1]) / 2, ys[-1:] + 0.7])
    for segments in (lines.edges_across, lines.rules_across):
        heights[lines.gap_holding(segments.at), 0] = segments.at / lines.em
    marks = np.where((rules | edges)[:, ::2], heights, np.nan)
    over, under = np.fmax.accumulate(marks[:-1]), np.fmin.accumulate(marks[:0:-1])[::-1]
    return [
        *(drawn[rows, side::2] for drawn in (rules, edges) for rows in np.s_[:-1, 1:] for side in (0, 1)),
        ys - over - 0.6,
        under - ys - 0.6,
        (over + under) / 2 - ys,
        _between_marks(marks == marks, own.left == own.left),
        _shaded(lines, probes[::2]),
    ]


def _between_marks(marked: NDArray[np.bool_], filled: NDArray[np.bool_]) -> Indices:
    """How many slots hold text between the rule over each slot and the rule under it."""
    stretch = marked[:-1].cumsum(0) * filled.shape[1] + np.arange(filled.shape[1])
    return np.bincount(stretch.ravel(), filled.ravel())[stretch].astype(np.intp)


def _shaded(lines: Lines, xs: Floats) -> NDArray[np.bool_] | bool:
    if not len(lines.fills):
        return False
    left, top, right, bottom = lines.fills.T
    rows, columns = lines.ys.searchsorted([top, bottom]), xs.searchsorted([left, right])
    corners = np.zeros((len(lines.ys) + 1, len(xs) + 1))
    np.add.at(corners, (rows[:, None], columns[None]), np.array([[1, -1], [-1, 1]])[..., None])
    return corners.cumsum(0).cumsum(1)[:-1, :-1] > 0


def _ruled_down(lines: Lines, columns: _Columns) -> Measures:
    """Rules and the edges of fills, on each slot's right."""
    count = len(columns.lefts)

    def beside(segments: Segments) -> NDArray[np.bool_]:
        # Odd places lie between one column's text and the next one's.
        texts = np.sort(np.stack([columns.lefts + 0.2, columns.rights - 0.2], 1).ravel()[1:])
        places = texts.searchsorted(segments.at / lines.em)
        return segments.chosen(places % 2 == 1).covering(places[places % 2 == 1] // 2, count, lines.ys).T

    return [beside(lines.rules_down), beside(lines.edges_down)]
