import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from meaning.sheets import Sheet, finished, values

from gridlift import meaning
from gridlift.model.options import Options

HEADER = ["Date", "Details", "Debit", "Credit"]
WIDTHS = [80, 170, 80, 80]


def entries(start, count=3):
    return [
        [f"2026-01-{1 + n % 28:02}", f"Payment {n}", *([f"{n}.50", ""] if n % 2 else ["", f"{n}.25"])]
        for n in range(start, start + count)
    ]


def page(number, rows=None, header=HEADER, turns=0, **layout):
    rows = rows or entries(10 * number)
    return Sheet(number, turns).table([header, *rows] if header else rows, **{"widths": WIDTHS, **layout})


def assert_each_word_has_one_home(table):
    homes = [word for part in (*table.cells, *table.set_aside) for word in part.word_ids]
    assert sorted([*homes, *table.unassigned_word_ids]) == sorted(table.words.ids)


def test_a_repeated_header_is_set_aside_and_cells_keep_their_pages():
    (table,) = finished(page(1), page(2))
    assert table.text_rows() == [HEADER, *entries(10), *entries(20)]
    assert [cell.page for cell in table.cells[::4]] == [1, 1, 1, 1, 2, 2, 2]
    assert table.cells[16].box.top == 114
    assert [(aside.reason, len(aside.word_ids)) for aside in table.set_aside] == [("repeated_header", 4)]
    assert len(table.provenance) == 2


@pytest.mark.parametrize("left", [50, 90])
@pytest.mark.parametrize("header_rows", [0, 1])
def test_a_piece_without_a_header_keeps_its_first_row(header_rows, left):
    second = Sheet(2).table(entries(20), left=left, widths=WIDTHS, header=header_rows)
    (table,) = finished(page(1), second)
    assert table.text_rows() == [HEADER, *entries(10), *entries(20)]


def test_a_header_that_the_engine_missed_shows_by_repeating():
    first, second = (Sheet(n).table([HEADER, *entries(n * 10)], widths=WIDTHS, header=0) for n in (1, 2))
    (table,) = finished(first, second)
    assert (table.rows, table.header_rows) == (7, 1)


def test_a_header_that_ocr_read_differently_is_still_repeated():
    assert finished(page(1), page(2, header=["Date", "Detalls", "Debit", "Credit"]))[0].rows == 7


def test_sideways_pieces_join():
    assert finished(page(1, turns=1), page(2, header=None, turns=1))[0].rows == 7


def test_running_heads_page_numbers_and_footnotes_do_not_lie_between():
    pages = [page(1), page(2), page(3)]
    for sheet in pages:
        sheet.line("Harbour Bank", 70, size=14, bold=True).line(f"Page {sheet.number} of 3", 700)
        sheet.line("* Pending", 162).line("Deposits are insured up to the statutory limit.", 680)
    (table,) = finished(*pages)
    assert (table.rows, table.footnotes) == (10, ("* Pending",))


def test_a_box_of_details_on_every_page_does_not_lie_between():
    details = [["Account", "4711"], ["Holder", "Harbour Ltd"]]
    pages = [Sheet(n).table(details, top=40).table([HEADER, *entries(10 * n)], widths=WIDTHS) for n in (1, 2)]
    assert [table.rows for table in finished(*pages)] == [2, 7, 2]


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("Table 1. Fees", "Table 1 (continued)", 1),
        ("Fees", "Fees", 1),
        ("Fees", "(Fortsetzung)", 1),
        ("Frais", "Frais (suite)", 1),
        ("Gastos", "Gastos (continuación)", 1),
        ("费用表", "费用表（续）", 1),
        ("(in millions)", "(in millions)", 1),
        ("Table 1. Fees", "Table 2. Fees", 2),
        ("Table 1. Fees", "Table 2 (continued)", 2),
        ("Fees", "Interest", 2),
        ("Account 1", "Account 2", 2),
        ("", "The next period was quieter, as the bank had expected.", 2),
    ],
)
def test_what_stands_over_the_second_piece(first, second, count):
    assert len(finished(page(1).line(first, 84), page(2).line(second, 84))) == count


def test_another_account_in_the_running_head_starts_a_new_table():
    assert len(finished(page(1).line("Account 4711", 30), page(2).line("Account 9020", 30))) == 2


def test_prose_under_the_first_piece_ends_it():
    assert len(finished(page(1).line("The bank raised its fees in the spring.", 190), page(2))) == 2


