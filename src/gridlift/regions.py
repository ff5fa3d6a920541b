"""The regions declared on a page."""

from gridlift.model.box import Box
from gridlift.model.document import PageFailure
from gridlift.model.options import Options
from gridlift.model.page import Block, Page


def declared_boxes(page: Page, options: Options) -> list[Box]:
    return [Box(*region.box) for region in options.declared_regions if region.page == page.number]


def declared_blocks(page: Page, options: Options) -> tuple[list[Block], tuple[PageFailure, ...]]:
    """A table for each region on the page, and a failure for each that cannot hold one."""
    blocks, failures = [], []
    for region in declared_boxes(page, options):
        box = page.placed(region) & page.box
        if box.area and box.holds(page.words.boxes).any():
            blocks.append(Block(box, "table"))
        else:
            edges = ",".join(f"{edge:g}" for edge in region)
            message = (
                f"the region {edges} {'holds no text' if box.area else 'lies off the page'}; give left, top, "
                f"right, bottom in points from the top left of this {page.width:g} by {page.height:g} page"
            )
            failures.append(PageFailure(page.number, message))
    return blocks, tuple(failures)
