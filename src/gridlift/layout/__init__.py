"""A page's blocks: detected or supplied, without overlaps, and with the tables that were taken for text."""

from gridlift.layout.reasons import log_promotions
from gridlift.layout.records import promote_large_text
from gridlift.layout.stage import supplied_blocks

__all__ = ["log_promotions", "promote_large_text", "supplied_blocks"]
