"""The rules and fills of a sheet. Lengths are in pixels."""

from typing import NamedTuple

import cv2
import numpy as np

from gridlift.model.box import Boxes
from gridlift.reading.arrays import Flags, Floats, sides, touches_any
from gridlift.reading.scans.ink import Sheet, lines_around
from gridlift.reading.scans.masks import Labels, grown, labelled_blobs, morphed, paint, patch
from gridlift.reading.scans.networks import Pixels
from gridlift.reading.scans.survey import EM

FAINTEST_RULE = 24
SHORTEST_ACROSS = 1.5 * EM  # longer than a dash
SHORTEST_DOWN = 1.1 * EM
TALLEST_LETTER = 3.0 * EM
EVEN = 0.6  # the least of a rule's ink, as a share of its mean
RULE_BREAK = 0.2 * EM
NEIGHBOURING = 12 * EM
FLANK = 0.14 * EM
FILL_STEP = 4
PALEST_FILL = 0.965
PALEST_SHAPE = 0.7
SQUARE = 0.75  # of its box that a fill covers; text frays it
FILL_EDGE = 6  # grey levels


def lift_rules(sheet: Sheet) -> tuple[Boxes, Boxes]:
    """The horizontal and the vertical rules, which are rubbed out of the sheet's ink."""
    text = paint(np.zeros_like(sheet.ink), grown(sheet.cores, 0, 0.12 * EM), 1)
    rows = _straight_runs(sheet.ink, text, SHORTEST_ACROSS)
    is_across = rows.clean & (rows.in_text < 0.7)
    across = rows.boxes[is_across]

    paint(text, lines_around(np.concatenate([sheet.cores, sheet.stacks])), 1)
    columns = _straight_runs(cv2.transpose(sheet.ink), cv2.transpose(text), SHORTEST_DOWN)
    down = columns.boxes[:, [1, 0, 3, 2]]
    # A short run among text is a letter's stem, unless it goes from rule to rule.
    spans = touches_any(down[:, [0, 1, 2, 1]], across, RULE_BREAK) & touches_any(
        down[:, [0, 3, 2, 3]], across, RULE_BREAK
    )
    is_down = columns.clean & ((columns.in_text < 0.4) | (sides(down)[1] > TALLEST_LETTER) | spans)

    ruled = rows.mask(is_across) | cv2.transpose(columns.mask(is_down))
    sheet.ink[morphed(ruled, cv2.MORPH_DILATE, 3, 3).view(bool)] = 0
    return across, down[is_down]


class _Runs(NamedTuple):
    """Straight stretches of ink that run across. Large letters and touching serifs make some."""

    labels: Labels
    bounds: Boxes
    boxes: Boxes  # of their mean thickness
    clean: Flags  # thin, even, and clear of other ink
    in_text: Floats  # the share that lies in a line of text

    def mask(self, chosen: Flags) -> Pixels:
        mask = np.zeros(self.labels.shape, np.uint8)
        for index in chosen.nonzero()[0]:
            patch(mask, self.bounds[index])[patch(self.labels, self.bounds[index]) == index + 1] = 1
        return mask


def _straight_runs(ink: Pixels, text: Pixels, shortest: float) -> _Runs:
    lasting = morphed(cv2.blur(ink, (3, 1)), cv2.MORPH_OPEN, shortest, 1)
    # Where text touches a rule, the two together make a run beside it; but a much fainter one.
    strongest = morphed(lasting, cv2.MORPH_DILATE, 1, 7)
    runs = (lasting > np.maximum(strongest // 3, FAINTEST_RULE)).view(np.uint8)
    labels, bounds, areas = labelled_blobs(morphed(runs, cv2.MORPH_CLOSE, RULE_BREAK, 1))
    lengths, depths = sides(bounds)
    clean, in_text = areas < 0.3 * lengths**2, np.zeros(len(bounds))
    for index in clean.nonzero()[0]:
        box = bounds[index].tolist()
        own = patch(labels, box) == index + 1
        strength = patch(ink, box)[own].mean()
        is_even = patch(lasting, box)[own].mean() > EVEN * strength
        clean[index] = is_even and _stands_clear(ink, runs, box, strength)
        in_text[index] = patch(text, box)[own].mean()
    return _Runs(labels, bounds, grown(bounds, 0, (areas / lengths - depths) / 2), clean, in_text)


def _stands_clear(ink: Pixels, runs: Pixels, box: list[float], strength: float) -> bool:
    left, top, right, bottom = box
    flanks = [(left, y - 1, right, y + 1) for y in (top - FLANK, bottom + FLANK)]
    beside = [patch(ink, flank) * (1 - patch(runs, flank)) for flank in flanks]
    crowding = sorted(float(flank.mean()) if flank.size else 0.0 for flank in beside)
    return crowding[1] < 0.45 * strength or (right - left > 6 * EM and crowding[0] < 0.45 * strength)


def short_rules_among(marks: Boxes, across: Boxes) -> Flags:
    """The line under a short number is no longer than a dash, but it is level with its neighbours' lines."""
    widths, heights = sides(marks)
    is_bar = (widths > SHORTEST_ACROSS / 2) & (heights < 0.26 * EM)
    is_bar[is_bar] = touches_any(grown(marks[is_bar], NEIGHBOURING, 0), across)
    return is_bar


def fills_of(sheet: Sheet) -> tuple[Boxes, Floats, Boxes]:
    """Even ground that is darker than the paper: rectangles, the shade of each, and other shapes."""
    ground = cv2.medianBlur(sheet.ground[::FILL_STEP, ::FILL_STEP], 3)
    even = (morphed(ground, cv2.MORPH_GRADIENT, 3, 3) <= FILL_EDGE).view(np.uint8)
    labels, boxes, areas = labelled_blobs(even)
    levels = np.bincount(labels.ravel(), ground.ravel())[1:] / areas
    shades = (levels / max(np.quantile(ground, 0.8), 1)).astype(np.float32)
    widths, heights = sides(boxes)
    is_large = (widths * FILL_STEP > 1.5 * EM) & (heights * FILL_STEP > 0.5 * EM)
    is_square = areas > SQUARE * widths * heights
    fills, shapes = (
        is_large & is_square & (shades < PALEST_FILL),
        is_large & ~is_square & (shades < PALEST_SHAPE),
    )
    boxes = grown(boxes, 1, 1) * FILL_STEP
    return boxes[fills], shades[fills], boxes[shapes]
