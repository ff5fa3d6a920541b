import io
from dataclasses import replace

import pytest
import typeset
from handmade import HEADER, STATEMENT_BOX, make_statement, statement_rows

import gridlift
from gridlift.engines import engine_for
from gridlift.pipeline import assemble, read_pages
from gridlift.reading import open_document
from gridlift.structure.geometry import GeometryEngine


@pytest.fixture
def statement(tmp_path):
    return make_statement(tmp_path / "statement.pdf", pages=3)


def test_a_path_bytes_and_a_file_give_the_same_tables(statement):
    tables = gridlift.extract(statement, join=False).tables
    assert [table.text_rows() for table in tables] == [[HEADER, *statement_rows(page)] for page in (1, 2, 3)]
    for source in (str(statement), statement.read_bytes(), io.BytesIO(statement.read_bytes())):
        assert gridlift.extract(source, join=False).tables == tables


def test_keywords_override_options_which_override_a_config(statement, tmp_path):
    (tmp_path / "c.yaml").write_text("pages: 1\njoin: false\nlocale: de-DE")
    options = gridlift.Options(pages="2", locale="en-GB")
    settings = gridlift.extract(statement, options, config=tmp_path / "c.yaml", pages=3).settings
    assert (settings["pages"], settings["locale"], settings["join"]) == ("3", "en-GB", False)


def test_a_real_result_loads_back_equal(statement, tmp_path):
    document = gridlift.extract(statement)
    gridlift.write(document, tmp_path / "result.json")
    assert gridlift.load(tmp_path / "result.json") == document


def test_only_declared_regions_are_read_and_a_wrong_one_costs_no_other(statement):
    regions = [{"page": 2, "box": STATEMENT_BOX}, "2:900,900,990,990", "3:50,600,500,700", "9:1,1,50,50"]
    document = gridlift.extract(statement, regions=regions)
    assert [table.text_rows() for table in document.tables] == [[HEADER, *statement_rows(2)]]
    causes = [(2, "off the page"), (3, "holds no text"), (9, "no page 9")]
    assert [
        (f.page, cause) for f, (_, cause) in zip(document.failures, causes) if cause in f.message
    ] == causes


def test_a_fault_on_one_page_is_reported_beside_the_tables_of_the_others(statement):
    options = gridlift.Options()
    sound = engine_for(options)

    class FailsOnPageTwo:
        grid = sound.grid

        def blocks(self, page):
            return [][0] if page.number == 2 else sound.blocks(page)

    with open_document(statement) as reader:
        document = assemble(reader.source, read_pages(reader, [1, 2, 3], options, FailsOnPageTwo()), options)
    assert [table.page for table in document.tables] == [1, 3]
    assert [(failure.page, "IndexError" in failure.message) for failure in document.failures] == [(2, True)]


def test_doubt_that_a_block_is_a_table_flags_the_table():
    class Doubtful(GeometryEngine):
        def blocks(self, page):
            return [replace(block, score=0.8) for block in super().blocks(page)]

    pdf, options = (
        typeset.pdf_of(typeset.table(typeset.content(typeset.COUNTS), typeset.GRID)),
        gridlift.Options(),
    )
    with open_document(pdf) as reader:
        (sure,), (doubted,) = (
            assemble(reader.source, read_pages(reader, [1], options, engine), options).tables
            for engine in (GeometryEngine(), Doubtful())
        )
    assert (sure.needs_review, doubted.needs_review) == (False, True)
