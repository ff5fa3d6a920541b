"""A run's whole state, in one safetensors file: tensors and text, so loading it executes nothing."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save as serialised
from torch import Tensor

from gridlift.lab.experiment import Experiment, made_by, save
from gridlift.model.errors import ModelError

# Each tensor's name starts with one of these. Causes come before their effects.
PARTS = ("schedule", "order", "random", "losses", "optimiser", "weights")
WRITERS = {"paused": "train", "resumed": "train-resume", "continuous": "train-continuous"}


class Checkpoint(NamedTuple):
    tensors: dict[str, Tensor]
    settings: dict[str, object]  # all that decides the course of the run

    @property
    def epochs(self) -> int:
        return len(self.tensors["losses/validation"])


def path_of(lab: Experiment, run: str) -> Path:
    return lab.runs / f"{run}.safetensors"


def write_checkpoint(lab: Experiment, run: str, checkpoint: Checkpoint) -> None:
    metadata = {"settings": json.dumps(checkpoint.settings), "sha256": _digest(checkpoint)}
    save(path_of(lab, run), serialised(checkpoint.tensors, metadata))


def read_checkpoint(lab: Experiment, run: str) -> Checkpoint:
    path, remedy = made_by(WRITERS[run], path_of(lab, run)), f"run `gridlift lab {WRITERS[run]}` again"
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
            tensors = {name: file.get_tensor(name) for name in file.offset_keys()}
        checkpoint = Checkpoint(tensors, json.loads(metadata.get("settings", "{}")))
    except (SafetensorError, ValueError) as error:
        raise ModelError(f"{path} cannot be read ({error}); {remedy}") from None
    if fault := next(_faults(checkpoint, metadata.get("sha256")), None):
        raise ModelError(f"{path} {fault}; {remedy}")
    return checkpoint


def _faults(checkpoint: Checkpoint, digest: str | None) -> Iterator[str]:
    if digest != _digest(checkpoint):
        yield "has changed since it was written"
    present = set(map(_part, checkpoint.tensors))
    yield from (f"lacks the {part} state" for part in PARTS if part not in present)
    for name, tensor in checkpoint.tensors.items():
        if not tensor.isfinite().all():
            yield f"holds a value that is not finite in {name}"


def differences(one: Checkpoint, other: Checkpoint) -> Iterator[str]:
    yield from (f"the setting {name}" for name in changed_settings(one.settings, other.settings))
    for name in sorted(one.tensors | other.tensors, key=lambda name: (PARTS.index(_part(name)), name)):
        ours, theirs = one.tensors.get(name), other.tensors.get(name)
        if ours is None or theirs is None or ours.shape != theirs.shape:
            yield f"{name}, which is absent or has another shape in one of them"
        elif bits_of(ours) != bits_of(theirs):
            first = int((_bytes(ours) != _bytes(theirs)).nonzero()[0]) // ours.element_size()
            place = [int(index) for index in torch.unravel_index(torch.tensor(first), ours.shape)]
            yield f"{name}{place}: {ours.flatten()[first].item()} against {theirs.flatten()[first].item()}"


def changed_settings(one: dict[str, object], other: dict[str, object]) -> list[str]:
    return [name for name in one | other if one.get(name) != other.get(name)]


def bits_of(tensor: Tensor) -> bytes:
    return _bytes(tensor).numpy().tobytes()


def _bytes(tensor: Tensor) -> Tensor:
    return tensor.cpu().flatten().view(torch.uint8)


def _part(name: str) -> str:
    return name.partition("/")[0]


def _digest(checkpoint: Checkpoint) -> str:
    digest = hashlib.sha256(json.dumps(checkpoint.settings).encode())
    for name, tensor in sorted(checkpoint.tensors.items()):
        digest.update(name.encode() + bits_of(tensor))
    return digest.hexdigest()
