"""The result for one input."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gridlift.model.page import Block, TextSource
from gridlift.model.table import Table


class Source(NamedTuple):
    name: str
    sha256: str
    page_count: int


class PageSummary(NamedTuple):
    number: int
    width: float
    height: float
    text_source: TextSource = "text_layer"
    blocks: tuple[Block, ...] = ()


class PageFailure(NamedTuple):
    page: int
    message: str


@dataclass(frozen=True, slots=True)
class Document:
    source: Source
    tables: tuple[Table, ...]
    pages: tuple[PageSummary, ...] = ()
    failures: tuple[PageFailure, ...] = ()
    settings: dict[str, Any] = field(default_factory=dict)
