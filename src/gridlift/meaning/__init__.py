"""From grids of text to data: joining, headers, typed values, checks and confidence."""

from gridlift.meaning.context import PageTables, page_tables
from gridlift.meaning.conventions import convention_of_locale
from gridlift.meaning.finishing import REVIEW_THRESHOLD, finish, interpret

__all__ = ["REVIEW_THRESHOLD", "PageTables", "convention_of_locale", "finish", "interpret", "page_tables"]
