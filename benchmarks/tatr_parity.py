"""Compare the ONNX graphs with Table Transformer in PyTorch: outputs and CPU time, on one thread.

    pip install transformers timm
    python benchmarks/tatr_parity.py FOLDER

FOLDER holds NAME.pdf with NAME.truth.json. The structure models read the first labelled table of each of
the first few documents, and the detector reads its page. The exit status is 1 if the outputs differ.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from PIL.Image import Image
from transformers import TableTransformerConfig, TableTransformerForObjectDetection

from gridlift.model.box import Box
from gridlift.reading import open_document
from gridlift.structure.crop import Crop
from gridlift.structure.tatr.engine import LONGEST_SIDE
from gridlift.structure.tatr.network import Network, Outputs, pixels_of
from gridlift.structure.tatr.weights import DETECTION, RELEASES, Release, published

TOLERANCE = 1e-3

Model = Callable[[Image], Outputs]


def pictures(folder: Path, release: Release, count: int) -> Iterator[Image]:
    for path in sorted(folder.glob("*.pdf"))[:count]:
        table = json.loads(path.with_suffix(".truth.json").read_bytes())["tables"][0]
        with open_document(path) as document:
            page = document.page(table["page"])
            region = page.box if release == DETECTION else Box(*table["box"])
            yield Crop.fitting(region, LONGEST_SIDE, release.padding).picture(page)


def in_pytorch(release: Release) -> Model:
    settings, _ = TableTransformerConfig.get_config_dict(release.repository, revision=release.revision)
    # One release has a null here, which `transformers` no longer accepts.
    config = TableTransformerConfig.from_dict(settings | {"dilation": False})
    model = TableTransformerForObjectDetection.from_pretrained(
        release.repository, revision=release.revision, config=config
    ).eval()

    @torch.inference_mode()
    def run(picture: Image) -> Outputs:
        result = model(torch.from_numpy(pixels_of(picture)))
        return Outputs(result.logits[0].numpy(), result.pred_boxes[0].numpy())

    return run


def timed(model: Model, inputs: list[Image]) -> tuple[list[Outputs], float]:
    """The outputs, and the milliseconds that a picture takes once the model is warm."""
    model(inputs[0])
    start = time.process_time()
    outputs = [model(picture) for picture in inputs]
    return outputs, (time.process_time() - start) * 1000 / len(inputs)


def agrees(release: Release, inputs: list[Image]) -> bool:
    ours, our_time = timed(Network(published(release), threads=1), inputs)
    theirs, their_time = timed(in_pytorch(release), inputs)
    logits, boxes = (np.abs(np.subtract(a, b)).max() for a, b in zip(zip(*ours), zip(*theirs)))
    print(
        f"{release.repository}: logits differ by {logits:.1e}, boxes by {boxes:.1e}; "
        f"{our_time:.0f} ms against {their_time:.0f} ms, {their_time / our_time:.2f} times the speed"
    )
    return max(logits, boxes) <= TOLERANCE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=8, help="how many documents to read")
    args = parser.parse_args()
    torch.set_num_threads(1)
    results = [agrees(each, list(pictures(args.folder, each, args.count))) for each in RELEASES.values()]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
