"""A Table Transformer at work: from a picture to scored boxes."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlift.model.errors import ExportError, ModelError
from gridlift.model.onnx_session import session
from gridlift.model.whole_file import whole_file
from gridlift.structure.tatr.weights import DETECTION, DETECTION_FOLDER, STRUCTURE, Weights, published

if TYPE_CHECKING:
    from PIL.Image import Image

GRAPH_VERSION = 2  # names the cached graphs: raise it with any change to what graph.py builds
IMAGENET_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
IMAGENET_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)


class Outputs(NamedTuple):
    """One row for each of the model's queries."""

    logits: NDArray[np.float32]  # the last class is "no object"
    boxes: NDArray[np.float32]  # centre x, centre y, width and height, as shares of the picture


class Network:
    """It runs on that many threads, or else on OMP_NUM_THREADS, or else on every core."""

    def __init__(self, weights: Weights, threads: int | None = None) -> None:
        self.weights = weights
        self._session = session(_graph(weights), threads)

    def __call__(self, picture: "Image") -> Outputs:
        return Outputs(*self._session.run(Outputs._fields, {"pixels": pixels_of(picture)}))

    def encoded(self, picture: "Image") -> list[NDArray[np.float32]]:
        """What the decoder attends to: the encoder's output and each token's position."""
        return self._session.run(["memory", "positions"], {"pixels": pixels_of(picture)})


def pixels_of(picture: "Image") -> NDArray[np.float32]:
    """The network's input: a batch of one, colour first, normalised as in training."""
    pixels = (np.asarray(picture, np.float32) / 255 - IMAGENET_MEAN) / IMAGENET_DEVIATION
    return np.ascontiguousarray(pixels.transpose(2, 0, 1)[None])


def fetch_models(folder: Path | None = None) -> list[Path]:
    """Download both models, to a folder that can be carried to an offline machine or else to the cache."""
    detection_folder = None if folder is None else folder / DETECTION_FOLDER
    return [published(STRUCTURE, folder).path, published(DETECTION, detection_folder).path]


def _graph(weights: Weights) -> Path | bytes:
    from huggingface_hub import constants

    cached = Path(constants.HF_ASSETS_CACHE, "gridlift", f"{weights.sha256}-{GRAPH_VERSION}.onnx")
    if cached.is_file():
        return cached
    graph = _built(weights)
    # Where the cache is read-only, as in many containers, each run builds its own graph.
    with suppress(OSError, ExportError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(cached, cached.parent) as file:
            file.write(graph)
    return graph


def _built(weights: Weights) -> bytes:
    from safetensors.numpy import load_file

    from gridlift.structure.tatr.graph import build_graph

    try:
        return build_graph(load_file(weights.path)).SerializeToString()
    except KeyError as missing:
        raise ModelError(f"{weights.path} is not a Table Transformer: it lacks {missing}") from None
