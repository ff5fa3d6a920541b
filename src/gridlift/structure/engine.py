"""What the pipeline asks of an engine."""

from typing import Protocol

from gridlift.model.box import Box
from gridlift.model.grid import Grid
from gridlift.model.page import Block, Page


class Engine(Protocol):
    def blocks(self, page: Page) -> list[Block]:
        """The page's tables, and whatever other blocks the engine tells apart, in reading order."""

    def grid(self, page: Page, region: Box) -> Grid:
        """The structure of the table in a region: a single cell where the engine sees none."""
