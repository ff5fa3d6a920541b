"""Where one word ends and the next begins. All distances are in ems."""

from typing import NamedTuple

import numpy as np

from gridlift.model.page import Graphics
from gridlift.reading.arrays import Flags, Floats, columns_of, following, preceding, touches_any
from gridlift.reading.characters import CJK, COMBINING, DIGIT, LETTER, RIGHT_TO_LEFT, having
from gridlift.reading.glyphs import Glyphs
from gridlift.reading.styles import Styles

MAX_SHIFT = 0.62  # of a raised or lowered glyph
LEVEL = 0.1  # a shift that is none
MAX_OVERLAP = 0.55  # Chinese punctuation is squeezed by half
MAX_DIGIT_OVERLAP = 0.2
VISIBLE_GAP = 0.03
SUPPOSED_SPACE_GAP = 0.1  # enough where PDFium supposes a space
WORD_GAP = 0.17
CJK_GAP = 0.45  # justification, and the room left beside Latin letters, stay under this
OVERHANG = 0.2  # by which the box of an italic letter may exceed its advance
MAX_TRACKING = 0.42


class Gaps(NamedTuple):
    """What lies between each glyph and the one before."""

    widths: Floats
    level: Flags
    jumps: Flags  # to another line, or back along this one
    ligatures: Flags  # nothing, since the two are letters of one glyph


def measure_gaps(glyphs: Glyphs, styles: Styles) -> Gaps:
    ems = np.maximum(glyphs.sizes, preceding(glyphs.sizes, 0))
    widths = (glyphs.starts - preceding(glyphs.ends, 0)) / ems
    shifts = abs(glyphs.baselines - preceding(glyphs.baselines, 0)) / ems
    # Text in another direction, or hidden among visible text, is never part of the same word.
    layers = (np.arctan2(styles.along_y + 1e-3, styles.along_x) + 10 * styles.unseen)[glyphs.styles]
    jumps = (shifts > MAX_SHIFT) | (abs(layers - preceding(layers, np.inf)) > 0.2)
    # The letters of a ligature share one box, and a combining mark lies over its letter.
    ligatures = (glyphs.starts == preceding(glyphs.starts, np.nan)) & (
        glyphs.styles == preceding(glyphs.styles, -1)
    )
    stacked = ligatures | having(glyphs.traits, COMBINING)
    widths[stacked & (widths < 0) & (widths > -3)] = 0
    return Gaps(widths, shifts < LEVEL, jumps | (widths < -MAX_OVERLAP), ligatures)


def word_openings(glyphs: Glyphs, gaps: Gaps, styles: Styles, graphics: Graphics) -> Flags:
    """Which glyphs begin a word."""
    previous = preceding(glyphs.traits, 0)
    either, both = glyphs.traits | previous, glyphs.traits & previous
    # Some producers draw a space under a ligature, one for each of its further letters.
    flush = preceding(gaps.ligatures, False) & (abs(gaps.widths) < VISIBLE_GAP) & having(both, LETTER)
    # Spreadsheets pad a number with spaces that run on under its digits.
    typed = glyphs.typed_spaces & ((gaps.widths > VISIBLE_GAP) | having(either, LETTER | RIGHT_TO_LEFT))
    collide = gaps.level & having(both, DIGIT) & (gaps.widths < -MAX_DIGIT_OVERLAP)
    steps = glyphs.styles - preceding(glyphs.styles, 0)
    out_of_order = gaps.level & ((steps < 0) | (steps > 1)) & (gaps.widths > VISIBLE_GAP)
    certain = gaps.jumps | typed | collide | out_of_order

    tracking = _tracking(glyphs, gaps.widths, certain)
    limits = np.where(glyphs.spaces, np.float32(SUPPOSED_SPACE_GAP), np.float32(WORD_GAP)) + tracking
    limits[glyphs.spaces & gaps.level & having(either, LETTER) & (tracking < VISIBLE_GAP)] -= OVERHANG
    limits[having(either, CJK)] = CJK_GAP
    opens = (certain | (gaps.widths > limits)) & (gaps.jumps | ~flush)
    return opens | _ruled_off(glyphs, ~opens & (gaps.widths > VISIBLE_GAP), styles, graphics)


def _tracking(glyphs: Glyphs, widths: Floats, certain: Flags) -> Floats:
    """The letter spacing at each gap: what it has in common with two gaps next to it."""
    alphanumeric = having(glyphs.traits, LETTER | DIGIT)
    # PDFium allows for character spacing, so a gap where it supposes a space needs better evidence.
    vouched = ~glyphs.spaces
    eligible = vouched | (alphanumeric & preceding(alphanumeric, False))
    bounds = certain | (widths > MAX_TRACKING)
    spacing = np.where(bounds | ~eligible, 0, widths)
    # A short word has too few gaps, so those beside its ends count twice.
    lent = np.maximum(preceding(spacing * vouched, 0), following(spacing * vouched, 0))
    spacing = np.where(bounds, lent, spacing)
    common = np.minimum(spacing, np.minimum(preceding(spacing, 0), following(spacing, 0)))
    tracking = np.maximum(common, np.maximum(preceding(common, 0), following(common, 0)))
    return np.maximum(tracking, 0)


def _ruled_off(glyphs: Glyphs, narrow: Flags, styles: Styles, graphics: Graphics) -> Flags:
    """Which of the narrow gaps have a rule running through them."""
    ruled = np.zeros_like(narrow)
    at = narrow.nonzero()[0]
    if not len(at) or not len(graphics.verticals) + len(graphics.horizontals):
        return ruled
    along = (glyphs.starts[at] + glyphs.ends[at - 1]) / 2
    reach = glyphs.starts[at] - along
    across = glyphs.baselines[at] - 0.3 * glyphs.sizes[at]
    along_x, along_y = styles.along_x[glyphs.styles[at]], styles.along_y[glyphs.styles[at]]
    x, y = along * along_x - across * along_y, along * along_y + across * along_x
    dx, dy = abs(reach * along_x), abs(reach * along_y)
    boxes, level = columns_of(x - dx, y - dy, x + dx, y + dy), dx > dy
    ruled[at[level]] = touches_any(boxes[level], graphics.verticals)
    ruled[at[~level]] = touches_any(boxes[~level], graphics.horizontals)
    return ruled
