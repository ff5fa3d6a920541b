"""Measure --engine vlm against a real model, beside geometry, on labelled tables with their regions given.

    python benchmarks/vlm_server.py &
    python benchmarks/vlm.py YARDSTICK SET... --replies DIR [--each 10] [--url URL] [--model NAME]

It takes the tables with the least text in each set, one a document, so that a CPU can do it in minutes.
Replies are kept in DIR by the picture's hash, and a second run asks for none of them again.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image
from yardstick import parser_for

from gridlift import Options
from gridlift.engines import engine_for
from gridlift.model.table import Table
from gridlift.pipeline import assemble, read_pages
from gridlift.reading import open_document
from gridlift.structure.engine import Engine
from gridlift.structure.vlm import Endpoint, VlmEngine
from gridlift.structure.vlm.replies import sketch_of
from gridlift.structure.vlm.sketch import UnusableReply

MARGIN = 2  # points around a label's box


class Sample(NamedTuple):
    pdf: Path
    label: dict

    @property
    def length(self) -> int:
        return sum(len(cell["text"]) + 3 for cell in self.label["cells"])


class Recorder:
    def __init__(self, ask: Callable[[Image], str], folder: Path) -> None:
        self._ask, self._folder, self.last = ask, folder, ""

    def __call__(self, picture: Image) -> str:
        path, self.last = self._folder / f"{hashlib.sha256(picture.tobytes()).hexdigest()[:16]}.txt", ""
        if not path.exists():
            path.write_text(self._ask(picture), "utf-8")
        self.last = path.read_text("utf-8")
        return self.last


def smallest(folder: Path, count: int) -> list[Sample]:
    samples = []
    for truth in sorted(folder.glob("*.truth.json")):
        pdf = truth.with_name(truth.name.replace(".truth.json", ".pdf"))
        own = [Sample(pdf, label) for label in json.loads(truth.read_bytes())["tables"] if label.get("box")]
        samples += sorted(own, key=lambda sample: sample.length)[:1]
    return sorted(samples, key=lambda sample: sample.length)[:count]


def read(sample: Sample, engine: Engine) -> Table:
    page, (left, top, right, bottom) = sample.label["page"], sample.label["box"]
    box = [left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN]
    options = Options.of(regions=[{"page": page, "box": box}]).for_input(sample.pdf.name)
    with open_document(sample.pdf) as reader:
        return assemble(reader.source, read_pages(reader, [page], options, engine), options).tables[0]


def cells_of_reply(reply: str) -> list[dict]:
    try:
        return [span._asdict() | {"text": text} for span, text in sketch_of(reply).texts.items()]
    except UnusableReply:
        return []


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--replies", type=Path, required=True)
    parser.add_argument("--each", type=int, default=10, help="tables from each set")
    parser.add_argument("--url", default="http://127.0.0.1:8080/v1")
    parser.add_argument("--model", default="ibm-granite/granite-docling-258M")
    arguments = parser.parse_args()
    arguments.replies.mkdir(parents=True, exist_ok=True)
    yardstick = arguments.yardstick

    endpoint = {"url": arguments.url, "model": arguments.model, "timeout": 900, "max_tokens": 800}
    options, local = Options.of(engine="vlm", vlm=endpoint).vlm, engine_for(Options())
    recorder = Recorder(Endpoint(options), arguments.replies)
    tallies: dict[str, list[Counter]] = {"the reply as it is": [], "vlm": [], "geometry": []}
    for sample in (sample for folder in arguments.sets for sample in smallest(folder, arguments.each)):
        tables = read(sample, VlmEngine(options, recorder, local)), read(sample, local)
        readings = cells_of_reply(recorder.last), *([cell._asdict() for cell in t.cells] for t in tables)
        for own, cells in zip(tallies.values(), readings):
            found = {"tables": [{"page": sample.label["page"], "cells": cells}]}
            own.append(yardstick.tally({"tables": [sample.label]}, found))
        exact = [own[-1]["exact"] for own in tallies.values()]
        findings = [each.message for each in tables[0].findings if each.kind.startswith("model_")]
        print(sample.pdf.stem, "exact:", *exact, "review:", tables[0].needs_review, *findings, flush=True)
    for name, own in tallies.items():
        print(f"{name}: {yardstick.summarise(own)}")


if __name__ == "__main__":
    main()
