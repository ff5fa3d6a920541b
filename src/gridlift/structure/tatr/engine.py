"""Table Transformer's two networks as an engine."""

from functools import cached_property

from gridlift.model.box import Box
from gridlift.model.grid import Grid, Prediction
from gridlift.model.page import Block, Page
from gridlift.model.tatr_options import TatrOptions
from gridlift.structure.crop import Crop
from gridlift.structure.tatr.grid import grid_from
from gridlift.structure.tatr.network import Network
from gridlift.structure.tatr.objects import DETECTION_LABELS, STRUCTURE_LABELS, objects_in, suppressed
from gridlift.structure.tatr.strips import stitched, strips_of
from gridlift.structure.tatr.weights import detection_weights, structure_weights

LONGEST_SIDE = 800  # pixels, as in training
DETECTION_SCORE = 0.9
SAME_TABLE = 0.5  # the share of the smaller of two detections that lies in the other


class TatrEngine:
    """Each network is loaded when it is first needed. It uses every core unless `threads` is given."""

    def __init__(self, options: TatrOptions, threads: int | None = None) -> None:
        self._options = options
        self._threads = threads

    @cached_property
    def _detector(self) -> Network:
        return Network(detection_weights(self._options.model), self._threads)

    @cached_property
    def _recogniser(self) -> Network:
        return Network(structure_weights(self._options.model), self._threads)

    def blocks(self, page: Page) -> list[Block]:
        words = page.words.content
        crop = Crop.fitting(page.box, LONGEST_SIDE, turns=words.main_turns)
        found = objects_in(self._detector(crop.picture(page)), crop, DETECTION_LABELS, DETECTION_SCORE)
        tables = [
            Block(_with_whole_words(each.box, page), "table", each.score)
            for each in suppressed(found, _containment, SAME_TABLE)
        ]
        return sorted(tables, key=lambda table: table.box.turned(crop.turns)[1::-1])

    def grid(self, page: Page, region: Box) -> Grid:
        weights, words = self._recogniser.weights, page.words.content.within(region)
        crop = Crop.fitting(region, LONGEST_SIDE, weights.padding, words.main_turns)
        strips = strips_of(crop.upright, words.turned(crop.turns))
        seen = [self._objects(page, strip.box.turned(-crop.turns), crop.turns) for strip in strips]
        return grid_from(stitched(strips, seen, crop.turns), crop, self._options, weights.revision)

    def _objects(self, page: Page, region: Box, turns: int) -> list[Prediction]:
        crop = Crop.fitting(region, LONGEST_SIDE, self._recogniser.weights.padding, turns)
        outputs = self._recogniser(crop.picture(page))
        return objects_in(outputs, crop, STRUCTURE_LABELS, self._options.score_threshold)


def _containment(one: Box, other: Box) -> float:
    return (one & other).area / min(one.area, other.area)


def _with_whole_words(box: Box, page: Page) -> Box:
    """The detector's box hugs the ink, and often cuts through the outermost words."""
    words = page.words.content.within(box)
    return (box | Box.around(words.boxes)) & page.box if len(words) else box
