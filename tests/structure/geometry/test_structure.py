"""One small page for each kind of table, read with the shipped scorers."""

import io

import pypdfium2
import pytest
from typeset import (
    BARE,
    COUNTS,
    GRID,
    ROOM,
    THREE_RULES,
    among_prose,
    assert_read_exactly,
    cells_of,
    content,
    labels_of,
    pdf_of,
    read,
    table,
)

import gridlift
from gridlift.synthetic.drawing import CHINESE, Font
from gridlift.synthetic.styles import Style

FILING = Style(
    horizontals=frozenset({"heads", "spanners", "amounts"}),
    stretch="stub",
    number_align="point",
    header_align="centre",
    number_level=1.0,
    hang=1.0,
    padding=0.1,
    signs_apart=True,
    doubled=True,
)
STATEMENT = [
    ["", "2024", "2023"],
    ["Cash and cash equivalents", "$ 12,480", "$ 9,115"],
    [
        "Receivables, net of the allowance for doubtful accounts and of amounts due from related parties",
        "3,902",
        "4,417",
    ],
    ["Inventories", "(655)", "—"],
    ["Total current assets", "$ 15,727", "$ 13,532"],
]
TWO_LEVELS = content(
    [
        ["Station", "Spring survey", "", "Autumn survey", ""],
        ["", "Trout", "Salmon", "Trout", "Salmon"],
        ["Upper weir", "120", "14", "98", "22"],
        ["Mill pond", "86", "230", "75", "198"],
        ["Old bridge", "342", "57", "310", "64"],
    ],
    [(0, 2, 0, 1), (0, 1, 1, 3), (0, 1, 3, 5)],
    header_rows=2,
)
GROUPS = content(
    [
        ["River", "Station", "Trout", "Salmon"],
        ["Wye", "Upper weir", "120", "14"],
        ["", "Mill pond", "86", "230"],
        ["", "Old bridge", "342", "57"],
        ["Usk", "Ford", "45", "18"],
        ["", "Estuary", "9", "411"],
    ],
    [(1, 4, 0, 1), (4, 6, 0, 1)],
)
SECTIONS = content(
    [
        COUNTS[0],
        ["Fresh water"],
        *([" " + row[0], *row[1:]] for row in COUNTS[1:4]),
        ["Tidal water"],
        [" Estuary", "6.10", "9", "411"],
    ],
    [(1, 2, 0, 4), (5, 6, 0, 4)],
)
WORDY = content(
    [
        ["Risk", "What could happen", "Owner"],
        [
            "Flooding",
            "The lower stations are cut off for several weeks in winter, "
            "and the loggers there cannot be read or replaced until the water falls",
            "Field team",
        ],
        [
            "Theft",
            "Equipment that is left near the footpath goes missing, "
            "with all of the readings that it has stored since the last visit",
            "Warden",
        ],
        ["Funding", "The grant ends before the third season of counts is complete", "Office"],
    ]
)
LISTS = content(
    [
        ["Stage", "Checks"],
        ["Before", "• Charge the loggers\n• Read the forecast for the whole catchment\n• Tell the warden"],
        ["During", "• Count each net twice\n• Note the water level"],
        ["After", "• Dry the nets\n• Copy the readings to the office"],
    ]
)
SPARSE = content(
    [COUNTS[0], ["Upper weir", "", "120", ""], COUNTS[2], ["Old bridge", "0.95", "", ""], COUNTS[4]]
)
ACCOUNTS = content(
    [
        ["项目", "期末余额", "期初余额"],
        ["货币资金", "1,204,500.50", "980,310.25"],
        ["以公允价值计量且其变动计入当期损益的金融资产和其他流动资产", "88,120.00", "-"],
        ["应收账款", "310,442.18", "295,006.90"],
        ["合计", "1,603,062.68", "1,275,317.15"],
    ]
)
GRANTS = content(
    [
        ["NORTHERN FISHERIES AND HATCHERIES CO-OPERATIVE", "7/12/2012", "8.264.250,00", "2.200.000,00"],
        *([f"MILL {n}", "3/12/2012", f"{n}60.000,00", f"{n}2.000,00"] for n in range(1, 6)),
        ["LOWER VALLEY DRAINAGE AND MAINTENANCE SERVICES", "6/12/2012", "234.588,04", "35.188,21"],
        *([f"WEIR {n}", "2/05/2013", f"{n}13.000,00", f"{n}6.770,00"] for n in range(1, 6)),
    ],
    header_rows=0,
)
NOTED = content(
    [
        ["", "Note", "2024", "2023"],
        ["Suppliers", "15", "325", "323"],
        ["Loans and other borrowings", "", "2,850", "2,170"],
        ["Provision for product warranties", "", "579", "427"],
        ["Dividends and interest payable", "", "548", "481"],
        ["Contingencies", "17.a", "783", "874"],
        ["Total liabilities and shareholders' equity", "", "5,085", "4,275"],
    ]
)
CARD = content(
    [
        ["DATE", "DESCRIPTION", "AMOUNT"],
        ["HARBOUR CREDIT CARD"],
        *([f"0{day}/07", f"CORNER SHOP {day}", f"{day}4.20"] for day in range(1, 9)),
    ],
    [(1, 2, 0, 3)],
)
SPREADSHEET = {"body_level": 1.0, "number_level": 1.0, "gutter": 0.4, "padding": 0.05, "stretch": "equal"}

