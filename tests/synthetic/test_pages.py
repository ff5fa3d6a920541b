import gzip
import json

import numpy as np
import pytest
from typeset import cells_of, labels_of

import gridlift
from gridlift.lab.scorers.training import train_scorers
from gridlift.reading import open_document
from gridlift.structure.geometry import GeometryEngine
from gridlift.structure.geometry.scorers import Scorers
from gridlift.synthetic.articles import read_articles
from gridlift.synthetic.content import positions
from gridlift.synthetic.drawing import to_pdf
from gridlift.synthetic.pages import random_page

UNSEEN = range(10**6, 10**6 + 60)  # training counts its seeds from 0


@pytest.fixture
def texts(tmp_path):
    rows = [["Site", "Count"], ["North", "12"], ["", "7"], ["South", "30"]]
    cells = [
        {"row_start": r, "row_end": r + 1, "col_start": c, "col_end": c + 1, "text": text}
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
    ]
    article = {
        "prose": ["Fish were counted at each site. " * 9],
        "references": ["1. A survey."],
        "tables": [{"header_rows": 1, "cells": cells}],
    }
    path = tmp_path / "texts.jsonl.gz"
    path.write_bytes(gzip.compress(json.dumps(article).encode()))
    return path


def test_a_seed_gives_one_page():
    assert to_pdf([random_page(7)]) == to_pdf([random_page(7)]) != to_pdf([random_page(8)])


def test_labels_tile_their_tables_and_hold_their_text():
    tables = [table for seed in UNSEEN for table in random_page(seed).drawing.tables]
    assert len(tables) > 50
    for table in tables:
        covered = sorted(position for span in table.cells for position in positions(span))
        assert covered == list(np.ndindex(len(table.row_borders) - 1, len(table.column_borders) - 1))
        assert {text.cell for text in table.texts} == {
            span for span, text in table.cells.items() if text.strip()
        }


def test_a_label_takes_in_the_blank_below_it(texts):
    (article,) = read_articles(texts)
    assert {entry.text: entry.span for entry in article.tables[0].entries}["North"] == (1, 3, 0, 1)


def test_the_shipped_scorers_read_most_unseen_tables_exactly():
    pages = list(map(random_page, UNSEEN))
    found = list(map(cells_of, gridlift.extract(to_pdf(pages), join=False).tables))
    labelled = [cells for page in pages for cells in labels_of(page.drawing)]
    assert sum(cells in found for cells in labelled) > 0.7 * len(labelled)


def test_training_is_repeatable_and_gives_scorers_that_the_engine_runs(texts, tmp_path):
    for folder in ("first", "second"):
        train_scorers(texts, tmp_path / folder, pages=12, effort=0.0)
    first, second = (
        {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} for name in ("first", "second")
    )
    assert first == second and len(first) == 3
    labelled = next(page for page in map(random_page, UNSEEN) if page.drawing.tables)
    with open_document(to_pdf([labelled])) as reader:
        page, engine = reader.page(1), GeometryEngine(Scorers(tmp_path / "first"))
        assert engine.blocks(page) and engine.grid(page, labelled.drawing.tables[0].box).rows
