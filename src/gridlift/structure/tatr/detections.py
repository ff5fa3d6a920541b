"""The detector's boxes as regions that hold whole tables."""

from collections.abc import Sequence

from gridlift.model.box import Box, Boxes
from gridlift.model.grid import Prediction
from gridlift.model.page import Block, Page
from gridlift.structure.tatr.objects import rounded, suppressed

SAME_TABLE = 0.5  # the share of the smaller of two detections that lies in the other
RULE_REACH = 15.0  # points: a row of text
RULE_MATCH = 0.8  # the share of their joint width that a table and one of its own rules have in common


def tables_among(detections: Sequence[Prediction], page: Page, turns: int) -> list[Block]:
    """The detections that hold text, from the top down of the page as set upright by `turns`."""
    words = page.words.content
    tables = []
    for each in suppressed(detections, _containment, SAME_TABLE):
        if not len(inside := words.within(each.box)):
            continue
        # The detector's box hugs the ink: it cuts through the outermost words, and at times a whole row.
        own_turns = inside.main_turns
        rules = page.graphics.turned(own_turns).horizontals
        box = _to_nearby_rules(each.box.turned(own_turns), rules).turned(-own_turns)
        box |= Box.around(words.within(box).boxes)
        tables.append(Block(rounded(box & page.box), "table", each.score))
    return sorted(tables, key=lambda table: (table.box.turned(turns).top, table.box.turned(turns).left))


def _containment(one: Box, other: Box) -> float:
    return (one & other).area / min(one.area, other.area)


def _to_nearby_rules(box: Box, horizontals: Boxes) -> Box:
    """Grown to the nearest rule above and below that is as wide as the table."""
    rules = map(Box._make, horizontals.tolist())
    levels = [rule.top for rule in rules if (rule & box).width >= RULE_MATCH * (rule | box).width]
    top = max((level for level in levels if 0 <= box.top - level <= RULE_REACH), default=box.top)
    bottom = min((level for level in levels if 0 <= level - box.bottom <= RULE_REACH), default=box.bottom)
    return box._replace(top=top, bottom=bottom)
