"""The options that the Python API, the command and YAML files share."""

import os
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from gridlift.model.errors import OptionsError
from gridlift.model.layout_options import LayoutOptions, layout_group
from gridlift.model.limits import SECONDS_A_PAGE, WORKER_MEGABYTES
from gridlift.model.selection import (
    ANY_FILE,
    PageRanges,
    Region,
    RegionsByFile,
    is_among,
    pages_in,
    read_regions,
    regions_of,
)
from gridlift.model.settings_files import explain, read_settings, with_paths_from
from gridlift.model.tatr_options import TatrOptions
from gridlift.model.template import Template, read_template
from gridlift.model.vlm_options import VlmOptions

EngineName = Literal["auto", "geometry", "tatr", "careful", "vlm"]
Format = Literal["json", "csv", "html", "xlsx", "markdown"]  # those of the base install
OutputFormat = Literal[Format, "parquet"]

WORD_COVERAGE = 0.2  # under a quarter, so that a word at the corner of four cells is still placed
TABLES_A_PAGE = 20

SUFFIXES: dict[OutputFormat, str] = {
    "json": ".json",
    "csv": ".csv",
    "html": ".html",
    "xlsx": ".xlsx",
    "markdown": ".md",
    "parquet": ".parquet",
}
URL = re.compile(r"[a-z][a-z0-9+]+://", re.IGNORECASE)
# In a file of options, these start from that file's folder.
PATH_OPTIONS = {"regions", "template", "out", "tatr.model", "layout", "layout.file"}


class ColumnRule(BaseModel):
    """What a column is expected to hold."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    type: Literal["text", "number", "percent", "currency", "date"] | None = None
    unit: str | None = None


class Options(BaseModel):
    """How a document is read."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True, defer_build=True)

    engine: EngineName = "auto"
    pages: PageRanges | None = None
    regions: Annotated[RegionsByFile | None, BeforeValidator(read_regions)] = None
    password: SecretStr | None = Field(default=None, exclude=True)
    word_coverage: float = Field(default=WORD_COVERAGE, ge=0, le=1)
    join: bool = True
    locale: str | None = None
    columns: dict[str, ColumnRule] = {}  # by header text, or by the header's path joined with " > "
    template: Annotated[Template | None, BeforeValidator(read_template)] = None
    tatr: TatrOptions = TatrOptions()
    layout: Annotated[LayoutOptions, BeforeValidator(layout_group)] = Field(default_factory=LayoutOptions)
    vlm: VlmOptions | None = Field(default=None, validate_default=True)  # None unless it is the engine

    @field_validator("vlm", mode="before")
    @classmethod
    def _only_for_its_engine(cls, vlm: Any, info: ValidationInfo) -> Any:
        return (vlm or {}) if info.data.get("engine") == "vlm" else None

    @classmethod
    def of(cls, config: str | os.PathLike[str] | None = None, **options: Any) -> Self:
        """Options from a YAML file, overridden by keywords. A wrong one raises `OptionsError`."""
        if misplaced := options.keys() & cls._for_the_command():
            raise OptionsError(f"'{min(misplaced)}' is an option of the command alone; leave it out")
        from_file = cls._from_file(Path(config)) if config else {}
        try:
            return cls.model_validate(_merged(from_file, options))
        except ValidationError as error:
            blame_file = any(key in from_file and key not in options for key in error.errors()[0]["loc"][:1])
            raise OptionsError((f"{config}: " if blame_file else "") + explain(error, cls)) from None

    @classmethod
    def _from_file(cls, path: Path) -> dict[str, Any]:
        settings = read_settings(path) or {}
        if not isinstance(settings, dict):
            raise OptionsError(f"{path}: holds no options; write one `name: value` a line")
        # A name is left bare where the lines under it have been commented out.
        bare = {name for name in cls.model_fields if settings.get(name) is None}
        kept = {name: value for name, value in settings.items() if name not in bare | cls._for_the_command()}
        urls = {name for name, value in kept.items() if isinstance(value, str) and URL.match(value)}
        return with_paths_from(path.parent, kept, PATH_OPTIONS - urls)

    @classmethod
    def _for_the_command(cls) -> set[str]:
        return RunOptions.model_fields.keys() - cls.model_fields.keys()

    def given(self) -> dict[str, Any]:
        """The options that were set, and not left to their defaults."""
        return {name: getattr(self, name) for name in self.model_fields_set}

    def for_input(self, name: str) -> "Options":
        """The options for reading one file, with its regions alone."""
        chosen = {option: getattr(self, option) for option in Options.model_fields}
        chosen["layout"] = self.layout.for_input(name)
        if self.regions is not None:
            chosen["regions"] = {ANY_FILE: regions_of(name, self.regions)}
        return Options.model_construct(**chosen)

    @property
    def declared_regions(self) -> tuple[Region, ...]:
        """Of the one file that `for_input` chose."""
        return self.regions[ANY_FILE] if self.regions else ()

    @property
    def plain_password(self) -> str | None:
        return self.password.get_secret_value() if self.password else None

    def page_numbers(self, page_count: int) -> list[int]:
        """The pages to read. Those asked for by number are among them even where the file lacks them."""
        if self.regions is None:
            return pages_in(self.pages, page_count) if self.pages else list(range(1, page_count + 1))
        declared = {region.page for region in self.declared_regions}
        return sorted(filter(partial(is_among, self.pages), declared) if self.pages else declared)

    def settings(self) -> dict[str, Any]:
        """For the record of a result. The password is no part of it."""
        return self.model_dump(mode="json")


