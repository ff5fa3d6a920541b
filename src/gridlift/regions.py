"""What of a page can be read: the regions declared on it, and whether it has text at all."""

from gridlift.model.box import Box
from gridlift.model.document import PageFailure
from gridlift.model.errors import PageError
from gridlift.model.options import Options
from gridlift.model.page import Block, Page

MIN_SCAN_SHARE = 0.3  # of the page's area; a smaller picture is a logo or an illustration


def check_readable(page: Page) -> None:
    if len(page.words):
        return
    pictured = sum((Box(*picture) & page.box).area for picture in page.graphics.pictures.tolist())
    if pictured >= MIN_SCAN_SHARE * page.box.area:
        raise PageError("it is a scan with no text; add a text layer with OCR, then run again")


def declared_blocks(page: Page, options: Options) -> tuple[list[Block], tuple[PageFailure, ...]]:
    """A table for each region on the page, and a failure for each that cannot hold one."""
    blocks, failures = [], []
    for region in options.declared_regions:
        if region.page != page.number:
            continue
        box = Box(*region.box) & page.box
        if box.area and box.holds(page.words.boxes).any():
            blocks.append(Block(box, "table"))
        else:
            edges = ",".join(f"{edge:g}" for edge in region.box)
            message = (
                f"the region {edges} {'holds no text' if box.area else 'lies off the page'}; give left, top, "
                f"right, bottom in points from the top left of this {page.width:g} by {page.height:g} page"
            )
            failures.append(PageFailure(page.number, message))
    return blocks, tuple(failures)
