"""Which parts of a document to read: ranges of pages, and declared regions."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    FiniteFloat,
    PositiveInt,
    RootModel,
    model_validator,
)

from gridlift.model.errors import InputError
from gridlift.model.settings_files import read_as

ANY_FILE = "*"
SHAPE = '{"report.pdf": [{"page": 1, "box": [left, top, right, bottom]}]}'

_RANGE = re.compile(r"(\d+)(?:\s*([-–])\s*(\d*|end))?")


def pages_in(ranges: str, page_count: int) -> list[int]:
    """A range stops at the document's end; one that starts past it gives its first page, to be reported."""
    numbers: set[int] = set()
    for first, last in _parse_ranges(ranges):
        numbers.update({first}, range(first, min(last or page_count, page_count) + 1))
    return sorted(numbers)


def is_among(ranges: str, page: int) -> bool:
    return any(first <= page <= (last or page) for first, last in _parse_ranges(ranges))


def _parse_ranges(ranges: str) -> list[tuple[int, int | None]]:
    parsed = []
    for part in re.split(r"[,;]", ranges.strip(" ,;")):
        match = _RANGE.fullmatch(part.strip())
        if not match:
            raise ValueError(f"{part.strip()!r} is not a page or a range; write pages like 1-3,7,10-")
        first, dash, end = match.groups()
        last = int(end) if end and end != "end" else None if dash else int(first)
        if int(first) < 1 or (last is not None and last < int(first)):
            raise ValueError(f"{part.strip()!r} holds no page; pages count upwards from 1")
        parsed.append((int(first), last))
    return parsed


def _as_ranges(pages: Any) -> str:
    several = isinstance(pages, Iterable) and not isinstance(pages, str)
    ranges = ",".join(map(str, pages)) if several else str(pages)
    ranges = "1-" if ranges == "all" else ranges
    _parse_ranges(ranges)
    return ranges


PageRanges = Annotated[str, BeforeValidator(_as_ranges)]


def four_edges(box: Any) -> Any:
    edges = box.split(",") if isinstance(box, str) else box
    if not isinstance(edges, list | tuple) or len(edges) != 4:
        raise ValueError("a box is four numbers: left, top, right, bottom")
    return edges


class Region(BaseModel):
    """Where a table is. The text `2:72,100,540,300` stands for a page and a box."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    page: PositiveInt
    box: Annotated[tuple[FiniteFloat, ...], BeforeValidator(four_edges)]

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, region: Any) -> Any:
        if not isinstance(region, str):
            return region
        page, colon, box = region.partition(":")
        if not colon:
            raise ValueError(f"{region!r} is not a region; write PAGE:LEFT,TOP,RIGHT,BOTTOM")
        return {"page": page, "box": box}

    @model_validator(mode="after")
    def _has_area(self) -> "Region":
        left, top, right, bottom = self.box
        if right <= left or bottom <= top:
            raise ValueError(
                "the box has no area; give left, top, right, bottom, in points from the top left"
            )
        return self


def _by_file(regions: Any) -> Any:
    """A list alone is for every file."""
    if isinstance(regions, Mapping):
        return {_composed(str(name)): listed for name, listed in regions.items()}
    return {ANY_FILE: regions} if isinstance(regions, list | tuple) else regions


RegionsByFile = Annotated[dict[str, tuple[Region, ...]], BeforeValidator(_by_file)]


def read_regions(given: object) -> object:
    """An option may be the path of a file of regions."""
    if not isinstance(given, str | os.PathLike):
        return given
    return read_as(RootModel[RegionsByFile], Path(given), f"holds no regions; write {SHAPE}").root


def regions_of(name: str, regions: RegionsByFile) -> tuple[Region, ...]:
    found = regions.get(_composed(name), regions.get(ANY_FILE))
    if found is None:
        raise InputError(
            f"{name}: the regions do not name this file; add its exact name, with no folder, or leave it out"
        )
    return found


def _composed(name: str) -> str:
    """macOS stores an ñ as two characters, where a keyboard types one."""
    return unicodedata.normalize("NFC", name)
