"""Why a block's category changed, for the result and for the log."""

import logging
from collections.abc import Sequence

from gridlift.model.box import Box
from gridlift.model.layout_options import Shares
from gridlift.model.page import Block

log = logging.getLogger("gridlift.layout")

PROMOTED = "promoted by"
DEMOTED = "back to text, since its words form no table"
LEFT_OVER = "split from a promoted block, and in none of its tables"


def promotion(ground: str, box: Box, page_size: Sequence[float]) -> str:
    area, width, height = Shares.of(box.width, box.height, page_size)
    edges = ", ".join(f"{round(edge, 1):g}" for edge in box)
    return f"{PROMOTED} {ground}: area {area:.1%}, width {width:.1%}, height {height:.1%}, box [{edges}]"


def log_promotions(blocks: Sequence[Block], page: int | None = None) -> None:
    """The tables that were split from one block share its reason, and count once."""
    reasons = dict.fromkeys(block.reason for block in blocks if (block.reason or "").startswith(PROMOTED))
    where = f"page {page}: " if page else ""
    for reason in reasons:
        log.info("%stext %s", where, reason)
    if reasons:
        log.info("%s%d text block%s promoted to table", where, len(reasons), "s" * (len(reasons) > 1))
