"""`gridlift lab`. Each command imports its work when it runs, so that `--help` is instant."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gridlift.model.extras import missing

if TYPE_CHECKING:
    from gridlift.lab.experiment import Experiment

app = typer.Typer(no_args_is_help=True, help="Fine-tune Table Transformer, and measure whether that helped.")

ConfigFile = Annotated[Path, typer.Option(metavar="FILE", help="Such as configs/minimum.yaml.")]
SplitName = Annotated[Literal["validation", "test"], typer.Option(help="The split to predict and score.")]

EXTRA = {"grits", "matplotlib", "pdfplumber", "reportlab", "scipy", "torch"}

# Each command's module and help. Its function has the command's name.
SEQUENCE = {
    "check-environment": ("environment", "Print versions, and compute on the chosen device."),
    "acquire": ("weights", "Download the pretrained model, and check its hash."),
    "prepare": ("corpus.prepare", "Generate the ledger corpus, or take in your own documents."),
    "inspect-labels": ("pictures", "Draw training labels on their crops."),
    "baseline": ("systems.baselines", "Read the regions with pdfplumber and the geometry engine."),
    "train": ("training.commands", "Train, and pause part of the way."),
    "train-continuous": ("training.commands", "Train from the same start, without a pause."),
    "train-resume": ("training.commands", "Finish the run that `train` began."),
    "verify-resume": ("training.commands", "Print EXACT if both runs are equal, bit for bit."),
    "check-checkpoints": ("training.commands", "Validate the saved files."),
    "predict": ("systems.models", "Read the regions with the pretrained and fine-tuned models."),
    "evaluate": ("scoring.evaluate", "Score every system's tables against the labels."),
    "exercise": ("scoring.exercise", "Show which metrics notice which fault."),
    "plot": ("pictures", "Draw the losses, the comparison and an example."),
}
STEPS = SEQUENCE | {"tune-baseline": ("scoring.tuning", "Find pdfplumber's best settings on validation.")}


@app.command("all")
def run_all(config: ConfigFile, split: SplitName = "test") -> None:
    """Run the whole sequence, from check-environment to plot."""
    lab = _experiment(config, split)
    for number, step in enumerate(SEQUENCE, 1):
        print(f"[{number}/{len(SEQUENCE)}] {step}", file=sys.stderr)
        _run(step, lab)


def _register(step: str) -> None:
    @app.command(step, help=STEPS[step][1])
    def command(config: ConfigFile, split: SplitName = "test") -> None:
        _run(step, _experiment(config, split))


for _step in STEPS:
    _register(_step)


@app.command()
def clean(
    config: ConfigFile,
    outputs_only: Annotated[bool, typer.Option("--outputs-only", help="Keep data and checkpoints.")] = False,
) -> None:
    """Remove outputs/, and the generated data and checkpoints."""
    _experiment(config).clean(outputs_only)


@app.command()
def train_scorers(
    texts: Annotated[Path, typer.Argument(help="Articles to typeset, as gzipped JSON lines.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write the weights here.")],
) -> None:
    """Rebuild the geometry engine's scorers."""
    with _needing_the_extra():
        from gridlift.lab.scorers.training import train_scorers

    train_scorers(texts, out)


def _experiment(config: Path, split: Literal["validation", "test"] = "test") -> "Experiment":
    from gridlift.lab.config import Config
    from gridlift.lab.experiment import Experiment

    return Experiment(Config.read(config), split)


def _run(step: str, lab: "Experiment") -> None:
    with _needing_the_extra():
        module = import_module(f"gridlift.lab.{STEPS[step][0]}")
    getattr(module, step.replace("-", "_"))(lab)
    sys.stdout.flush()


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        package = str(error.name).partition(".")[0]
        if package not in EXTRA:
            raise
        raise missing(package, "lab", "the lab") from None
