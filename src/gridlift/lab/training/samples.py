"""Views as the decoder gets them: through the frozen encoder, whose output is kept on disk."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from safetensors.torch import save as serialised
from torch import Tensor

from gridlift.lab.config import Split
from gridlift.lab.console import tracked
from gridlift.lab.corpus.labels import labelled_cases
from gridlift.lab.experiment import Experiment, save
from gridlift.lab.training.loss import Targets
from gridlift.lab.training.views import View, view_of
from gridlift.model.table import Table
from gridlift.structure.tatr.network import Network
from gridlift.structure.tatr.objects import STRUCTURE_LABELS

RARE_VARIANTS = 4  # times as many, of a table with a blank column


class Sample(NamedTuple):
    path: Path  # named by a hash of the picture and the weights
    targets: Targets

    def encoding(self) -> tuple[Tensor, Tensor]:
        tensors = load_file(self.path, str(self.targets.boxes.device))
        return tensors["memory"], tensors["positions"]


def samples_of(lab: Experiment, split: Split, network: Network, views: int) -> Iterator[list[Sample]]:
    """For each table, itself and then its variants."""
    for case, table in tracked(labelled_cases(lab, split), f"Encoding the {split} split"):
        variants = (views - 1) * (RARE_VARIANTS if _has_blank_column(table) else 1)
        chances = [None, *(Random(f"{lab.config.seed} {case.name} {n}") for n in range(1, 1 + variants))]
        with case.opened() as page:
            seen = [view_of(page, table, network.weights.padding, chance) for chance in chances]
        yield [
            Sample(_encoded(view, network, lab.encodings), _targets(view, lab.config.device)) for view in seen
        ]


def _has_blank_column(table: Table) -> bool:
    written = {column for cell in table.cells if cell.text for column in range(cell.col_start, cell.col_end)}
    return len(written) < table.columns


def _encoded(view: View, network: Network, folder: Path) -> Path:
    digest = hashlib.sha256(f"{network.weights.sha256} {view.picture.size}".encode() + view.picture.tobytes())
    path = folder / f"{digest.hexdigest()}.safetensors"
    if not path.exists():
        memory, positions = map(torch.from_numpy, network.encoded(view.picture))
        save(path, serialised({"memory": memory, "positions": positions}))
    return path


def _targets(view: View, device: str) -> Targets:
    labels, boxes, blanks = zip(*view.targets)
    starts, ends = (torch.tensor(boxes) / torch.tensor(view.picture.size * 2)).chunk(2, 1)
    classes = torch.tensor([STRUCTURE_LABELS.index(label) for label in labels])
    tensors = classes, torch.cat([(starts + ends) / 2, ends - starts], 1), torch.tensor(blanks)
    return Targets(*(tensor.to(device) for tensor in tensors))
