import numpy as np
import pytest

from gridlift.model.box import turned
from gridlift.model.words import Words
from gridlift.structure.text import text_of

SIZE = 10


def set_in_lines(*lines, gap=3, turns=0):
    """Each line's words stand from left to right, but are drawn last first."""
    texts, boxes = [], []
    for number, line in enumerate(lines):
        left = 0
        for text in line.split():
            texts.append(text)
            boxes.append((left, 11 * number, left + 5 * len(text), 11 * number + SIZE))
            left = boxes[-1][2] + gap
    boxes = turned(np.array(boxes, np.float32).reshape(-1, 4), -turns)
    return Words.on_page(1, texts[::-1], boxes[::-1], turns=turns)


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ([], ""),
        (["Net income", "per share"], "Net income per share"),
        (["Non-", "current"], "Non-current"),
        (["2010-", "2011"], "2010-2011"),
        (["Cost -", "net"], "Cost - net"),
        (["pre- and post-tax"], "pre- and post-tax"),
        (["合 计"], "合计"),
        (["本期发生", "金额"], "本期发生金额"),
        (["金额", "(元)"], "金额(元)"),
        (["2023 年"], "2023 年"),
        (["매출 총이익", "합계"], "매출 총이익 합계"),
        (["עולם שלום", "שלוש שתיים"], "שלום עולם שתיים שלוש"),
        (["ريال 1,250 المبلغ"], "المبلغ 1,250 ريال"),
        (["חדש Windows 11 מחשב"], "מחשב Windows 11 חדש"),
        (["The words עולם שלום are Hebrew"], "The words שלום עולם are Hebrew"),
    ],
)
def test_lines_are_read_in_order(lines, text):
    assert text_of(set_in_lines(*lines)) == text


@pytest.mark.parametrize("turns", range(4))
def test_turned_words_are_read_in_their_own_direction(turns):
    assert text_of(set_in_lines("Net income", "per share", turns=turns)) == "Net income per share"


def test_cjk_that_touches_a_number_takes_no_space():
    assert text_of(set_in_lines("2023 年", gap=0)) == "2023年"


def test_tightly_set_words_keep_their_space():
    assert text_of(set_in_lines("12 34", gap=0.5)) == "12 34"


def test_attached_scripts_take_no_space_and_stay_on_their_line():
    boxes = [
        (0, 0, 7, 10),
        (7, 5, 10, 12),
        (10.5, 0, 17, 10),
        (20, 0, 40, 10),
        (40, -1, 43, 6),
        (0, 12, 9, 22),
    ]
    assert text_of(Words.on_page(1, ["H", "2", "O", "24.91", "²", "mg"], boxes)) == "H2O 24.91² mg"


def test_a_detached_superscript_keeps_its_space():
    assert text_of(Words.on_page(1, ["Total", "a"], [(0, 0, 25, 10), (28, -1, 31, 6)])) == "Total a"
