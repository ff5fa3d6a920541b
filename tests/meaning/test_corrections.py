import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import pytest
from meaning.sheets import Sheet, finished, kinds_found, table_of

from gridlift.meaning.corrections import (
    AddBorder,
    Approve,
    EditText,
    MergeCells,
    MoveBorder,
    RemoveBorder,
    SetHeaderRows,
    SplitCell,
    TakeInWords,
    correct,
    join,
    separate,
)
from gridlift.meaning.corrections.panels import panels_of
from gridlift.meaning.stitching import Part, stitched
from gridlift.model.box import Box
from gridlift.model.errors import CorrectionError
from gridlift.model.skew import Skew
from gridlift.model.tilting import tilted

# Columns start at 50, 220 and 300, and rows at 100, 114, 128 and so on.
HEADER = ["Item", "Units", "Amount"]
ROWS = [HEADER, ["Green tea", "4", "10.50"], ["Black tea", "7", "20.25"], ["Total", "11", "30.75"]]


def body(first, count):
    return [[f"Part {n}", str(n), f"{n}.50"] for n in range(first, first + count)]


def paged(*sheets, **options):
    for sheet in sheets:
        sheet.grids = [replace(g, provenance=g.provenance._replace(page=sheet.number)) for g in sheet.grids]
    return finished(*sheets, **options)


def over_pages(turns=0, second_left=50.0, **options):
    first = Sheet(1, turns).table([HEADER, *body(1, 4)], top=690)
    second = Sheet(2, turns).table([HEADER, *body(5, 3)], top=60, left=second_left)
    return paged(first, second, **options)


def with_cut_row():
    """Two pages, joined by hand, whose fourth row has been mended."""
    first = Sheet(1).table([HEADER, *body(1, 2), ["Spare wheel", "3", "3.50"]], top=700)
    second = Sheet(2).table([HEADER, ["and tyre", "", ""], *body(4, 2)], top=60)
    return correct(join(*paged(first, second, join=False)), RemoveBorder("row", 4))


def test_typed_text_is_marked_and_read_and_the_checks_run_again():
    table = table_of(ROWS)
    wrong = correct(table, EditText(1, 2, "19.50"))
    cell = wrong.cells[5]
    assert (cell.text, cell.value, cell.edited) == ("19.50", Decimal("19.50"), True)
    assert cell.word_ids == table.cells[5].word_ids
    assert wrong.corrected and kinds_found(wrong) == ["total_mismatch"]
    assert correct(wrong, EditText(1, 2, None)) == replace(table, corrected=True)


def test_a_typed_heading_says_so_too():
    table = correct(table_of(ROWS), EditText(0, 1, "Count"))
    assert table.cells[1].edited and table.column_paths[1] == ("Count",)


def test_approval_ends_review_until_the_next_correction():
    approved = correct(table_of(ROWS), EditText(1, 2, "19.50"), Approve())
    assert approved.approved and approved.findings and not approved.needs_review
    again = correct(approved, EditText(1, 0, "Mint tea"))
    assert again.needs_review and not again.approved


def test_header_rows_decide_the_column_paths():
    table = correct(table_of(ROWS), SetHeaderRows(2))
    assert table.column_paths[0] == ("Item", "Green tea")


def test_merging_reads_the_words_together_and_splitting_parts_them_again():
    table = table_of(ROWS)
    merged = correct(table, MergeCells(1, 3, 0, 2))
    assert merged.text_rows()[1:3] == [["Green tea 4 Black tea 7", "", "10.50"], ["", "", "20.25"]]
    assert correct(merged, SplitCell(2, 1)).cells == table.cells


def test_a_merge_grows_over_the_merged_cells_that_it_meets():
    table = correct(table_of(ROWS), MergeCells(1, 3, 0, 1), MergeCells(2, 3, 0, 2))
    assert table.cells[3][:4] == (1, 3, 0, 2)


def test_borders_move_words_between_cells():
    table = table_of(ROWS)
    assert correct(table, AddBorder("column", 73)).text_rows()[1] == ["Green", "tea", "4", "10.50"]
    assert correct(table, MoveBorder("column", 1, 73)).text_rows()[1] == ["Green", "tea 4", "10.50"]
    assert correct(table, RemoveBorder("column", 1)).text_rows()[1] == ["Green tea 4", "10.50"]
    fused = correct(table, RemoveBorder("row", 2))
    assert fused.text_rows()[1] == ["Green tea Black tea", "4 7", "10.50 20.25"]
    assert correct(fused, AddBorder("row", 128)).cells == table.cells


def test_the_header_keeps_its_extent_when_its_rows_change():
    deeper = correct(table_of(ROWS), AddBorder("row", 101))
    assert deeper.header_rows == 2
    assert correct(deeper, RemoveBorder("row", 1)).header_rows == 1


def test_typed_text_outlasts_changes_to_the_grid():
    typed = correct(table_of(ROWS), EditText(1, 0, "Mint tea"), AddBorder("column", 150))
    typed = correct(typed, EditText(1, 1, "loose"), MergeCells(1, 2, 0, 3))
    assert (typed.cells[4].text, typed.cells[4].edited) == ("Mint tea loose 4", True)


def test_words_left_outside_are_unassigned_until_they_are_taken_in():
    table = correct(table_of(ROWS), MoveBorder("column", 0, 73))
    assert table.text_rows()[1][0] == "tea" and "unassigned_words" in kinds_found(table)
    taken = correct(table, TakeInWords())
    assert taken.text_rows() == ROWS and not taken.unassigned_word_ids


