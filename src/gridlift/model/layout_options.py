"""Settings of the layout stage."""

import logging
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from gridlift.model.errors import InputError, OptionsError
from gridlift.model.settings_files import expanded
from gridlift.model.supplied_layout import SuppliedPage, SuppliedPages, read_layout

log = logging.getLogger(__name__)

Ratio = Annotated[float, Field(ge=0, le=1)]
# Most YAML readers turn a bare `off` into False.
Preset = Annotated[
    Literal["financial", "dense", "strict", "off"],
    BeforeValidator(lambda name: "off" if name is False else name),
]


class Shares(NamedTuple):
    """Of a page."""

    area: float
    width: float
    height: float

    @classmethod
    def of(cls, width: float, height: float, page_size: Sequence[float]) -> "Shares":
        across, down = width / page_size[0], height / page_size[1]
        return cls(across * down, across, down)


PRESETS = {
    "financial": Shares(0.25, 0.4, 0.3),
    "dense": Shares(0.15, 0.3, 0.2),
    "strict": Shares(0.35, 0.5, 0.4),
}


class LayoutOptions(BaseModel):
    """An option that is None is left to the preset."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    file: Path | None = None  # of blocks for one input, or a folder of STEM.json
    pages: SuppliedPages = ()  # what such a file holds
    preset: Preset = "financial"
    convert_large_text_to_table: bool | None = None
    promote_by_content: bool | None = None
    min_text_area_ratio: Ratio | None = None
    min_text_width_ratio: Ratio | None = None
    min_text_height_ratio: Ratio | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.file and self.pages:
            raise ValueError("file and pages exclude each other; give one of them")
        return self

    @property
    def promotes(self) -> bool:
        chosen = self.convert_large_text_to_table
        return self.preset != "off" if chosen is None else chosen

    @property
    def promotes_by_content(self) -> bool:
        chosen = self.promote_by_content
        return self.promotes and (self.preset != "strict" if chosen is None else chosen)

    @property
    def least_shares(self) -> Shares:
        chosen = self.min_text_area_ratio, self.min_text_width_ratio, self.min_text_height_ratio
        preset = PRESETS.get(self.preset, PRESETS["financial"])
        return Shares(*(default if ratio is None else ratio for ratio, default in zip(chosen, preset)))

    @property
    def is_for_one_input(self) -> bool:
        return bool(self.pages or (self.file and expanded(self.file).is_file()))

    @cached_property
    def by_page(self) -> dict[int, SuppliedPage]:
        return {page.page: page for page in self.pages}

    def for_input(self, name: str) -> "LayoutOptions":
        """With that input's blocks in place of the file's name."""
        if self.file is None:
            return self
        path = expanded(self.file)
        pages = _pages_in(path, name) if path.is_dir() else read_layout(self.file)
        return LayoutOptions.model_validate(self.model_dump() | {"file": None, "pages": pages})


def layout_group(given: Any) -> Any:
    """A path alone stands for `file`."""
    return {"file": given} if isinstance(given, str | os.PathLike) else given


def _pages_in(folder: Path, name: str) -> tuple[SuppliedPage, ...]:
    path = folder / f"{Path(name).stem}.json"
    if not path.exists():
        log.warning("%s: there is no %s, so gridlift finds the blocks itself", name, path)
        return ()
    try:
        return read_layout(path)
    except OptionsError as error:
        raise InputError(str(error)) from None  # the other inputs' files may be sound
