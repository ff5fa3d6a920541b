"""Promotion by size: where a detector saw no table, a large block of text may be one."""

from collections.abc import Sequence
from dataclasses import replace

from gridlift.layout.categories import is_text
from gridlift.layout.overlaps import ROUNDING
from gridlift.layout.reasons import promotion
from gridlift.model.layout_options import LayoutOptions, Shares
from gridlift.model.page import Block


def promoted_by_size(
    blocks: Sequence[Block], page_size: Sequence[float], options: LayoutOptions
) -> list[Block]:
    if not options.promotes or any(block.is_table for block in blocks):
        return list(blocks)
    return [_judged(block, page_size, options.least_shares) for block in blocks]


def _judged(block: Block, page_size: Sequence[float], least: Shares) -> Block:
    shares = Shares.of(block.box.width, block.box.height, page_size)
    if not is_text(block) or any(share < ratio - ROUNDING for share, ratio in zip(shares, least)):
        return block
    reason = promotion("size", block.box, page_size)
    return replace(block, category="table", original_category=block.category, reason=reason)
