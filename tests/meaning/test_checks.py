from dataclasses import replace

import pytest
from meaning.sheets import Sheet, column_of, finished, kinds_found, table_of, values

from gridlift import meaning
from gridlift.model.options import Options

BALANCE_SHEET = [
    ["", "2024", "2023"],
    ["Current:", "", ""],
    ["Cash", "1,234", "2,871"],
    ["of which restricted", "113", "207"],
    ["Stock", "4,417", "–"],
    ["Less: allowance", "321", "118"],
    ["Total current", "5,330", "2,753"],
    ["Fixed:", "", ""],
    ["Land", "7,015", "6,992"],
    ["Plant", "2,468", "(1,357)"],
    ["", "9,483", "5,635"],
    ["Total assets", "14,813", "8,388"],
]
STATEMENT = [
    ["Date", "Details", "Debit", "Credit", "Balance"],
    ["", "Opening balance", "", "", "100.00"],
    ["2026-01-02", "Rent", "40.10", "", "59.90"],
    ["2026-01-03", "Pay", "", "75.25", "135.15"],
    ["2026-01-04", "Food", "12.00", "", ""],
    ["2026-01-04", "Fuel", "130.00", "", "6.85 DR"],
    ["2026-01-05", "Gift", "", "20.00", "13.15"],
    ["", "Total", "182.10", "95.25", "13.15"],
]


def changed(rows, row, column, text):
    rows = [list(each) for each in rows]
    rows[row][column] = text
    return rows


def listing(*amounts, heading="Amount"):
    labels = [*"ABCDEFGH"[: len(amounts) - 1], "Total"]
    return table_of([["Item", heading], *map(list, zip(labels, amounts))])


def named(table, kind):
    return {place for finding in table.findings if finding.kind == kind for place in finding.cells}


@pytest.mark.parametrize("rows", [BALANCE_SHEET, STATEMENT, [STATEMENT[0], *STATEMENT[6:0:-1]]])
def test_a_sound_table_is_not_flagged(rows):
    table = table_of(rows)
    assert (table.findings, table.needs_review, table.confidence) == ((), False, 1.0)


@pytest.mark.parametrize(
    ("row", "column", "text"), [(2, 1, "1,284"), (6, 2, "2,153"), (9, 2, "1,357"), (11, 1, "74,813")]
)
def test_a_changed_figure_under_a_total_is_named(row, column, text):
    table = table_of(changed(BALANCE_SHEET, row, column, text))
    assert (row, column) in named(table, "total_mismatch")
    assert table.needs_review


def test_a_lone_total_is_checked():
    (finding,) = listing("100", "200", "425").findings
    assert finding.cells == ((3, 1), (1, 1), (2, 1))
    assert finding.message == "the total 425 in 'Total' on page 1 is not the sum of its terms, 300"


@pytest.mark.parametrize(
    "amounts",
    [("33.3%", "33.3%", "33.3%", "100.0%"), ("33.33", "33.33", "33.33", "100.00"), ("14", "27", "42")],
)
def test_rounding_is_allowed_for(amounts):
    assert not listing(*amounts).findings


def test_cents_are_not_rounded():
    assert kinds_found(listing("$10.10", "$20.20", "$30.31")) == ["total_mismatch"]


def test_averages_are_not_sums():
    assert not listing("12.5", "31.8", "20.4").findings
    assert not listing("12.5", "31.8", "54.3", heading="Average price").findings


def test_a_total_may_stand_over_its_terms():
    rows = [["", "A", "B"], ["Total", "579", "1,023"], ["North", "123", "789"], ["South", "456", "234"]]
    assert not table_of(rows).findings
    assert (2, 2) in named(table_of(changed(rows, 2, 2, "739")), "total_mismatch")


def test_totals_are_checked_across():
    rows = [
        ["", "Men", "Women", "Total"],
        ["A", "12", "30", "42"],
        ["B", "25", "16", "41"],
        ["C", "71", "8", "97"],
    ]
    assert named(table_of(rows), "total_mismatch") == {(3, 1), (3, 2), (3, 3)}


@pytest.mark.parametrize(("row", "column", "text"), [(2, 2, "40.11"), (3, 4, "185.15"), (5, 4, "6.85")])
def test_a_break_in_a_running_balance_is_named_once(row, column, text):
    table = table_of(changed(STATEMENT, row, column, text))
    assert (row, column) in named(table, "balance_break")
    assert kinds_found(table).count("balance_break") == 1


@pytest.mark.parametrize("stray", ["1O5.20", "12.00 13.00", "2026-01-05", "120450", "1,50"])
def test_a_value_unlike_its_column_is_named(stray):
    assert named(column_of(["1.50", "2.75", "3.10", stray, "4.00", "5.25", "6.80"]), "unlike_column") == {
        (4, 1)
    }


@pytest.mark.parametrize("text", ["n/a", "<0.01", "–", "1.5–2.5"])
def test_a_deliberate_exception_is_not(text):
    assert not column_of(["1.50", "2.75", "3.10", text, "4.00"]).findings


def test_a_border_through_a_word_is_named():
    (table,) = finished(Sheet().table([["A", "B"], ["Extraordinarily", ""]], widths=[45, 80]))
    assert named(table, "border_through_word") == {(1, 0)}


def test_unassigned_words_are_quoted():
    table = table_of([["A", "B"], ["lost", "1"]])
    cells = tuple(
        cell._replace(word_ids=(), text="") if cell.text == "lost" else cell for cell in table.cells
    )
    table = meaning.interpret(
        replace(table, cells=cells, unassigned_word_ids=table.cells[2].word_ids), Options()
    )
    assert table.needs_review and "'lost' on page 1" in table.findings[0].message


def test_unreadable_text_is_flagged_and_stays_so():
    (table,) = finished(Sheet(source="unreadable").table([["A"], ["B"]]))
    assert kinds_found(table) == kinds_found(meaning.interpret(table, Options())) == ["unreadable_text"]
    assert named(column_of(["\ufffd5"]), "unreadable_text") == {(1, 1)}


def test_a_doubtful_grid_needs_review_and_says_so():
    (table,) = finished(Sheet().table(BALANCE_SHEET, confidence=meaning.REVIEW_THRESHOLD - 0.01))
    assert table.needs_review and kinds_found(table) == ["uncertain_grid"]


def test_a_corrected_cell_is_read_again_and_clears_its_finding():
    (table,) = finished(Sheet().table(changed(BALANCE_SHEET, 2, 1, "1,284"), confidence=0.97))
    assert meaning.interpret(table, Options()) == table
    cells = tuple(cell._replace(text="1,234") if cell.text == "1,284" else cell for cell in table.cells)
    corrected = meaning.interpret(replace(table, cells=cells), Options())
    assert (values(corrected, 1)[1], corrected.findings, corrected.confidence) == ("1234", (), 0.97)
