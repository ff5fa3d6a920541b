import codecs
import csv
import errno
import io
import zipfile
from dataclasses import replace
from datetime import datetime
from xml.etree import ElementTree

import openpyxl
import pytest
from handmade import document_of, results_table, table_of
from markdown_it import MarkdownIt

import gridlift
from gridlift.export import xlsx
from gridlift.export.formats import write_format
from gridlift.model.table import Finding
from gridlift.model.whole_file import whole_file

ACTIVE_TEXTS = ["=1+1", "<b>bold</b>", "a|b", "*x* _y_ `z`", "[a](b)", "&amp; \\", "<r><t>x</t></r>", "{=1}"]


def written(format, *tables, tidy=False):
    file = io.BytesIO()
    write_format(document_of(*tables), format, file, tidy=tidy)
    return file.getvalue()


def csv_rows(table, tidy=False):
    return list(csv.reader(io.StringIO(written("csv", table, tidy=tidy).decode("utf-8-sig"))))


def sheets(*tables):
    return openpyxl.load_workbook(io.BytesIO(written("xlsx", *tables))).worksheets


def html_body(table):
    return ElementTree.fromstring(
        written("html", table).decode().partition("</head>")[2].replace("</html>", "")
    )


def column_of(*texts):
    return table_of([["Header"], *([text] for text in texts)])


def test_csv_has_one_bom_and_a_merged_cells_text_once():
    assert written("csv", results_table(), results_table()).count(codecs.BOM_UTF8) == 1
    assert csv_rows(results_table())[:4] == [
        ["Region", "Shop", "2025", ""],
        ["", "", "Units", "Profit"],
        ["North", "Harbour", "120", "1,204.50"],
        ["", "Station", "35", "(310.00)"],
    ]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-1+1", "@SUM(A1)", "-2-3", "＝1+1", "- see note"])
def test_csv_keeps_a_spreadsheet_from_running_text(text):
    assert csv_rows(column_of(text))[1] == [f"'{text}"]


@pytest.mark.parametrize("text", ["-12.50", "+3%", "-1,204.50", "-$5", "-1.2E-05", "-", "a=b"])
def test_csv_leaves_numbers_and_plain_text_alone(text):
    assert csv_rows(column_of(text))[1] == [text]


def test_tidy_csv_has_one_header_bare_values_and_labels_filled_down():
    assert csv_rows(results_table(), tidy=True) == [
        ["Region", "Shop", "2025 > Units", "2025 > Profit"],
        ["North", "Harbour", "120", "1204.50"],
        ["North", "Station", "35", "-310.00"],
        ["South", "Market", "", "96.20"],
    ]


def test_tidy_csv_counts_a_merged_amount_once():
    table = table_of([["Item", "Fee"], ["Desk", "12.50"], ["Lamp", ""], ["Sofa", "3.00"]], [(1, 3, 1, 2)])
    assert [row[1] for row in csv_rows(table, tidy=True)] == ["Fee", "12.50", "", "3.00"]


def test_tidy_csv_keeps_units_that_differ():
    assert csv_rows(column_of("$5.00", "€7.50"), tidy=True) == [
        ["Header", "Header unit"],
        ["5.00", "$"],
        ["7.50", "€"],
    ]


def test_a_stack_is_tidy_already():
    (stacked,) = gridlift.stack([document_of(column_of("$5.00"), column_of("€7.50"))])
    assert csv_rows(stacked, tidy=True)[0] == ["source file", "source page", "Header", "Header unit"]


def test_html_has_spans_and_header_cells():
    body = html_body(results_table())
    assert [(th.text, th.attrib) for th in body.findall("table/thead/tr[1]/th")] == [
        ("Region", {"rowspan": "2"}),
        ("Shop", {"rowspan": "2"}),
        ("2025", {"colspan": "2"}),
    ]
    assert [td.text for td in body.findall("table/tbody/tr[2]/td")] == ["Station", "35", "(310.00)"]


def test_html_has_no_thead_that_would_cut_a_span():
    body = html_body(table_of([["A", "B"], ["", "x"]], [(0, 2, 0, 1)]))
    assert body.find("table/thead") is None
    assert body.find("table/tbody/tr/th").get("rowspan") == "2"


def test_text_stays_text_in_html():
    body = html_body(replace(column_of(*ACTIVE_TEXTS), caption="<i>a</i>", footnotes=("<u>b</u>",)))
    assert [td.text for td in body.iter("td")] == ACTIVE_TEXTS
    assert (body.find("table/caption").text, body.find("p").text) == ("<i>a</i>", "<u>b</u>")


