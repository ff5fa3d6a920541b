from datetime import date

import pyarrow.parquet as pq
from handmade import document_of, results_table, table_of

import gridlift
from gridlift.export import parquet


def test_each_cell_is_a_row_with_its_value_and_its_source(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "CELLS_AT_ONCE", 7)
    tables = (
        results_table(),
        table_of([["Date", "Paid"], ["2025-10-13", "12,345,678,901,234,567.89"]], page=2),
    )
    gridlift.write(document_of(*tables), tmp_path / "a.parquet")
    rows = pq.read_table(tmp_path / "a.parquet").to_pylist()
    assert [
        (row["table"], row["page"], row["row_end"], row["col_start"], row["top"], row["text"]) for row in rows
    ] == [
        (number, cell.page, cell.row_end, cell.col_start, cell.box[1], cell.text)
        for number, table in enumerate(tables, 1)
        for cell in table.cells
    ]
    by_text = {row["text"]: row for row in rows}
    loss = {"file": "report.pdf", "header": "2025 > Profit", "value": "-310.00", "number": -310, "date": None}
    assert loss.items() <= by_text["(310.00)"].items()
    assert (by_text["Profit"]["is_header"], by_text["North"]["is_header"]) == (True, False)
    assert by_text["2025-10-13"]["date"] == date(2025, 10, 13)
    assert rows[-1]["value"] == "12345678901234567.89"


def test_a_folder_is_one_data_set_also_with_a_document_that_has_no_table(tmp_path):
    gridlift.write(document_of(), tmp_path / "a.parquet")
    gridlift.write(table := results_table(), tmp_path / "b.parquet")
    cells = pq.read_table(tmp_path)
    assert (cells.schema, len(cells)) == (parquet.SCHEMA, len(table.cells))