KINDS = {
    "a spreadsheet's later page": (GRANTS, GRID, SPREADSHEET | {"stub_align": "centre"}),
    "groups of columns ruled apart": (TWO_LEVELS, GRID, {"parted": True, "gutter": 1.0}),
    "a sparse column of notes": (NOTED, FILING, {}),
    "a section after a gap": (
        CARD,
        BARE,
        {"header_gap": 1.2, "fills": frozenset({"header"}), "stretch": "cells"},
    ),
    "one row left over": (WORDY.keeping([1], range(3)), GRID, {}),
    "ruled": (content(COUNTS), GRID, {}),
    "three rules": (content(COUNTS), THREE_RULES, {}),
    "borderless": (content(COUNTS), BARE, {"gutter": 2.5}),
    "shaded": (content(COUNTS), BARE, {"fills": frozenset({"header", "zebra"}), "stretch": "cells"}),
    "tiles": (content(COUNTS), BARE, {"fills": frozenset({"cells"}), "fill_gap": 0.2}),
    "two rows": (content(COUNTS[:2]), THREE_RULES, {}),
    "two short columns": (
        content([["Name", "Count"], ["a", "1"], ["b", "2"], ["c", "3"]]),
        GRID,
        {"stretch": "cells", "number_align": "left", "bold": frozenset()},
    ),
    "typewritten": (
        content(COUNTS),
        THREE_RULES,
        {"font": Font("Courier"), "gutter": 0.6, "padding": 0.0, "order": "lines"},
    ),
    "drawn by column": (content(COUNTS), THREE_RULES, {"order": "columns"}),
    "blank cells": (SPARSE, THREE_RULES, {}),
    "spanning headers, ruled": (TWO_LEVELS, GRID, {"header_level": 0.5}),
    "spanning headers, underlined": (TWO_LEVELS, THREE_RULES, {}),
    "spanning headers, flush left": (
        TWO_LEVELS,
        THREE_RULES,
        {"spanner_align": "left", "number_align": "left", "header_level": 0.0, "stretch": "cells"},
    ),
    "rotated headers": (content(COUNTS), GRID, {"upward_headers": True}),
    "row groups, ruled": (GROUPS, GRID, {"span_level": 0.5}),
    "row groups between rules": (
        GROUPS,
        THREE_RULES,
        {"horizontals": THREE_RULES.horizontals | {"groups"}, "span_level": 0.5},
    ),
    "row groups, label on top": (GROUPS, THREE_RULES, {}),
    "section rows": (SECTIONS, THREE_RULES, {}),
    "wrapped, top": (WORDY, THREE_RULES, {}),
    "wrapped, middle": (WORDY, THREE_RULES, {"body_level": 0.5}),
    "wrapped, bottom": (WORDY, THREE_RULES, {"body_level": 1.0}),
    "wrapped, justified": (WORDY, GRID, {"text_align": "justify"}),
    "underlined links": (WORDY, GRID, {"underlines": 0.4}),
    "shaded line by line": (WORDY, GRID, {"fills": frozenset({"header", "zebra", "lines"})}),
    "bullets set apart": (LISTS, GRID, {"marker_gap": 1.2, "paragraph_gap": 0.3}),
    "currency signs apart": (content(STATEMENT), FILING, {}),
    "dot leaders": (content(STATEMENT), FILING, {"leaders": True}),
    "lines broken early": (content(STATEMENT), FILING, {"early_breaks": 1.0}),
    "total set right": (
        content([*COUNTS, ["Total", "", "1,557", "712"]]),
        GRID,
        {"total_align": "right", "stretch": "stub"},
    ),
    "right to left": (content(COUNTS), GRID, {"right_to_left": True}),
    "Chinese": (
        ACCOUNTS,
        THREE_RULES,
        {"font": Font(CHINESE, 12), "number_level": 1.0, "hang": 1.0, "stretch": "equal"},
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_cell_is_right(kind):
    what, style, changes = KINDS[kind]
    assert_read_exactly(among_prose(lambda room: table(what, style, room, **changes)))


def test_the_header_is_as_deep_as_it_was_set():
    assert [each.header_rows for each in read(table(TWO_LEVELS, THREE_RULES))] == [2]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_sideways_table_is_read_upright(degrees):
    drawing, turned = table(TWO_LEVELS, THREE_RULES), io.BytesIO()
    pdf = pypdfium2.PdfDocument(pdf_of(drawing))
    pdf[0].set_rotation(degrees)
    pdf.save(turned)
    assert list(map(cells_of, gridlift.extract(turned.getvalue()).tables)) == labels_of(drawing)


def test_ruled_blank_rows_and_columns_are_kept():
    rows = [[name, "", *rest] for name, *rest in [*COUNTS[:3], [""] * 4, *COUNTS[3:]]]
    (found,) = read(table(content(rows), GRID, stretch="equal"))
    assert found.text_rows() == rows


def test_a_declared_region_with_one_word_is_one_cell():
    (found,) = read(ROOM.paragraph("Alone"), regions=[{"page": 1, "box": [50, 60, 200, 90]}])
    assert found.text_rows() == [["Alone"]]
