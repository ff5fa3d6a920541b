"""Glyphs as drawn to characters as typed: accents, superscripts and right-to-left order."""

import re
import unicodedata

import numpy as np

from gridlift.reading.arrays import Flags, Indices, following, preceding, rows_of, run_numbers
from gridlift.reading.characters import (
    ACCENT,
    COMBINING,
    COMBINING_FORMS,
    DIGIT,
    LETTER,
    RIGHT_TO_LEFT,
    SIGN,
    SUPERSCRIPTS,
    SURROGATE,
    Codes,
    codes_of,
    having,
    text_of,
)
from gridlift.reading.glyphs import Glyphs

_LAM, _ALEFS = ord("ل"), codes_of("اآأإ")
_RINGS_AS_DEGREES = str.maketrans("◦∘", "°°")
_DIGIT = "0-9٠-٩۰-۹"
# What keeps its own order inside a right-to-left word: Latin letters, and numbers with their separators.
_LEFT_TO_RIGHT = re.compile(rf"[A-Za-zÀ-ɏ{_DIGIT}]+(?:[-.,:/٫٬][A-Za-zÀ-ɏ{_DIGIT}]+)*[%٪]?")
# Producers disagree on whether a bracket in such text is mapped by its shape or by its meaning.
_BACKWARD_BRACKET = re.compile(r"^\)(?=[-−]?\w)|(?<=[\w%.])\((?=[.,:،]?$)")


def with_accents_placed(glyphs: Glyphs) -> Glyphs:
    """TeX draws an accent as a glyph over its letter. Make that a combining mark after the letter."""
    accents = having(glyphs.traits, ACCENT).nonzero()[0]
    if not len(accents):
        return glyphs
    order = np.arange(len(glyphs.codes), dtype=np.float64)
    for accent in accents.tolist():
        letter = _letter_under(glyphs, accent)
        if letter is None:
            continue
        if letter > accent:
            glyphs.spaces[letter], glyphs.typed_spaces[letter] = (
                glyphs.spaces[accent],
                glyphs.typed_spaces[accent],
            )
        glyphs.spaces[accent] = glyphs.typed_spaces[accent] = False
        for column in (glyphs.starts, glyphs.ends, glyphs.baselines, glyphs.sizes):
            column[accent] = column[letter]
        glyphs.codes[accent], glyphs.traits[accent] = (
            ord(COMBINING_FORMS[chr(glyphs.codes[accent])]),
            COMBINING,
        )
        if glyphs.codes[letter] == ord("ı"):
            glyphs.codes[letter] = ord("i")
        order[accent] = letter + 0.5
    return rows_of(glyphs, order.argsort(kind="stable"))


def _letter_under(glyphs: Glyphs, accent: int) -> int | None:
    middle = (glyphs.starts[accent] + glyphs.ends[accent]) / 2
    for letter in (accent + 1, accent - 1, *range(accent - 2, accent - 40, -1)):
        if (
            0 <= letter < len(glyphs.codes)
            and glyphs.traits[letter] & LETTER
            and glyphs.starts[letter] < middle < glyphs.ends[letter]
            and abs(glyphs.baselines[letter] - glyphs.baselines[accent]) < 0.5 * glyphs.sizes[letter]
        ):
            return letter
    return None


def in_visual_order(glyphs: Glyphs) -> Glyphs:
    """Undo PDFium's reordering of right-to-left lines, which tears numbers from their signs."""
    leftward = having(glyphs.traits, RIGHT_TO_LEFT)
    if not leftward.any():
        return glyphs
    line = run_numbers(abs(glyphs.baselines - preceding(glyphs.baselines, np.inf)) > 0.6 * glyphs.sizes)
    mixed = (np.bincount(line, leftward) > 0)[line]
    # A mark goes to the left of its letter.
    places = (glyphs.starts + glyphs.ends) / 2 - 0.2 * glyphs.sizes * having(glyphs.traits, COMBINING)
    # The letters of a ligature share a place. PDFium has them backwards already, but for lam-alef.
    alefs = np.isin(glyphs.codes, _ALEFS)
    lam_alef = (glyphs.codes == _LAM) & following(alefs, False) & (places != preceding(places, np.nan))
    order = np.lexsort((lam_alef & mixed, places * mixed, line))
    # A space is known to lie between two glyphs only if they were neighbours before as well.
    before = preceding(order, -1)
    later, neighbours = np.maximum(order, before), abs(order - before) == 1
    return rows_of(glyphs, order)._replace(
        typed_spaces=glyphs.typed_spaces[later] & neighbours, spaces=glyphs.spaces[later] & neighbours
    )


def with_superscripts(glyphs: Glyphs, raised: Flags, word: Indices) -> Codes:
    """Raised digits, and the signs and brackets raised with them, as superscripts; a raised ring as °."""
    if not raised.any():
        return glyphs.codes
    digits = raised & having(glyphs.traits, DIGIT)
    chosen = digits | (raised & having(glyphs.traits, SIGN) & (np.bincount(word, digits) > 0)[word])
    codes = glyphs.codes.copy()
    codes[chosen] = codes_of(text_of(codes[chosen]).translate(SUPERSCRIPTS))
    codes[raised] = codes_of(text_of(codes[raised]).translate(_RINGS_AS_DEGREES))
    return codes


def spelled(codes: Codes, word: Indices, word_traits: Indices) -> list[str]:
    """Each word's text, given the word that each glyph is in and the traits of any glyph of each word."""
    spaced = np.full(len(codes) + len(word_traits) - 1, ord("\n"), np.uint32)
    spaced[np.arange(len(codes)) + word] = codes
    texts = text_of(spaced).split("\n")
    for index in having(word_traits, RIGHT_TO_LEFT).nonzero()[0].tolist():
        texts[index] = _LEFT_TO_RIGHT.sub(lambda run: run[0][::-1], texts[index])[::-1]
    if having(word_traits, RIGHT_TO_LEFT).any():
        for index in having(word_traits, SIGN).nonzero()[0].tolist():
            texts[index] = _BACKWARD_BRACKET.sub(lambda found: "(" if found[0] == ")" else ")", texts[index])
    for index in having(word_traits, SURROGATE | COMBINING).nonzero()[0].tolist():
        paired = texts[index].encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        texts[index] = unicodedata.normalize("NFC", paired)
    return texts
