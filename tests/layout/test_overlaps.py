from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlift.layout.overlaps import without_overlaps
from gridlift.model.box import Box
from gridlift.model.page import Block

LARGE = Box(0, 0, 100, 100)


@pytest.mark.parametrize(("left", "stays"), [(92, False), (92.1, True)])
def test_the_smaller_goes_when_four_fifths_of_it_are_shared(left, stays):
    small, large = Block(Box(left, 0, left + 10, 10), "title"), Block(LARGE, "text")
    assert without_overlaps([small, large]) == ([small, large] if stays else [large])


@pytest.mark.parametrize(
    ("larger", "stays"), [("text", True), ("list", True), ("table", False), ("figure", False)]
)
def test_a_table_gives_way_only_to_a_table_or_a_figure(larger, stays):
    table = Block(Box(10, 10, 50, 50), "Table_Body")
    assert (table in without_overlaps([table, Block(LARGE, larger)])) == stays


def test_of_two_equal_blocks_the_table_stays():
    assert without_overlaps([Block(LARGE, "text"), Block(LARGE, "table")]) == [Block(LARGE, "table")]


def block_at(left, top, width, height, category):
    return Block(Box(left, top, left + width, top + height), category)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.builds(block_at, *[st.integers(1, 12)] * 4, st.sampled_from(["text", "table"]))))
def test_what_stays_is_settled_and_holds_the_tables_that_would_stay_alone(blocks):
    kept = without_overlaps(blocks)
    assert without_overlaps(kept) == kept
    assert [b for b in kept if b.is_table] == without_overlaps([b for b in blocks if b.is_table])
    for one, other in combinations([b.box for b in kept if not b.is_table], 2):
        assert (one & other).area < 0.8 * min(one.area, other.area)
