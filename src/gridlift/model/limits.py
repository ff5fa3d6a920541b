"""The most that gridlift takes on. Each is above what real documents hold; docs/limits.md lists them."""

from typing import NamedTuple

from gridlift.model.errors import GridliftError, InputError, PageError

MEGABYTE = 2**20

SECONDS_A_PAGE = 120
WORKER_MEGABYTES = 4096


class Limit(NamedTuple):
    most: int
    what: str
    remedy: str
    error: type[GridliftError] = PageError

    def check(self, count: int, name: str | None = None) -> None:
        if count > self.most:
            raise self.refusal(name)

    def refusal(self, name: str | None = None) -> GridliftError:
        """`name` is the file's."""
        message = f"over the limit of {self.most:,} {self.what}; {self.remedy}"
        return self.error(f"{name}: {message}" if name else message)


_LEAVE_OUT = "leave the page out with --pages, or save it as an image"

FILE_SIZE = Limit(4_000_000_000, "bytes in a file", "split it into smaller files", InputError)
PAGES = Limit(100_000, "pages in a file", "split it into smaller files", InputError)
PIXELS = Limit(150_000_000, "pixels in a picture", "scale it down")
# Fewer than IDS_PER_PAGE, so that every word has an id.
GLYPHS = Limit(500_000, "glyphs on a page", "print it on several pages")
PATHS = Limit(1_000_000, "paths and other objects on a page", _LEAVE_OUT)
# PDFium silently drops what lies more than 40 deep.
FORM_NESTING = Limit(32, "forms inside one another", _LEAVE_OUT)
GRID_SIZE = Limit(150_000, "cells in one table on a page", "read it in parts with --region")
