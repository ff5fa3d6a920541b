"""From another detector's blocks to the page's, step by step."""

from dataclasses import replace

from gridlift.layout.content import checked_by_content
from gridlift.layout.overlaps import without_overlaps
from gridlift.layout.size import promoted_by_size
from gridlift.model.box import Box
from gridlift.model.document import PageFailure
from gridlift.model.layout_options import LayoutOptions
from gridlift.model.page import Block, Page
from gridlift.model.supplied_layout import SuppliedBlock, SuppliedPage
from gridlift.structure.engine import Engine


def supplied_blocks(
    page: Page, supplied: SuppliedPage, options: LayoutOptions, judge: Engine
) -> tuple[list[Block], tuple[PageFailure, ...]]:
    """The page's blocks, and a failure for each table without text. `judge` tells tables from prose."""
    blocks = without_overlaps(list(map(block_of, supplied.blocks)))
    blocks = promoted_by_size(blocks, (supplied.width, supplied.height), options)
    blocks = [replace(block, box=_in_points(block.box, supplied, page)) for block in blocks]
    blocks = checked_by_content(blocks, page, judge, options.promotes_by_content)
    empty = [block for block in blocks if block.is_table and not block.box.holds(page.words.boxes).any()]
    return [block for block in blocks if block not in empty], tuple(_no_text(block, page) for block in empty)


def block_of(supplied: SuppliedBlock) -> Block:
    return Block(Box(*supplied.bbox), supplied.category, 1.0 if supplied.score is None else supplied.score)


def _in_points(box: Box, supplied: SuppliedPage, page: Page) -> Box:
    scales = (page.width / supplied.width, page.height / supplied.height) * 2
    return page.placed(Box(*(round(edge * scale, 2) for edge, scale in zip(box, scales)))) & page.box


def _no_text(block: Block, page: Page) -> PageFailure:
    edges = ",".join(f"{edge:.0f}" for edge in block.box)
    remedy = "check that the layout is this file's, and its width and height"
    return PageFailure(page.number, f"the layout's table at {edges} (in points) holds no text; {remedy}")
