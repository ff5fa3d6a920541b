"""Settings of the Table Transformer engine."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Borders = Literal["edges", "centres"]


class TatrOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    model: Path | None = Field(
        default=None, description="A folder of weights to use instead of those from Hugging Face."
    )
    score_threshold: float = Field(
        default=0.5, ge=0, le=1, description="Rows, columns, headers and spans that score less are dropped."
    )
    nms_iou: float = Field(
        default=0.5,
        gt=0,
        le=1,
        description="Of two rows or columns that overlap by more, the better is kept.",
    )
    span_coverage: float = Field(
        default=0.5, gt=0, le=1, description="The share of a cell that a span must cover to take it."
    )
    borders: Borders = Field(
        default="edges",
        description="A border lies midway between its neighbours' facing edges, or between their centres.",
    )
