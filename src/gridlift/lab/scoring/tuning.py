"""A fair choice of pdfplumber's settings: the best on the validation split."""

from itertools import product
from typing import get_args

import yaml

from gridlift.lab.config import Plumbing, Strategy
from gridlift.lab.console import tracked
from gridlift.lab.corpus.labels import labelled_cases
from gridlift.lab.experiment import Case, Experiment
from gridlift.lab.scoring.metrics import scores
from gridlift.lab.systems.baselines import plumbed, plumber_table
from gridlift.model.table import Table

CANDIDATES = [
    Plumbing(
        vertical_strategy=down, horizontal_strategy=across, snap_tolerance=snap, min_words_vertical=words
    )
    for down, across in product(get_args(Strategy), repeat=2)
    for snap in (3, 6, 9)
    for words in ((3, 5) if down == "text" else (3,))
]


def tune_baseline(lab: Experiment) -> None:
    """The best settings to try first, and then the best for the regions in which those find no table."""
    cases, labels = zip(*labelled_cases(lab, "validation"))
    found = dict(zip(CANDIDATES, zip(*map(_tables, tracked(cases, "Trying settings")))))

    def merit(*order: Plumbing) -> tuple[int, float]:
        tables = (next(filter(None, attempts), None) for attempts in zip(*(found[each] for each in order)))
        result = scores(list(zip(labels, tables)))
        return result.exact_tables, result.end_to_end_content_accuracy

    first = max(CANDIDATES, key=merit)
    second = max(CANDIDATES, key=lambda fallback: merit(first, fallback))
    exact, content = merit(first, second)
    print(f"# On validation: {exact} of {len(cases)} exact, and {content:.4f} of the content, end to end.")
    print(yaml.safe_dump({"pdfplumber": [first.model_dump(), second.model_dump()]}, sort_keys=False), end="")


def _tables(case: Case) -> list[Table | None]:
    with case.opened() as page, plumbed(case) as region:
        return [plumber_table(region, settings, case, page) for settings in CANDIDATES]
