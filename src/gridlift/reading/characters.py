"""What the reader needs to know of each character, as tables that arrays of code points can index."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]

UNKNOWN = 0xFFFD

# A character's traits, as bits.
SPACE = 1
DOT = 2
ELLIPSIS = 4
CJK = 8
RIGHT_TO_LEFT = 16
ACCENT = 32
COMBINING = 64
DIGIT = 128
LETTER = 256
SIGN = 512
LINE = 1024
MEANINGLESS = 2048
SURROGATE = 4096


COMBINING_FORMS = dict(
    zip(
        "`´¨ˆ^˜~¯ˉ˘˙˚˝ˇ¸˛",
        "\u0300\u0301\u0308\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328",
    )
)
SUPERSCRIPTS = str.maketrans("0123456789+-−–()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")

_MEMBERS = {
    SPACE: "\t-\n\r \xa0\u2000-\u200a\u2028-\u2029\u202f\u205f\u3000\uf020",
    DOT: ".·․‥…⋯．・･",
    ELLIPSIS: "‥…⋯",
    CJK: "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\uffe0-\uffe6\ud840-\ud8bf",
    RIGHT_TO_LEFT: "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc",
    ACCENT: "".join(COMBINING_FORMS),
    COMBINING: "\u0300-\u036f\u0591-\u05bd\u05c1-\u05c2\u064b-\u065f\u0670"
    "\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u20d0-\u20ff",
    DIGIT: "0-9",
    LETTER: "A-Za-zÀ-ÖØ-öø-ɏΆ-ԯ",
    SIGN: "-+−–()",
    LINE: "-_=‐-―−─━═＿－",
    MEANINGLESS: "\x00-\x08\x0b-\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff",
    SURROGATE: "\ud800-\udfff",
}


def _trait_table() -> NDArray[np.uint16]:
    table = np.zeros(0x10001, np.uint16)  # the last entry stands for all the higher planes
    for trait, members in _MEMBERS.items():
        for first, last in re.findall(r"(.)(?:-(.))?", members, re.DOTALL):
            table[ord(first) : ord(last or first) + 1] |= trait
    return table


_TRAITS = _trait_table()


def traits_of(codes: Codes) -> NDArray[np.uint16]:
    return _TRAITS.take(codes, mode="clip")


def having(traits: NDArray[Any], wanted: int) -> NDArray[np.bool_]:
    return (traits & wanted).astype(np.bool_)


def text_of(codes: Codes) -> str:
    return codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
