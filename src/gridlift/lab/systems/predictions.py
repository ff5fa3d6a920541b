"""What each system made of each region, on disk."""

from collections.abc import Callable, Sequence
from pathlib import Path

from gridlift.export.files import write
from gridlift.export.overlay import draw_overlay, found_by_page
from gridlift.lab.console import tracked
from gridlift.lab.experiment import Case, Experiment, created, remove, save_json
from gridlift.meaning import interpret
from gridlift.model.document import Document, PageSummary, Source
from gridlift.model.options import Options
from gridlift.model.page import Page
from gridlift.model.table import Table
from gridlift.reading import open_document

BASELINES = ("pdfplumber", "geometry")
PRETRAINED = ("pretrained-reference", "pretrained-default")
FINE_TUNED = ("fine-tuned-reference", "fine-tuned-default")
SYSTEMS = BASELINES + PRETRAINED + FINE_TUNED

PICTURE = "regions-and-grid.png"
RESULT = "export/table.json"

# A table, or None, for each of several systems, which may share their work.
Extractor = Callable[[Case, Page], Sequence[Table | None]]


def run_systems(lab: Experiment, systems: Sequence[str], extract: Extractor) -> None:
    cases = lab.cases(lab.split)
    remove(*(lab.results / system for system in systems))
    for case in tracked(cases, ", ".join(systems)):
        with open_document(case.document) as reader:
            page = reader.page(case.page)
            for system, table in zip(systems, extract(case, page)):
                _write(lab.results / system / case.name, reader.source, page, table)
    for system in systems:
        print(f"{lab.results / system}: {len(cases)} regions read")


def _write(folder: Path, source: Source, page: Page, table: Table | None) -> None:
    tables = (interpret(table, Options()),) if table else ()
    document = Document(source, tables, (PageSummary(page.number, page.width, page.height),))
    boxes = table.provenance[0].predictions if table else ()
    save_json(folder / "boxes.json", [box._asdict() for box in boxes])
    with created(folder / PICTURE) as file:
        draw_overlay(page, found_by_page(document)[page.number]).save(file, "PNG", compress_level=1)
    (folder / RESULT).parent.mkdir()
    for suffix in (".html", ".csv", ".json"):
        write(document, (folder / RESULT).with_suffix(suffix))
