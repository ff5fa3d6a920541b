from dataclasses import replace

import pytest
from handmade import make_statement

import gridlift
from gridlift.export.overlay import LONGEST_SIDE, draw_overlay, found_by_page
from gridlift.reading import open_document


@pytest.fixture
def statement(tmp_path):
    return make_statement(tmp_path / "statement.pdf", pages=2, rows=36)


def colour_at(path, document, page, x, y):
    with open_document(path) as reader:
        picture = draw_overlay(reader.page(page), found_by_page(document)[page])
    return picture.getpixel((x * LONGEST_SIDE / 842, y * LONGEST_SIDE / 842))


def test_an_unassigned_word_is_marked_red_on_its_own_page_only(statement):
    document = gridlift.extract(statement)
    (table,) = document.tables
    word = next(word for word in table.words if word.page == 2 and word.text == "Spare")
    marked = replace(document, tables=(replace(table, unassigned_word_ids=(word.id,)),))
    corner = word.box.left + 0.4, word.box.top + 0.4
    red, green, blue = colour_at(statement, marked, 2, *corner)
    assert red > 200 > max(green, blue)
    assert colour_at(statement, marked, 1, *corner) == colour_at(statement, document, 1, *corner)


def test_each_page_of_a_joined_table_shows_its_own_region(statement):
    found = found_by_page(gridlift.extract(statement))
    assert [[piece.page for piece in found[page].provenance] for page in (1, 2)] == [[1], [2]]
