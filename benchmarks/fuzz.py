"""Give the command mutated PDFs and files past each limit, with its workers capped at 2 GB and 20 seconds.

    python benchmarks/fuzz.py [--files 2000] [--first 0] [--jobs N] [--keep DIR]

A file's name is its seed. The exit status is 1 if any ends in something other than a result or a clear error.
"""

import argparse
import json
import random
import re
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path

import gridlift
from gridlift.synthetic.drawing import to_pdf
from gridlift.synthetic.pages import random_page

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import oversized
from handmade import gridlift_command

CAPS = "--memory", 2048, "--timeout", 20
MUTANTS_A_DOCUMENT = 10
OVERLAID = 20  # one mutant in so many is also drawn
UNCLEAR = re.compile(r"a fault in gridlift|Traceback|Warning:")

NUMBER = re.compile(rb"(?<=[\s\[])-?\d*\.?\d+(?=[\s\]])")
OPERATOR = re.compile(rb"(?<=\s)(?:Tj|Tm|Tf|Tw|T\*|BT|ET|re|cm|[fSmlcwgGnqQ])(?=\s)")
STRING = re.compile(rb"\([^()]*\)(?= Tj)")
STREAM = re.compile(rb"(?<=\nstream\n).+?(?=endstream)", re.DOTALL)
NAME = re.compile(rb"/\w+")

ODD_NUMBERS = b"0 -1 1 .0001 -.5 90 999 -999 65536 2147483647 -2147483648 99999999999999999999.9".split()
ODD_OPERATORS = [*b"Tj Tm Td Tz Tc Ts Tr BT ET re cm f B S W m l c h w q Q Do sh BI".split(), b"W n"]
ODD_STRINGS = [
    *b"() (-) (.) (%) (1e99) (0,0.0) (31/02/2025) (=1+1) (<r>) (Total) (\\000\\377)".split(),
    *(b"(%b)" % (piece * 200) for piece in (b"9", b". ", b"_", b"1,", b"\\(")),
]
PAGE_ENTRIES = [
    *(b"/Rotate %d" % angle for angle in (90, 180, 270, 45)),
    *(b"/CropBox [%b]" % box for box in (b"0 0 0 0", b"300 400 300.01 900", b"200 200 400 400")),
    *(b"/MediaBox [%b]" % box for box in (b"0 0 1 1", b"0 0 900000 900", b"0 0 14400 14400")),
    b"/UserUnit 500",
]


def replacing(pattern, choices):
    def mutate(data, chance):
        share = chance.choice([0.002, 0.02, 0.2])
        return pattern.sub(lambda old: chance.choice(choices) if chance.random() < share else old[0], data)

    return mutate


def flipped(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 10, 100])):
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def spliced(data, chance):
    """A stretch is dropped, or copied to somewhere else."""
    start, to = chance.randrange(len(data)), chance.randrange(len(data))
    end = start + chance.choice([10, 300, 5000])
    return chance.choice([data[:start] + data[end:], data[:to] + data[start:end] * 3 + data[to:]]) or data


def cut_short(data, chance):
    return data[: -chance.choice([10, 200, 1000])] or data


def transformed(data, chance):
    """All that is drawn is scaled, turned, mirrored or flattened."""
    matrix = b" ".join(chance.choices(b"0 0 0 1 1 -1 .001 .1 .7 30".split(), k=4))
    return data.replace(b" cm", b" cm %b 100 100 cm" % matrix, 1)


def reframed(data, chance):
    return re.sub(rb"/Type /Page\b", b"/Type /Page " + chance.choice(PAGE_ENTRIES), data)


MUTATIONS = [
    replacing(NUMBER, ODD_NUMBERS),
    replacing(NUMBER, ODD_NUMBERS),
    replacing(OPERATOR, ODD_OPERATORS),
    replacing(STRING, ODD_STRINGS),
    replacing(NAME, b"/Type /Pages /Kids /Parent /Contents /Length /Font /Type3 /Symbol /Form".split()),
    *(flipped, spliced, cut_short, transformed, reframed),
]


@cache
def original(seed):
    return to_pdf(map(random_page, [2 * seed, 2 * seed + 1]))


def inside_streams(mutate, data, chance):
    return STREAM.sub(lambda content: mutate(content[0], chance), data)


def mutant(seed):
    data, chance = original(seed // MUTANTS_A_DOCUMENT), random.Random(seed)
    for mutate in chance.choices(MUTATIONS, k=chance.randint(1, 3)):
        # Damage outside what the pages draw mostly stops a file at the door.
        is_inside = mutate not in (cut_short, reframed) and chance.random() < 0.7
        data = inside_streams(mutate, data, chance) if is_inside else mutate(data, chance)
    return data


def outcomes_of(files, folder, *flags):
    """Each file's line of the manifest, by name, and what the command printed."""
    (folder / "in").mkdir(parents=True)
    for name, data in files:
        (folder / "in" / f"{name}.pdf").write_bytes(data)
    formats = "json,csv,html,xlsx,markdown"
    run = gridlift_command("extract", "in", "--out", "out", "--format", formats, *CAPS, *flags, cwd=folder)
    lines = map(json.loads, (folder / "out/.gridlift/manifest.jsonl").read_text().splitlines())
    for result in (folder / "out").glob("*.json"):
        gridlift.load(result)
    return {line["stem"]: line for line in lines}, run.stderr


def is_sound(title, files, folder, *flags):
    outcomes, printed = outcomes_of(files, folder, *flags)
    statuses = Counter(outcome["status"] for outcome in outcomes.values())
    print(f"{title}: {dict(statuses)}, {sum(outcome['tables'] for outcome in outcomes.values())} tables")
    causes = {}
    for name, outcome in outcomes.items():
        for error in outcome["errors"]:
            causes.setdefault(re.sub(r"^pages? [\d,-]+: |(?<=page) \d+", "", error), []).append(name)
    for cause, names in causes.items():
        print(f"{len(names):6}  {cause}  [{' '.join(names[:3])}]")
    unclear = [line for line in [*causes, *printed.splitlines()] if UNCLEAR.search(line)]
    print(f"  unclear: {len(unclear)}", *dict.fromkeys(unclear), sep="\n    ", flush=True)
    return not unclear and not statuses["started"] and len(outcomes) == len(list(folder.glob("in/*")))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--files", type=int, default=2000, help="with 0, only the files past a limit")
    parser.add_argument(
        "--first", type=int, default=0, help="seed; any but 0 leaves out the files past a limit"
    )
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--keep", type=Path, help="a new folder for the files and their results")
    arguments = parser.parse_args()
    jobs = ["--jobs", arguments.jobs] if arguments.jobs else []
    seeds = range(arguments.first, arguments.first + arguments.files)
    plain, drawn = ([(n, mutant(n)) for n in seeds if (n % OVERLAID == 0) == way] for way in (False, True))
    runs = [("mutated", plain), ("mutated and overlaid", drawn, "--overlay")]
    if not arguments.first:
        files = [(limit.what, make()) for limit, make in oversized.OVER.items()]
        runs.append(("past a limit", [*files, ("forms without end", oversized.BOMB)], *oversized.WHOLE_PAGE))
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        sound = [
            is_sound(title, files, folder / title, *flags, *jobs) for title, files, *flags in runs if files
        ]
    sys.exit(0 if all(sound) else 1)


if __name__ == "__main__":
    main()
