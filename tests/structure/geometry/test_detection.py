"""Where tables start and end, and what is not a table."""

import pytest
from typeset import (
    BARE,
    COUNTS,
    GRID,
    PROSE,
    ROOM,
    THREE_RULES,
    among_prose,
    assert_read_exactly,
    content,
    read,
    table,
    together,
)

from gridlift.synthetic import figures, panels, prose
from gridlift.synthetic.chance import Chance
from gridlift.synthetic.writer import Writer

NARROW = content([row[::2] for row in COUNTS])


@pytest.mark.parametrize("style", [GRID, THREE_RULES], ids=["ruled", "three rules"])
@pytest.mark.parametrize("note", ["Source: river survey.", "See notes at end of table.", "KEY:"])
def test_a_caption_and_a_note_set_close_are_not_cells(style, note):
    caption = ROOM.paragraph("Table 3. Fish counted at each station in the course of the spring survey")
    body = table(content(COUNTS), style, ROOM.below(caption.bottom + 3), stretch="cells")
    assert_read_exactly(together(caption, body, ROOM.styled(0.85).below(body.bottom + 3).paragraph(note)))


@pytest.mark.parametrize("style", [GRID, THREE_RULES], ids=["ruled", "three rules"])
def test_stacked_tables_with_the_same_columns_stay_apart(style):
    first = table(content(COUNTS), style)
    assert_read_exactly(together(first, table(content(COUNTS), style, ROOM.below(first.bottom + 18))))


@pytest.mark.parametrize("text", [PROSE, "Counts in the autumn of the same year"], ids=["paragraph", "title"])
def test_text_between_two_shaded_tables_parts_them(text):
    shaded = {"fills": frozenset({"zebra"}), "stretch": "stub"}
    first = table(content(COUNTS), BARE, **shaded)
    between = ROOM.below(first.bottom + 10).styled(bold=text != PROSE).paragraph(text)
    second = table(content(COUNTS), BARE, ROOM.below(between.bottom + 6), **shaded)
    assert_read_exactly(together(first, between, second))


@pytest.mark.parametrize("footer", ["Page 7", "58"])
def test_a_page_number_under_a_column_is_not_a_row(footer):
    body = table(content([COUNTS[0], *COUNTS[1:] * 9]), BARE, stretch="cells")
    assert_read_exactly(together(body, ROOM.below(body.bottom + 70).styled(align="right").paragraph(footer)))


def test_tables_side_by_side_stay_apart():
    assert_read_exactly(
        together(*(table(NARROW, GRID, room, stretch="cells") for room in ROOM.columns(3, 16)))
    )


def test_a_table_in_one_column_of_prose():
    left, right = ROOM.columns(2, 18)
    inset = among_prose(lambda room: table(content(COUNTS), BARE, room, stretch="gutters"), right)
    assert_read_exactly(together(left.paragraph(" ".join([PROSE] * 4)), inset))


def test_a_heading_over_all_columns_belongs_to_the_table():
    titled = content([["Spring survey"], *COUNTS], [(0, 1, 0, 4)], header_rows=2)
    ruled = THREE_RULES.horizontals | {"levels"}
    assert_read_exactly(among_prose(lambda room: table(titled, THREE_RULES, room, horizontals=ruled)))


@pytest.mark.parametrize(
    "block",
    [
        prose.itemised,
        prose.contents,
        prose.outline,
        prose.equations,
        prose.listing,
        panels.abstract,
        figures.figure,
    ],
)
def test_these_are_not_tables(block):
    for seed in range(5):
        writer = Writer(Chance(seed), "en")
        assert read(among_prose(lambda room, writer=writer: block(writer, room._replace(height=450)))) == ()


def test_columns_of_prose_are_not_a_table():
    assert (
        read(together(*(room.paragraph(PROSE * 3) for room in ROOM.styled(align="justify").columns(3, 14))))
        == ()
    )
