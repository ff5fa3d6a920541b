"""What kind of text a word is. The scorers see these traits, never the text."""

import unicodedata
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_PUNCTUATION = [
    "([{（【",
    ")]}）】",
    "-–—−‐－",
    ".。",
    ",;，、；",
    ":：",
    "%％‰",
    "•▪●■◦·○□►➢❖◆",
    "±=<>≤≥×/+&~",
    "*†‡§",
]
OTHER, DIGIT, LOWER, UPPER, IDEOGRAPH, CURRENCY, RAISED, TITLE_SIGN, NOTE_SIGN, OPENING, CLOSING = range(11)
CHARACTER_KINDS = OPENING + len(_PUNCTUATION)

_KNOWN_WORDS = [
    "table tab. tabla cuadro tabelle tableau tabela tabella tabel exhibit quadro",
    "figure fig. figura gráfico abbildung abb. chart graph algorithm",
    "source: sources: source note: notes: note notes fuente: nota: quelle: fonte: abbreviations: "
    "资料来源： 数据来源：",
    "total totals subtotal suma summe gesamt insgesamt totale 合计 小计 总计",
    "and or of the to in for from on by with at per a an as "
    "de del la el y en con por und der von aus du et da do",
    "january february march april may june july august september october november december",
    "page página pagina seite",
    "contents index índice contenido inhalt inhaltsverzeichnis sommaire 目录",
    " ".join(map(str, range(1950, 2051))),
]
_WORD_KIND = {
    form: kind
    for kind, words in enumerate(_KNOWN_WORDS, 1)
    for word in words.split()
    for form in (word, word.title(), word.upper())
}
# Which of these ranges a number lies in says what it describes: a run's first or last character or word.
KINDS = 2 * (CHARACTER_KINDS + len(_KNOWN_WORDS) + 1)


class Traits(NamedTuple):
    """One row for each word, and a last one that stands for no word."""

    starts: NDArray[np.int64]  # the kind of the first character, and of the word
    ends: NDArray[np.int64]  # the kind of the last character, and of the word
    counts: NDArray[np.float32]  # characters, digits, lower case, upper case, ideographs, brackets left open


def traits_of(texts: NDArray[np.object_]) -> Traits:
    words = [*texts.tolist(), "\0"]
    lengths = np.fromiter(map(len, words), np.intp, len(words))
    ends = lengths.cumsum()
    codes = np.frombuffer("".join(words).encode("utf-32-le", "replace"), np.uint32)
    characters = _character_kinds().take(codes, mode="clip")
    kinds = np.empty((2, len(words), 2), np.int64)
    kinds[0, :, 0], kinds[1, :, 0] = characters[ends - lengths], characters[ends - 1]
    kinds[:, :, 1] = (
        np.fromiter(map(_WORD_KIND.get, words, repeat(0)), np.int64, len(words)) + CHARACTER_KINDS
    )
    counts = np.add.reduceat(_COUNTED.take(characters, 0), ends - lengths)
    return Traits(kinds[0], kinds[1] + KINDS // 2, counts)


def make_up(counts: NDArray[np.float32]) -> NDArray[np.float32]:
    """From summed counts: length, the share of each kind of character, and brackets left open."""
    return np.concatenate([counts[:, :1] / 4, counts[:, 1:5] / counts[:, :1], counts[:, 5:]], 1)


_COUNTED = np.zeros((CHARACTER_KINDS, 6), np.float32)
_COUNTED[:, 0] = 1
_COUNTED[[DIGIT, LOWER, UPPER, IDEOGRAPH, OPENING, CLOSING], [1, 2, 3, 4, 5, 5]] = 1, 1, 1, 1, 1, -1


@cache
def _character_kinds() -> NDArray[np.uint8]:
    # Scripts without case, such as Arabic, count as capitals: neither says whether a line starts a sentence.
    by_category = {
        "Nd": DIGIT,
        "Ll": LOWER,
        "Lu": UPPER,
        "Lo": UPPER,
        "Sc": CURRENCY,
        "No": RAISED,
        "Lm": RAISED,
    }
    kinds = np.full(0x10000, OTHER, np.uint8)
    kinds[0x3040:0xD7B0] = IDEOGRAPH
    for code in (*range(0x2200), *range(0xFB00, 0xFFF0)):
        kinds[code] = by_category.get(unicodedata.category(chr(code)), OTHER)
    for kind, characters in enumerate(["表图", "注", *_PUNCTUATION], TITLE_SIGN):
        kinds[list(map(ord, characters))] = kind
    return kinds
