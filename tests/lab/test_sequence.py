"""The commands on the tiny configuration, with the real model."""

import io
import json
import shutil
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from subprocess import run
from typing import NamedTuple
from unittest.mock import patch

import pytest
import torch
import yaml
from safetensors.torch import load_file, save_file

import gridlift
from gridlift.cli import main
from gridlift.lab.commands import SEQUENCE
from gridlift.lab.config import Config
from gridlift.lab.corpus.labels import labelled_cases
from gridlift.lab.experiment import Experiment
from gridlift.lab.systems.predictions import SYSTEMS
from gridlift.lab.training.checkpoints import path_of, read_checkpoint, write_checkpoint
from gridlift.lab.training.run import Run
from gridlift.lab.training.samples import samples_of
from gridlift.lab.training.views import view_of
from gridlift.lab.weights import fine_tuned_weights
from gridlift.structure.tatr.network import Network

TINY = Path(__file__).parents[2] / "configs/tiny.yaml"


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str


def command(line, config=TINY):
    output, errors = io.StringIO(), io.StringIO()
    arguments = ["gridlift", "lab", *line.split(), "--config", str(config)]
    with (
        patch.object(sys, "argv", arguments),
        redirect_stdout(output),
        redirect_stderr(errors),
        pytest.raises(SystemExit) as exit,
    ):
        main()
    return Outcome(exit.value.code, output.getvalue(), errors.getvalue())


def tiny_but(**settings):
    path = Path("changed.yaml")
    path.write_text(yaml.safe_dump(yaml.safe_load(TINY.read_text()) | settings))
    return path


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with chdir(folder):
        outcome = command("all")
    assert outcome.status == 0, outcome.errors
    yield folder, outcome
    shutil.rmtree(folder)


@pytest.fixture
def lab(finished, tmp_path, monkeypatch):
    """A copy of the finished experiment. The lab replaces files and never writes into one, so links do."""
    shutil.copytree(
        finished[0] / "tiny", tmp_path / "tiny", copy_function=lambda a, b: Path(b).hardlink_to(a)
    )
    monkeypatch.chdir(tmp_path)
    yield Experiment(Config.read(TINY))
    shutil.rmtree(tmp_path / "tiny")


def test_the_whole_sequence_runs_and_resumes_exactly(finished, lab):
    _, outcome = finished
    assert "\nEXACT\n" in outcome.output
    assert all(f"] {step}\n" in outcome.errors for step in SEQUENCE)
    metrics = json.loads((lab.results / "metrics.json").read_text())
    assert list(metrics) == list(SYSTEMS)
    assert metrics["pretrained-default"]["cell_f1"] > 0.5
    for system in SYSTEMS:
        folder = lab.results / system / lab.cases("test")[0].name
        files = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
        assert files == {"boxes.json", "regions-and-grid.png"} | {
            f"export/table.{suffix}" for suffix in ("json", "html", "csv")
        }
    assert {path.stem for path in (lab.outputs / "plots").iterdir()} == {"losses", "comparison", "example"}


def test_only_the_decoder_queries_and_heads_move(lab):
    before, after = (load_file(folder / "model.safetensors") for folder in (lab.pretrained, lab.fine_tuned))
    moved = {name for name in before if not before[name].equal(after[name])}
    assert {name.removeprefix("model.").split(".")[0] for name in moved} == {
        "decoder",
        "query_position_embeddings",
        "class_labels_classifier",
        "bbox_predictor",
    }
    inventory = json.loads((lab.fine_tuned / "frozen-weights.json").read_text())
    assert {name for name in before if "encoder." in name or "projection" in name} == set(inventory)


def test_a_frozen_weight_that_moved_is_named(lab):
    path = lab.fine_tuned / "model.safetensors"
    weights = load_file(path)
    weights["model.encoder.layernorm.bias"] = weights["model.encoder.layernorm.bias"] + 1e-6
    path.unlink()
    save_file(weights, path)
    outcome = command("check-checkpoints")
    assert outcome.status == 1
    assert "model.encoder.layernorm.bias is not the pretrained one" in outcome.errors


def test_the_trained_decoder_is_the_one_that_the_engine_runs(lab):
    trained = Run(lab)
    trained.restore(read_checkpoint(lab, "resumed"))
    network = Network(fine_tuned_weights(lab))
    ((case, table),) = labelled_cases(lab, "validation")
    with case.opened() as page:
        outputs = network(view_of(page, table, network.weights.padding).picture)
    with torch.no_grad():
        guesses = trained.decoder(*trained.validation[0].encoding())
    assert network.weights.padding == trained.base.padding
    assert guesses.logits[-1].numpy() == pytest.approx(outputs.logits, abs=2e-3)
    assert guesses.boxes[-1].numpy() == pytest.approx(outputs.boxes, abs=1e-4)


def test_the_encoder_runs_once_for_a_picture(lab):
    network = Network(Run(lab).base)
    with patch.object(network, "encoded", side_effect=AssertionError):
        assert len(list(samples_of(lab, "train", network, lab.config.training.views))) == 3


def forgotten(tensor, name):
    """The state that a run would have if it had not been restored."""
    is_generator = name.startswith(("random/", "order/"))
    return torch.Generator().manual_seed(1).get_state() if is_generator else torch.zeros_like(tensor)