@pytest.mark.parametrize("header", [["Date", "Details", "Gross", "Net"], ["", "", "2023", "2024"]])
def test_a_different_header_starts_a_new_table(header):
    assert len(finished(page(1), page(2, header=header))) == 2


def test_other_kinds_of_value_start_a_new_table():
    assert (
        len(finished(page(1), Sheet(2).table([["7", "8", "a b", "c d"]] * 3, widths=WIDTHS, header=0))) == 2
    )


def test_other_column_positions_start_a_new_table():
    assert len(finished(page(1), page(2, header=None, widths=[250, 70, 40, 40]))) == 2


def test_a_total_with_room_under_it_ends_a_table():
    assert len(finished(page(1, [*entries(10), ["Total", "", "11.50", "22.50"]]), page(2))) == 2


def test_a_page_left_out_or_without_tables_ends_a_table():
    assert len(finished(page(1), page(3))) == len(finished(page(1), Sheet(2), page(3))) == 2


def two_columns(right_rows):
    header, widths = ["Town", "People"], [120, 80]
    return (
        Sheet()
        .table([header, ["Ayr", "5"], ["Bude", "6"]], widths=widths)
        .table([header, *right_rows], left=320, widths=widths)
    )


def test_a_table_continues_in_the_next_column_of_its_page():
    (table,) = finished(two_columns([["Cork", "7"]]))
    assert values(table) == ["5", "6", "7"]


def test_tables_side_by_side_about_the_same_rows_stay_apart():
    assert len(finished(two_columns([["Ayr", "7"], ["Bude", "8"]]))) == 2


def test_no_join_turns_off_every_kind():
    assert len(finished(two_columns([["Cork", "7"]]), page(2), page(3), join=False)) == 4


@pytest.mark.parametrize("lacking", [1, 2])
def test_a_piece_may_lack_a_column_that_is_blank_on_its_page(lacking):
    credits = [["2026-01-05", "Pay", "9.00"], ["2026-01-06", "Gift", "4.00"]]
    narrow = Sheet(lacking).table(credits, widths=[80, 250, 80], header=0)
    wide = Sheet(3 - lacking).table(entries(10), widths=WIDTHS, header=0)
    (table,) = finished(*sorted([narrow, wide], key=lambda sheet: sheet.number))
    assert ["2026-01-05", "Pay", "", "9.00"] in table.text_rows()


@pytest.mark.parametrize(
    ("head", "tail"),
    [
        (["2026-01-09", "Rent for", "8.00", ""], ["", "March", "", ""]),
        (["2026-01-09", "Rent for", "", ""], ["", "March", "8.00", ""]),
    ],
)
def test_a_row_cut_by_the_break_is_mended(head, tail):
    (table,) = finished(page(1, [*entries(10), head]), page(2, [tail, *entries(20)]))
    assert table.text_rows()[4:6] == [["2026-01-09", "Rent for March", "8.00", ""], entries(20)[0]]
    details = table.cells[17]
    assert (details.page, details.box.top) == (1, 156)
    assert [word.page for word in table.words if word.id in details.word_ids] == [1, 1, 2]
    assert not table.findings
    assert_each_word_has_one_home(table)


@pytest.mark.parametrize("row", [["", "Second payment that day", "8.00", ""], ["Card payments", "", "", ""]])
def test_a_whole_row_after_the_break_is_not_mended(row):
    assert finished(page(1), page(2, [row, *entries(20)]))[0].rows == 8


def test_what_is_kept_of_a_page_can_go_to_another_process():
    kept = page(1).line("Fees", 84).read()
    sent = pickle.loads(pickle.dumps(kept))
    assert (sent.pieces, sent.opening.words) == (kept.pieces, kept.opening.words)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 6), st.booleans()), min_size=1, max_size=5))
def test_however_a_table_is_broken_it_comes_back_whole(pieces):
    sheets, rows = [], []
    for number, (count, repeats_header) in enumerate(pieces, 1):
        body = entries(len(rows), count)
        sheets.append(page(number, body, HEADER if repeats_header or not rows else None))
        rows += body
    (table,) = finished(*sheets)
    assert table.text_rows() == [HEADER, *rows]
    assert_each_word_has_one_home(table)


def test_a_row_that_the_engine_left_out_is_flagged_and_does_not_end_the_table():
    first = page(1).line("2026-01-20", 158, 52).line("Lost", 158, 132).line("7.00", 158, 302)
    (table,) = finished(first, page(2))
    assert table.needs_review and table.findings[0].message.startswith("'2026-01-20 Lost 7.00' on page 1")


