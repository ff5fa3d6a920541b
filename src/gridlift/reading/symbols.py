"""Sense for glyphs that a PDF maps to private or control codes, or to characters that their font lacks."""

import re
from functools import lru_cache

from gridlift.reading.characters import UNKNOWN
from gridlift.reading.fonts import Font

# Office writes a symbol font's own codes at this offset.
_SYMBOL_PAGE = range(0xF000, 0xF100)


def _from(first: int, characters: str) -> dict[int, str]:
    return dict(enumerate(characters, first))


_SYMBOL = (
    _from(
        0x21,
        "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    )
    | _from(0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…")
    | _from(0xC4, "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑")
)
_WINGDINGS = (
    _from(0x4A, "☺😐☹")
    | _from(0x6C, "●❍■□□❑❒⬧⧫◆❖")
    | _from(0x81, "①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿")
    | _from(0xA1, "○○○◉◎○▪☐")
    | _from(0xAB, "★")
    | _from(0xD8, "➢")
    | _from(0xDF, "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩")
    | _from(0xFB, "✗✓☒☑")
)
_WINGDINGS_2 = _from(0x4F, "✗✓☒☑☒☒") | {0xA3: "☐"}
_WINGDINGS_3 = _from(0x70, "▲▼△▽◀▶◁▷")
_DINGBATS = {"wingdings2": _WINGDINGS_2, "wingdings3": _WINGDINGS_3, "wingdings": _WINGDINGS, "dings": {}}

# Adobe's private codes for variants of ordinary characters: old-style figures and small capitals.
_ADOBE_VARIANTS = range(0xF721, 0xF7FF)
_ADOBE_SIGNS = _from(0xF6D9, "©®™") | _from(0xF8E8, "®©™")

# TeX's mathematical fonts, and publishers' copies of them, keep signs at the codes of other characters.
_TEX_SYMBOLS = str.maketrans("01289fghijkpr¼þðÞ½", "′∞∈∀∃{}⟨⟩|‖√∇=+()[")
_TEX_ITALIC = str.maketrans(":;=", ".,/")
_MISNAMED = {r"cmb?sy\d+|[pt]xb?sy|.*advp4c4e74": _TEX_SYMBOLS, r"cmmib?\d+|.*advp4c4e51": _TEX_ITALIC}


@lru_cache(maxsize=1024)
def misnamed_in(font: Font) -> dict[int, int] | None:
    """Characters that the font lacks, each with the one that it shows at that code."""
    return next((signs for names, signs in _MISNAMED.items() if re.fullmatch(names, font.name)), None)


def sensible(code: int, font: Font) -> int:
    """What a meaningless code stands for in the font, or else U+FFFD, so that the loss shows."""
    if code in _SYMBOL_PAGE:
        return _symbol(code - _SYMBOL_PAGE.start, font.name)
    if code in _ADOBE_VARIANTS:
        return code - 0xF700
    if code in _ADOBE_SIGNS:
        return ord(_ADOBE_SIGNS[code])
    if 0x80 <= code < 0xA0:
        return ord(bytes([code]).decode("cp1252", "replace"))
    return UNKNOWN


def _symbol(code: int, font_name: str) -> int:
    for family, characters in _DINGBATS.items():
        if family in font_name:
            return ord(characters.get(code, "•"))
    if code in _SYMBOL and ("symbol" in font_name or code == 0xB7):
        return ord(_SYMBOL[code])
    return ord(_WINGDINGS[code]) if code > 0x7F and code in _WINGDINGS else UNKNOWN
