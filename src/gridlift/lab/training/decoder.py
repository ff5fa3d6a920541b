"""The part of Table Transformer that learns: queries, decoder and heads, named as in its weights file."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from gridlift.structure.tatr.graph import HEADS, LAYERS, WIDTH
from gridlift.structure.tatr.objects import STRUCTURE_LABELS

QUERIES = 125
HIDDEN = 2048


class Guesses(NamedTuple):
    """What each layer of the decoder makes of each query. The last layer's is the model's answer."""

    logits: Tensor  # layers, queries, classes and "no object"
    boxes: Tensor  # layers, queries, and centre x, centre y, width, height as shares of the picture


class Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.q_proj, self.k_proj, self.v_proj, self.out_proj = (nn.Linear(WIDTH, WIDTH) for _ in range(4))

    def forward(self, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        projected = self.q_proj(queries), self.k_proj(keys), self.v_proj(values)
        queries, keys, values = (each.unflatten(1, (HEADS, -1)).transpose(0, 1) for each in projected)
        # PyTorch's fused attention is slower at this size, and its gradients on CUDA vary from run to run.
        mixed = (queries * (WIDTH // HEADS) ** -0.5 @ keys.mT).softmax(-1) @ values
        return self.out_proj(mixed.transpose(0, 1).flatten(1))


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.self_attn, self.self_attn_layer_norm = Attention(), nn.LayerNorm(WIDTH)
        self.encoder_attn, self.encoder_attn_layer_norm = Attention(), nn.LayerNorm(WIDTH)
        self.fc1, self.fc2 = nn.Linear(WIDTH, HIDDEN), nn.Linear(HIDDEN, WIDTH)
        self.final_layer_norm = nn.LayerNorm(WIDTH)

    def forward(self, x: Tensor, queries: Tensor, keys: Tensor, memory: Tensor) -> Tensor:
        normed = self.self_attn_layer_norm(x)
        x = x + self.self_attn(normed + queries, normed + queries, normed)
        x = x + self.encoder_attn(self.encoder_attn_layer_norm(x) + queries, keys, memory)
        return x + self.fc2(self.fc1(self.final_layer_norm(x)).relu())


class Decoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.queries = nn.Embedding(QUERIES, WIDTH)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.class_head = nn.Linear(WIDTH, len(STRUCTURE_LABELS) + 1)
        self.box_head = nn.ModuleList(nn.Linear(WIDTH, width) for width in (WIDTH, WIDTH, 4))

    def forward(self, memory: Tensor, positions: Tensor) -> Guesses:
        """From the encoder's output for one picture: a row of `memory` and `positions` for each patch."""
        queries, keys = self.queries.weight, memory + positions
        states = [torch.zeros_like(queries)]
        for layer in self.layers:
            states.append(layer(states[-1], queries, keys, memory))
        # In bfloat16 a box's edge could be two pixels out.
        with torch.autocast(memory.device.type, enabled=False):
            answers = self.norm(torch.stack(states[1:]))
            first, second, last = self.box_head
            return Guesses(self.class_head(answers), last(second(first(answers).relu()).relu()).sigmoid())

    def by_published_name(self) -> dict[str, nn.Parameter]:
        parts = {
            "model.query_position_embeddings": self.queries,
            "model.decoder.layers": self.layers,
            "model.decoder.layernorm": self.norm,
            "class_labels_classifier": self.class_head,
            "bbox_predictor.layers": self.box_head,
        }
        return {name: each for prefix, part in parts.items() for name, each in part.named_parameters(prefix)}
