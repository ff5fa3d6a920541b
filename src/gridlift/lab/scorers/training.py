"""Generate pages, fit each scorer, and write it as ONNX."""

import logging
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gridlift.lab.scorers.examples import UNKNOWN, Example, examples
from gridlift.lab.scorers.networks import NETWORKS
from gridlift.synthetic.articles import read_articles

log = logging.getLogger(__name__)

PAGES = 45_000
STEPS = {"phrases": 50_000, "gutters": 25_000, "slots": 60_000}
IMPORTANCE = {"phrases": [1.0, 1.5, 0.2], "gutters": [1.0], "slots": [2.0, 1.0]}  # of each output
BATCH = 1500  # phrases or slots
PAGES_PER_FILE = 50
NOISE = 0.06  # ems

Batch = tuple[list[Tensor], list[Tensor]]


def train_scorers(texts: Path, out: Path, pages: int = PAGES, effort: float = 1.0) -> None:
    """`effort` scales the number of steps."""
    articles, by_scorer = read_articles(texts), defaultdict(list)
    for start in range(0, pages, PAGES_PER_FILE):
        for example in examples(range(start, min(pages, start + PAGES_PER_FILE)), articles):
            by_scorer[example.scorer].append(example)
    out.mkdir(parents=True, exist_ok=True)
    for name, steps in STEPS.items():
        network = fitted(by_scorer[name], max(10, round(steps * effort)))
        export(network, by_scorer[name][0], out / f"{name}.onnx")


def fitted(examples: Sequence[Example], steps: int) -> nn.Module:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    name, random = examples[0].scorer, np.random.default_rng(0)
    network = NETWORKS[name](examples[0].inputs[0].shape[-1])
    optimiser = torch.optim.AdamW(
        network.parameters(), 3e-3, betas=(0.9, 0.98), weight_decay=0.05, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda s: min((s + 1) / 150, 1, 1.5 * (1 - s / steps))
    )
    batches = chain.from_iterable(
        (_graphs if name == "phrases" else _lattices)(examples, random) for _ in count()
    )
    recent = 0.0
    for step, (inputs, labels) in zip(range(1, steps + 1), batches):
        # Real pages are less exact than generated ones.
        inputs[0] += torch.randn_like(inputs[0]) * (NOISE * random.random() ** 2)
        with torch.autocast("cpu", torch.bfloat16, enabled=name == "phrases"):
            outputs = network(*inputs)
        losses = [_loss(output.float(), label) for output, label in zip(outputs, labels)]
        loss = torch.stack(losses) @ torch.tensor(IMPORTANCE[name]) / BATCH
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.3, foreach=True)
        optimiser.step()
        schedule.step()
        recent += loss.item()
        if step % 1000 == 0:
            log.info("%s: step %d of %d, loss %.5f", name, step, steps, recent / 1000)
            recent = 0.0
    return network.eval()


def _loss(output: Tensor, label: Tensor) -> Tensor:
    """Summed, so that every decision counts the same whatever the size of its table."""
    if output.shape != label.shape:
        in_table = output[:, 0] - output[:, 1:].logsumexp(1)
        return _loss(
            in_table, 1 - label.clamp(max=1).where(label != UNKNOWN, 1 - UNKNOWN)
        ) + 0.1 * functional.cross_entropy(output, label, ignore_index=UNKNOWN, reduction="sum")
    return functional.binary_cross_entropy_with_logits(
        output, label.float(), (label != UNKNOWN).float(), reduction="sum"
    )


def _tensor(array: np.ndarray) -> Tensor:
    tensor = torch.from_numpy(array)
    return tensor.float() if tensor.is_floating_point() else tensor.long()


def _filled(examples: Sequence[Example], order: Sequence[int]) -> Iterator[list[Example]]:
    batch, size = [], 0
    for index in order:
        batch.append(examples[index])
        size += examples[index].inputs[0][..., 0].size
        if size >= BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _graphs(examples: Sequence[Example], random: np.random.Generator) -> Iterator[Batch]:
    """Several pages as one graph. Half precision is compiled for each size, so sizes are rounded up."""
    for batch in _filled(examples, random.permutation(len(examples)).tolist()):
        inputs = [_tensor(np.concatenate(parts)) for parts in zip(*(example.inputs for example in batch))]
        sizes = np.array([len(example.inputs[0]) for example in batch])
        inputs[2] += _tensor((sizes.cumsum() - sizes).repeat(sizes))[:, None]
        labels = [_tensor(np.concatenate(parts)) for parts in zip(*(example.labels for example in batch))]
        yield (
            [_rounded_up(tensor, 0) for tensor in inputs],
            [_rounded_up(tensor, UNKNOWN) for tensor in labels],
        )


def _rounded_up(tensor: Tensor, value: int) -> Tensor:
    return torch.cat([tensor, tensor.new_full((-len(tensor) % 64, *tensor.shape[1:]), value)])


def _lattices(examples: Sequence[Example], random: np.random.Generator) -> Iterator[Batch]:
    """Tables of one shape together, which needs no padding."""
    by_shape = defaultdict(list)
    for index in random.permutation(len(examples)).tolist():
        by_shape[examples[index].inputs[0].shape].append(index)
    batches = [batch for order in by_shape.values() for batch in _filled(examples, order)]
    for index in random.permutation(len(batches)):
        inputs, labels = zip(*(example[1:] for example in batches[index]))
        yield (
            [_tensor(np.stack(parts)) for parts in zip(*inputs)],
            [_tensor(np.stack(parts)) for parts in zip(*labels)],
        )


def export(network: nn.Module, example: Example, path: Path) -> None:
    names = ["measures", "kinds", "neighbours"][: len(example.inputs)]
    axes = dict(enumerate(["lines", "columns"][: example.inputs[0].ndim - 1]))
    inputs = tuple(map(_tensor, example.inputs))
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            inputs,
            path,
            input_names=names,
            dynamic_axes=dict.fromkeys(names, axes),
            dynamo=False,
            opset_version=17,
        )
