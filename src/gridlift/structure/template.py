"""An engine that finds a template's table by its landmarks, and gives it the template's columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from gridlift.model.box import Box
from gridlift.model.grid import Grid, Span
from gridlift.model.page import Block, Page
from gridlift.model.template import Template
from gridlift.model.words import Words
from gridlift.structure.engine import Engine

NAME = "template"  # the engine of a table whose landmarks were all found
ALTERED = "altered_template"  # and of one where only most were

MOST = 0.6  # of the landmarks
TOLERANCE = 3.0  # points
GAP_ALLOWANCE = 1.3  # times the template's widest gap
WORD_SPACE = 0.5  # ems; words this close are one phrase


class Sighting(NamedTuple):
    """Where the landmarks lie on a page, against where they lay."""

    across: float
    down: float
    share: float


class TemplateEngine:
    """`inner` gives the rows, and every other table, any of which may continue the template's."""

    def __init__(self, template: Template, inner: Engine) -> None:
        self._template, self._inner = template, inner

    def blocks(self, page: Page) -> list[Block]:
        found, turns = self._inner.blocks(page), self._template.turns
        words = page.words.content.turned(turns)
        tables = [block.box.turned(turns) for block in found if block.is_table]
        sightings = _sightings(self._template, words)
        tops = [self._template.header_borders[0] + sighting.down for sighting in sightings]
        regions = [
            self._region(
                sighting, words, tables, min((top for top in tops if top > own + TOLERANCE), default=np.inf)
            )
            for sighting, own in zip(sightings, tops)
        ]
        own_blocks = [Block(region.turned(-turns), "table") for region in regions]
        others = [block for block in found if not any((block.box & own.box).area for own in own_blocks)]
        return sorted(own_blocks + others, key=lambda block: block.box.turned(turns).top)

    def grid(self, page: Page, region: Box) -> Grid:
        template, grid = self._template, self._inner.grid(page, region)
        words = page.words.content.within(region).turned(template.turns)
        if grid.turns != template.turns or not len(words):
            return grid
        if not (sightings := _sightings(template, words)):
            return self._continued(grid, words)
        across, down, share = sightings[0]
        header = [y + down for y in template.header_borders]
        first_line = words.boxes[words.boxes[:, 1::2].mean(1) > header[-1], 3].min(initial=np.inf)
        body = [y for y in grid.row_borders[:-1] if y > first_line - TOLERANCE]
        bottom = [max(grid.row_borders[-1], words.boxes[:, 3].max().item())] if first_line < np.inf else []
        xs, ys = tuple(x + across for x in template.column_borders), (*header, *body, *bottom)
        in_body = (span for span in _spans_on(grid, xs, ys) if span.row_start >= len(header) - 1)
        return replace(
            grid,
            column_borders=xs,
            row_borders=ys,
            spans=(*map(Span._make, template.header_spans), *in_body),
            header_rows=len(header) - 1,
            section_rows=(),
            engine=NAME if share == 1 else ALTERED,
        )

    def _continued(self, grid: Grid, words: Words) -> Grid:
        """A page without the header takes the template's columns if its words fall within them."""
        xs = np.array(self._template.column_borders)
        held = np.unique(xs.searchsorted(words.boxes[:, ::2].mean(1)))
        fills_columns = held[0] > 0 and held[-1] < len(xs) and len(held) >= MOST * (len(xs) - 1)
        if not fills_columns or _runs_across(words, xs):
            return grid
        own = self._template.column_borders
        return replace(grid, column_borders=own, spans=tuple(_spans_on(grid, own, grid.row_borders)))

    def _region(self, sighting: Sighting, words: Words, tables: list[Box], floor: float) -> Box:
        """From the header down: as far as the inner engine sees a table, if it was right before."""
        template = self._template
        xs = np.array(template.column_borders) + sighting.across
        top, left, right = template.header_borders[0] + sighting.down, xs[0].item(), xs[-1].item()
        marks_end = max(mark.top for mark in template.landmarks) + sighting.down + TOLERANCE
        seen = [box for box in tables if (box & Box(left, top, right, marks_end + template.widest_gap)).area]
        if seen and template.ends_as_found:
            bottom = min(max(box.bottom for box in seen), floor)
        else:
            bottom = _end_of_rows(words.within(Box(left, marks_end, right, floor)), xs, template.widest_gap)
        region = Box(left, top, right, max(bottom, marks_end, template.header_borders[-1] + sighting.down))
        # The words of a column that is new end up unassigned, and so are not lost unseen.
        for box in [] if template.cropped else seen:
            region |= box._replace(top=region.top, bottom=region.bottom)
        return region


