"""An experiment's files, and the tables in them that are to be read."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from gridlift.lab.config import Config, Split
from gridlift.model.box import Box
from gridlift.model.errors import InputError
from gridlift.model.options import Options
from gridlift.model.page import Page
from gridlift.model.whole_file import whole_file
from gridlift.reading import open_document


class Case(NamedTuple):
    """One region of one document."""

    document: Path
    number: int  # among the document's regions, from 1
    page: int
    region: Box

    @property
    def name(self) -> str:
        return f"{self.document.stem}-{self.number}"

    @contextmanager
    def opened(self) -> Iterator[Page]:
        with open_document(self.document) as reader:
            yield reader.page(self.page)


@dataclass(frozen=True)
class Experiment:
    config: Config
    split: Split = "test"  # the one that is predicted and scored

    @property
    def folder(self) -> Path:
        return self.config.folder.expanduser()

    @property
    def regions(self) -> Path:
        return self.folder / "data/regions.json"

    @property
    def documents(self) -> Path:
        return self.folder / "data/generated/documents"

    @property
    def labels(self) -> Path:
        return self.folder / "data/generated/labels"

    @property
    def encodings(self) -> Path:
        return self.folder / "data/generated/encodings"

    @property
    def pretrained(self) -> Path:
        return self.folder / "checkpoints/pretrained"

    @property
    def fine_tuned(self) -> Path:
        return self.folder / "checkpoints/fine-tuned"

    @property
    def runs(self) -> Path:
        return self.folder / "checkpoints/runs"

    @property
    def outputs(self) -> Path:
        return self.folder / "outputs"

    @property
    def results(self) -> Path:
        return self.outputs / self.split

    def cases(self, split: Split) -> list[Case]:
        documents = sorted(made_by("prepare", self.documents / split).glob("*.pdf"))
        options = Options.of(regions=made_by("prepare", self.regions))
        return [
            Case(document, number, region.page, Box(*region.box))
            for document in documents
            for number, region in enumerate(options.for_input(document.name).declared_regions, 1)
        ]

    def clean(self, outputs_only: bool) -> None:
        remove(self.outputs)
        if not outputs_only:
            remove(self.documents, self.labels, self.encodings, self.pretrained, self.runs, self.fine_tuned)
            self.regions.unlink(missing_ok=True)


def made_by(command: str, path: Path) -> Path:
    if not path.exists():
        raise InputError(f"{path} is missing; run `gridlift lab {command}` first, with the same config")
    return path


@contextmanager
def created(path: Path) -> Iterator[IO[bytes]]:
    """A file that is whole or absent, and its folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(path, path.parent) as file:
        yield file


def save(path: Path, content: bytes) -> None:
    with created(path) as file:
        file.write(content)


def save_json(path: Path, value: object) -> None:
    save(path, json.dumps(value, indent=1).encode())


def remove(*folders: Path) -> None:
    for folder in filter(Path.exists, folders):
        shutil.rmtree(folder)
