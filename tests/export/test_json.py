import io
import json
from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path

import jsonschema
import pytest
from handmade import document_of, results_table, table_of
from hypothesis import given, settings
from hypothesis import strategies as st

import gridlift
from gridlift.export import json as export
from gridlift.model.box import Box
from gridlift.model.document import Document, PageFailure, PageSummary, Source
from gridlift.model.grid import Prediction, Provenance
from gridlift.model.page import Block
from gridlift.model.skew import Skew
from gridlift.model.table import Cell, Finding, SetAside, Table
from gridlift.model.words import Mark, Words

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/result.schema.json").read_text())

numbers = st.floats(-1e4, 1e4, width=32)
shares = st.floats(0, 1, width=32)
texts = st.text(max_size=6)
boxes = st.builds(Box, numbers, numbers, numbers, numbers)
values = st.none() | st.dates() | st.builds(Decimal.scaleb, st.integers().map(Decimal), st.integers(-12, 3))


def some(strategy):
    return st.lists(strategy, max_size=2).map(tuple)


# Left to itself, `builds` fills a named tuple's other fields too, and with numbers that JSON lacks.
provenances = st.builds(
    Provenance,
    boxes,
    some(st.builds(Prediction, texts, shares, boxes)),
    crop_scale=st.none() | numbers,
    skew=st.none() | st.builds(Skew, numbers, boxes),
)


@st.composite
def words(draw):
    count = draw(st.integers(0, 3))

    def column(strategy):
        return [draw(strategy) for _ in range(count)]

    return Words.on_page(
        draw(st.integers(1, 3000)),
        column(texts),
        column(boxes),
        turns=column(st.integers(0, 3)),
        bold=column(st.booleans()),
        marks=column(st.sampled_from(Mark)),
        confidence=column(shares),
    )


@st.composite
def tables(draw):
    rows, columns = draw(st.integers(1, 2)), draw(st.integers(1, 2))
    cells = tuple(
        Cell(
            r,
            r + 1,
            c,
            c + 1,
            1,
            draw(boxes),
            draw(some(st.integers(0, 10**9))),
            draw(texts),
            value=draw(values),
        )
        for r in range(rows)
        for c in range(columns)
    )
    return Table(
        1,
        draw(boxes),
        rows,
        columns,
        cells,
        draw(words()),
        "geometry",
        provenance=draw(some(provenances)),
        caption=draw(st.none() | texts),
        column_paths=draw(some(some(texts))),
        confidence=draw(shares),
        findings=draw(some(st.builds(Finding, texts, texts, st.just(((0, 0),))))),
        set_aside=draw(some(st.builds(SetAside, texts, st.just((7,))))),
    )


documents = st.builds(
    Document,
    st.builds(Source, texts, texts, st.integers(1, 9)),
    some(tables()),
    some(st.builds(PageSummary, st.just(1), numbers, numbers, blocks=some(st.builds(Block, boxes, texts)))),
    some(st.builds(PageFailure, st.just(2), texts)),
    st.just(gridlift.Options().settings()),
)


def as_json(document):
    file = io.BytesIO()
    export.write_json(document, file)
    return file.getvalue()


@settings(max_examples=40, derandomize=True, deadline=None)
@given(documents)
def test_any_document_comes_back_equal_and_fits_the_schema(document):
    content = as_json(document)
    assert gridlift.load(content) == document
    jsonschema.Draft202012Validator(SCHEMA).validate(json.loads(content))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_result_loads_as_windows_saves_it(encoding):
    document = document_of(results_table())
    assert gridlift.load(as_json(document).decode().encode(encoding)) == document


def test_the_published_schema_is_current():
    assert json.loads(json.dumps(export.schema())) == SCHEMA, "run: gridlift schema > docs/result.schema.json"


def test_a_table_written_in_pieces_is_the_same_json(monkeypatch):
    document = document_of(results_table(), results_table())
    whole = as_json(document)
    monkeypatch.setattr(export, "ITEMS_AT_ONCE", 3)
    assert as_json(document) == whole


def test_cells_and_words_have_the_documented_keys():
    table = json.loads(as_json(document_of(table_of([["Amount"], ["(1,234.50)"]]))))["tables"][0]
    assert table["words"][1] == {"id": 1000001, "page": 1, "text": "(1,234.50)", "box": [5, 25, 60, 35]}
    assert table["cells"][1].items() >= {
        ("row_start", 1), ("row_end", 2), ("col_start", 0), ("col_end", 1), ("page", 1),
        ("text", "(1,234.50)"), ("kind", "number"), ("unit", None), ("value", "-1234.50"),
    }  # fmt: skip


@pytest.mark.parametrize("value, text", [(Decimal("1.2E-7"), "0.00000012"), (date(2026, 3, 4), "2026-03-04")])
def test_values_are_written_in_full(value, text):
    table = table_of([["x"]])
    table = replace(table, cells=(table.cells[0]._replace(value=value),))
    assert json.loads(as_json(document_of(table)))["tables"][0]["cells"][0]["value"] == text


@pytest.mark.parametrize(
    "damage, cause",
    [
        (lambda content: content[:200], "not a gridlift result"),
        (lambda content: b'{"tables": []}', "schema_version"),
        (lambda content: content.replace(b'"schema_version":1', b'"schema_version":2'), "upgrade"),
        (lambda content: content.replace(b'"rows":5', b'"rows":6'), "do not fill"),
        (lambda content: content.replace(b'"96.20"', b'"many"'), "not a gridlift result"),
    ],
)
def test_a_damaged_result_is_named_with_its_cause(tmp_path, damage, cause):
    path = tmp_path / "report.json"
    path.write_bytes(damage(as_json(document_of(results_table()))))
    with pytest.raises(gridlift.InputError, match=f"report.json: .*{cause}"):
        gridlift.load(path)
