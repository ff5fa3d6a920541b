"""Table Transformer's two networks as an engine."""

from functools import cached_property

from gridlift.model.box import Box
from gridlift.model.grid import Grid, Prediction
from gridlift.model.page import Block, Page
from gridlift.model.tatr_options import TatrOptions
from gridlift.structure.crop import Crop, trimmed
from gridlift.structure.tatr.detections import tables_among
from gridlift.structure.tatr.grid import grid_from
from gridlift.structure.tatr.network import Network
from gridlift.structure.tatr.objects import DETECTION_LABELS, STRUCTURE_LABELS, objects_in
from gridlift.structure.tatr.strips import read_table
from gridlift.structure.tatr.weights import detection_weights, structure_weights

LONGEST_SIDE = 800  # pixels, as in training
DETECTION_SCORE = 0.9
SNUG = 6.0  # points of blank margin


class TatrEngine:
    """Each network is loaded when it is first needed."""

    def __init__(self, options: TatrOptions) -> None:
        self._options = options

    @cached_property
    def _detector(self) -> Network:
        return Network(detection_weights(self._options.model))

    @cached_property
    def _recogniser(self) -> Network:
        return Network(structure_weights(self._options.model))

    def blocks(self, page: Page) -> list[Block]:
        crop = Crop.fitting(page.box, LONGEST_SIDE, turns=page.words.content.main_turns)
        found = objects_in(self._detector(crop.picture(page)), crop, DETECTION_LABELS, DETECTION_SCORE)
        return tables_among(found, page, crop.turns)

    def grid(self, page: Page, region: Box) -> Grid:
        weights, words = self._recogniser.weights, page.words.content.within(region)
        crop = Crop.fitting(_close(page, region), LONGEST_SIDE, weights.padding, words.main_turns)
        objects = read_table(crop, words, lambda part: self._objects(page, part, crop.turns))
        return grid_from(objects, crop, self._options, weights.revision)

    def _objects(self, page: Page, region: Box, turns: int) -> list[Prediction]:
        crop = Crop.fitting(region, LONGEST_SIDE, self._recogniser.weights.padding, turns)
        outputs = self._recogniser(crop.picture(page))
        return objects_in(outputs, crop, STRUCTURE_LABELS, self._options.score_threshold)


def _close(page: Page, region: Box) -> Box:
    """The network expects the table to fill the picture. A snug region does better as it is."""
    ink = trimmed(page, region)
    return region if ink.padded(SNUG) & region == region else ink
