"""The geometry engine's steps, in order."""

from dataclasses import replace

import numpy as np

from gridlift.model.box import Box, turned
from gridlift.model.grid import Grid, Provenance
from gridlift.model.page import Block, Page
from gridlift.structure.geometry.grids import NAME, upright_grid
from gridlift.structure.geometry.lines import lines_of
from gridlift.structure.geometry.phrases import phrases_of
from gridlift.structure.geometry.regions import other_blocks, table_blocks
from gridlift.structure.geometry.scorers import Scorers

FEWEST_SIDEWAYS_WORDS = 12
_SHIPPED = Scorers()


class GeometryEngine:
    def __init__(self, scorers: Scorers = _SHIPPED) -> None:
        self._scorers = scorers

    def blocks(self, page: Page) -> list[Block]:
        """Read the page the way up that most of its text is, then each other way for tables alone."""
        words, tables, others = page.words.content, [], []
        counts = np.bincount(words.turns, minlength=4)
        for rank, turns in enumerate((-counts).argsort(kind="stable").tolist()):
            main = rank == 0
            if (words.turns == turns).sum() < (1 if main else FEWEST_SIDEWAYS_WORDS):
                continue
            phrases = phrases_of(words.turned(turns), page.graphics.turned(turns))
            verdicts = self._scorers.phrases(phrases)
            found = table_blocks(phrases, verdicts)
            rest = other_blocks(phrases, verdicts, found) if main else []
            others += [replace(block, box=block.box.turned(-turns)) for block in rest] if turns else rest
            for block in found:
                inside = (box := block.box.turned(-turns)).holds(words.boxes)
                if inside.any() and words[inside].main_turns == turns:
                    tables.append(replace(block, box=box))
                    words = words[~inside]
        return tables + others

    def grid(self, page: Page, region: Box) -> Grid:
        words = page.words.within(region).content
        if not len(words):
            return Grid(region[::2], region[1::2], NAME, Provenance(region), confidence=0.0)
        turns = words.main_turns
        graphics = page.graphics.turned(turns)
        lines = lines_of(words.turned(turns), graphics)
        grid = upright_grid(lines, graphics, turned(page.words.content.boxes, turns), self._scorers)
        weighed = grid.provenance.predictions
        if turns:
            weighed = tuple(border._replace(box=border.box.turned(-turns)) for border in weighed)
        return replace(grid, turns=turns, provenance=Provenance(region, weighed))
