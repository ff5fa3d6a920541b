"""Glyphs to words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Boxes
from gridlift.model.page import Graphics
from gridlift.reading.arrays import (
    Flags,
    Floats,
    Indices,
    columns_of,
    following,
    preceding,
    rows_of,
    run_lengths,
    run_numbers,
)
from gridlift.reading.breaks import MAX_SHIFT, measure_gaps, word_openings
from gridlift.reading.characters import CJK, DIGIT, LETTER, LINE, SIGN, having
from gridlift.reading.glyphs import ASCENT, DESCENT, Glyphs, Text
from gridlift.reading.leaders import find_leaders
from gridlift.reading.objects import DECIMALS
from gridlift.reading.spelling import in_visual_order, spelled, with_accents_placed, with_superscripts
from gridlift.reading.styles import OVERSTRIKE, Styles

# In ems.
MIN_RISE = 0.18  # of a small glyph within a word
PLAIN_RISE = 0.27
MAX_SCRIPT_SIZE = 0.86
MAX_SCRIPT_GAP = 0.45
MIN_WORD_LENGTH = 0.05
MIN_TYPED_RULE_LENGTH = 2.9

MAX_SLANT = 0.17  # the sine of ten degrees: a crooked scan stays under it


class Drafts(NamedTuple):
    """Words with what is needed to judge whether they are content."""

    texts: NDArray[np.object_]
    boxes: Boxes
    sizes: Floats
    styles: Indices
    turns: Indices
    slanted: Flags
    bold: Flags
    leaders: Flags
    lines: Flags  # of underscores or dashes


class _Places(NamedTuple):
    """Where words lie, along and across their baselines."""

    starts: Floats
    ends: Floats
    baselines: Floats
    sizes: Floats


def draft_words(text: Text, graphics: Graphics) -> Drafts:
    """In the order drawn."""
    glyphs, styles = in_visual_order(with_accents_placed(text.glyphs)), text.styles
    gaps = measure_gaps(glyphs, styles)
    in_leader, opens_leader = find_leaders(glyphs, gaps)
    opens = word_openings(glyphs, gaps, styles, graphics) | preceding(in_leader, False)
    opens = (opens & ~in_leader) | opens_leader
    firsts, word = opens.nonzero()[0], run_numbers(opens)

    mains = _main_glyphs(glyphs, firsts, word)
    starts, ends = np.minimum.reduceat(glyphs.starts, firsts), np.maximum.reduceat(glyphs.ends, firsts)
    places = _Places(starts, ends, glyphs.baselines[mains], glyphs.sizes[mains])
    traits = np.bitwise_or.reduceat(glyphs.traits, firsts)
    raised = _raised_glyphs(glyphs, places, word) | _raised_words(places, traits)[word]
    # OCR guesses each word's size and baseline, too roughly to tell a superscript.
    codes = with_superscripts(glyphs, raised & ~styles.inkless[glyphs.styles], word)
    texts = np.array(spelled(codes, word, traits), object)

    style = glyphs.styles[mains]
    lines = having(np.bitwise_and.reduceat(glyphs.traits, firsts), LINE)
    lines &= (run_lengths(firsts, len(word)) > 3) & (ends - starts >= MIN_TYPED_RULE_LENGTH * places.sizes)
    boxes, turns, slanted = _in_page_frame(places, styles, style)
    copies, copied = _drawn_again(places, np.add.reduceat(codes, firsts), texts, styles.unseen[style])
    drafts = Drafts(
        texts,
        boxes,
        places.sizes,
        style,
        turns,
        slanted,
        styles.bold[style] | copied,
        in_leader[firsts],
        lines,
    )
    order = style.argsort(kind="stable")
    return rows_of(drafts, order[~copies[order]])


def _main_glyphs(glyphs: Glyphs, firsts: Indices, word: Indices) -> Indices:
    """The first glyph of each word that is of about its largest size."""
    full_size = glyphs.sizes > MAX_SCRIPT_SIZE * np.maximum.reduceat(glyphs.sizes, firsts)[word]
    candidates = full_size.nonzero()[0]
    return candidates[candidates.searchsorted(firsts)]


def _raised_glyphs(glyphs: Glyphs, places: _Places, word: Indices) -> Flags:
    ems = places.sizes[word]
    rises = (places.baselines[word] - glyphs.baselines) / ems
    return (rises > PLAIN_RISE) | ((rises > MIN_RISE) & (glyphs.sizes < MAX_SCRIPT_SIZE * ems))


def _raised_words(places: _Places, traits: NDArray[np.uint16]) -> Flags:
    """Which words are the superscript of the word before, set a space apart from it."""
    ems = preceding(places.sizes, 1e-3)
    rises = (preceding(places.baselines, 0) - places.baselines) / ems
    near = (abs(places.starts - preceding(places.ends, 0)) < MAX_SCRIPT_GAP * ems) & (rises < MAX_SHIFT)
    after_bullet = ~having(preceding(traits, 0), LETTER | DIGIT | CJK | SIGN)
    return near & (rises > PLAIN_RISE) & (places.sizes < MAX_SCRIPT_SIZE * ems) & ~after_bullet


def _in_page_frame(places: _Places, styles: Styles, style: Indices) -> tuple[Boxes, Indices, Flags]:
    """Each word's box, its quarter turns, and whether it is slanted."""
    along_x, along_y = styles.along_x[style], styles.along_y[style]
    along = (places.starts + places.ends) / 2
    across = places.baselines - (ASCENT - DESCENT) / 2 * places.sizes
    x, y = along * along_x - across * along_y, along * along_y + across * along_x

    cosine, sine = abs(along_x), abs(along_y)
    slanted = np.minimum(cosine, sine) > MAX_SLANT
    cosine, sine = np.where(slanted, cosine, cosine.round()), np.where(slanted, sine, sine.round())
    lengths = np.maximum(places.ends - places.starts, MIN_WORD_LENGTH * places.sizes)
    dx, dy = (lengths * cosine + places.sizes * sine) / 2, (lengths * sine + places.sizes * cosine) / 2
    turns = np.rint(np.arctan2(-along_y, along_x) / (np.pi / 2)).astype(np.intp) % 4
    return columns_of(x - dx, y - dy, x + dx, y + dy).round(DECIMALS), turns, slanted


def _drawn_again(
    places: _Places, checksums: Indices, texts: NDArray[np.object_], unseen: Flags
) -> tuple[Flags, Flags]:
    """Which words repeat another in the same place, and which are made bold by that."""
    # Sorting by this brings a word and its copies together.
    order = ((2.0 * checksums + unseen) * 1e6 + places.starts + 37.0 * places.baselines).argsort(
        kind="stable"
    )
    starts, baselines = places.starts[order], places.baselines[order]
    offsets = np.maximum(abs(starts - preceding(starts, np.inf)), abs(baselines - preceding(baselines, 0)))
    repeats = offsets <= OVERSTRIKE * places.sizes[order]
    copies, copied = np.zeros_like(unseen), np.zeros_like(unseen)
    if repeats.any():
        repeats &= (texts[order] == preceding(texts[order], "")) & (
            unseen[order] == preceding(unseen[order], False)
        )
        copies[order], copied[order] = repeats, following(repeats & (offsets > 0), False)
    return copies, copied
