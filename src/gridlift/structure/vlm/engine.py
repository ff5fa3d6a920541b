"""The vision-model engine's steps, in order."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from gridlift.model.box import Box
from gridlift.model.grid import Grid, Provenance
from gridlift.model.page import Block, Page
from gridlift.model.table import Finding
from gridlift.model.vlm_options import VlmOptions
from gridlift.model.words import Words
from gridlift.structure.assign import assign_words
from gridlift.structure.crop import Crop
from gridlift.structure.engine import Engine
from gridlift.structure.vlm.alignment import borders_of
from gridlift.structure.vlm.comparison import agreement, mismatches, readings_of
from gridlift.structure.vlm.replies import sketch_of
from gridlift.structure.vlm.sketch import Sketch, UnusableReply

if TYPE_CHECKING:
    from PIL.Image import Image

NAME = "vlm"
MARGIN = 2.0  # points of the page around the region, where its outer rules lie
PADDING = 8  # pixels
LEAST_AGREEMENT = 0.8


class VlmEngine:
    """`local` finds the tables, and reads any for which the model's reply is of no use."""

    def __init__(self, options: VlmOptions, ask: Callable[["Image"], str], local: Engine) -> None:
        self._options, self._ask, self._local = options, ask, local

    def blocks(self, page: Page) -> list[Block]:
        return self._local.blocks(page)

    def grid(self, page: Page, region: Box) -> Grid:
        local, words = self._local.grid(page, region), page.words.within(region).content
        if not len(words):
            return local
        try:
            return self._asked(page, region, words, local)
        except UnusableReply as failure:
            message = f"on page {page.number} the model {failure}, so {local.engine} read the table"
            return replace(local, findings=(*local.findings, Finding("model_failed", message)))

    def _asked(self, page: Page, region: Box, words: Words, local: Grid) -> Grid:
        shown = region.padded(MARGIN) & page.box
        crop = Crop.fitting(shown, self._options.longest_side, PADDING, words.main_turns)
        sketch = sketch_of(self._ask(crop.picture(page)))
        provenance = Provenance(region, (), self._options.model, round(crop.scale, 4), PADDING)
        grid = aligned(sketch, words, provenance)
        readings = readings_of(sketch, assign_words(grid, words, page.number))
        if (share := agreement(readings)) < LEAST_AGREEMENT:
            raise UnusableReply(f"gave a table that matches only {share:.0%} of the page's text")
        return replace(
            grid,
            header_rows=_header_rows(sketch, grid, local),
            confidence=share,
            findings=mismatches(readings, page.number),
        )


def aligned(sketch: Sketch, words: Words, provenance: Provenance) -> Grid:
    turns = words.main_turns
    xs, ys = borders_of(sketch, words.turned(turns), provenance.region.turned(turns))
    merged = (
        span for span in sketch.texts if span.row_end - span.row_start + span.col_end - span.col_start > 2
    )
    return Grid(tuple(xs.tolist()), tuple(ys.tolist()), NAME, provenance, tuple(merged), turns=turns)


def _header_rows(sketch: Sketch, grid: Grid, local: Grid) -> int:
    """Models often mark no header; then it ends where the local engine's does. It cuts through no cell."""
    middles = [(top + bottom) / 2 for top, bottom in zip(grid.row_borders, grid.row_borders[1:])]
    rows = sketch.header_rows if 0 < sketch.header_rows < grid.rows else None
    rows = rows or (bisect(middles, local.row_borders[local.header_rows]) if local.header_rows else 0)
    for span in sorted(grid.spans):
        rows = max(rows, span.row_end) if span.row_start < rows else rows
    return rows if rows < grid.rows else 0