@pytest.mark.parametrize("turns", range(4))
def test_a_new_column_border_runs_over_every_page_whatever_its_margin(turns):
    table = join(*over_pages(turns, second_left=90.0, join=False))
    rows = correct(table, AddBorder("column", 69)).text_rows()
    assert [row[:2] for row in rows[1:]] == [["Part", str(n)] for n in range(1, 8)]


def test_a_border_moves_on_one_page_unless_told_otherwise():
    (table,) = over_pages()
    one = correct(table, MoveBorder("column", 1, 69, row=6))
    assert [row[0] for row in one.text_rows()[4:6]] == ["Part 4", "Part"]
    every = correct(table, MoveBorder("column", 1, 69, row=6, every_page=True))
    assert {row[0] for row in every.text_rows()[1:]} == {"Part"}


def test_a_row_cut_by_a_page_break_is_mended_and_stays_so():
    table = with_cut_row()
    assert table.text_rows()[3] == ["Spare wheel and tyre", "3", "3.50"]
    assert {word.page for word in table.words if word.id in table.cells[9].word_ids} == {1, 2}
    assert correct(table, MoveBorder("column", 1, 200)).text_rows() == table.text_rows()


def test_separating_gives_the_repeated_header_back_and_joining_sets_it_aside():
    (table,) = over_pages()
    upper, lower = separate(table, 5)
    assert upper.text_rows() == [HEADER, *body(1, 4)]
    assert (lower.page, lower.header_rows, lower.text_rows()) == (2, 1, [HEADER, *body(5, 3)])
    assert set(lower.words.pages) == {2} and not lower.set_aside
    again = join(upper, lower)
    assert (again.cells, again.set_aside) == (table.cells, table.set_aside)


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        (EditText(8, 0, "x"), "no row 8"),
        (EditText(-1, 0, "x"), "no row -1"),
        (SetHeaderRows(9), "cannot have 9 rows"),
        (MergeCells(1, 2, 0, 1), "nothing to merge"),
        (MergeCells(4, 6, 0, 1), "page break"),
        (SplitCell(1, 1), "not merged"),
        (AddBorder("column", 220), "cannot go there"),
        (AddBorder("column", float("nan")), "cannot go there"),
        (MoveBorder("column", 1, 310), "neighbour"),
        (MoveBorder("column", 0, 10), "outside the table's region"),
        (MoveBorder("row", 7, 700), "no row border 7"),
        (RemoveBorder("column", 0), "between two columns"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(correction, cause):
    with pytest.raises(CorrectionError, match=cause):
        correct(*over_pages(), correction)


def test_tables_that_do_not_agree_are_not_joined():
    upper, lower = over_pages(join=False)
    with pytest.raises(CorrectionError, match="3 and 2 columns"):
        join(upper, correct(lower, RemoveBorder("column", 1)))
    with pytest.raises(CorrectionError, match="share words"):
        join(upper, upper)


def test_a_page_that_lacks_a_column_beside_a_merged_cell_is_one_grid():
    second = Sheet(2).table(
        [row[1:] for row in body(5, 3)], top=60, left=220, widths=[80, 80], header=0, spans=[(0, 2, 0, 1)]
    )
    first = Sheet(1).table([HEADER, *body(1, 4)], top=690)
    table = stitched([Part(first.read().pieces[0], (0, 1, 2)), Part(second.read().pieces[0], (1, 2))])
    assert [panel.rows for panel in panels_of(table)] == [range(5), range(5, 8)]
    assert correct(table, MoveBorder("column", 2, 290, row=5)).text_rows() == table.text_rows()


def test_a_tilted_scan_is_corrected_as_if_it_were_level():
    (table,) = over_pages()
    skew = Skew(2.0, Box(0, 0, 600, 800))
    scan = tilted(replace(table, provenance=tuple(each._replace(skew=skew) for each in table.provenance)))
    changes = AddBorder("column", 69), MergeCells(1, 3, 0, 1), RemoveBorder("row", 5)
    assert correct(scan, *changes).text_rows() == correct(table, *changes).text_rows()
    assert join(*separate(scan, 2)).cells == scan.cells


def any_correction(table, chance):
    row, column = chance.randrange(table.rows), chance.randrange(table.columns)
    panel = next(panel for panel in panels_of(table) if row in panel.rows)
    left, top, right, bottom = panel.box.turned(table.turns)
    axis, index, position = chance.choice(
        [("column", column, chance.uniform(left, right)), ("row", row, chance.uniform(top, bottom))]
    )
    return chance.choice(
        [
            EditText(row, column, chance.choice(["typed", "", None])),
            MergeCells(row, row + chance.randint(1, 2), column, column + chance.randint(1, 2)),
            SplitCell(row, column),
            AddBorder(axis, position, row),
            MoveBorder(axis, index, position, row, chance.random() < 0.5),
            RemoveBorder(axis, index),
            SetHeaderRows(row // 2),
            TakeInWords(),
        ]
    )


def accounted_for(*tables):
    return Counter(
        word
        for table in tables
        for ids in (
            *(cell.word_ids for cell in table.cells),
            *(aside.word_ids for aside in table.set_aside),
            table.unassigned_word_ids,
        )
        for word in ids
    )


@pytest.mark.parametrize("seed", range(40))
def test_no_run_of_corrections_loses_or_doubles_a_word(seed):
    chance = random.Random(seed)
    table = with_cut_row() if seed % 2 else join(*over_pages(turns=seed // 2 % 4, join=False))
    words = Counter(table.words.ids.tolist())
    for _ in range(25):
        with suppress(CorrectionError):
            table = correct(table, any_correction(table, chance))
        if table.rows > 1 and chance.random() < 0.15:
            parts = separate(table, chance.randrange(1, table.rows))
            assert all(accounted_for(part) == Counter(part.words.ids.tolist()) for part in parts)
            table = join(*parts)
        assert accounted_for(table) == words
