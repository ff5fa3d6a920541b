"""Accuracy on scans and images, and time a page beside img2table, through the yardstick.

    python benchmarks/scans.py YARDSTICK CORPUS PEERS_PYTHON [--only accuracy turns time] [--out DIR]

PEERS_PYTHON is of an environment that holds img2table and rapidocr. Time it on an idle machine.
"""

import io
import re
import shutil
import tempfile
from pathlib import Path

import pypdfium2
from yardstick import FIGURES, extract, is_held_out, parser_for, time_a_page

import gridlift

SCANNED = ["icdar2013", "fintabnet", "textin"]
IMAGES = "pubtabnet"
SAMPLE = 8
PARTS = ["accuracy", "turns", "time"]


def scans_of(name, yardstick, corpus, out):
    folder = out / "scans" / name
    if not folder.exists():
        yardstick.run("make_scans.py", corpus / name, folder)
    return folder


def sample_of(folder):
    pdfs = sorted(folder.glob("*.pdf"))
    return pdfs[:: max(len(pdfs) // SAMPLE, 1)][:SAMPLE]


def print_accuracy(yardstick, folder, found):
    extract(folder, found, "--no-join")
    stems = [path.name.removesuffix(".truth.json") for path in sorted(folder.glob("*.truth.json"))]
    tallies = {
        stem: yardstick.tally(
            yardstick.load(folder / f"{stem}.truth.json"), yardstick.load(found / f"{stem}.json")
        )
        for stem in stems
    }
    held_out = [tally for stem, tally in tallies.items() if is_held_out(re.sub(r"-p\d+$", "", stem))]
    for label, group in ((folder.name, list(tallies.values())), ("  held out", held_out)):
        print(f"{label:12}", yardstick.figures(group), flush=True)


def tables_when_turned(path, degrees):
    pdf, file = pypdfium2.PdfDocument(path), io.BytesIO()
    pdf[0].set_rotation(degrees)
    pdf.save(file)
    return [[(*cell[:4], cell.text) for cell in table.cells] for table in gridlift.extract(file).tables]


def print_turns(pdfs):
    results = [[tables_when_turned(pdf, degrees) for degrees in (0, 90, 180, 270)] for pdf in pdfs]
    same = [turned == upright for upright, *others in results for turned in others]
    print(f"turned by 90, 180 and 270 degrees: {sum(same)} of {len(same)} give the same cells")


def print_times(pdfs, yardstick, python, out):
    (folder := out / "timed").mkdir(exist_ok=True)
    for pdf in pdfs:
        shutil.copy(pdf, folder)
    own = time_a_page(lambda: [gridlift.extract(pdf) for pdf in pdfs], len(pdfs))
    peer = yardstick.run_peer(python, "img2table-ocr", folder, out / "img2table")
    for clock, spent in zip(("wall", "cpu"), own):
        its = peer[f"{clock}_ms_per_page"]
        print(f"{clock} ms a page: gridlift {spent:.0f}, img2table {its:.0f}, ratio {spent / its:.2f}")


def main():
    parser = parser_for(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("peers_python")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--out", type=Path, help="keep the scans and the results here")
    arguments = parser.parse_args()
    yardstick, corpus = arguments.yardstick, arguments.corpus
    with tempfile.TemporaryDirectory() as scratch:
        out = arguments.out or Path(scratch)
        folders = [scans_of(name, yardstick, corpus, out) for name in SCANNED]
        if "accuracy" in arguments.only:
            print(" " * 12, *(f"{figure:>13}" for figure in FIGURES))
            for folder in [*folders, corpus / IMAGES]:
                print_accuracy(yardstick, folder, out / "found" / folder.name)
        if "turns" in arguments.only:
            print_turns(sample_of(folders[0]))
        if "time" in arguments.only:
            print_times(sample_of(folders[0]), yardstick, arguments.peers_python, out)


if __name__ == "__main__":
    main()
