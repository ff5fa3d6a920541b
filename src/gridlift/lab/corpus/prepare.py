"""Documents, regions and labels, in three splits."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from gridlift.export.json import load, write_json
from gridlift.lab.config import SPLITS, Config, Split
from gridlift.lab.console import markdown_table, tracked
from gridlift.lab.corpus.labels import is_merged, labelled_cases, unjoined
from gridlift.lab.corpus.ledger import REGION, family, ledger_page
from gridlift.lab.experiment import Experiment, created, remove, save, save_json
from gridlift.model.box import Box
from gridlift.model.document import Document
from gridlift.model.errors import InputError, OptionsError
from gridlift.model.grid import Grid, Provenance, Span
from gridlift.model.page import Page
from gridlift.model.table import Table
from gridlift.reading import open_document
from gridlift.structure.assign import assign_words
from gridlift.synthetic.chance import Chance
from gridlift.synthetic.drawing import LabelledTable, to_pdf

HELD_OUT = 0.15  # of the user's documents, for validation and again for the test


class Ledger(NamedTuple):
    split: Split
    family: int
    number: int

    @property
    def name(self) -> str:
        return f"ledger-{self.family:02}-{self.number}"


class Own(NamedTuple):
    split: Split
    path: Path
    labels: Document


def prepare(lab: Experiment) -> None:
    if lab.config.documents:
        _take_in(lab, lab.config.documents.expanduser())
    else:
        _generate(lab)
    header = "split", "families", "documents", "tables", "cells", "merged cells"
    print(markdown_table(header, *(_counts(lab, split) for split in SPLITS)))


def _generate(lab: Experiment) -> None:
    seed, ledgers = lab.config.seed, _ledgers(lab.config)
    _start_afresh(lab, {ledger.name: [(1, REGION)] for ledger in ledgers})
    for ledger in tracked(ledgers, "Generating"):
        chance = Chance(f"{seed} page {ledger.family} {ledger.number}")
        page = ledger_page(family(seed, ledger.family), chance)
        pdf = to_pdf([page])
        with open_document(pdf) as reader:
            table = _label(page.drawing.tables[0], reader.page(1))
            source = reader.source._replace(name=f"{ledger.name}.pdf")
        _store(lab, ledger.split, ledger.name, pdf, Document(source, (table,)))


def _ledgers(config: Config) -> list[Ledger]:
    families = count()
    return [
        Ledger(split, family, number)
        for split in SPLITS
        for family in islice(families, getattr(config.ledger, split))
        for number in range(config.ledger.pages)
    ]


def _label(drawn: LabelledTable, page: Page) -> Table:
    """Word ids are the reader's. The text is the generator's, so that a misreading counts as a fault."""
    merged = tuple(filter(is_merged, drawn.cells))
    xs, ys = tuple(drawn.column_borders), tuple(drawn.row_borders)
    grid = Grid(xs, ys, "generator", Provenance(REGION), merged, drawn.header_rows)
    table = assign_words(grid, page.words.within(REGION), page.number)
    return replace(table, cells=tuple(c._replace(text=drawn.cells[Span(*c[:4])]) for c in table.cells))


def _take_in(lab: Experiment, folder: Path) -> None:
    if folder.resolve().is_relative_to(lab.documents.parent.resolve()):
        raise OptionsError(f"documents: the lab rewrites {lab.documents.parent}; keep yours somewhere else")
    documents = list(_own_documents(folder, lab.config.seed))
    regions = {
        own.path.stem: [(table.page, table.provenance[0].region) for table in own.labels.tables]
        for own in documents
    }
    if len(regions) < len(documents):
        raise InputError(f"{folder}: two PDFs have the same name; rename one, with its JSON")
    _start_afresh(lab, regions)
    for own in documents:
        _store(lab, own.split, own.path.stem, own.path.read_bytes(), own.labels)


def _own_documents(folder: Path, seed: int) -> Iterator[Own]:
    """Split by their subfolders where those are named for the splits, and otherwise by lot."""
    if all((folder / split).is_dir() for split in SPLITS):
        groups = [_labelled_pdfs(folder / split) for split in SPLITS]
    else:
        found = _labelled_pdfs(folder)
        random.Random(seed).shuffle(found)
        held = max(1, round(HELD_OUT * len(found)))
        groups = [found[2 * held :], found[held : 2 * held], found[:held]]
    if not all(groups):
        raise InputError(
            f"{folder}: too few PDFs with tables to fill three splits; add NAME.pdf and NAME.json"
        )
    return (Own(split, *each) for split, group in zip(SPLITS, groups) for each in group)


def _labelled_pdfs(folder: Path) -> list[tuple[Path, Document]]:
    paths = sorted(folder.glob("*.[pP][dD][fF]"))
    pairs = ((path, _labels_beside(path)) for path in paths if not path.name.startswith("."))
    return [(path, labels) for path, labels in pairs if labels.tables]


def _labels_beside(pdf: Path) -> Document:
    path = pdf.with_suffix(".json")
    if not path.exists():
        raise InputError(f"{pdf} has no {path.name} beside it; add its corrected result, or move it away")
    labels = load(path)
    with open_document(pdf) as reader:
        if reader.source.sha256 != labels.source.sha256:
            raise InputError(f"{path} is the result for another file than {pdf.name}; extract it again")
    return unjoined(labels)


def _start_afresh(lab: Experiment, regions: dict[str, list[tuple[int, Box]]]) -> None:
    remove(lab.documents, lab.labels)
    listed = {f"{name}.pdf": _as_json(its_regions) for name, its_regions in regions.items()}
    save_json(lab.regions, listed)


def _as_json(regions: Iterable[tuple[int, Box]]) -> list[object]:
    return [{"page": page, "box": box} for page, box in regions]


def _store(lab: Experiment, split: Split, name: str, pdf: bytes, labels: Document) -> None:
    save(lab.documents / split / f"{name}.pdf", pdf)
    with created(lab.labels / split / f"{name}.json") as file:
        write_json(labels, file)


def _counts(lab: Experiment, split: Split) -> tuple[object, ...]:
    cases, tables = zip(*labelled_cases(lab, split))
    spans = [Span(*cell[:4]) for table in tables for cell in table.cells]
    families = "-" if lab.config.documents else getattr(lab.config.ledger, split)
    documents = len({case.document for case in cases})
    return split, families, documents, len(tables), len(spans), sum(map(is_merged, spans))
