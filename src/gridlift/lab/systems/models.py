"""Table Transformer before and after fine-tuning, run by the engine that `extract` uses."""

from functools import partial

from gridlift.lab.experiment import Case, Experiment
from gridlift.lab.systems.predictions import FINE_TUNED, PRETRAINED, run_systems
from gridlift.lab.weights import fine_tuned_weights, pretrained_weights
from gridlift.model.page import Page
from gridlift.model.table import Table
from gridlift.model.tatr_options import TatrOptions
from gridlift.structure.assign import assign_words
from gridlift.structure.crop import Crop
from gridlift.structure.tatr import TatrEngine
from gridlift.structure.tatr.grid import grid_from

REFERENCE = TatrOptions(borders="centres")
REFERENCE_COVERAGE = 0.5


def predict(lab: Experiment) -> None:
    for systems, weights in ((PRETRAINED, pretrained_weights(lab)), (FINE_TUNED, fine_tuned_weights(lab))):
        engine = TatrEngine(TatrOptions(model=weights.path.parent))
        run_systems(lab, systems, partial(_reference_and_default, engine))


def _reference_and_default(engine: TatrEngine, case: Case, page: Page) -> tuple[Table, Table]:
    """Both from one pass through the network."""
    grid, words = engine.grid(page, case.region), page.words.within(case.region)
    seen = grid.provenance
    assert seen.crop_scale
    crop = Crop(seen.region, seen.crop_scale, seen.crop_padding or 0, grid.turns)
    reference = grid_from(seen.predictions, crop, REFERENCE, seen.model_revision)
    return (
        assign_words(reference, words, page.number, REFERENCE_COVERAGE),
        assign_words(grid, words, page.number),
    )
