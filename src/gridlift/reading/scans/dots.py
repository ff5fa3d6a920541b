"""Dots and dashes that are not text: leaders, rules and dirt. Lengths are in pixels."""

from typing import NamedTuple

import numpy as np

from gridlift.model.box import Boxes
from gridlift.reading.arrays import Flags, Indices, sides
from gridlift.reading.scans.masks import around_groups, grown, labelled_blobs, paint, patch, under
from gridlift.reading.scans.networks import Pixels
from gridlift.reading.scans.survey import EM

DOT = 0.27 * EM
LONGEST_DASH = 0.8 * EM
LEADER_GAP = 0.95 * EM
RULE_GAP = 0.4 * EM
FEWEST_DOTS = 4  # fewer may stand for a missing value
FEWEST_IN_RULE = 7
SPECKLED = 0.02  # stray dots in a square em
ALIGNED = 0.3 * EM


class Dotted(NamedTuple):
    across: Boxes
    down: Boxes
    used: Flags  # for each blob


def dotted_lines(blobs: Boxes, mask: Pixels) -> Dotted:
    leaders = _leaders(blobs, mask)
    across, in_across = _rules(blobs, leaders, mask.shape)
    down, in_down = _rules(blobs[:, [1, 0, 3, 2]], leaders | in_across, mask.shape[::-1])
    return Dotted(across, down[:, [1, 0, 3, 2]], leaders | in_across | in_down)


def dirt_among(blobs: Boxes, shape: tuple[int, ...]) -> Flags:
    """On a speckled page, the dots that are too far from any glyph to be part of the text."""
    is_dot = np.maximum(*sides(blobs)) <= DOT
    near_glyphs = paint(np.zeros(shape, np.uint8), grown(blobs[~is_dot], DOT, DOT), 1)
    is_astray = is_dot & (under(near_glyphs, blobs) == 0)
    is_speckled = is_astray.sum() > SPECKLED * near_glyphs.size / EM**2
    return is_speckled & is_astray


def _leaders(blobs: Boxes, mask: Pixels) -> Flags:
    """Dots that follow text on its baseline, or that are too far apart to be a rule."""
    is_dot = np.maximum(*sides(blobs)) <= DOT
    rows, members = _chains(blobs, is_dot, LEADER_GAP, mask.shape)
    counts = np.array([len(each) for each in members])
    leads = np.zeros(len(rows), bool)
    for index in (counts >= 2).nonzero()[0]:
        left, _, right, bottom = rows[index].tolist()
        follows_text = patch(mask, (left - 1.5 * EM, bottom - 0.45 * EM, left, bottom - DOT)).any()
        leads[index] = follows_text or (right - left) / counts[index] > RULE_GAP
    # After a long label there is room for only a few dots, which end where the other rows' do.
    ends = rows[leads & (counts >= FEWEST_DOTS), 2]
    in_line = (abs(rows[:, 2, None] - ends) < ALIGNED).sum(1) >= 2
    used = np.zeros(len(blobs), bool)
    for index in (leads & ((counts >= FEWEST_DOTS) | in_line)).nonzero()[0]:
        used[_without_decimal_point(blobs, members[index], mask)] = True
    return used


def _without_decimal_point(blobs: Boxes, dots: Indices, mask: Pixels) -> Indices:
    """The last dot of ". . . .05" belongs to the number."""
    _, _, right, bottom = blobs[dots[-1]].tolist()
    gap = blobs[dots[-1], 0] - blobs[dots[-2], 2]
    reach = min(0.2 * EM, 0.6 * gap)
    touches_text = patch(mask, (right, bottom - 0.6 * EM, right + reach, bottom)).any()
    return dots[:-1] if touches_text else dots


def _rules(blobs: Boxes, taken: Flags, shape: tuple[int, ...]) -> tuple[Boxes, Flags]:
    widths, heights = sides(blobs)
    rows, members = _chains(blobs, (heights <= DOT) & (widths <= LONGEST_DASH) & ~taken, RULE_GAP, shape)
    lengths, depths = sides(rows)
    counts = np.array([len(each) for each in members])
    is_rule = (counts >= FEWEST_IN_RULE) & (lengths > 2 * EM) & (depths <= 1.5 * DOT)
    used = np.zeros(len(blobs), bool)
    for index in is_rule.nonzero()[0]:
        used[members[index]] = True
    return rows[is_rule], used


def _chains(blobs: Boxes, linking: Flags, gap: float, shape: tuple[int, ...]) -> tuple[Boxes, list[Indices]]:
    """Rows of the linking blobs, with no wider gap and no other blob between them."""
    links = blobs[linking]
    reach = paint(np.zeros(shape, np.uint8), grown(links, gap / 2, 0), 1)
    paint(paint(reach, blobs[~linking], 0), links, 1)
    rows, members = around_groups(links, under(labelled_blobs(reach)[0], links))
    places = linking.nonzero()[0]
    return rows, [places[each] for each in members]
