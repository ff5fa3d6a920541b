import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlift.model.box import Box
from gridlift.model.page import Graphics, Page
from gridlift.model.words import Words
from gridlift.structure.assign import assign_words
from gridlift.structure.geometry import GeometryEngine
from gridlift.structure.geometry.nearest import NONE, first_hits

seeded = settings(max_examples=150, derandomize=True, deadline=None)
places, lengths = st.integers(0, 60).map(lambda n: 5.0 * n), st.sampled_from([0.5, 4.0, 10.0, 35.0, 200.0])
boxes = st.builds(lambda x, y, width, height: (x, y, x + width, y + height), places, places, lengths, lengths)
words = st.tuples(
    st.sampled_from(["Total", "12.5", "(3)", "$", "and", "表", "שלום", "😀"]),
    boxes,
    st.sampled_from([0, 0, 0, 1, 2]),
)


def array(boxes):
    return np.array(boxes, np.float32).reshape(-1, 4)


@seeded
@given(st.lists(words, max_size=30), st.lists(boxes, max_size=12))
def test_any_page_gives_grids_that_place_every_word_once(words, drawn):
    texts, where, turns = zip(*words) if words else ((), (), ())
    across = array([(left, top, right, top + 0.5) for left, top, right, _ in drawn])
    down = array([(left, top, left + 0.5, bottom) for left, top, _, bottom in drawn])
    graphics = replace_fills(Graphics(across, down), array(drawn[::2]))
    page, engine = (
        Page(1, 500, 500, Words.on_page(1, texts, array(where), turns=turns), graphics, None),
        GeometryEngine(),
    )
    for region in [Box(0, 0, 500, 500), *(block.box for block in engine.blocks(page) if block.is_table)]:
        grid = engine.grid(page, region)
        assert (np.diff(grid.column_borders) > 0).all() and (np.diff(grid.row_borders) > 0).all()
        assert 0 <= grid.confidence <= 1 and 0 <= grid.header_rows <= grid.rows
        table = assign_words(grid, page.words.within(region), 1)
        placed = [word for cell in table.cells for word in cell.word_ids]
        assert sorted([*placed, *table.unassigned_word_ids]) == table.words.ids.tolist()


def replace_fills(graphics, fills):
    return graphics._replace(fills=fills, shades=np.full(len(fills), 0.8, np.float32))


@seeded
@given(st.lists(st.tuples(places, places), min_size=1, max_size=10), st.lists(boxes, max_size=20))
def test_the_first_hit_is_the_one_that_comparing_all_pairs_finds(points, targets):
    points, targets = np.array(points, np.float32) + 0.1, array(targets)
    middles = (targets[:, 1] + targets[:, 3]) / 2
    for (x, y), hits in zip(points, first_hits(points, targets, lane=1.0).T):
        in_line = middles[(targets[:, 0] <= x) & (x <= targets[:, 2] + 0.2)]
        nearest = [max(in_line[in_line < y], default=None), min(in_line[in_line > y], default=None)]
        assert [None if hit == NONE else middles[hit] for hit in hits] == nearest
