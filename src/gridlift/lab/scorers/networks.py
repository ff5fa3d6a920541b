"""The scorers' networks: one passes messages between phrases, the other along a table's lattice."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from gridlift.structure.geometry.phrases import LINKS, NEIGHBOURS
from gridlift.structure.geometry.regions import CATEGORIES
from gridlift.structure.geometry.traits import KINDS


class Reading(nn.Module):
    """Evidence to a vector. Each measure is seen at three scales: lined up or not, near, and far."""

    def __init__(self, measures: int, width: int) -> None:
        super().__init__()
        self.measures, self.kinds = nn.Linear(3 * measures, width), nn.Embedding(KINDS, width)
        self.mix = nn.Sequential(nn.LayerNorm(width), nn.ReLU(), nn.Linear(width, width))
        nn.init.normal_(self.kinds.weight, std=0.1)

    def forward(self, measures: Tensor, kinds: Tensor) -> Tensor:
        size = measures.abs()
        scales = torch.cat([0.15 / (size + 0.15), measures / (size + 0.7), measures / (size + 6)], -1)
        return self.mix(self.measures(scales) + self.kinds(kinds).sum(-2).to(scales.dtype))


class Exchange(nn.Module):
    """Each phrase hears from its neighbours."""

    def __init__(self, width: int, message: int) -> None:
        super().__init__()
        self.norm, self.say = nn.LayerNorm(width), nn.Linear(width, message)
        self.hear = nn.Sequential(
            nn.Linear(width + NEIGHBOURS * message, width), nn.ReLU(), nn.Linear(width, width)
        )

    def forward(self, state: Tensor, neighbours: Tensor) -> Tensor:
        own = self.norm(state)
        heard = (
            self.say(own).index_select(0, neighbours.flatten()).view(-1, NEIGHBOURS * self.say.out_features)
        )
        return state + self.hear(torch.cat([own, heard], 1))


class PhraseNetwork(nn.Module):
    STRIDES = (0, 0, 1, 2, 0, 3, 1, 0)  # each round reaches 2**stride phrases away

    def __init__(self, measures: int, width: int = 64) -> None:
        super().__init__()
        self.reading = Reading(measures, width)
        self.rounds = nn.ModuleList(Exchange(width, width // 2) for _ in self.STRIDES)
        self.verdict = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, len(CATEGORIES) + LINKS + 1))

    def forward(self, measures: Tensor, kinds: Tensor, neighbours: Tensor) -> tuple[Tensor, ...]:
        reaches = [neighbours]
        for _ in range(max(self.STRIDES)):
            reaches.append(reaches[-1].gather(0, reaches[-1]))
        state = self.reading(measures, kinds)
        for exchange, stride in zip(self.rounds, self.STRIDES):
            state = exchange(state, reaches[stride])
        categories, links, heading = self.verdict(state).split([len(CATEGORIES), LINKS, 1], 1)
        # Learning where headers are teaches it where one table ends and the next begins.
        return (categories, links, heading) if self.training else (categories.softmax(1), links)


class Sweep(nn.Module):
    """Each slot hears from the slots around it, and from its whole line and column."""

    def __init__(self, width: int, stride: int) -> None:
        super().__init__()
        self.stride, self.norm = stride, nn.LayerNorm(width)
        self.say = nn.Linear(width, width // 2)
        self.hear = nn.Linear(3 * width, width)
        self.line, self.column = nn.Linear(width, width, bias=False), nn.Linear(width, width, bias=False)
        self.answer = nn.Linear(width, width)

    def forward(self, state: Tensor) -> Tensor:
        own, step = self.norm(state), self.stride
        said = self.say(own)
        tall, wide = functional.pad(said, (0, 0, 0, 0, step, step)), functional.pad(said, (0, 0, 1, 1))
        around = [
            tall[..., : -2 * step, :, :],
            tall[..., 2 * step :, :, :],
            wide[..., :-2, :],
            wide[..., 2:, :],
        ]
        heard = self.hear(torch.cat([own, *around], -1))
        active = heard.relu()
        context = self.line(active.mean(-2, keepdim=True)) + self.column(active.mean(-3, keepdim=True))
        return state + self.answer((heard + context).relu())


def _lattice(measures: int, width: int, strides: tuple[int, ...]) -> tuple[Reading, nn.Sequential]:
    return Reading(measures, width), nn.Sequential(*(Sweep(width, s) for s in strides), nn.LayerNorm(width))


def _verdict(width: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, outputs))


def _pooled(state: Tensor, axis: int) -> Tensor:
    return torch.cat([state.mean(axis), state.amax(axis)], -1)


class GutterNetwork(nn.Module):
    def __init__(self, measures: int, width: int = 48) -> None:
        super().__init__()
        self.reading, self.sweeps = _lattice(measures, width, (1, 1, 2, 1))
        self.by_gutter = _verdict(width, 2)

    def forward(self, measures: Tensor, kinds: Tensor) -> tuple[Tensor]:
        return (self.by_gutter(_pooled(self.sweeps(self.reading(measures, kinds)), -3)),)


class SlotNetwork(nn.Module):
    def __init__(self, measures: int, width: int = 64) -> None:
        super().__init__()
        self.reading, self.sweeps = _lattice(measures, width, (1, 1, 2, 3, 1, 1))
        self.by_line, self.by_slot = _verdict(width, 2), nn.Linear(width, 2)

    def forward(self, measures: Tensor, kinds: Tensor) -> tuple[Tensor, Tensor]:
        state = self.sweeps(self.reading(measures, kinds))
        return self.by_line(_pooled(state, -2)), self.by_slot(state)


NETWORKS = {"phrases": PhraseNetwork, "gutters": GutterNetwork, "slots": SlotNetwork}
