from dataclasses import replace

import pytest

from gridlift.lab.scoring.metrics import fault_in, grits, scores
from gridlift.model.box import Box
from gridlift.model.grid import Grid, Provenance, Span
from gridlift.model.words import Words
from gridlift.structure.assign import assign_words

HEADER = Span(0, 1, 0, 2)
WORDS = Words.on_page(
    1,
    ["Quarter", "1", "12.5", "7.0"],
    [(60, 5, 100, 15), (105, 5, 110, 15), (60, 25, 80, 35), (160, 25, 180, 35)],
)


def table(xs=(0, 100, 200), spans=(HEADER,)):
    return assign_words(Grid(xs, (0, 20, 40), "test", Provenance(Box(0, 0, 200, 40)), spans), WORDS, 1)


def with_last_text(text):
    *others, last = table().cells
    return replace(table(), cells=(*others, last._replace(text=text)))


def test_a_split_header_is_a_fault_of_structure():
    result = scores([(table(), table(spans=()))])
    assert result.cell_f1 == pytest.approx(2 * 2 / (3 + 4))
    assert result.word_cell_f1 == 0.5
    assert result.conditional_content_accuracy == 1
    assert result.end_to_end_content_accuracy == pytest.approx(2 / 3)
    assert (result.table_accuracy, result.merged_cells_recovered, result.merged_cells) == (0, 0, 1)
    assert fault_in(table(), table(spans=())) == "structure"
    assert grits([(table(), table(spans=()))])["grits_top"] == 0.75


def test_a_border_in_the_wrong_place_is_a_fault_of_assignment():
    found = table(xs=(0, 50, 200))
    result = scores([(table(), found)])
    assert (result.cell_f1, result.word_cell_f1, result.merged_cells_recovered) == (1, 0.75, 1)
    assert fault_in(table(), found) == "assignment"


def test_a_wrong_digit_is_a_fault_of_text():
    pairs = [(table(), with_last_text("7.1"))]
    result = scores(pairs)
    assert (result.cell_f1, result.word_cell_f1, result.table_accuracy) == (1, 1, 0)
    assert result.conditional_content_accuracy == pytest.approx(2 / 3)
    assert fault_in(*pairs[0]) == "text"
    assert grits(pairs) == pytest.approx({"grits_top": 1, "grits_con": (3 + 2 / 3) / 4})


def test_text_is_compared_after_nfkc_and_collapsing_whitespace():
    assert fault_in(with_last_text("7.0 kg"), with_last_text(" ７.０\n\u00a0kg")) is None
    assert fault_in(with_last_text("7.0 kg"), with_last_text("7.0kg")) == "text"


def test_a_missed_table_counts_end_to_end_but_not_conditionally():
    pairs = [(table(), table()), (table(), None)]
    result = scores(pairs)
    assert (result.conditional_content_accuracy, result.end_to_end_content_accuracy) == (1, 0.5)
    assert result.table_accuracy == 0.5
    assert grits(pairs)["grits_con"] == pytest.approx(2 / 3)
    assert scores(pairs[1:]).conditional_content_accuracy is None
