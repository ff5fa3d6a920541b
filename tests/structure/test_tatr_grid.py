from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlift.model.box import Box
from gridlift.model.grid import Prediction, Span
from gridlift.model.page import Graphics, Page
from gridlift.model.tatr_options import TatrOptions
from gridlift.model.words import Words
from gridlift.structure.assign import assign_words
from gridlift.structure.crop import Crop
from gridlift.structure.tatr.detections import tables_among
from gridlift.structure.tatr.grid import grid_from
from gridlift.structure.tatr.network import Outputs
from gridlift.structure.tatr.objects import COLUMN, HEADER, ROW, SECTION, SPAN, STRUCTURE_LABELS, objects_in

CROP = Crop(Box(0, 0, 90, 90), scale=1)


def row(top, bottom, score=0.9, label=ROW):
    return Prediction(label, score, Box(0, top, 90, bottom))


def column(left, right, score=0.9):
    return Prediction(COLUMN, score, Box(left, 0, right, 90))


def grid_of(*objects, **options):
    return grid_from(objects, CROP, TatrOptions(**options))


THREE_BY_THREE = [band(start, start + 30) for band in (row, column) for start in (0, 30, 60)]


def test_weak_and_empty_objects_are_dropped():
    shares = [[0.01] * 7 for _ in range(3)]
    shares[0][2], shares[1][2], shares[1][6], shares[2][1] = 0.94, 0.45, 0.5, 0.94
    boxes = [[0.5, 0.25, 1, 0.5], [0.5, 0.5, 1, 1], [0.5, 0.5, 0, 1]]
    (kept,) = objects_in(Outputs(np.log(shares), np.array(boxes)), CROP, STRUCTURE_LABELS, 0.5)
    assert kept == (ROW, pytest.approx(0.94), Box(0, 0, 90, 45))


@pytest.mark.parametrize(("method", "border"), [("edges", 72), ("centres", 58.5)])
def test_the_border_between_a_wide_column_and_a_narrow_one(method, border):
    assert grid_of(column(74, 90), column(0, 70), borders=method).column_borders == (0, border, 90)


def test_the_better_of_two_overlapping_rows_is_kept():
    assert grid_of(row(0, 40, 0.6), row(0, 30, 0.9), row(30, 90)).row_borders == (0, 30, 90)


def test_rows_with_one_centre_are_one_row():
    assert grid_of(row(0, 90), row(40, 50.8)).rows == 1
    assert grid_of(row(0, 90), row(40, 51.2)).rows == 2


def test_no_objects_give_one_cell_and_no_confidence():
    grid = grid_of()
    assert (grid.column_borders, grid.row_borders, grid.confidence) == ((0, 90), (0, 90), 0)


def test_only_a_span_that_collides_with_a_better_one_is_rejected():
    worse = Prediction(SPAN, 0.7, Box(30, 0, 90, 30))
    better = Prediction(SPAN, 0.8, Box(2, 1, 55, 28))
    one_cell = Prediction(SPAN, 0.9, Box(0, 60, 40, 90))
    grid = grid_of(*THREE_BY_THREE, worse, better, one_cell)
    assert (grid.spans, grid.rejected_spans) == ((Span(0, 1, 0, 2),), 1)


def test_a_span_takes_the_rectangle_around_the_cells_that_it_covers():
    misses_a_corner = Prediction(SPAN, 0.9, Box(0, 0, 49, 49))
    assert grid_of(*THREE_BY_THREE, misses_a_corner, span_coverage=0.5).spans == (Span(0, 2, 0, 2),)


def test_header_classes_set_header_rows_and_section_rows():
    grid = grid_of(*THREE_BY_THREE, row(0, 33, label=HEADER), row(29, 61, label=SECTION))
    assert (grid.header_rows, grid.section_rows) == (1, (1,))


edges = st.lists(st.integers(0, 360), min_size=2, max_size=2, unique=True).map(sorted)
predictions = st.builds(
    lambda label, score, xs, ys: Prediction(label, score, Box(xs[0] / 4, ys[0] / 4, xs[1] / 4, ys[1] / 4)),
    st.sampled_from([*STRUCTURE_LABELS, ROW, COLUMN, SPAN]),
    st.floats(0.5, 1),
    edges,
    edges,
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(predictions, min_size=8, max_size=25), st.sampled_from(["edges", "centres"]), st.integers(0, 3)
)
def test_any_objects_give_cells_that_tile_the_grid(objects, borders, turns):
    grid = grid_from(objects, Crop(CROP.region, 1, turns=turns), TatrOptions(borders=borders))
    assert all(a < b for each in (grid.row_borders, grid.column_borders) for a, b in pairwise(each))
    assert grid.header_rows <= grid.rows
    table = assign_words(grid, Words.on_page(1, [], []), 1)
    assert sum(cell.box.area for cell in table.cells) == pytest.approx(table.box.area)
    assert set(grid.spans) <= {cell[:4] for cell in table.cells}


def page_with(word_boxes, rules=()):
    words = Words.on_page(1, ["word"] * len(word_boxes), word_boxes)
    return Page(1, 600, 800, words, Graphics(np.float32(rules).reshape(-1, 4)), render=None)


def test_a_detection_grows_to_whole_words_and_to_its_own_last_rule():
    page = page_with(
        [(95, 100, 130, 110), (100, 200, 130, 210), (100, 215, 130, 225)],
        [(100, 212, 400, 212.5), (0, 90, 600, 90.5), (100, 240, 400, 240.5)],
    )
    (table,) = tables_among([Prediction("table", 0.95, Box(100, 102, 400, 201))], page, 0)
    assert table.box == Box(95, 100, 400, 212)


def test_detections_are_in_reading_order_without_those_inside_another_or_with_no_text():
    page = page_with([(110, 110, 130, 120), (110, 310, 130, 320)])
    lower, upper = Box(100, 300, 400, 400), Box(100, 100, 400, 200)
    boxes = [lower, upper, Box(105, 105, 200, 150), Box(100, 500, 400, 600)]
    found = [Prediction("table", 0.99 - place / 100, box) for place, box in enumerate(boxes)]
    assert [table.box for table in tables_among(found, page, 0)] == [upper, lower]


@pytest.mark.parametrize(("start", "borders"), [(52, (0, 20, 46, 72)), (53, (0, 20, 40, 53, 73))])
def test_a_wide_hole_is_a_row_that_was_missed(start, borders):
    assert grid_of(row(0, 20), row(20, 40), row(start, start + 20)).row_borders == borders
