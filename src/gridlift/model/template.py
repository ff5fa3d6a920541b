"""The layout of a table that recurs from one document to the next."""

import os
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, model_validator

from gridlift.model.settings_files import read_as


class Landmark(NamedTuple):
    """A word by which the table is recognised."""

    text: str
    left: float
    top: float


class Template(BaseModel):
    """Positions are in points, in the page's frame turned upright by `turns`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    page: PositiveInt  # where the table started; it is looked for on every page
    turns: int = 0
    column_borders: tuple[float, ...] = Field(min_length=2)
    header_borders: tuple[float, ...] = Field(min_length=1)  # the table's top, then each header row's bottom
    header_spans: tuple[tuple[int, int, int, int], ...] = ()
    widest_gap: PositiveFloat  # from one line's top to the next one's
    cropped: bool = False  # columns beside these were left out on purpose
    ends_as_found: bool = False  # the engine saw rightly where the table ended
    landmarks: tuple[Landmark, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _is_a_grid(self) -> Self:
        if any(b < a for borders in (self.column_borders, self.header_borders) for a, b in pairwise(borders)):
            raise ValueError("its borders must ascend")
        rows, columns = len(self.header_borders), len(self.column_borders)
        if not all(0 <= a < b < rows and 0 <= c < d < columns for a, b, c, d in self.header_spans):
            raise ValueError("its header_spans must lie within the header")
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(self.model_dump_json(), encoding="utf-8")


def read_template(given: object) -> object:
    """An option may be the path of a saved template."""
    if not isinstance(given, str | os.PathLike):
        return given
    return read_as(Template, Path(given), "not a template; save one from the review page")
