"""The fine-tuned model's file, and the proof that its backbone and encoder are the pretrained ones."""

import hashlib
import json
from collections.abc import Collection, Mapping

from safetensors.torch import load_file
from safetensors.torch import save as serialised
from torch import Tensor

from gridlift.lab.experiment import Experiment, made_by, save, save_json
from gridlift.lab.training.checkpoints import bits_of
from gridlift.lab.weights import fine_tuned_weights
from gridlift.model.errors import ModelError
from gridlift.structure.tatr.weights import FILE_NAME, Weights

INVENTORY = "frozen-weights.json"


def write_model(lab: Experiment, base: Weights, learned: Mapping[str, Tensor]) -> None:
    pretrained = load_file(base.path)
    save_json(lab.fine_tuned / INVENTORY, _inventory(pretrained, sorted(pretrained.keys() - learned.keys())))
    metadata = {"crop_padding": str(base.padding)}
    save(lab.fine_tuned / FILE_NAME, serialised({**pretrained, **learned}, metadata))


def verify_frozen(lab: Experiment) -> None:
    path = fine_tuned_weights(lab).path
    listed = json.loads(made_by("train-resume", lab.fine_tuned / INVENTORY).read_bytes())
    weights = load_file(path)
    found = _inventory(weights, listed.keys() & weights.keys())
    if moved := next((name for name in listed if found.get(name) != listed[name]), None):
        raise ModelError(f"{path}: the frozen weight {moved} is not the pretrained one; train again")
    print(
        f"{path}: all {len(listed)} frozen tensors are unchanged; {len(weights) - len(listed)} were trained"
    )


def _inventory(weights: Mapping[str, Tensor], names: Collection[str]) -> dict[str, object]:
    return {
        name: {"shape": [*weights[name].shape], "sha256": hashlib.sha256(bits_of(weights[name])).hexdigest()}
        for name in names
    }
