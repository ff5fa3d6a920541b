import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from handmade import HEADER, STATEMENT_BOX, make_statement

import gridlift

EDIT = {"op": "edit_text", "row": 1, "column": 1, "text": "Typed"}


@pytest.fixture
def document(server, statement):
    return server.upload(statement)


def ids(server, document):
    return [table["id"] for table in server.get(f"{document}/tables")]


def tables(server, document, **query):
    return gridlift.load(server.client.get(f"{document}/exports/json", params=query).content).tables


def change(server, document, which=0, **change):
    return server.correct(document, ids(server, document)[which], **change).raise_for_status().json()


def undo(server, document, outcome):
    return server.client.delete(f"{document}/corrections/{outcome['correction']}")


def test_corrections_show_in_the_result_and_the_original_is_kept(server, document):
    original = tables(server, document)
    edit = change(server, document, **EDIT)
    merge = change(server, document, op="merge_cells", row_start=1, row_end=2, col_start=0, col_end=2)
    cell = server.get(document)["result"]["tables"][0]["cells"][4]
    assert (cell["text"], cell["edited"], cell["col_end"]) == ("A0 Typed", True, 2)
    assert tables(server, document, original=True) == original
    assert [each["change"]["op"] for each in server.get(f"{document}/corrections")] == [
        "edit_text",
        "merge_cells",
    ]

    assert [undo(server, document, each).status_code for each in (edit, merge, edit, edit)] == [
        409,
        200,
        200,
        404,
    ]
    assert tables(server, document) == original
    assert len(list((server.data / "documents" / document.rpartition("/")[2]).iterdir())) == 2


def test_of_people_who_correct_one_table_together_one_succeeds(server, document):
    (table,) = ids(server, document)
    texts = [f"Version {number}" for number in range(6)]
    with ThreadPoolExecutor(len(texts)) as people:
        statuses = list(
            people.map(
                lambda text: server.correct(document, table, **EDIT | {"text": text}).status_code, texts
            )
        )
    assert sorted(statuses) == [201] + [409] * 5
    assert tables(server, document)[0].text_rows()[1][1] == texts[statuses.index(201)]


def test_people_on_different_tables_do_not_hinder_each_other(server, statement):
    document = server.upload(statement, join="false")
    assert [server.correct(document, id, **EDIT).status_code for id in ids(server, document)] == [201, 201]


def test_a_table_is_reached_only_through_its_own_document(server, document, statement):
    other = server.upload(statement)
    edit = change(server, document, **EDIT)
    assert server.correct(other, ids(server, document)[0], **EDIT).status_code == 404
    assert undo(server, other, edit).status_code == 404


def test_separating_joining_and_removing_keep_the_order(server, document):
    change(server, document, op="separate", row=10)
    change(server, document, **EDIT)
    assert [table.rows for table in tables(server, document)] == [10, 63]
    removal = change(server, document, op="remove")
    assert [table.rows for table in tables(server, document)] == [63]
    undo(server, document, removal)
    change(server, document, op="join", lower=ids(server, document)[1])
    assert [(table.rows, table.text_rows()[1][1]) for table in tables(server, document)] == [(73, "Typed")]


def test_a_region_is_extracted_in_place_of_a_table(server, document):
    def extract(box):
        body = {"regions": [{"page": 2, "box": box}], "replaces": ids(server, document)}
        return server.client.post(f"{document}/tables", json=body)

    assert "holds no text" in extract([0, 0, 20, 20]).json()["detail"]
    assert extract(STATEMENT_BOX).status_code == 201
    assert [(table.page, table.rows) for table in tables(server, document)] == [(2, 7)]


@pytest.mark.parametrize(
    "wrong", [{"op": "paint"}, {"op": "edit_text"}, EDIT | {"row": 999}, {"op": "separate", "row": 0}]
)
def test_a_wrong_correction_gets_one_line(server, document, wrong):
    response = server.correct(document, ids(server, document)[0], **wrong)
    assert response.status_code == 422 and isinstance(response.json()["detail"], str)


def test_a_template_from_one_document_reads_the_next(server, document, tmp_path):
    change(server, document, op="remove_border", axis="column", index=1)
    template = server.client.get(f"{document}/tables/{ids(server, document)[0]}/template").content
    files = {"file": make_statement(tmp_path / "next.pdf", seed=50).read_bytes(), "template": template}
    (table,) = gridlift.load(server.client.post("/api/extract", files=files).content).tables
    assert table.text_rows()[0] == ["Item Description", *HEADER[2:]] and table.rows == 7


def test_only_approved_tables_become_labels(server, statement):
    document = server.upload(statement, name="labelled.pdf", join="false")
    change(server, document, 1, **EDIT)
    change(server, document, 1, op="approve")
    archive = zipfile.ZipFile(io.BytesIO(server.client.get("/api/labels").content))
    stem = f"labelled-{document.rpartition('/')[2][:8]}"
    assert archive.read(f"{stem}.pdf") == statement.read_bytes()
    (table,) = gridlift.load(archive.read(f"{stem}.json")).tables
    assert (table.page, table.approved, table.text_rows()[1][1]) == (2, True, "Typed")