@pytest.mark.parametrize(
    ("part", "first_difference"),
    [("random", "random/cpu"), ("order", "order/generator"), ("optimiser", "losses/training")],
)
def test_resuming_without_a_part_of_the_state_is_not_exact(lab, part, first_difference):
    paused = read_checkpoint(lab, "paused")
    lost = {name: forgotten(each, name) for name, each in paused.tensors.items() if name.startswith(part)}
    write_checkpoint(lab, "paused", paused._replace(tensors=paused.tensors | lost))
    path_of(lab, "resumed").unlink()
    assert command("train-resume").status == 0
    outcome = command("verify-resume")
    assert (outcome.status, outcome.output) == (1, "")
    assert f"first in {first_difference}[" in outcome.errors
    resumed, continuous = (read_checkpoint(lab, name).tensors for name in ("resumed", "continuous"))
    assert not resumed["weights/class_labels_classifier.bias"].equal(
        continuous["weights/class_labels_classifier.bias"]
    )


@pytest.mark.parametrize("part", ["random", "optimiser"])
def test_a_checkpoint_that_lacks_a_part_is_refused(lab, part):
    resumed = read_checkpoint(lab, "resumed")
    kept = {name: tensor for name, tensor in resumed.tensors.items() if not name.startswith(part)}
    write_checkpoint(lab, "resumed", resumed._replace(tensors=kept))
    for step in ("verify-resume", "train-resume"):
        outcome = command(step)
        assert outcome.status == 1
        assert f"lacks the {part} state" in outcome.errors


@pytest.mark.parametrize(
    ("damage", "message"),
    [(lambda data: data[:-100], "cannot be read"), (lambda data: data[:-4] + b"oops", "has changed")],
)
def test_a_damaged_checkpoint_is_refused(lab, damage, message):
    path = path_of(lab, "paused")
    content = path.read_bytes()
    path.unlink()
    path.write_bytes(damage(content))
    outcome = command("check-checkpoints")
    assert outcome.status == 1
    assert message in outcome.errors


def test_a_run_is_not_resumed_with_other_settings(lab):
    changed = tiny_but(training={**lab.config.training.model_dump(), "learning_rate": 0.1})
    outcome = command("train-resume", changed)
    assert outcome.status == 2
    assert "other learning_rate" in outcome.errors


def test_predictions_need_no_labels(lab):
    before = {path: path.read_bytes() for path in lab.results.glob("*/*/export/table.json")}
    for folder in (lab.labels, lab.encodings, lab.outputs):
        shutil.rmtree(folder)
    assert command("baseline").status == command("predict").status == 0
    assert len(before) == 2 * len(SYSTEMS)
    assert {path: path.read_bytes() for path in before} == before
    assert "run `gridlift lab prepare` first" in command("evaluate").errors


def test_predictions_of_another_corpus_are_not_scored(lab):
    other = tiny_but(seed=8)
    assert command("prepare", other).status == 0
    assert "of an earlier corpus or model" in command("evaluate", other).errors


def test_extract_runs_the_fine_tuned_model_without_pytorch(lab):
    case = lab.cases("test")[0]
    script = "import sys; sys.modules['torch'] = None; from gridlift.cli import main; main()"
    flags = f"--engine tatr --model {lab.fine_tuned} --regions {lab.regions} --out found --format json"
    run([sys.executable, "-c", script, "extract", case.document, *flags.split()], check=True)
    (found,) = gridlift.load(f"found/{case.document.stem}.json").tables
    (predicted,) = gridlift.load(lab.results / "fine-tuned-default" / case.name / "export/table.json").tables
    assert found.text_rows() == predicted.text_rows()
    assert found.provenance[0].model_revision == fine_tuned_weights(lab).revision


def test_own_documents_are_trained_on_and_scored(lab):
    mine = Path("mine")
    mine.mkdir()
    for document in sorted(lab.documents.glob("*/*.pdf"))[:3]:
        shutil.copy(document, mine)
        gridlift.write(gridlift.extract(document), mine / f"{document.stem}.json")
    shutil.rmtree(lab.outputs)
    config = tiny_but(documents="mine")
    for step in ("prepare", "train", "baseline"):
        assert command(step, config).status == 0
    assert command("evaluate", config).status == 0
    metrics = json.loads((lab.results / "metrics.json").read_text())
    assert metrics["geometry"]["tables"] == 1
    assert metrics["geometry"]["cell_f1"] > 0.9


def test_the_exercise_shows_which_metrics_notice(lab):
    merged, digit = (lab.outputs / "exercise.md").read_text().splitlines()[-2:]
    assert "Cell F1" not in merged
    assert digit == "- One digit changed: noticed by all but Merged cells; Cell F1; Word F1; GriTS Top."


def test_tuning_prints_settings_that_a_config_accepts(lab):
    settings = yaml.safe_load(command("tune-baseline").output)
    assert len(Config.read(tiny_but(**settings)).pdfplumber) == 2


def test_clean_removes_only_what_it_is_asked_to(lab):
    theirs = lab.folder / "checkpoints/theirs.pt"
    theirs.touch()
    kept = {path for path in lab.folder.rglob("*.*") if lab.outputs not in path.parents}
    assert command("clean --outputs-only").status == 0
    assert set(lab.folder.rglob("*.*")) == kept
    assert command("clean").status == 0
    assert list(lab.folder.rglob("*.*")) == [theirs]


def test_a_step_out_of_order_names_the_one_to_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for step, needed in (("train", "acquire"), ("baseline", "prepare"), ("verify-resume", "train-resume")):
        outcome = command(step)
        assert outcome.status == 1
        assert f"run `gridlift lab {needed}` first" in outcome.errors


def test_a_missing_extra_is_named_with_its_install_command():
    script = "import sys; sys.modules['torch'] = None; from gridlift.cli import main; main()"
    done = run(
        [sys.executable, "-c", script, "lab", "train", "--config", TINY], capture_output=True, text=True
    )
    assert done.stderr == 'error: the lab needs torch; run: pip install "gridlift[lab]"\n'
