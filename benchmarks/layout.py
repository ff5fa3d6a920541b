"""Supply each page's whole text area as one text block, and count the tables that come of it.

    python benchmarks/layout.py YARDSTICK SET...

Pages with no labelled table give the false tables. The others are scored beside gridlift's own detection.
"""

import argparse
import json
import runpy
from collections import Counter
from pathlib import Path

import gridlift
from gridlift.model.box import Box
from gridlift.reading import open_document


def one_block_a_page(pdf: Path) -> list[dict]:
    with open_document(pdf) as reader:
        pages = map(reader.page, range(1, reader.source.page_count + 1))
        return [
            {
                "page": page.number,
                "width": page.width,
                "height": page.height,
                "blocks": [{"bbox": Box.around(page.words.boxes), "category": "text"}],
            }
            for page in pages
            if len(page.words) and page.text_source == "text_layer"
        ]


def found_in(pdf: Path, **options: object) -> dict:
    tables = gridlift.extract(pdf, join=False, **options).tables
    return {"tables": [{"page": t.page, "cells": [cell._asdict() for cell in t.cells]} for t in tables]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("yardstick", type=Path, help="the folder of score.py")
    parser.add_argument("sets", type=Path, nargs="+")
    arguments = parser.parse_args()
    score = runpy.run_path(str(arguments.yardstick / "score.py"))

    tallies: dict[str, list[Counter]] = {"one text block": [], "own detection": []}
    bare_pages, false_pages = Counter[str](), {name: Counter[str]() for name in tallies}
    for pdf in (pdf for folder in arguments.sets for pdf in sorted(folder.glob("*.pdf"))):
        truth, layout = json.loads(pdf.with_suffix(".truth.json").read_bytes()), one_block_a_page(pdf)
        if not (numbers := {page["page"] for page in layout}):
            continue
        bare = set() if truth.get("partial") else numbers - {table["page"] for table in truth["tables"]}
        bare_pages[pdf.parent.name] += len(bare)
        for name, supplied in zip(tallies, (layout, [])):
            found = found_in(pdf, pages=numbers, layout={"pages": supplied})
            tallies[name].append(score["tally"](truth, found))
            false_pages[name][pdf.parent.name] += len(bare & {table["page"] for table in found["tables"]})
    print(f"pages with no table: {bare_pages.total()} {dict(bare_pages)}")
    for name, false in false_pages.items():
        print(f"{name}: {false.total()} ({false.total() / bare_pages.total():.1%}) yield one {dict(false)}")
        print(f"  {score['summarise'](tallies[name])}")


if __name__ == "__main__":
    main()
