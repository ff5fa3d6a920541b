"""Blocks from another detector, in its own pixels."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    field_validator,
    model_validator,
)

from gridlift.model.selection import four_edges
from gridlift.model.settings_files import read_as

Side = Annotated[FiniteFloat, Field(gt=0)]
SHAPE = (
    '{"pages": [{"page": 1, "width": 1654, "height": 2338, "blocks": [{"bbox": [...], "category": "text"}]}]}'
)


class SuppliedBlock(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    bbox: Annotated[tuple[FiniteFloat, ...], BeforeValidator(four_edges)]
    category: str = Field(validation_alias=AliasChoices("category", "type"))
    score: FiniteFloat | None = None

    @field_validator("bbox")
    @classmethod
    def _is_two_corners(cls, box: tuple[float, ...]) -> tuple[float, ...]:
        left, top, right, bottom = box
        if right < left or bottom < top:
            raise ValueError("ends before it starts; give left, top, right, bottom, from the page's top left")
        return box

    @field_validator("category")
    @classmethod
    def _is_a_name(cls, category: str) -> str:
        if category.strip().isdigit():
            raise ValueError("is a number; give the category's name, such as text or table")
        return category.strip()


class SuppliedPage(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    page: int
    width: Side
    height: Side
    blocks: tuple[SuppliedBlock, ...]

    @model_validator(mode="after")
    def _is_in_one_frame(self) -> Self:
        if self.page < 1:
            raise ValueError(f"there is no page {self.page}; pages count from 1")
        boxes = [block.bbox for block in self.blocks]
        if boxes and max(map(max, boxes)) <= 1 < self.width:
            raise ValueError("the boxes are shares of the page, not pixels; give a width and a height of 1")
        if any(left > self.width or top > self.height for left, top, _, _ in boxes):
            raise ValueError("a box lies off the page; give the width and height of what the detector saw")
        return self


def _each_page_once(pages: tuple[SuppliedPage, ...]) -> tuple[SuppliedPage, ...]:
    for number, count in Counter(page.page for page in pages).items():
        if count > 1:
            raise ValueError(f"page {number} is listed twice; merge the two entries")
    return pages


SuppliedPages = Annotated[tuple[SuppliedPage, ...], AfterValidator(_each_page_once)]


class _File(BaseModel):
    model_config = ConfigDict(defer_build=True)

    pages: SuppliedPages


def read_layout(path: Path) -> tuple[SuppliedPage, ...]:
    return read_as(_File, path, f"not a layout; write {SHAPE}").pages
