"""The settings of an experiment. The defaults are those of configs/minimum.yaml."""

from pathlib import Path
from typing import Literal, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from gridlift.model.errors import OptionsError
from gridlift.model.settings_files import explain, read_settings

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)
Strategy = Literal["lines", "lines_strict", "text"]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Ledger(Section):
    """The number of template families in each split, and of pages in each family."""

    train: PositiveInt = 42
    validation: PositiveInt = 9
    test: PositiveInt = 9
    pages: PositiveInt = 8


class Training(Section):
    epochs: PositiveInt = 8
    pause_after: PositiveInt = 4
    views: PositiveInt = 6
    views_per_step: PositiveInt = 3
    learning_rate: PositiveFloat = 2e-4
    weight_decay: NonNegativeFloat = 1e-4
    precision: Literal["auto", "float32"] = "auto"

    @model_validator(mode="after")
    def _check_limits(self) -> Self:
        if self.pause_after >= self.epochs:
            raise ValueError("pause_after must be less than epochs")
        if self.views_per_step > self.views:
            raise ValueError("views_per_step must not be more than views")
        return self


class Plumbing(Section):
    """Table settings of pdfplumber, under its own names."""

    vertical_strategy: Strategy = "lines"
    horizontal_strategy: Strategy = "lines"
    snap_tolerance: NonNegativeFloat = 3
    min_words_vertical: PositiveInt = 3


class Exercise(Section):
    table: str | None = None  # by default the first of the split
    merge_at: PositiveInt | None = None  # the column that joins the one on its left; by default the last
    digit_in: tuple[NonNegativeInt, NonNegativeInt] | None = None  # by default the last cell with a digit


class Config(Section):
    folder: Path = Path()
    seed: int = Field(default=7, ge=0, lt=2**63)
    device: Literal["cpu", "cuda"] = "cpu"
    base_model: Literal["v1.0", "v1.1-all"] = "v1.0"
    ledger: Ledger = Ledger()
    documents: Path | None = None  # the user's own, in place of the ledger
    training: Training = Training()
    pdfplumber: tuple[Plumbing, ...] = (  # tried in turn, until one finds a table
        Plumbing(),
        Plumbing(vertical_strategy="text", horizontal_strategy="text"),
    )
    exercise: Exercise = Exercise()

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate(read_settings(path) or {})
        except ValidationError as error:
            raise OptionsError(f"{path}: {explain(error, cls)}") from None
