"""Runs of dots that lead the eye from a label to its value. All distances are in ems."""

import numpy as np

from gridlift.reading.arrays import Flags, flagged, following, preceding
from gridlift.reading.breaks import WORD_GAP, Gaps
from gridlift.reading.characters import DOT, ELLIPSIS, having
from gridlift.reading.glyphs import Glyphs

MAX_DOT_GAP = 1.05
MIN_DOTS = 4  # fewer may stand for a missing value
UNEVEN = 0.09
ALIGNED = 0.3


def find_leaders(glyphs: Glyphs, gaps: Gaps) -> tuple[Flags, Flags]:
    """Which glyphs are in a leader, and which of those begin one."""
    dots = having(glyphs.traits, DOT)
    near = ~gaps.jumps & (gaps.widths < MAX_DOT_GAP)
    linked = dots & preceding(dots, False) & near
    if not linked.any():
        return linked, linked
    linked &= ~_links_to_punctuation(linked, gaps)
    firsts = (~linked & following(linked, False)).nonzero()[0]
    lasts = (linked & ~following(linked, False)).nonzero()[0]
    counts = lasts - firsts + 1
    ellipses = having(glyphs.traits[lasts], ELLIPSIS)
    leads = (counts >= MIN_DOTS) | (ellipses & ((counts > 2) | near[firsts]))
    # After a long label there is room for only a few dots, which end where the other rows' do.
    ends = np.sort(glyphs.ends[lasts[leads]])
    reach = ALIGNED * glyphs.sizes[lasts]
    in_line = ends.searchsorted(glyphs.ends[lasts] + reach) > ends.searchsorted(glyphs.ends[lasts] - reach)
    leads |= in_line & near[firsts]

    opens, closes = flagged(firsts[leads], len(dots)), flagged(lasts[leads], len(dots))
    return opens.cumsum() > preceding(closes, False).cumsum(), opens


def _links_to_punctuation(linked: Flags, gaps: Gaps) -> Flags:
    """The full stop of "Inc. . . ." and the point of ". . . .05" are told by their spacing."""
    before, after = preceding(gaps.widths, 0), following(gaps.widths, 0)
    touches = ~linked & ~gaps.jumps & (gaps.widths < WORD_GAP / 2)
    full_stops = preceding(touches, False) & following(linked, False) & (abs(gaps.widths - after) > UNEVEN)
    points = following(touches, False) & preceding(linked, False) & (abs(gaps.widths - before) > UNEVEN)
    return full_stops | points