def _as_list(formats: Any) -> Any:
    text = ",".join(map(str, formats)) if isinstance(formats, list | tuple) else str(formats)
    names = text.lower().replace(",", " ").split()
    return list(dict.fromkeys("markdown" if name == "md" else name for name in names))


def _as_text(path: Any) -> Any:
    return os.fspath(path) if isinstance(path, os.PathLike) else path


def _seconds_a_page(options: dict[str, Any]) -> float:
    """A slow model must cost a table its reply, and never a file its result."""
    vlm = options.get("vlm")
    return SECONDS_A_PAGE + (TABLES_A_PAGE * vlm.longest_wait if vlm else 0)


class WorkerOptions(Options):
    """Also how much of the machine the reading may use."""

    jobs: PositiveInt | None = Field(default=None, validate_default=True)  # every core
    timeout: PositiveFloat = Field(default_factory=_seconds_a_page)
    memory: PositiveInt = WORKER_MEGABYTES

    @field_validator("jobs")
    @classmethod
    def _within_concurrency(cls, jobs: int | None, info: ValidationInfo) -> int | None:
        """A worker has one request open at a time."""
        vlm = info.data.get("vlm")
        return min(jobs or vlm.concurrency, vlm.concurrency) if vlm else jobs


class RunOptions(WorkerOptions):
    """Also what a run over files writes, and where it runs."""

    out: Annotated[str | None, BeforeValidator(_as_text)] = None  # a Path would make s3:/ of s3://
    format: Annotated[tuple[OutputFormat, ...], BeforeValidator(_as_list)] = ()
    tidy: bool = False
    stack: bool = False
    overlay: bool = False
    force: bool = False
    ray: str | None = None  # the cluster's address

    @field_validator("ray")
    @classmethod
    def _is_a_cluster(cls, address: str | None) -> str | None:
        if address is not None and not re.fullmatch(r"auto|([\w.-]+|\[[\da-fA-F:]+\]):\d+", address):
            raise ValueError("should be auto, or the HOST:PORT of a running cluster's head")
        return address

    @model_validator(mode="after")
    def _check_outputs(self) -> Self:
        if self.out is None and (self.overlay or len(self.format) > 1):
            raise ValueError(
                f"{'--overlay needs' if self.overlay else 'several formats need'} a folder; add --out DIR"
            )
        if self.out is None and self.ray:
            raise ValueError("--ray needs a folder that every node can write to; add --out DIR")
        if self.stack and self.format == ("json",):
            raise ValueError(
                "JSON holds one document and cannot be stacked; choose csv, xlsx, html or markdown"
            )
        return self

    @property
    def formats(self) -> tuple[OutputFormat, ...]:
        return self.format or ("json", "csv")

    @property
    def formats_each(self) -> tuple[OutputFormat, ...]:
        """What is written for each input. A stack is made from the inputs' JSON."""
        return ("json",) if self.stack else self.formats


def _merged(base: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Groups of options, such as `tatr`, are merged key by key."""
    merged = dict(base)
    for name, value in overrides.items():
        if name == "layout" and name in base:
            merged[name], value = layout_group(base[name]), layout_group(value)
        is_group = name != "regions" and isinstance(value, dict) and isinstance(merged.get(name), dict)
        merged[name] = _merged(merged[name], value) if is_group else value
    return merged
