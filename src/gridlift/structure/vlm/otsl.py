"""OTSL: a tag for each place of the grid, row by row, with a cell's text after its tag."""

import re
from itertools import product, takewhile
from typing import NamedTuple

from gridlift.model.grid import Span
from gridlift.structure.vlm.sketch import Sketch, UnusableReply, check_size

HEADING = "ched"
MERGED_LEFT, MERGED_UP = "lcel", "ucel"
MERGED = (MERGED_LEFT, MERGED_UP, "xcel")
PLACE = re.compile(r"<([feulx]cel|[cr]hed|srow)>")
STYLE = re.compile(r"</?(?:su[bp]|[biu])>")


class Place(NamedTuple):
    tag: str
    text: str


def sketch_of_otsl(reply: str) -> Sketch:
    *lines, rest = reply.split("<nl>")
    last, closed, _ = rest.partition("</otsl>")
    if reply.count("<otsl>") > 1:
        raise UnusableReply("gave several tables")
    if not closed and PLACE.search(last):
        raise UnusableReply("stopped in the middle of a row")
    if not closed and "<otsl>" in reply:
        raise UnusableReply("stopped before the table's end")
    rows = [row for line in (*lines, last) if (row := _places(line))]
    if len({len(row) for row in rows}) > 1:
        raise UnusableReply("gave rows of different lengths")
    check_size(len(rows), len(rows[0]) if rows else 0)
    header = takewhile(lambda row: any(place.tag == HEADING for place in row), rows)
    return Sketch(len(rows), len(rows[0]), _cells(rows), len(list(header)))


def _places(line: str) -> list[Place]:
    _, *parts = PLACE.split(line)
    return [Place(tag, STYLE.sub("", text).strip()) for tag, text in zip(parts[::2], parts[1::2])]


def _cells(rows: list[list[Place]]) -> dict[Span, str]:
    texts, covered = {}, set[tuple[int, int]]()
    for top, left in product(range(len(rows)), range(len(rows[0]))):
        if (top, left) in covered:
            continue
        bottom, right = top + 1, left + 1
        while right < len(rows[0]) and rows[top][right].tag == MERGED_LEFT:
            right += 1
        while bottom < len(rows) and rows[bottom][left].tag == MERGED_UP:
            bottom += 1
        _, *merged = product(range(top, bottom), range(left, right))
        is_whole = all(rows[row][column].tag in MERGED for row, column in merged)
        if rows[top][left].tag in MERGED or not is_whole or not covered.isdisjoint(merged):
            raise UnusableReply("gave a merged cell that is no rectangle")
        covered.update(merged)
        texts[Span(top, bottom, left, right)] = rows[top][left].text
    return texts
