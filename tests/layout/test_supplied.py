"""Supplied blocks, from the file to the tables."""

import json

import pytest
from handmade import gridlift_command
from notes_page import PIXELS, TABLES, TEXT_AREA, layout_of, make_notes, scanned

import gridlift

ONE_BLOCK = layout_of(("text", TEXT_AREA))
AGEING, COUNTERPARTIES, INVENTORIES = TABLES.values()
AGEING_BOX = [200, 400, 1480, 740]


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    return make_notes(tmp_path_factory.mktemp("notes") / "notes.pdf")


def rows_in(path, layout, **options):
    return [table.text_rows() for table in gridlift.extract(path, layout=layout | options).tables]


def saved(layout, path):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(layout))
    return path


@pytest.mark.parametrize("form", ["native", "scan"])
def test_three_tables_in_one_text_block_come_out_exactly(notes, tmp_path, form):
    path = notes if form == "native" else scanned(notes, tmp_path / "scan.pdf")
    document = gridlift.extract(path, layout=ONE_BLOCK)
    assert [table.text_rows() for table in document.tables] == list(TABLES.values())
    assert [table.caption[3:].strip() for table in document.tables] == [heading[3:] for heading in TABLES]
    assert {table.original_category for table in document.tables} == {"text"}
    prose = document.pages[0].blocks[0]
    assert (prose.category, prose.reason.split(",")[0]) == ("text", "split from a promoted block")


def test_a_promoted_block_goes_through_any_engine(notes):
    tables = gridlift.extract(notes, layout=ONE_BLOCK, engine="tatr").tables
    assert [(table.engine, table.original_category) for table in tables] == [("tatr", "text")] * 3


def test_a_page_of_prose_goes_back_to_text(tmp_path):
    document = gridlift.extract(make_notes(tmp_path / "prose.pdf", {}, prose_lines=30), layout=ONE_BLOCK)
    (block,) = document.pages[0].blocks
    assert (document.tables, block.category) == ((), "text")
    assert block.reason.startswith("promoted by size") and block.reason.endswith("its words form no table")


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({}, 1),
        ({"promote_by_content": False}, 0),
        ({"preset": "strict"}, 0),
        ({"preset": "strict", "promote_by_content": True}, 1),
        ({"convert_large_text_to_table": False, "promote_by_content": True}, 0),
        ({"preset": "off"}, 0),
    ],
)
def test_a_small_block_is_promoted_by_its_content(notes, options, count):
    assert rows_in(notes, layout_of(("text", AGEING_BOX)), **options) == [AGEING] * count


def test_a_table_cut_into_a_block_a_column_comes_out_whole(notes):
    columns = [("text", [left, 400, right, 740]) for left, right in ((200, 600), (700, 1050), (1100, 1480))]
    document = gridlift.extract(notes, layout=layout_of(*columns))
    assert [table.text_rows() for table in document.tables] == [AGEING]
    assert len(document.pages[0].blocks) == 1


def test_a_table_inside_a_text_block_is_read_once_and_the_rest_by_content(notes):
    layout = layout_of(("TABLE_BODY", AGEING_BOX), ("text", TEXT_AREA))
    assert rows_in(notes, layout) == [AGEING, COUNTERPARTIES, INVENTORIES]
    assert rows_in(notes, layout, promote_by_content=False) == [AGEING]


def test_supplied_blocks_replace_detection_and_unknown_ones_pass_through(notes):
    document = gridlift.extract(notes, layout=layout_of(("Seal", [0, 0, 827, 1169])))
    assert document.tables == ()
    assert [(block.category, block.box) for block in document.pages[0].blocks] == [
        ("Seal", (0, 0, 297.5, 421))
    ]


def test_an_unlisted_page_gets_our_own_detection(notes):
    assert rows_in(notes, layout_of(page=2)) == list(TABLES.values())


def test_a_table_block_without_text_is_reported(notes):
    document = gridlift.extract(notes, layout=layout_of(("table", [200, 2100, 1400, 2300])))
    assert (document.tables, "holds no text" in document.failures[0].message) == ((), True)


def test_a_path_joins_the_options_of_a_config_whose_own_path_starts_beside_it(notes, tmp_path):
    small = saved(layout_of(("text", AGEING_BOX)), tmp_path / "small.json")
    (config := tmp_path / "c.yaml").write_text("layout:\n  file: small.json")
    assert len(gridlift.extract(notes, config=config).tables) == 1
    config.write_text("layout:\n  preset: off")
    assert gridlift.extract(notes, config=config, layout=small).tables == ()


def test_the_command_takes_a_folder_logs_promotions_and_sees_a_changed_layout(tmp_path):
    for stem in "abc":
        make_notes(tmp_path / f"{stem}.pdf")
    saved(ONE_BLOCK, tmp_path / "blocks/a.json")
    saved([], tmp_path / "blocks/b.json")
    arguments = "extract", "a.pdf", "b.pdf", "c.pdf", "--out", "out", "-j", "1", "-v", "--layout"
    first = gridlift_command(*arguments, "blocks", cwd=tmp_path)
    assert first.returncode == 1
    for line in ("page 1: 1 text block promoted", "b.json: not a layout", "c.pdf: there is no"):
        assert line in first.stderr
    assert len(gridlift.load(tmp_path / "out/a.json").tables) == 3

    saved(layout_of(("text", AGEING_BOX)), tmp_path / "blocks/a.json")
    gridlift_command(*arguments, "blocks", cwd=tmp_path)
    assert len(gridlift.load(tmp_path / "out/a.json").tables) == 1

    shared = gridlift_command(*arguments, "blocks/a.json", cwd=tmp_path)
    assert (shared.returncode, "describes one input" in shared.stderr) == (2, True)


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ([{"bbox": TEXT_AREA, "category": "text"}], "not a layout"),
        (layout_of(("text", [100, 900, 500, 300])), "blocks.0.bbox: ends before it starts"),
        (layout_of(("text", [1, 2, 3])), "four numbers"),
        (layout_of(("text", [0.1, 0.1, 0.9, 0.9])), "shares of the page"),
        (layout_of(("text", [2000, 100, 2400, 300])), "off the page"),
        (layout_of((5, TEXT_AREA)), "category"),
        (layout_of(page=0), "count from 1"),
        ({"pages": ONE_BLOCK["pages"] * 2}, "listed twice"),
        ({"pages": [{"page": 1, "blocks": []}]}, "width"),
        ({"pages": [{"page": 1, **PIXELS}]}, "blocks"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(notes, tmp_path, layout, cause):
    with pytest.raises(gridlift.OptionsError, match=f"blocks.json: .*{cause}"):
        gridlift.extract(notes, layout=saved(layout, tmp_path / "blocks.json"))
