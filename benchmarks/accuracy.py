"""Accuracy on every labelled set and time a page, beside the peers, through the yardstick.

    python benchmarks/accuracy.py YARDSTICK CORPUS [--engines auto careful] [--peers pymupdf-layout]
        [--peers-python PYTHON]

A third of the documents, chosen by a hash of their names, are held out: nobody looks at their failures.
With `--engines` and no name, it only times. Time it on an idle machine.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from yardstick import FIGURES, as_found, extract, is_held_out, parser_for, time_a_page

import gridlift
from gridlift.synthetic.articles import read_articles
from gridlift.synthetic.drawing import to_pdf
from gridlift.synthetic.pages import random_page

SETS = ["icdar2013", "fintabnet", "dpbench", "pmc-jats", "pdf-parse-bench", "parsebench-layout", "textin"]
TIMED, ROUNDS = "icdar2013", 5
SAMPLE = Path(__file__).parents[1] / "examples/sample.pdf"
UNSEEN_SEEDS = range(2_000_000, 2_001_000)
FLAGS = "unflagged: {found} of {reported}; of those, values right: {values_right}"


def print_accuracy(name, yardstick, corpus, out):
    tallies = {
        (path.parent.name, stem): yardstick.tally(
            yardstick.load(path), yardstick.load(out / path.parent.name / f"{stem}.json")
        )
        for each in SETS
        for path in sorted((corpus / each).glob("*.truth.json"))
        for stem in [path.name.removesuffix(".truth.json")]
    }
    groups = {each: [tally for (its, _), tally in tallies.items() if its == each] for each in SETS}
    for label, held in (("all, looked at", False), ("all, held out", True)):
        groups[label] = [tally for (_, stem), tally in tallies.items() if is_held_out(stem) == held]
    groups["all"] = list(tallies.values())
    print(f"\n{name:20}", *(f"{figure:>13}" for figure in FIGURES))
    for label, group in groups.items():
        print(f"{label:20}", yardstick.figures(group))


def print_flags(yardstick, corpus, out):
    """How many tables need no review, and how many of those are right."""
    counts = Counter()
    for path in (path for each in SETS[:2] for path in (corpus / each).glob("*.truth.json")):
        truth, found = (
            yardstick.load(path),
            yardstick.load(out / path.parent.name / path.name.replace(".truth", "")),
        )
        unflagged = {"tables": [table for table in found["tables"] if not table["needs_review"]]}
        counts += yardstick.tally(truth, unflagged) + Counter(reported=yardstick.tally(truth, found)["found"])
    print(*SETS[:2], FLAGS.format_map(counts))


def print_flags_on_generated(yardstick, corpus):
    articles, counts = read_articles(corpus / "training-texts.jsonl.gz"), Counter()
    for seed in UNSEEN_SEEDS:
        page = random_page(seed, articles)
        labels = (
            [span._asdict() | {"text": text} for span, text in t.cells.items()] for t in page.drawing.tables
        )
        tables = gridlift.extract(to_pdf([page]), join=False).tables
        unflagged = as_found(table for table in tables if not table.needs_review)
        truth = {"tables": [{"page": 1, "cells": cells} for cells in labels]}
        counts += yardstick.tally(truth, unflagged) + Counter(reported=len(tables))
    print("generated pages", FLAGS.format_map(counts))


def print_times(arguments, out):
    """In rounds, since a machine's speed drifts. The command's start-up is its time for a single page."""
    pdfs = sorted((folder := arguments.corpus / TIMED).glob("*.pdf"))
    pages = sum(len(gridlift.extract(pdf).pages) for pdf in pdfs)

    def command(path, *flags):
        start = time.perf_counter()
        extract(path, out, "--jobs", "1", "--force", *flags)
        return 1000 * (time.perf_counter() - start) / (pages - 1)

    print(f"\n{TIMED}, wall ms a page")
    for _ in range(ROUNDS):
        python = median(time_a_page(lambda: list(map(gridlift.extract, pdfs)), pages)[0] for _ in range(3))
        whole = median(command(folder) - command(SAMPLE, "--pages", "1") for _ in range(3))
        print(f"Python {python:.1f}, command {whole:.1f}", end="")
        for peer in arguments.peers:
            its = arguments.yardstick.run_peer(arguments.peers_python, peer, folder, out)["wall_ms_per_page"]
            print(f"; {peer} {its:.0f}: {its / python:.1f} and {its / whole:.1f} times", end="")
        print(flush=True)


def main():
    parser = parser_for(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--engines", nargs="*", default=["auto"])
    parser.add_argument("--peers", nargs="*", default=[])
    parser.add_argument(
        "--peers-python", default=sys.executable, help="of an environment that holds the peers"
    )
    parser.add_argument("--out", type=Path, help="keep the results here")
    arguments = parser.parse_args()
    yardstick, corpus = arguments.yardstick, arguments.corpus
    with tempfile.TemporaryDirectory() as scratch:
        for engine in arguments.engines:
            out = (arguments.out or Path(scratch)) / engine
            for each in SETS:
                extract(corpus / each, out / each, "--engine", engine, "--no-join")
            print_accuracy(engine, yardstick, corpus, out)
            print_flags(yardstick, corpus, out)
            if engine == "auto":
                print_flags_on_generated(yardstick, corpus)
                facts = [json.loads(path.read_bytes()) for path in (corpus / "wild").glob("*.facts.json")]
                (password,) = {each["password"] for each in facts if "password" in each}
                extract(corpus / "wild", out / "wild", "--password", password)
                print("wild", yardstick.run("facts.py", corpus / "wild", out / "wild"), end="")
        for peer in arguments.peers if arguments.engines else ():
            out = (arguments.out or Path(scratch)) / peer
            for each in SETS:
                yardstick.run_peer(arguments.peers_python, peer, corpus / each, out / each)
            print_accuracy(peer, yardstick, corpus, out)
        print_times(arguments, Path(scratch, "timed"))


if __name__ == "__main__":
    main()