def _sightings(template: Template, words: Words) -> list[Sighting]:
    """Each word that reads as a landmark votes for a shift. Top first."""
    by_text = defaultdict(list)
    for index, mark in enumerate(template.landmarks):
        by_text[mark.text].append((index, mark.left, mark.top))
    votes = np.array(
        [
            (index, box[0] - left, box[1] - top)
            for text, box in zip(words.texts.tolist(), words.boxes.tolist())
            for index, left, top in by_text.get(text, ())
        ]
    ).reshape(-1, 3)
    sightings = []
    while len(votes):
        agreeing = (abs(votes[:, 1:] - votes[0, 1:]) <= TOLERANCE).all(1)
        share = len(set(votes[agreeing, 0])) / len(template.landmarks)
        if share >= MOST:
            across, down = np.median(votes[agreeing, 1:], axis=0).tolist()
            sightings.append(Sighting(across, down, share))
        votes = votes[~agreeing]
    return sorted(sightings, key=lambda sighting: sighting.down)


def _spans_on(grid: Grid, xs: Sequence[float], ys: Sequence[float]) -> Iterator[Span]:
    """The grid's merged cells, between the nearest of other borders."""
    columns = abs(np.subtract.outer(grid.column_borders, xs)).argmin(1).tolist()
    rows = abs(np.subtract.outer(grid.row_borders, ys)).argmin(1).tolist()
    for span in grid.spans:
        top, bottom = rows[span.row_start], rows[span.row_end]
        edges = range(columns[span.col_start], columns[span.col_end] + 1)
        # A cell of one column is not merged across a border that the template adds to that column.
        sides = pairwise(edges) if span.col_end - span.col_start == 1 else [(edges[0], edges[-1])]
        yield from (Span(top, bottom, left, right) for left, right in sides if top < bottom and left < right)


def _end_of_rows(words: Words, xs: np.ndarray, widest_gap: float) -> float:
    """Lines go on to a wide gap. The last of them may be notes, which take no notice of the columns."""
    lines = _lines(words)
    gaps = np.diff([line.boxes[:, 1].min() for line in lines])
    count = 1 + len(list(takewhile(lambda gap: gap <= GAP_ALLOWANCE * widest_gap, gaps)))
    rows = dropwhile(lambda line: _is_a_note(line, xs), reversed(lines[:count]))
    return next((line.boxes[:, 3].max().item() for line in rows), -np.inf)


def _lines(words: Words) -> list[Words]:
    words = words[words.boxes[:, 1].argsort()]
    starts = (np.diff(words.boxes[:, 1]) > words.sizes[1:] / 2).nonzero()[0] + 1
    return [words[line] for line in np.split(np.arange(len(words)), starts) if len(line)]


def _runs_across(words: Words, xs: np.ndarray) -> bool:
    """Whether an inner border passes through a word."""
    return bool(((words.boxes[:, :1] < xs[1:-1]) & (xs[1:-1] < words.boxes[:, 2:3])).any())


def _is_a_note(line: Words, xs: np.ndarray) -> bool:
    """One phrase that takes no notice of the columns."""
    line = line[line.boxes[:, 0].argsort()]
    is_one_phrase = (line.boxes[1:, 0] - line.boxes[:-1, 2] < WORD_SPACE * line.sizes[1:]).all()
    first, last = xs.searchsorted([line.boxes[0, 0], line.boxes[-1, 2]]).clip(1, len(xs) - 1)
    return bool(is_one_phrase and first != last)
