"""From grids of text to data: joining, headers, typed values, checks and confidence."""

from gridlift.meaning.context import PageTables, page_tables
from gridlift.meaning.finishing import finish, interpret

__all__ = ["PageTables", "finish", "interpret", "page_tables"]