def test_two_columns_run_together_are_not_taken_for_one_of_them():
    fused = Sheet(2).table([[*row[:2], ""] for row in entries(20)], widths=[80, 170, 160], header=0)
    fused.line("1.00", 102, 302).line("2.00", 116, 382).line("3.00", 130, 382)
    assert len(finished(page(1), fused)) == 2


def test_the_same_rows_again_are_another_table():
    rows = [["Item", "Amount"], ["Sales", "5"], ["Costs", "3"]]
    assert len(finished(Sheet(1).table(rows), Sheet(2).table(rows))) == 2


def test_a_footer_on_the_first_page_only_does_not_lie_between():
    assert len(finished(page(1).line("Ask about our savings accounts today.", 690), page(2))) == 1


TEXTS = [
    "",
    "",
    "Total",
    "Balance",
    "word",
    "Date",
    "1",
    "20.50",
    "(3)",
    "1.204",
    "2024",
    "03/04/26",
    "5%",
    "-",
]


@st.composite
def any_sheet(draw, number):
    height, width = draw(st.integers(1, 5)), draw(st.integers(1, 4))
    rows = draw(
        st.lists(
            st.lists(st.sampled_from(TEXTS), min_size=width, max_size=width), min_size=height, max_size=height
        )
    )
    top, left = draw(st.integers(0, height - 1)), draw(st.integers(0, width - 1))
    span = top, draw(st.integers(top + 1, height)), left, draw(st.integers(left + 1, width))
    header = draw(st.integers(0, height))
    sheet = Sheet(number).table(rows, header=header, spans=[span] if draw(st.booleans()) else [])
    return sheet.line(draw(st.sampled_from(["", "(continued)"])), 84)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.tuples(any_sheet(1), any_sheet(2), any_sheet(3)))
def test_whatever_the_pieces_no_word_is_lost_and_reading_again_changes_nothing(sheets):
    tables = finished(*sheets)
    assert sum(len(table.words) for table in tables) == sum(
        len(table.words) for table in finished(*sheets, join=False)
    )
    for table in tables:
        assert_each_word_has_one_home(table)
        assert meaning.interpret(table, Options()) == table
        assert table.findings or not table.needs_review


def test_labels_that_ran_into_the_next_column_are_not_joined_under_its_heading():
    first = Sheet(1).table([["", "Note", "2024"], ["Cash", "4", "5.00"]])
    second = Sheet(2).table([["Note", "2024"], ["Loans", "7.00"]], widths=[250, 80])
    second.line("9", 116, 230)
    assert len(finished(first, second)) == 2


def full_page():
    return page(1, entries(0, 45))


def loose(rows, top=60):
    """A page with these rows in the table's columns, where no engine saw a table."""
    sheet = Sheet(2).table(rows, top=top, widths=WIDTHS).line("Page 2", 770)
    sheet.grids.clear()
    return sheet


@pytest.mark.parametrize("count", [1, 2])
def test_rows_left_over_on_the_last_page_are_taken_in(count):
    second = loose(entries(45, count)).line(
        "Thank you for banking with us. Please check this statement.", 120
    )
    (table,) = finished(full_page(), second)
    assert table.text_rows() == [HEADER, *entries(0, 45 + count)]
    assert (table.cells[-1].page, table.needs_review) == (2, False)
    assert_each_word_has_one_home(table)


def test_a_leftover_row_keeps_its_wrapped_lines():
    (table,) = finished(full_page(), loose([["", "Standing", "", ""], ["2026-02-01", "order", "9.50", ""]]))
    assert table.text_rows()[-1] == ["2026-02-01", "Standing order", "9.50", ""]


@pytest.mark.parametrize(
    ("first", "second", "options"),
    [
        (page(1), loose(entries(45, 1)), {}),
        (full_page(), loose(entries(45, 1), top=100).line("Savings account", 70, size=14, bold=True), {}),
        (full_page(), loose([["Issued", "2026-02-01", "Branch", "12"]]), {}),
        (full_page(), loose(entries(45, 1)), {"regions": [{"page": 1, "box": [0, 0, 600, 800]}]}),
    ],
    ids=["the table had room left", "under a heading", "other kinds of value", "outside the regions"],
)
def test_other_lines_on_the_next_page_are_left_alone(first, second, options):
    (table,) = finished(first, second, **options)
    assert {cell.page for cell in table.cells} == {1}
