"""A table as a model describes it: cells and their text, with no place on the page."""

from typing import NamedTuple

from gridlift.model.grid import Span

MOST_SLOTS = 20_000  # rows times columns: several times what the longest reply can spell out


class UnusableReply(Exception):
    """The message says what the model or its endpoint did, and completes "the model …"."""


class Sketch(NamedTuple):
    rows: int
    columns: int
    texts: dict[Span, str]  # no two overlap, and a place that none covers is blank
    header_rows: int = 0


def check_size(rows: int, columns: int) -> None:
    if not rows * columns:
        raise UnusableReply("gave a table with no cells")
    if rows * columns > MOST_SLOTS:
        raise UnusableReply(f"gave a table of more than {MOST_SLOTS:,} cells")
