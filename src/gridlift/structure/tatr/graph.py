"""Table Transformer as an ONNX graph, built from its weights alone.

It is DETR with a ResNet-18 backbone and layer normalisation before each block. It takes one picture of any
size as `pixels` (1, 3, height, width) and gives `logits` (queries, classes + 1) and `boxes` (queries, 4).
For training the decoder it also gives its inputs, `memory` and `positions` (tokens, 256).
"""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

WIDTH = 256
HEADS = 8
LAYERS = 6
BACKBONE = "model.backbone.conv_encoder.model."

# Checkpoints name the backbone's weights as `transformers` or as `timm` does; the graph uses the latter.
TIMM_NAMES = {
    r"embedder\.embedder\.convolution": "conv1",
    r"embedder\.embedder\.normalization": "bn1",
    **{rf"encoder\.stages\.{stage}\.layers": f"layer{stage + 1}" for stage in range(4)},
    **{rf"layer\.{place}\.convolution": f"conv{place + 1}" for place in range(2)},
    **{rf"layer\.{place}\.normalization": f"bn{place + 1}" for place in range(2)},
    r"shortcut\.convolution": "downsample.0",
    r"shortcut\.normalization": "downsample.1",
}


def build_graph(weights: Mapping[str, NDArray[Any]]) -> ModelProto:
    """Raises KeyError, with its name, when a weight is missing."""
    net = _Builder({_timm_name(name): weight for name, weight in weights.items()})
    features = net.convolution(_backbone(net, "pixels"), "model.input_projection")
    positions = _positions(net, features)
    tokens = net.op("Transpose", net.op("Reshape", features, net.integers(WIDTH, -1)))
    memory = _encoder(net, tokens, positions)
    answers = _decoder(net, memory, positions)
    logits, boxes = net.linear(answers, "class_labels_classifier"), _box_head(net, answers)
    return net.model(logits=logits, boxes=boxes, memory=memory, positions=positions)


def _timm_name(name: str) -> str:
    for pattern, replacement in TIMM_NAMES.items():
        name = re.sub(pattern, replacement, name)
    return name


class _Builder:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self.weights = weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"{kind}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, values: ArrayLike, dtype: type = np.float32) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(values, dtype), name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(values, np.int64)

    def parameters(self, layer: str) -> tuple[NDArray[Any], NDArray[Any]]:
        return self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"]

    def linear(self, x: str, layer: str, gain: float = 1.0) -> str:
        return self.op("Gemm", x, *(self.constant(each * gain) for each in self.parameters(layer)), transB=1)

    def layer_norm(self, x: str, layer: str) -> str:
        return self.op("LayerNormalization", x, *map(self.constant, self.parameters(layer)))

    def convolution(self, x: str, layer: str) -> str:
        return self.op("Conv", x, *map(self.constant, self.parameters(layer)))

    def normed_convolution(self, x: str, layer: str, norm: str, stride: int) -> str:
        """A frozen batch normalisation is a gain and an offset, which fold into the convolution."""
        gain, offset = self.parameters(norm)
        gain = gain / np.sqrt(self.weights[f"{norm}.running_var"] + 1e-5)
        offset = offset - self.weights[f"{norm}.running_mean"] * gain
        kernel = self.weights[f"{layer}.weight"] * gain[:, None, None, None]
        pads = [kernel.shape[-1] // 2] * 4
        return self.op(
            "Conv", x, self.constant(kernel), self.constant(offset), strides=[stride] * 2, pads=pads
        )

    def model(self, **results: str) -> ModelProto:
        naming = [helper.make_node("Identity", [result], [name]) for name, result in results.items()]
        pixels = helper.make_tensor_value_info("pixels", TensorProto.FLOAT, [1, 3, "height", "width"])
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None]) for name in results]
        graph = helper.make_graph(
            self._nodes + naming, "table_transformer", [pixels], outputs, self._constants
        )
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


