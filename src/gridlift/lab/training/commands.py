"""Training with a pause and without one, and the checks on what both leave."""

import time

from gridlift.lab.experiment import Experiment
from gridlift.lab.training.checkpoints import (
    WRITERS,
    changed_settings,
    differences,
    path_of,
    read_checkpoint,
    write_checkpoint,
)
from gridlift.lab.training.frozen import verify_frozen, write_model
from gridlift.lab.training.run import Run
from gridlift.model.errors import ModelError, OptionsError


def train(lab: Experiment) -> None:
    run = Run(lab)
    path_of(lab, "resumed").unlink(missing_ok=True)
    _advance(lab, run, "paused", lab.config.training.pause_after)


def train_continuous(lab: Experiment) -> None:
    _finish(lab, Run(lab), "continuous")


def train_resume(lab: Experiment) -> None:
    """It also takes up a `train` or a `train-resume` that was interrupted."""
    name = "resumed" if path_of(lab, "resumed").exists() else "paused"
    checkpoint, run = read_checkpoint(lab, name), Run(lab)
    if changed := changed_settings(checkpoint.settings, run.settings()):
        raise OptionsError(
            f"{path_of(lab, name)} was trained with other {', '.join(changed)}; "
            "undo the change, or start again with `gridlift lab train`"
        )
    run.restore(checkpoint)
    _finish(lab, run, "resumed")


def _finish(lab: Experiment, run: Run, name: str) -> None:
    _advance(lab, run, name, lab.config.training.epochs)
    write_model(lab, run.base, {name: weight.detach() for name, weight in run.weights.items()})
    verify_frozen(lab)


def _advance(lab: Experiment, run: Run, name: str, epochs: int) -> None:
    wall, cpu = time.monotonic(), time.process_time()
    while run.epochs < epochs:
        training, validation = run.epoch()
        if not training < float("inf"):
            raise OptionsError("the loss is no longer finite; lower training.learning_rate")
        write_checkpoint(lab, name, run.checkpoint())
        times = f"{time.monotonic() - wall:.0f} s, {time.process_time() - cpu:.0f} s of CPU"
        print(
            f"epoch {run.epochs}: loss {training:.4f}, on validation {validation:.4f} ({times})", flush=True
        )


def verify_resume(lab: Experiment) -> None:
    resumed, continuous = read_checkpoint(lab, "resumed"), read_checkpoint(lab, "continuous")
    if difference := next(differences(resumed, continuous), None):
        raise ModelError(f"the resumed and the continuous run differ, first in {difference}")
    if resumed.epochs < lab.config.training.epochs:
        raise ModelError(f"both runs stop after epoch {resumed.epochs}; finish them")
    print("EXACT")


def check_checkpoints(lab: Experiment) -> None:
    for name in [name for name in WRITERS if path_of(lab, name).exists()] or ["paused"]:
        checkpoint = read_checkpoint(lab, name)
        print(f"{path_of(lab, name)}: sound, at epoch {checkpoint.epochs}")
    if lab.fine_tuned.exists():
        verify_frozen(lab)
