import subprocess
import sys
from dataclasses import replace
from decimal import Decimal

import pandas as pd
from handmade import document_of, results_table, table_of

import gridlift
from gridlift.model.table import Finding


def test_a_header_of_two_levels_is_a_multiindex_over_typed_columns():
    frame = results_table().to_pandas()
    assert list(frame.columns) == [("Region", ""), ("Shop", ""), ("2025", "Units"), ("2025", "Profit")]
    assert list(map(str, frame.dtypes)) == ["string", "string", "Int64", "float64"]
    assert frame["2025", "Units"].tolist() == [120, 35, pd.NA]
    assert frame["Shop"].tolist() == ["Harbour", "Station", "Market"]


def test_row_labels_can_be_the_index_and_amounts_exact():
    frame = results_table().to_pandas(index=True, tidy=True, exact=True)
    assert frame.loc["North", "2025 > Profit"].sum() == Decimal("894.50")


def test_dates_are_datetimes_and_identifiers_stay_text():
    frame = table_of([["Day", "Code"], ["2026-03-04", "007"], ["2026-03-05", "012"]]).to_pandas()
    assert frame["Day"].dt.day.tolist() == [4, 5]
    assert frame["Code"].tolist() == ["007", "012"]


def test_text_among_numbers_and_very_long_numbers_are_not_lost():
    rows = [
        ["A", "B"],
        ["1.50", "1.00"],
        ["see note", "2.00"],
        ["2.50", "12,345,678,901,234,567.89"],
        ["3.50", "3.00"],
    ]
    frame = table_of(rows).to_pandas()
    assert frame["A"].tolist() == [1.5, "see note", 2.5, 3.5]
    assert frame["B"][2] == Decimal("12345678901234567.89")


def test_every_column_has_a_name_and_a_tidy_one_is_unique():
    table = table_of([["", "Net", "Net"], ["a", "1", "2"]])
    assert list(table.to_pandas().columns) == ["column 1", "Net", "Net"]
    assert list(table.to_pandas(tidy=True).columns) == ["column 1", "Net", "Net (2)"]


def test_a_table_that_is_all_header_has_no_rows():
    assert table_of([["A", "B"]]).to_pandas(index=True, tidy=True).shape == (0, 1)


def test_tables_with_the_same_header_stack_with_their_file_and_page():
    january = document_of(table_of([["Item", "Fee"], ["Desk", "1.50"]]), results_table(), name="jan.pdf")
    flagged = replace(
        table_of([["ITEM", "Fee"], ["Lamp", "2.25"]], page=3), findings=(Finding("x", "Look", ((1, 1),)),)
    )
    fees, results = gridlift.stack([january, document_of(flagged, name="feb.pdf")])
    assert fees.to_pandas().to_dict("list") == {
        "source file": ["jan.pdf", "feb.pdf"],
        "source page": [1, 3],
        "Item": ["Desk", "Lamp"],
        "Fee": [1.5, 2.25],
    }
    assert fees.findings[0].cells == ((2, 3),)
    assert results.rows == 4


def test_tables_without_a_header_or_at_another_scale_do_not_stack():
    bare, headed = table_of([["a", "1"]], header_rows=0), results_table()
    assert len(gridlift.stack([document_of(bare, bare, headed, replace(headed, scale="in millions"))])) == 4


def test_without_pandas_the_error_gives_the_install_command():
    script = "import sys; sys.modules['pandas'] = None; import gridlift.export.dataframe"
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "MissingExtraError" in error and 'pip install "gridlift[pandas]"' in error
