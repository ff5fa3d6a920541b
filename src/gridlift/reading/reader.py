"""What every open document offers."""

from abc import ABC, abstractmethod
from typing import Self

from gridlift.model.box import Box
from gridlift.model.document import Source
from gridlift.model.errors import PageError
from gridlift.model.page import Page

MAX_PIXELS = 200_000_000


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

    def _size_drawn(self, number: int, box: Box, scale: float) -> tuple[int, int]:
        width, height = (max(1, round(side * scale)) for side in (box.width, box.height))
        if width * height > MAX_PIXELS:
            raise PageError(
                f"{self.source.name}: page {number} is too large to draw; choose a smaller region"
            )
        return width, height
