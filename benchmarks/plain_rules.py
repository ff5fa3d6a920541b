"""Put a plain rule in the place of each trained scorer in turn, and score the labelled sets.

python benchmarks/plain_rules.py YARDSTICK SET...
"""

from pathlib import Path

import numpy as np
from yardstick import as_found, parser_for, truth_of

from gridlift.model.options import Options
from gridlift.pipeline import assemble, read_pages
from gridlift.reading import open_document
from gridlift.structure.geometry import GeometryEngine
from gridlift.structure.geometry.cells import SlotVerdicts
from gridlift.structure.geometry.phrases import LINKS
from gridlift.structure.geometry.regions import CATEGORIES, Verdicts
from gridlift.structure.geometry.scorers import Scorers


def odds(verdicts):
    return np.where(verdicts, 5.0, -5.0)


class PlainDetection(Scorers):
    """A phrase is in a table if it lines up with one above or below, in a row that is not all long text."""

    def phrases(self, phrases):
        boxes, around = phrases.boxes, phrases.neighbours[:, :LINKS]
        size, real = boxes[:, 3] - boxes[:, 1], around != np.arange(len(boxes))[:, None]
        marks = np.column_stack([boxes[:, 0], boxes[:, 2], boxes[:, ::2].mean(1)])
        gaps = np.maximum(boxes[around, 1] - boxes[:, 3:], boxes[:, 1:2] - boxes[around, 3])
        close = real & (gaps < 2 * size[:, None])
        aligned = (close & (abs(marks[around] - marks[:, None]).min(2) < 0.3 * size[:, None]))[:, :2].any(1)
        short = boxes[:, 2] - boxes[:, 0] < 12 * size
        cell = aligned & short & (real & short[around] & aligned[around])[:, 2:4].any(1)
        in_table = cell | (real & cell[around])[:, 2:4].any(1) & short | (close & cell[around])[:, :2].all(1)
        return Verdicts(np.eye(len(CATEGORIES))[1 - in_table], odds(close))


class PlainColumns(Scorers):
    """A border is a gutter that is ruled, or is wider than a space and crossed by few lines."""

    def gutters(self, lines, gutters):
        clear = (gutters.rights - gutters.lefts > 0.6 * lines.em) & (gutters.crossings <= 0.2 * len(lines.ys))
        return np.stack([odds(clear | (gutters.crossings % 1 > 0)), odds(np.ones(len(clear)))])


class PlainRows(Scorers):
    """A row starts after a rule or, where few are ruled, on a line with a label and a value."""

    def slots(self, lines, borders):
        filled, ruled = np.zeros((len(lines.ys), len(borders) + 1), bool), np.zeros(len(lines.ys) + 1, bool)
        filled[lines.line, borders.searchsorted(lines.xs)] = True
        ruled[lines.gap_holding(lines.rules_across.at)] = True
        full = filled[:, 0] & (filled.sum(1) > 1) | (filled.mean(1) > 0.6)
        starts = ruled[:-1] | full & (ruled.sum() < 0.5 * full.sum() + 2)
        return super().slots(lines, borders)._replace(starts_row=odds(starts))


class PlainSpans(Scorers):
    """Cells merge where a phrase runs over their border, and a header takes in the blanks under it."""

    def slots(self, lines, borders):
        trained = super().slots(lines, borders)
        filled, crossed = np.zeros((2, len(lines.ys), len(borders) + 1), bool)
        filled[lines.line, borders.searchsorted(lines.xs)] = True
        ends = lines.boxes[:, 2] + np.where(lines.gaps < 0.45, lines.gaps * lines.em, 0)
        for line, first, last in zip(
            lines.line, borders.searchsorted(lines.boxes[:, 0]), borders.searchsorted(ends)
        ):
            crossed[line, first:last] = True
        beneath = ~filled & (trained.in_header > 0)[:, None]
        return SlotVerdicts(trained.starts_row, trained.in_header, odds(crossed), odds(beneath))


def found_in(pdf, engine):
    options = Options(join=False)
    with open_document(pdf) as reader:
        pages = read_pages(reader, range(1, reader.source.page_count + 1), options, engine)
        return as_found(assemble(reader.source, pages, options).tables)


def main():
    parser = parser_for(__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    arguments = parser.parse_args()
    yardstick = arguments.yardstick
    pdfs = [pdf for folder in arguments.sets for pdf in sorted(folder.glob("*.pdf"))]
    truths = list(map(truth_of, pdfs))
    for scorers in (Scorers, PlainDetection, PlainColumns, PlainRows, PlainSpans):
        engine = GeometryEngine(scorers())
        tallies = [yardstick.tally(truth, found_in(pdf, engine)) for pdf, truth in zip(pdfs, truths)]
        print(f"{scorers.__name__:15}", yardstick.summarise(tallies), flush=True)


if __name__ == "__main__":
    main()