def _backbone(net: _Builder, pixels: str) -> str:
    x = net.op("Relu", net.normed_convolution(pixels, f"{BACKBONE}conv1", f"{BACKBONE}bn1", stride=2))
    x = net.op("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    for stage, stride in enumerate((1, 2, 2, 2), start=1):
        x = _residual_block(net, x, f"{BACKBONE}layer{stage}.0", stride)
        x = _residual_block(net, x, f"{BACKBONE}layer{stage}.1", 1)
    return x


def _residual_block(net: _Builder, x: str, block: str, stride: int) -> str:
    y = net.op("Relu", net.normed_convolution(x, f"{block}.conv1", f"{block}.bn1", stride))
    y = net.normed_convolution(y, f"{block}.conv2", f"{block}.bn2", 1)
    if stride > 1:
        x = net.normed_convolution(x, f"{block}.downsample.0", f"{block}.downsample.1", stride)
    return net.op("Relu", net.op("Add", x, y))


def _positions(net: _Builder, features: str) -> str:
    """Sines and cosines of each feature's place down and across the picture."""
    half = WIDTH // 2
    frequencies = net.constant(2 * np.pi / 10000 ** (np.arange(half) // 2 * 2 / half))
    cosine_phases = net.constant(np.arange(half) % 2 * np.pi / 2)
    shape = net.op("Concat", net.op("Shape", features, start=2), net.integers(1), axis=0)
    ones = net.op("Expand", net.constant(1.0), shape)
    waves = []
    for axis in (0, 1):
        places = net.op("CumSum", ones, net.constant(axis, np.int64))
        shares = net.op("Div", places, net.op("ReduceMax", places))
        waves.append(net.op("Sin", net.op("Add", net.op("Mul", shares, frequencies), cosine_phases)))
    return net.op("Reshape", net.op("Concat", *waves, axis=2), net.integers(-1, WIDTH))


def _encoder(net: _Builder, x: str, positions: str) -> str:
    for number in range(LAYERS):
        layer = f"model.encoder.layers.{number}"
        x = _feed_forward(net, _self_attention(net, x, positions, layer), layer)
    return net.layer_norm(x, "model.encoder.layernorm")


def _decoder(net: _Builder, memory: str, positions: str) -> str:
    embeddings = net.weights["model.query_position_embeddings.weight"]
    x, queries = net.constant(np.zeros_like(embeddings)), net.constant(embeddings)
    keys = net.op("Add", memory, positions)
    for number in range(LAYERS):
        layer = f"model.decoder.layers.{number}"
        x = _self_attention(net, x, queries, layer)
        asking = net.op("Add", net.layer_norm(x, f"{layer}.encoder_attn_layer_norm"), queries)
        x = net.op("Add", x, _attention(net, asking, keys, memory, f"{layer}.encoder_attn"))
        x = _feed_forward(net, x, layer)
    return net.layer_norm(x, "model.decoder.layernorm")


def _self_attention(net: _Builder, x: str, positions: str, layer: str) -> str:
    normed = net.layer_norm(x, f"{layer}.self_attn_layer_norm")
    placed = net.op("Add", normed, positions)
    return net.op("Add", x, _attention(net, placed, placed, normed, f"{layer}.self_attn"))


def _attention(net: _Builder, queries: str, keys: str, values: str, layer: str) -> str:
    def by_head(x: str, order: list[int]) -> str:
        return net.op("Transpose", net.op("Reshape", x, net.integers(-1, HEADS, WIDTH // HEADS)), perm=order)

    queries = by_head(net.linear(queries, f"{layer}.q_proj", gain=(WIDTH // HEADS) ** -0.5), [1, 0, 2])
    keys = by_head(net.linear(keys, f"{layer}.k_proj"), [1, 2, 0])
    values = by_head(net.linear(values, f"{layer}.v_proj"), [1, 0, 2])
    mixed = net.op("MatMul", net.op("Softmax", net.op("MatMul", queries, keys)), values)
    merged = net.op("Reshape", net.op("Transpose", mixed, perm=[1, 0, 2]), net.integers(-1, WIDTH))
    return net.linear(merged, f"{layer}.out_proj")


def _feed_forward(net: _Builder, x: str, layer: str) -> str:
    hidden = net.op("Relu", net.linear(net.layer_norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
    return net.op("Add", x, net.linear(hidden, f"{layer}.fc2"))


def _box_head(net: _Builder, x: str) -> str:
    for number, activation in enumerate(("Relu", "Relu", "Sigmoid")):
        x = net.op(activation, net.linear(x, f"bbox_predictor.layers.{number}"))
    return x
