"""What is made of the scorers' verdicts, where a scorer is wrong in a known way."""

import numpy as np
from typeset import COUNTS, GRID, ROOM, THREE_RULES, content, pdf_of, table, together

from gridlift.model.options import Options
from gridlift.pipeline import read_page
from gridlift.reading import open_document
from gridlift.structure.geometry import GeometryEngine
from gridlift.structure.geometry.scorers import Scorers


def rows_read(drawing, scorers):
    with open_document(pdf_of(drawing)) as reader:
        pieces = read_page(reader.page(1), GeometryEngine(scorers), Options()).tables.pieces
    return [piece.table.text_rows() for piece in pieces]


class SeesOneTable(Scorers):
    def phrases(self, phrases):
        verdicts = super().phrases(phrases)
        return verdicts._replace(links=np.full_like(verdicts.links, 5))


class SeesOnlyCells(SeesOneTable):
    def phrases(self, phrases):
        verdicts = super().phrases(phrases)
        return verdicts._replace(categories=np.eye(5)[[0] * len(phrases.boxes)])


class UnlinksTheLastRow(Scorers):
    def phrases(self, phrases):
        verdicts, is_last = super().phrases(phrases), phrases.boxes[:, 3] > phrases.boxes[:, 3].max() - 1
        verdicts.links[is_last[phrases.neighbours[:, :6]] != is_last[:, None]] = -5
        return verdicts


class UnlinksTheSecondHeader(Scorers):
    def phrases(self, phrases):
        verdicts, tops = super().phrases(phrases), phrases.boxes[:, 1]
        is_header = abs(tops - tops[len(tops) // 2]) < 1
        verdicts.links[is_header[phrases.neighbours[:, :6]] != is_header[:, None]] = -5
        return verdicts


class StartsARowOnEachLine(Scorers):
    def slots(self, lines, borders):
        verdicts = super().slots(lines, borders)
        return verdicts._replace(starts_row=np.maximum(verdicts.starts_row, 2))


class RunsTwoRowsTogether(Scorers):
    def slots(self, lines, borders):
        verdicts = super().slots(lines, borders)
        verdicts.starts_row[4] = -2
        return verdicts


class MergesEachRow(Scorers):
    def slots(self, lines, borders):
        verdicts = super().slots(lines, borders)
        return verdicts._replace(joins_right=np.full_like(verdicts.joins_right, 2))


def test_text_between_two_tables_outweighs_the_links():
    first = table(content(COUNTS), THREE_RULES)
    caption = ROOM.below(first.bottom + 20).paragraph("Table 2. Counts in the autumn")
    second = table(content(COUNTS), THREE_RULES, ROOM.below(caption.bottom + 4))
    assert rows_read(together(first, caption, second), SeesOneTable()) == [COUNTS, COUNTS]


def test_a_lone_phrase_far_below_is_left_out():
    body = table(content(COUNTS), THREE_RULES)
    assert rows_read(together(body, ROOM.below(body.bottom + 80).paragraph("58")), SeesOnlyCells()) == [
        COUNTS
    ]


def test_a_row_cut_off_by_itself_goes_back():
    assert rows_read(table(content(COUNTS), GRID), UnlinksTheLastRow()) == [COUNTS]


def test_a_row_that_goes_back_does_not_draw_in_the_table_above():
    first = table(content(COUNTS), GRID)
    second = table(content(COUNTS), GRID, ROOM.below(first.bottom + 40))
    assert rows_read(together(first, second), UnlinksTheSecondHeader()) == [COUNTS, COUNTS]


def test_where_every_row_is_ruled_an_unruled_line_starts_none():
    rows = [COUNTS[0], ["Upper\nweir", *COUNTS[1][1:]], *COUNTS[2:] * 3]
    (found,) = rows_read(table(content(rows), GRID), StartsARowOnEachLine())
    assert found == [*COUNTS[:2], *rows[2:]]


def test_two_lines_of_figures_are_two_rows_where_the_others_have_one():
    rows = [COUNTS[0], *COUNTS[1:] * 3]
    assert rows_read(table(content(rows), THREE_RULES), RunsTwoRowsTogether()) == [rows]


def test_texts_far_apart_are_never_one_cell():
    assert rows_read(table(content(COUNTS), THREE_RULES, stretch="cells"), MergesEachRow()) == [COUNTS]
