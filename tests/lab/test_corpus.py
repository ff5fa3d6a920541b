import json
import shutil
from pathlib import Path
from random import Random

import numpy as np
import pytest
from handmade import make_statement
from pypdfium2 import PdfDocument

import gridlift
from gridlift.lab.config import SPLITS, Config, Ledger, Plumbing
from gridlift.lab.corpus.labels import labelled_cases
from gridlift.lab.corpus.ledger import REGION
from gridlift.lab.corpus.prepare import prepare
from gridlift.lab.experiment import Experiment
from gridlift.lab.scoring.metrics import fault_in
from gridlift.lab.systems.baselines import plumbed, plumber_table
from gridlift.lab.training.views import view_of
from gridlift.model.box import Box
from gridlift.model.errors import InputError, OptionsError
from gridlift.model.grid import Prediction
from gridlift.model.tatr_options import TatrOptions
from gridlift.structure.assign import assign_words
from gridlift.structure.crop import Crop, trimmed
from gridlift.structure.tatr.grid import grid_from
from gridlift.structure.tatr.objects import COLUMN, ROW
from gridlift.structure.tatr.strips import MOST_ROWS
from gridlift.structure.text import text_of

CONFIGS = Path(__file__).parents[2] / "configs"


def prepared(folder, **settings):
    lab = Experiment(
        Config(folder=folder, ledger=Ledger(train=12, validation=2, test=2, pages=2), **settings)
    )
    prepare(lab)
    return lab


def files_of(lab):
    return {path.relative_to(lab.folder): path.read_bytes() for path in lab.folder.rglob("*.*")}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return prepared(tmp_path_factory.mktemp("corpus"))


def test_the_minimum_config_is_the_default_and_has_480_documents():
    config = Config.read(CONFIGS / "minimum.yaml")
    assert config == Config()
    assert [getattr(config.ledger, split) * config.ledger.pages for split in SPLITS] == [336, 72, 72]
    assert Config.read(CONFIGS / "exercise.yaml").ledger == config.ledger


@pytest.mark.parametrize(
    ("text", "message"),
    [("training: {epoch: 3}", "nearest is 'training.epochs'"), ("training: {epochs: 3}", "pause_after")],
)
def test_a_wrong_config_is_explained(tmp_path, text, message):
    (tmp_path / "wrong.yaml").write_text(text)
    with pytest.raises(OptionsError, match=message):
        Config.read(tmp_path / "wrong.yaml")


def test_the_seed_decides_every_byte(lab, tmp_path):
    assert files_of(prepared(tmp_path / "same")) == files_of(lab)
    other = prepared(tmp_path / "other", seed=8)
    assert files_of(other) != files_of(lab)
    assert other.regions.read_bytes() == lab.regions.read_bytes()


def test_no_family_is_in_two_splits(lab):
    families = [{case.name.split("-")[1] for case in lab.cases(split)} for split in SPLITS]
    assert len(set.union(*families)) == sum(map(len, families)) == 16


def test_tables_vary_and_hold_the_hard_cases(lab):
    tables = [table for _, table in labelled_cases(lab, "train")]
    for table in tables:
        body = table.text_rows()[2:]
        assert table.box & REGION == table.box
        assert sum(not any(row) for row in body) == 1
        assert any(
            cell.text.startswith("Quarter") and cell.col_end - cell.col_start == 2 for cell in table.cells
        )
        for cell in table.cells:
            assert text_of(table.words[np.isin(table.words.ids, cell.word_ids)]) == cell.text
    assert 0 < sum(not all(map(any, zip(*table.text_rows()))) for table in tables) < len(tables)
    assert len({table.rows for table in tables}) > 4 < len({table.columns for table in tables})


