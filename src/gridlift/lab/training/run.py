"""One run of fine-tuning, whose state can be taken and restored between epochs."""

import hashlib
from collections.abc import Sequence

import torch
from safetensors.torch import load_file
from torch import Tensor

from gridlift.lab.console import tracked
from gridlift.lab.experiment import Experiment
from gridlift.lab.training.checkpoints import Checkpoint, bits_of
from gridlift.lab.training.decoder import QUERIES, Decoder, Guesses
from gridlift.lab.training.device import ready_device, uses_bfloat16
from gridlift.lab.training.loss import losses
from gridlift.lab.training.samples import Sample, samples_of
from gridlift.lab.weights import pretrained_weights
from gridlift.structure.tatr.network import Network

WARM_UP = 0.03  # of the steps; the rate then holds
COOL_DOWN = 0.7  # of the steps, over which it falls to nothing
QUERY_RATE = 10  # times the rate of the other weights, which are that much smaller
EARLY_LAYERS_WEIGHT = 0.2
LARGEST_GRADIENT = 150.0
RESERVED_QUERIES = 5
SURVEYED_TABLES = 42  # to find the queries that the pretrained model uses least
ADAM_STATE = ("step", "exp_avg", "exp_avg_sq")


class Run:
    def __init__(self, lab: Experiment) -> None:
        self.config, self.device = lab.config, ready_device(lab.config)
        self.base = pretrained_weights(lab)
        network = Network(self.base)
        self.tables = list(samples_of(lab, "train", network, self.config.training.views))
        self.rare = [each for views in self.tables for each in views if each.targets.is_blank_column.any()]
        self.validation = [sample for (sample,) in samples_of(lab, "validation", network, 1)]

        self.decoder = Decoder().to(self.device)
        self.weights = self.decoder.by_published_name()
        self._load_weights(load_file(self.base.path))
        self.reserved = self._idlest_queries()
        self.optimiser = self._optimiser()
        self.step = 0
        self.order = torch.Generator().manual_seed(self.config.seed)
        torch.manual_seed(self.config.seed + 1)
        self.losses = {"training": torch.empty(0, 3), "validation": torch.empty(0, 3)}

    @property
    def epochs(self) -> int:
        return self.step // len(self.tables)

    def epoch(self) -> tuple[float, float]:
        """Its mean training loss, and the validation loss after it."""
        order = torch.randperm(len(self.tables), generator=self.order).tolist()
        steps = tracked(order, f"Epoch {self.epochs + 1}")
        training = torch.stack([self._learn_from(self.tables[index]) for index in steps])
        with torch.no_grad():
            validation = self._losses(self.validation)[-1:].cpu()
        for name, new in (("training", training), ("validation", validation)):
            self.losses[name] = torch.cat([self.losses[name], new])
        return training.sum(1).mean().item(), validation.sum().item()

    def _learn_from(self, views: Sequence[Sample]) -> Tensor:
        settings = self.config.training
        by_layer = self._losses([*_drawn(views, settings.views_per_step), *_drawn(self.rare, 1)])
        (by_layer[-1].sum() + EARLY_LAYERS_WEIGHT * by_layer[:-1].sum()).backward()
        torch.nn.utils.clip_grad_norm_(self.weights.values(), LARGEST_GRADIENT, foreach=True)
        rate = settings.learning_rate * schedule(self.step, settings.epochs * len(self.tables))
        for group, factor in zip(self.optimiser.param_groups, (1, QUERY_RATE)):
            group["lr"] = rate * factor
        self.optimiser.step()
        self.optimiser.zero_grad()
        self.step += 1
        return by_layer[-1].detach().cpu()

    def _losses(self, samples: Sequence[Sample]) -> Tensor:
        pairs = zip(self._guesses(samples), samples)
        return torch.stack([losses(guesses, each.targets, self.reserved) for guesses, each in pairs]).mean(0)

    def _guesses(self, samples: Sequence[Sample]) -> list[Guesses]:
        """One picture at a time, so that none is padded to the size of another."""
        with torch.autocast(self.device.type, torch.bfloat16, enabled=uses_bfloat16(self.config)):
            return [self.decoder(*sample.encoding()) for sample in samples]

    @torch.no_grad()
    def _idlest_queries(self) -> Tensor:
        samples = [views[0] for views in self.tables[:: max(1, len(self.tables) // SURVEYED_TABLES)]]
        use = torch.stack([each.logits[-1].softmax(1)[:, :-1].sum(1) for each in self._guesses(samples)])
        idlest = use.sum(0).argsort()[:RESERVED_QUERIES]
        return torch.isin(torch.arange(QUERIES, device=self.device), idlest)

    def _optimiser(self) -> torch.optim.AdamW:
        queries = self.decoder.queries.weight
        others = [weight for weight in self.weights.values() if weight is not queries]
        groups = [{"params": group} for group in (others, [queries])]
        decay = self.config.training.weight_decay
        return torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=decay, fused=True)

    @torch.no_grad()
    def _load_weights(self, tensors: dict[str, Tensor], prefix: str = "") -> None:
        for name, weight in self.weights.items():
            weight.copy_(tensors[prefix + name])

    def settings(self) -> dict[str, object]:
        samples = [*(sample for views in self.tables for sample in views), *self.validation]
        data = b"".join(each.path.name.encode() + b"".join(map(bits_of, each.targets)) for each in samples)
        return {
            **self.config.model_dump(include={"seed", "device", "base_model"}),
            **self.config.training.model_dump(exclude={"pause_after"}),
            "precision": "bfloat16" if uses_bfloat16(self.config) else "float32",
            "data": hashlib.sha256(data).hexdigest(),
        }

    def checkpoint(self) -> Checkpoint:
        tensors = {
            "schedule/step": torch.tensor([self.step]),
            "order/generator": self.order.get_state(),
            "random/cpu": torch.get_rng_state(),
            **({"random/cuda": torch.cuda.get_rng_state()} if self.device.type == "cuda" else {}),
            **{f"losses/{name}": history for name, history in self.losses.items()},
        }
        for name, weight in self.weights.items():
            tensors[f"weights/{name}"] = weight.detach()
            tensors |= {f"optimiser/{name}/{key}": self.optimiser.state[weight][key] for key in ADAM_STATE}
        return Checkpoint(tensors, self.settings())

    def restore(self, checkpoint: Checkpoint) -> None:
        tensors = checkpoint.tensors
        self.step = int(tensors["schedule/step"])
        self.order.set_state(tensors["order/generator"])
        torch.set_rng_state(tensors["random/cpu"])
        if self.device.type == "cuda":
            torch.cuda.set_rng_state(tensors["random/cuda"])
        self.losses = {name: tensors[f"losses/{name}"] for name in self.losses}
        self._load_weights(tensors, "weights/")
        for name, weight in self.weights.items():
            state = {key: tensors[f"optimiser/{name}/{key}"].to(self.device, copy=True) for key in ADAM_STATE}
            self.optimiser.state[weight] = state


def _drawn(samples: Sequence[Sample], count: int) -> list[Sample]:
    return [samples[index] for index in torch.randperm(len(samples))[:count].tolist()]


def schedule(step: int, steps: int) -> float:
    """The share of the learning rate at a step."""
    return min((step + 1) / (WARM_UP * steps), 1, (1 - step / steps) / COOL_DOWN)
