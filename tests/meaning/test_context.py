import pytest
from meaning.sheets import Sheet, finished, table_of

ROWS = [["Item", "Amount"], ["Sales (1)", "5"], ["Costs", "3"]]


def described(*lines):
    sheet = Sheet().table(ROWS, top=200)
    for line in lines:
        sheet.line(*line)
    (table,) = finished(sheet)
    assert table.text_rows() == ROWS
    return table


def test_a_labelled_caption_runs_from_its_label_to_the_table():
    table = described(("as we saw before.", 158), ("Table 2. Sales and", 172), ("costs by year", 184))
    assert table.caption == "Table 2. Sales and costs by year"


def test_a_caption_may_stand_under_its_table():
    assert described(("Table 2: Sales", 248)).caption == "Table 2: Sales"


def test_a_title_and_its_unit_line_are_told_apart():
    table = described(("Annual report", 30), ("BALANCE SHEET", 170), ("(In millions, except per share)", 184))
    assert (table.caption, table.scale) == ("BALANCE SHEET", "In millions, except per share")


@pytest.mark.parametrize(
    ("line", "scale"),
    [
        ("单位：万元", "单位：万元"),
        ("Em milhares de reais", "Em milhares de reais"),
        ("in TEUR", "in TEUR"),
        ("(en millions d'euros)", "en millions d'euros"),
        ("The following table shows sales by year (in thousands):", "in thousands"),
        ("Table 3 shows that sales rose.", None),
    ],
)
def test_unit_lines_and_prose_are_no_captions(line, scale):
    table = described((line, 184))
    assert (table.caption, table.scale) == (None, scale)


def test_a_unit_line_in_the_stub_head_stays_a_cell_and_sets_the_scale():
    table = table_of([["($ in millions)", "2024"], ["Sales", "5"]])
    assert (table.scale, table.cells[0].text) == ("$ in millions", "($ in millions)")


def test_footnotes_are_gathered_up_to_the_next_paragraph():
    lines = (
        ("(1) Net of returns and", 246),
        ("discounts.", 257),
        ("Source: accounts", 268),
        ("Sales rose.", 295),
    )
    assert described(*lines).footnotes == ("(1) Net of returns and discounts.", "Source: accounts")


def test_a_numbered_heading_is_no_footnote():
    assert described(("(2) Other matters", 250)).footnotes == ()


def test_a_column_has_its_full_path():
    rows = [["Region", "Quarter 1", ""], ["", "Revenue", "Cost"], ["North", "5", "3"]]
    table = table_of(rows, header=2, spans=[(0, 2, 0, 1), (0, 1, 1, 3)])
    assert table.column_paths == (("Region",), ("Quarter 1", "Revenue"), ("Quarter 1", "Cost"))
    assert table.column_kinds == ("text", "number", "number")


def test_sections_and_levels_come_from_blank_rows_and_indentation():
    labels = ["Assets:", "    Cash", "        In hand", "    Stock", "Debts:", "    Loans"]
    table = table_of([["", "2024"], *([label, "" if ":" in label else "5"] for label in labels)])
    assert table.section_rows == (1, 5)
    assert table.row_levels == (0, 0, 1, 2, 1, 0, 1)
