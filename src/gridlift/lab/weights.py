"""The model's weights before and after fine-tuning, in folders that `extract --model` accepts."""

from gridlift.lab.experiment import Experiment, made_by, save
from gridlift.model.errors import ModelError
from gridlift.structure.tatr.weights import (
    FILE_NAME,
    FIRST_STRUCTURE,
    STRUCTURE,
    Weights,
    published,
    weights_in,
)

BASE_MODELS = {"v1.0": FIRST_STRUCTURE, "v1.1-all": STRUCTURE}


def acquire(lab: Experiment) -> None:
    save(lab.pretrained / FILE_NAME, published(BASE_MODELS[lab.config.base_model]).path.read_bytes())
    weights = pretrained_weights(lab)
    print(f"{weights.revision} is in {lab.pretrained}, with the expected SHA-256 {weights.sha256}")


def pretrained_weights(lab: Experiment) -> Weights:
    weights = weights_in(made_by("acquire", lab.pretrained / FILE_NAME))
    if weights.sha256 != BASE_MODELS[lab.config.base_model].sha256:
        raise ModelError(f"{weights.path} is not the config's base_model; run `gridlift lab acquire` again")
    return weights


def fine_tuned_weights(lab: Experiment) -> Weights:
    return weights_in(made_by("train-resume", lab.fine_tuned / FILE_NAME))
