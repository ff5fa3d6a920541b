"""What the benchmarks share: the yardstick's scripts, its format, and the documents that are held out."""

import argparse
import json
import runpy
import subprocess
import sys
import time
import zlib
from functools import cached_property
from pathlib import Path

FIGURES = ["tables", "false_tables", "detection_f1", "adjacency_f1", "values_right", "exact"]


class Yardstick:
    """The folder of score.py, facts.py and peers.py."""

    def __init__(self, folder):
        self.folder = Path(folder).absolute()

    @cached_property
    def _score(self):
        return runpy.run_path(str(self.folder / "score.py"))

    def load(self, path):
        return self._score["load"](path)

    def tally(self, truth, found):
        return self._score["tally"](truth, found)

    def summarise(self, tallies):
        return self._score["summarise"](tallies)

    def figures(self, tallies):
        summary = self.summarise(tallies)
        return " ".join(f"{round(summary[figure], 3):>13}" for figure in FIGURES)

    def run(self, script, *arguments):
        return subprocess.check_output([sys.executable, self.folder / script, *arguments], text=True)

    def run_peer(self, python, peer, folder, out):
        """Its tables go to `out`, and its times come back."""
        command = [python, self.folder / "peers.py", peer, folder, out]
        times = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL).splitlines()[-1])
        if not any(self.load(path)["tables"] for path in Path(out).glob("*.json")):
            sys.exit(f"{peer} found no table at all; run peers.py by hand to see why")
        return times


def parser_for(description):
    """Its first argument is the yardstick."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("yardstick", type=Yardstick, help="the folder of score.py")
    return parser


def is_held_out(stem):
    return zlib.crc32(stem.encode()) % 3 == 0


def truth_of(pdf):
    return json.loads(pdf.with_suffix(".truth.json").read_bytes())


def as_found(tables):
    """gridlift's tables in the yardstick's format."""
    return {"tables": [{"page": t.page, "cells": [cell._asdict() for cell in t.cells]} for t in tables]}


def extract(folder, out, *options):
    arguments = ["extract", folder, "--out", out, "--format", "json", *options]
    subprocess.run([sys.executable, "-m", "gridlift", *arguments], capture_output=True, check=False)


def time_a_page(work, pages):
    """Wall and CPU milliseconds, after a run that loads what is needed."""
    work()
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return [
        round(1000 * spent / pages, 2) for spent in (time.perf_counter() - wall, time.process_time() - cpu)
    ]
