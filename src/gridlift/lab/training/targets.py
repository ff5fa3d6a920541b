"""The objects that the model is to find in a table.

Borders lie midway between neighbouring texts, as in the data that Table Transformer was first trained on.
That needs no rule to show it, and does not depend on where a person dragged a border.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from gridlift.lab.training.outline import Line, Outline
from gridlift.model.box import Box
from gridlift.model.grid import Span
from gridlift.structure.tatr.grid import Band
from gridlift.structure.tatr.objects import COLUMN, HEADER, ROW, SECTION, SPAN, TABLE

# Of its outer columns, by which a merged cell's box falls short, to stay clear of a narrow neighbour.
SPAN_INSET = 0.2


class Target(NamedTuple):
    label: str
    box: Box  # in points from the table's top left
    is_blank: bool = False


def targets_of(outline: Outline) -> list[Target]:
    xs, ys = _borders(outline.columns), _borders(outline.rows)
    whole = Box(xs[0], ys[0], xs[-1], ys[-1])
    rows = [whole._replace(top=top, bottom=bottom) for top, bottom in pairwise(ys)]
    targets = [
        Target(TABLE, whole),
        Target(HEADER, whole._replace(bottom=ys[outline.header_rows])),
        *_columns(outline.columns, xs, whole),
        *(Target(ROW, box, line.is_blank) for box, line in zip(rows, outline.rows)),
        *(Target(SECTION, rows[row]) for row in outline.section_rows),
        *(Target(SPAN, _span_box(span, xs, ys)) for span in outline.spans),
    ]
    return [target for target in targets if target.box.area > 0]


def cuts_of(lines: Sequence[Line]) -> list[float]:
    """Where the lines meet when they are laid side by side."""
    return list(accumulate((line.band.end - line.band.start for line in lines), initial=0.0))


def _borders(lines: Sequence[Line]) -> list[float]:
    borders = cuts_of(lines)
    texts = {
        place: Band(*(edge - line.band.start + borders[place] for edge in line.text))
        for place, line in enumerate(lines)
        if line.text
    }
    gaps = {(one, other): texts[other].start - texts[one].end for one, other in pairwise(texts)}
    for (one, other), gap in gaps.items():
        start, between = texts[one].end, other - one - 1
        if gap > 0 and not between:
            borders[other] = start + gap / 2
        elif gap > 0:
            margin = min(max(median(gaps.values()) / 2, 0), gap / 4)
            step = (gap - 2 * margin) / between
            borders[one + 1 : other + 1] = [start + margin + step * count for count in range(between + 1)]
    return borders


def _columns(lines: Sequence[Line], xs: Sequence[float], whole: Box) -> Iterator[Target]:
    """Columns meet in the middle of a blank one, as the pretrained model has it; the blank lies over both."""
    middles = {place: (xs[place] + xs[place + 1]) / 2 for place, line in enumerate(lines) if line.is_blank}
    for place, (line, (left, right)) in enumerate(zip(lines, pairwise(xs))):
        if not line.is_blank:
            left, right = middles.get(place - 1, left), middles.get(place + 1, right)
        yield Target(COLUMN, whole._replace(left=left, right=right), line.is_blank)


def _span_box(span: Span, xs: Sequence[float], ys: Sequence[float]) -> Box:
    top, bottom, first, last = span
    inset = SPAN_INSET * (last - first > 1)
    left = xs[first] + inset * (xs[first + 1] - xs[first])
    right = xs[last] - inset * (xs[last] - xs[last - 1])
    return Box(left, ys[top], right, ys[bottom])
