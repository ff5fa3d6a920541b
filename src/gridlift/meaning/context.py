"""What a page says around its tables."""

from collections.abc import Sequence
from typing import NamedTuple

from gridlift.model.page import Page
from gridlift.model.table import Table


class PageTables(NamedTuple):
    number: int
    tables: tuple[Table, ...]


def page_tables(tables: Sequence[Table], page: Page) -> PageTables:
    return PageTables(page.number, tuple(tables))