def test_text_stays_text_in_markdown():
    table = replace(column_of(*ACTIVE_TEXTS), caption="# 1", footnotes=("1. Restated", "* Estimate", "- x"))
    html = MarkdownIt().enable("table").render(written("markdown", table).decode())
    body = ElementTree.fromstring(f"<body>{html}</body>")
    assert [td.text for td in body.iter("td")] == ACTIVE_TEXTS
    assert [p.text for p in body.findall("p")] == ["# 1", "1. Restated", "* Estimate", "- x"]


def test_markdown_heads_a_column_with_its_path():
    assert written("markdown", results_table()).startswith(
        b"| Region | Shop | 2025 > Units | 2025 > Profit |"
    )


@pytest.mark.parametrize("stream_from", [0, xlsx.STREAM_FROM_CELLS])
def test_xlsx_has_real_merges_and_numbers(monkeypatch, stream_from):
    monkeypatch.setattr(xlsx, "STREAM_FROM_CELLS", stream_from)
    (sheet,) = sheets(results_table())
    assert set(map(str, sheet.merged_cells.ranges)) == {"A1:A2", "B1:B2", "C1:D1", "A3:A4"}
    assert list(sheet.values) == [
        ("Region", "Shop", "2025", None),
        (None, None, "Units", "Profit"),
        ("North", "Harbour", 120, 1204.5),
        (None, "Station", 35, -310),
        ("South", "Market", "–", 96.2),
    ]
    assert sheet["D3"].number_format == "#,##0.00"


@pytest.mark.parametrize(
    "text, value, number_format",
    [
        ("12.5%", 0.125, "0.0%"),
        ("$1,200.00", 1200, '"$ "#,##0.00'),
        ("2026-03-04", datetime(2026, 3, 4), "yyyy-mm-dd"),
        ("1850-03-04", "1850-03-04", "General"),
        ("007", "007", "General"),
        ("12,345,678,901,234,567.89", "12,345,678,901,234,567.89", "General"),
    ],
)
def test_xlsx_stores_a_value_only_where_excel_keeps_it(text, value, number_format):
    cell = sheets(column_of(text))[0]["A2"]
    assert (cell.value, cell.number_format) == (value, number_format)


def test_text_stays_text_in_xlsx():
    cells = sheets(column_of(*ACTIVE_TEXTS))[0]["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in ACTIVE_TEXTS]


@pytest.mark.parametrize("stream_from", [0, xlsx.STREAM_FROM_CELLS])
def test_xlsx_marks_flagged_cells_and_notes_the_scale(monkeypatch, stream_from):
    monkeypatch.setattr(xlsx, "STREAM_FROM_CELLS", stream_from)
    finding = Finding("total_mismatch", "The total is off by 2", ((4, 3),))
    (sheet,) = sheets(replace(results_table(), findings=(finding,), scale="in millions"))
    assert (sheet["D5"].comment.text, sheet["A1"].comment.text) == (finding.message, "in millions")
    assert sheet["D5"].fill.fgColor.rgb != sheet["D4"].fill.fgColor.rgb


def test_xlsx_sheet_names_are_legal_and_distinct():
    table = replace(results_table(), caption="Profit/loss [restated]: years' end, by region")
    assert [sheet.title[:14] for sheet in sheets(table, table)] == ["1 Profit loss ", "2 Profit loss "]


def test_xlsx_measures_a_sheet_name_as_excel_does():
    assert sheets(replace(results_table(), caption="𝛽" * 40))[0].title == "1 " + "𝛽" * 14


@pytest.mark.parametrize("character, count", [("x", 40_000), ("𝛽", 20_000)])
def test_xlsx_refuses_what_excel_would_cut(character, count):
    with pytest.raises(gridlift.ExportError, match="CSV"):
        written("xlsx", column_of(character * count))


def test_xlsx_names_a_full_disk(monkeypatch, tmp_path):
    def no_space(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(zipfile.ZipFile, "write", no_space)
    monkeypatch.setattr(xlsx, "STREAM_FROM_CELLS", 0)
    with pytest.raises(gridlift.ExportError, match="No space left"):
        gridlift.write(results_table(), tmp_path / "table.xlsx")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "table.csv"
    gridlift.write(results_table(), path)
    before = path.read_bytes()
    with pytest.raises(KeyboardInterrupt), whole_file(path, tmp_path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.parametrize(
    "name, cause", [("absent/t.csv", "cannot write"), ("t.doc", "suffix"), ("t.json", "Document")]
)
def test_write_says_what_is_wrong(tmp_path, name, cause):
    with pytest.raises(gridlift.GridliftError, match=cause):
        gridlift.write(results_table(), tmp_path / name)
