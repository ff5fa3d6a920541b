from dataclasses import replace

import pytest
from typeset import COUNTS, GRID, THREE_RULES, among_prose, assert_read_exactly, content, pdf_of, table

from gridlift.model.tatr_options import TatrOptions
from gridlift.reading import open_document
from gridlift.structure.careful import CarefulEngine
from gridlift.structure.fit import misfits
from gridlift.structure.geometry import GeometryEngine
from gridlift.structure.tatr import TatrEngine


def without(borders, index):
    return borders[:index] + borders[index + 1 :]


FAULTS = {
    "two columns as one": lambda grid: {"column_borders": without(grid.column_borders, 2)},
    "two rows as one": lambda grid: {"row_borders": without(grid.row_borders, 2)},
    "a row left out": lambda grid: {"row_borders": grid.row_borders[:-1]},
    "a phrase parted": lambda grid: {
        "column_borders": tuple(sorted([*grid.column_borders, grid.column_borders[0] + 36]))
    },
}


class Faulty(GeometryEngine):
    def __init__(self, fault=lambda grid: {}, confidence=0.3):
        super().__init__()
        self.fault, self.confidence = fault, confidence

    def blocks(self, page):
        """Every block is a table, but a doubtful one."""
        return [replace(block, category="table", score=0.8) for block in super().blocks(page)]

    def grid(self, page, region):
        grid = super().grid(page, region)
        return replace(grid, confidence=self.confidence, **self.fault(grid))


@pytest.fixture(scope="module")
def tatr():
    return TatrEngine(TatrOptions())


@pytest.fixture
def page():
    drawing = among_prose(lambda room: table(content(COUNTS), GRID, room, stretch="cells"))
    with open_document(pdf_of(drawing)) as reader:
        yield reader.page(1)


@pytest.fixture
def region(page):
    (box,) = [block.box for block in GeometryEngine().blocks(page) if block.is_table]
    return box


def test_a_right_grid_has_no_misfit(page, region):
    assert misfits(GeometryEngine().grid(page, region), page, region) == 0


@pytest.mark.parametrize("fault", FAULTS)
def test_a_doubtful_grid_that_fits_badly_gives_way(fault, page, region, tatr):
    grid = CarefulEngine(Faulty(FAULTS[fault]), tatr).grid(page, region)
    assert (grid.engine, grid.rows, grid.columns, grid.confidence) == ("tatr", 5, 4, 0.3)


@pytest.mark.parametrize("first", [Faulty(), Faulty(FAULTS["two rows as one"], confidence=0.99)])
def test_a_grid_that_fits_or_is_sure_needs_no_second_engine(first, page, region):
    assert CarefulEngine(first, None).grid(page, region).engine == "geometry"


def test_of_doubtful_blocks_only_those_that_the_detector_sees_stay(page, region, tatr):
    assert len(Faulty().blocks(page)) > 1
    assert [block.box for block in CarefulEngine(Faulty(), tatr).blocks(page)] == [region]


def test_the_engine_is_chosen_by_name():
    assert_read_exactly(among_prose(lambda room: table(content(COUNTS), THREE_RULES, room)), engine="careful")
