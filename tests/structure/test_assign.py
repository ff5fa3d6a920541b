from itertools import accumulate, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlift.model.box import Box
from gridlift.model.grid import Grid, Provenance, Span
from gridlift.model.table import SetAside
from gridlift.model.words import Mark, Words
from gridlift.structure.assign import assign_words


def grid_of(xs, ys, **more):
    return Grid(tuple(xs), tuple(ys), "test", Provenance(Box(xs[0], ys[0], xs[-1], ys[-1])), **more)


def slots(span):
    return set(product(range(*span[:2]), range(*span[2:4])))


@st.composite
def grids(draw):
    xs, ys = (list(accumulate(draw(st.lists(st.integers(1, 12), min_size=2, max_size=7)))) for _ in "xy")

    def ranges(borders):
        return st.lists(st.integers(0, len(borders) - 1), min_size=2, max_size=2, unique=True).map(sorted)

    spans = []
    for rows, columns in draw(st.lists(st.tuples(ranges(ys), ranges(xs)), max_size=4)):
        span = Span(*rows, *columns)
        if not any(slots(span) & slots(other) for other in spans):
            spans.append(span)
    return grid_of(xs, ys, spans=tuple(spans), turns=draw(st.integers(0, 3)))


# Whole numbers make ties, and boxes that end exactly on a border, common.
boxes = st.builds(
    lambda x, y, width, height: Box(x, y, x + width, y + height),
    *[st.integers(-5, 40)] * 2,
    *[st.integers(1, 16)] * 2,
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(grids(), st.lists(st.tuples(boxes, st.sampled_from([0, 0, 0, *Mark])), max_size=12), st.floats(0, 1))
def test_cells_tile_the_grid_and_each_word_is_in_its_best_cell_or_listed(grid, drawn, coverage):
    page_boxes, marks = [box.turned(-grid.turns) for box, _ in drawn], [mark for _, mark in drawn]
    words = Words.on_page(3, ["word"] * len(drawn), page_boxes, turns=grid.turns, marks=marks)
    table = assign_words(grid, words, 3, coverage)

    covered = sorted(slot for cell in table.cells for slot in slots(cell))
    assert covered == sorted(slots((0, grid.rows, 0, grid.columns)))
    assert set(grid.spans) <= {cell[:4] for cell in table.cells}
    assert all(cell.box == grid.box_of(Span(*cell[:4])) for cell in table.cells)

    listed = [id for holder in (*table.cells, *table.set_aside) for id in holder.word_ids]
    assert sorted([*listed, *table.unassigned_word_ids]) == words.ids.tolist()
    for word in words.content:
        best = max(table.cells, key=lambda cell: (cell.box & word.box).area)
        shared = (best.box & word.box).area
        reaches = shared > 0 and shared >= coverage * word.box.area
        assert word.id in (best.word_ids if reaches else table.unassigned_word_ids)


def test_blank_cells_rows_and_columns_survive():
    words = Words.on_page(1, ["a", "b"], [(1, 1, 9, 9), (21, 21, 29, 29)])
    table = assign_words(grid_of([0, 10, 20, 30], [0, 10, 20, 30]), words, 1)
    assert table.text_rows() == [["a", "", ""], ["", "", ""], ["", "", "b"]]


def test_ids_and_text_are_in_reading_order():
    words = Words.on_page(1, ["c", "b", "a"], [(1, 12, 9, 20), (12, 1, 19, 9), (1, 1, 9, 9)])
    (cell,) = assign_words(grid_of([0, 30], [0, 30]), words, 1).cells
    assert (cell.text, list(cell.word_ids)) == ("a b c", words.ids.tolist()[::-1])


@pytest.mark.parametrize("mark", ["dot_leader", "watermark", "invisible"])
def test_marked_words_are_set_aside_under_their_reason(mark):
    words = Words.on_page(1, ["a", "b"], [(1, 1, 9, 9), (11, 1, 19, 9)], marks=[0, Mark[mark.upper()]])
    table = assign_words(grid_of([0, 30], [0, 10]), words, 1)
    assert table.text_rows() == [["a"]]
    assert table.set_aside == (SetAside(mark, (words.ids[1],)),)