def test_perfect_predictions_of_the_targets_give_the_label_back(lab):
    for case, label in labelled_cases(lab, "train"):
        with case.opened() as page:
            crop = Crop.fitting(trimmed(page, case.region), 800, 40)
            targets = view_of(page, label, 40).targets
        objects = [Prediction(target.label, 1.0, crop.to_page(target.box)) for target in targets]
        table = assign_words(grid_from(objects, crop, TatrOptions()), label.words, 1)
        assert fault_in(label, table) is None
        assert table.header_rows == 2


def test_a_variant_has_ink_in_just_the_rows_and_columns_that_are_not_blank(lab):
    borderless = [pair for pair in labelled_cases(lab, "train") if pair[0].name[7:9] in ("02", "08")]
    shapes = set()
    for case, label in borderless:
        with case.opened() as page:
            views = [view_of(page, label, 40, Random(seed)) for seed in range(5)]
        for picture, targets in views:
            lines = [target for target in targets if target.label in (ROW, COLUMN)]
            shapes.add(len(lines) - label.rows - label.columns)
            for line in lines:
                assert (np.asarray(picture.crop(line.box)).min() > 200) == line.is_blank
    assert min(shapes) < 0 < max(shapes)


def test_pdfplumber_is_exact_on_a_ruled_table_even_under_a_crop_box(lab, tmp_path):
    case, label = labelled_cases(lab, "train")[0]
    with PdfDocument(case.document) as pdf:
        pdf[0].set_cropbox(20, 30, 612, 742)
        pdf.save(tmp_path / "cropped.pdf")
    cropped = case._replace(document=tmp_path / "cropped.pdf", region=Box(16, 70, 556, 390))
    for each in (case, cropped):
        with each.opened() as page, plumbed(each) as region:
            table = plumber_table(region, Plumbing(), each, page)
        assert fault_in(label, table) is None
        assert [cell.word_ids for cell in table.cells] == [cell.word_ids for cell in label.cells]


@pytest.fixture
def mine(tmp_path):
    """Three statements whose table runs over two pages, each with its result."""
    folder = tmp_path / "mine"
    folder.mkdir()
    for name in "abc":
        make_statement(folder / f"{name}.pdf", pages=2)
        gridlift.write(gridlift.extract(folder / f"{name}.pdf"), folder / f"{name}.json")
    return folder


def test_a_joined_table_is_learnt_a_page_at_a_time(mine, tmp_path):
    (joined,) = gridlift.load(mine / "a.json").tables
    pieces = labelled_cases(prepared(tmp_path, documents=mine), "train")
    assert [case.page for case, _ in pieces] == [1, 2]
    assert [row for _, table in pieces for row in table.text_rows()] == joined.text_rows()
    for case, table in pieces:
        with case.opened() as page:
            targets = view_of(page, table, 40).targets
        assert sum(target.label == ROW for target in targets) == min(table.rows, MOST_ROWS)


def test_subfolders_choose_the_splits(mine, tmp_path):
    for name, split in zip("cab", SPLITS):
        (mine / split).mkdir()
        for path in mine.glob(f"{name}.*"):
            shutil.move(path, mine / split)
    lab = prepared(tmp_path, documents=mine)
    assert [lab.cases(split)[0].document.stem for split in SPLITS] == ["c", "a", "b"]


def test_wrong_own_documents_are_explained_before_anything_is_replaced(mine, tmp_path):
    lab = prepared(tmp_path, documents=mine)
    with pytest.raises(OptionsError, match="keep yours somewhere else"):
        prepared(tmp_path, documents=lab.documents)
    result = json.loads((mine / "a.json").read_text())
    result["source"]["sha256"] = "0"
    (mine / "a.json").write_text(json.dumps(result))
    with pytest.raises(InputError, match="result for another file"):
        prepare(lab)
    (mine / "a.json").unlink()
    with pytest.raises(InputError, match=r"has no a\.json"):
        prepare(lab)
    (mine / "a.pdf").unlink()
    with pytest.raises(InputError, match="too few"):
        prepare(lab)
    assert all(labelled_cases(lab, split) for split in SPLITS)
