"""What every open document offers."""

from abc import ABC, abstractmethod
from typing import Self

from gridlift.model.box import Box
from gridlift.model.document import Source
from gridlift.model.errors import PageError
from gridlift.model.limits import PIXELS
from gridlift.model.page import Page


class Reader(ABC):
    """An open document, which hands out its pages one at a time. Any thread may use it."""

    def __init__(self, name: str, digest: str, page_count: int) -> None:
        self.source = Source(name, digest, page_count)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def close(self) -> None: ...

    def page(self, number: int) -> Page:
        """Pages count from 1."""
        name, _, count = self.source
        if not 1 <= number <= count:
            raise PageError(f"{name}: there is no page {number}; choose from 1 to {count}")
        return self._page(number)

    @abstractmethod
    def _page(self, number: int) -> Page: ...

    def _size_drawn(self, box: Box, scale: float) -> tuple[int, int]:
        width, height = (max(1, round(side * scale)) for side in (box.width, box.height))
        PIXELS.check(width * height)
        return width, height
