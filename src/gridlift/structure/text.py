"""Words to text, in reading order."""

import re
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Boxes, turned
from gridlift.model.words import Words

# In ems. A superscript's centre is at most a third off its line's; the next line's is a whole em off.
LINE_STEP = 0.45
TOUCHING_GAP = 0.12  # half of the narrowest usual space
SCRIPT_SHIFT = 0.1  # how far a sub- or superscript's lower edge is from its neighbour's, or its size

# Han, kana and their punctuation. Korean puts spaces between its words, so Hangul is left out.
UNSPACED = re.compile(
    "[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\U00020000-\U0003ffff]"
)
RIGHT_TO_LEFT = re.compile("[\u05d0-\u05f4\u0620-\u064a\u066e-\u06d3\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
LETTER = re.compile(r"[^\W\d_]")
HYPHENS = ("-", "\u2010", "\u00ad")
LONGEST_QUOTE = 40  # characters

Indices = NDArray[np.intp]


def text_of(words: Words) -> str:
    """The words read as one passage."""
    return passages(words, np.zeros(len(words), np.intp), 1)[1][0]


def quoted(text: str) -> str:
    """For a message."""
    return repr(text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…")


def passages(words: Words, groups: Indices, count: int) -> tuple[list[tuple[int, ...]], list[str]]:
    """The word ids and the text of each of `count` passages, given the passage that each word is in."""
    if not len(words):
        return [()] * count, [""] * count
    boxes = _upright_boxes(words)
    lines = _line_numbers(boxes, groups * 4 + words.turns)
    order = np.lexsort((boxes[:, 0], lines))
    all_text = "".join(words.texts.tolist())
    if not all_text.isascii() and RIGHT_TO_LEFT.search(all_text):
        order = _logical_order(order, words.texts, lines)

    groups = groups[order]
    pieces = _spaced(words.texts[order].tolist(), boxes[order], lines[order], groups)
    ids = tuple(words.ids[order].tolist())
    ranges = list(pairwise(groups.searchsorted(np.arange(count + 1)).tolist()))
    return [ids[start:end] for start, end in ranges], ["".join(pieces[start:end]) for start, end in ranges]


def _upright_boxes(words: Words) -> Boxes:
    """Each word's box in the frame in which that word reads from left to right."""
    if not words.turns.any():
        return words.boxes
    return np.stack([turned(words.boxes, turns) for turns in range(4)])[words.turns, np.arange(len(words))]


def _line_numbers(boxes: Boxes, groups: Indices) -> Indices:
    """Lines are numbered group by group, from the top down."""
    sizes = boxes[:, 3] - boxes[:, 1]
    middles = boxes[:, 1] + sizes / 2
    order = np.lexsort((middles, groups))
    sizes, middles, groups = sizes[order], middles[order], groups[order]
    steps_down = middles[1:] - middles[:-1] > LINE_STEP * np.maximum(sizes[1:], sizes[:-1])
    lines = np.zeros(len(order), np.intp)
    lines[order[1:]] = (steps_down | (groups[1:] != groups[:-1])).cumsum()
    return lines


def _logical_order(order: Indices, texts: NDArray[np.object_], lines: Indices) -> Indices:
    """From left-to-right order to the order in which each line is read."""
    directions = [-1 if RIGHT_TO_LEFT.search(text) else 1 if LETTER.search(text) else 0 for text in texts]
    by_line = groupby(order.tolist(), lines.__getitem__)
    return np.array([word for _, line in by_line for word in _read_line(list(line), directions)])


def _read_line(line: list[int], directions: list[int]) -> list[int]:
    """A line runs the way most of its words do; a stretch in the other script keeps its own direction."""
    own = [directions[word] for word in line]
    if -1 not in own:
        return line
    main = 1 if sum(own) > 0 else -1
    read: list[int] = []
    for is_main, run in groupby(line[::main], lambda word: directions[word] == main):
        words = list(run)
        if not is_main:
            # A foreign run takes along the numbers that follow it in its own direction: "Windows 11".
            end = max((place + 1 for place, word in enumerate(words) if directions[word]), default=0)
            words[:end] = words[:end][::-1]
        read += words
    return read


def _spaced(texts: list[str], boxes: Boxes, lines: Indices, groups: Indices) -> list[str]:
    """Each word with the space, if any, that follows it in its passage."""
    followed = (groups[1:] == groups[:-1]).nonzero()[0]
    this, following = boxes[followed], boxes[followed + 1]
    this_size, following_size = this[:, 3] - this[:, 1], following[:, 3] - following[:, 1]
    em = np.maximum(this_size, following_size)
    gaps = np.maximum(following[:, 0] - this[:, 2], this[:, 0] - following[:, 2])
    shifts = np.maximum(abs(this[:, 3] - following[:, 3]), abs(this_size - following_size))
    breaks = lines[followed] != lines[followed + 1]
    touching = ~breaks & (gaps < TOUCHING_GAP * em)
    apart = ~(touching & (shifts > SCRIPT_SHIFT * em))

    for place, at_break, touches in zip(*(each[apart].tolist() for each in (followed, breaks, touching))):
        before, after = texts[place], texts[place + 1]
        if at_break and _is_broken_word(before):
            continue
        if (before.isascii() and after.isascii()) or not _runs_on(
            before[-1:], after[:1], at_break or touches
        ):
            texts[place] = before + " "
    return texts


def _is_broken_word(text: str) -> bool:
    return text.endswith(HYPHENS) and text[-2:-1].isalnum()


def _runs_on(last: str, first: str, without_gap: bool) -> bool:
    """Chinese and Japanese take no space within them, nor beside other text unless there is a gap."""
    unspaced = bool(UNSPACED.match(last)), bool(UNSPACED.match(first))
    return all(unspaced) or (without_gap and any(unspaced))
