"""The little about a table that a list of tables shows."""

from typing import Self

import numpy as np
from pydantic import BaseModel

from gridlift.model.box import Box
from gridlift.model.grid import Provenance
from gridlift.model.skew import Skew
from gridlift.model.table import Table

LABEL_CELLS = 6


class Area(BaseModel):
    page: int
    box: tuple[float, float, float, float]


class Summary(BaseModel):
    label: str  # its caption, or its first few texts
    rows: int
    columns: int
    regions: list[Area]
    needs_review: bool
    reason: str | None
    corrected: bool
    approved: bool

    @classmethod
    def of(cls, table: Table) -> Self:
        texts = [cell.text for cell in table.cells[: 4 * table.columns] if cell.text]
        regions = [Area(page=origin.page or table.page, box=_as_drawn(origin)) for origin in table.provenance]
        return cls(
            label=table.caption or " · ".join(texts[:LABEL_CELLS]),
            rows=table.rows,
            columns=table.columns,
            regions=regions,
            needs_review=table.needs_review,
            reason=table.findings[0].message if table.findings else None,
            corrected=table.corrected,
            approved=table.approved,
        )


def _as_drawn(origin: Provenance) -> Box:
    """The box that names this region again. On a tilted scan it is smaller than the one that holds it."""
    if not (skew := origin.skew):
        return origin.region
    level = skew.levelled(np.array([origin.region], np.float32))
    return Box(*Skew(-skew.degrees, skew.page).carried(level)[0].tolist())
