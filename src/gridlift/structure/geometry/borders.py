"""Where the chosen borders are drawn, and the blank rows and columns that only rules show."""

import numpy as np

from gridlift.model.box import Box, Boxes
from gridlift.model.grid import Span
from gridlift.structure.geometry.evidence import Floats, median, run_starts
from gridlift.structure.geometry.lines import THROUGH, Lines
from gridlift.structure.geometry.nearest import Indices

MARGIN = 0.2  # ems between text and a border
THINNEST_BLANK = 0.8  # ems; a narrower strip is the inside of a double rule


def row_borders(lines: Lines) -> Floats:
    """Where a border would lie between each two lines: on a rule or the edge of a fill, or else midway."""
    middles = (lines.boxes[:, 1] + lines.boxes[:, 3]) / 2
    above = np.maximum.reduceat(middles, lines.starts)[:-1] + MARGIN * lines.em
    below = np.minimum.reduceat(middles, lines.starts)[1:] - MARGIN * lines.em
    ys = (above + below) / 2
    # A merged cell's text may lie on the rule that parts the rows beside it.
    through = lines.ys[:-1] - THROUGH * lines.em
    for drawn, low in (
        (lines.edges_across.at, above),
        (lines.rules_across.at, through),
        (lines.rules_across.at, above),
    ):
        if len(drawn):
            drawn = np.sort(drawn)
            first = drawn.take(drawn.searchsorted(low), mode="clip")
            ys = np.where((low < first) & (first < below), first, ys)
    return ys


def outline(lines: Lines, page_words: Boxes) -> Box:
    """As far as the table's rules reach, unless that takes in other text."""
    text, across, down = lines.box, lines.rules_across, lines.rules_down
    left, top, right, bottom = tight = text.padded(MARGIN * lines.em)
    if len(across.at) < 2:
        return tight
    left, right = min(left, median(across.starts)), max(right, median(across.ends))
    near = across.at[(text.top - lines.em < across.at) & (across.at < text.bottom + lines.em)]
    top, bottom = float(near.min(initial=top)), float(near.max(initial=bottom))
    if len((down := down.chosen((text.left < down.at) & (down.at < text.right))).at):
        top, bottom = min(top, median(down.starts)), max(bottom, median(down.ends))
    ruled = Box(left, top, right, bottom)
    return ruled if ruled.holds(page_words).sum() <= len(lines.boxes) else tight


def with_blanks(borders: Floats, rules: Floats, middles: Floats, em: float) -> tuple[Floats, Indices]:
    """With each empty strip between two rules as a row or column, and the new place of each old border."""
    thinnest, rules = THINNEST_BLANK * em, np.sort(rules)
    empty = (np.diff(np.sort(middles).searchsorted(rules)) == 0) & (np.diff(rules) > thinnest)
    if not empty.any():
        return borders, np.arange(len(borders))
    edges = np.sort(np.concatenate([rules[:-1][empty], rules[1:][empty]]))
    edges = edges[run_starts(np.diff(edges) > thinnest / 2)]
    widened = np.sort(np.concatenate([borders, edges[abs(edges[:, None] - borders).min(1) > thinnest / 2]]))
    return widened, widened.searchsorted(borders)


def moved(span: Span, rows: Indices, columns: Indices) -> Span:
    return Span(int(rows[span[0]]), int(rows[span[1]]), int(columns[span[2]]), int(columns[span[3]]))
