"""Words, stored by column so that a long document stays small and engines can work on arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridlift.model.box import Box, Boxes, turned

# A word's id is its page times this, plus its place on the page: the same whichever pages are read.
IDS_PER_PAGE = 1_000_000
UNREAD = "…"  # stands for each letter of a scan's prose that lay too far from any table to be recognised


class Mark(IntEnum):
    """Whether a word is content, or why the reader holds that it is not."""

    CONTENT = 0
    DOT_LEADER = 1
    WATERMARK = 2
    INVISIBLE = 3
    TYPED_RULE = 4  # a line of underscores or dashes, which is also among the page's rules


class Word(NamedTuple):
    id: int
    page: int
    text: str
    box: Box


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    """Words in the order in which the page draws them.

    A box runs along the word's advance, and across from 0.8 em above the baseline to 0.2 em below it.
    So its thickness is the font size, and words on one baseline line up whatever their letters.
    """

    ids: NDArray[np.int64]
    texts: NDArray[np.object_]
    boxes: Boxes
    turns: NDArray[np.int8]  # clockwise quarter turns that set the word upright: 1 if it reads upwards
    bold: NDArray[np.bool_]
    marks: NDArray[np.int8]
    confidence: NDArray[np.float32]  # below 1 only from OCR

    @classmethod
    def on_page(
        cls,
        page: int,
        texts: Sequence[str],
        boxes: ArrayLike,
        *,
        turns: ArrayLike = 0,
        bold: ArrayLike = False,
        marks: ArrayLike = Mark.CONTENT,
        confidence: ArrayLike = 1.0,
    ) -> "Words":
        count = len(texts)
        return cls(
            ids=page * IDS_PER_PAGE + np.arange(count),
            texts=np.array(texts, object),
            boxes=np.asarray(boxes, np.float32).reshape(count, 4),
            turns=np.full(count, turns, np.int8),
            bold=np.full(count, bold, np.bool_),
            marks=np.full(count, marks, np.int8),
            confidence=np.full(count, confidence, np.float32),
        )

    @classmethod
    def joined(cls, parts: Sequence["Words"]) -> "Words":
        return cls(*map(np.concatenate, zip(*(part._columns() for part in parts))))

    def _columns(self) -> tuple[NDArray[Any], ...]:
        return self.ids, self.texts, self.boxes, self.turns, self.bold, self.marks, self.confidence

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, chosen: NDArray[Any] | slice) -> "Words":
        if isinstance(chosen, np.ndarray):
            places = chosen.nonzero()[0] if chosen.dtype == bool else chosen
            return Words(*[column.take(places, 0) for column in self._columns()])
        return Words(*[column[chosen] for column in self._columns()])

    def __iter__(self) -> Iterator[Word]:
        boxes = map(Box._make, self.boxes.tolist())
        return map(Word, self.ids.tolist(), self.pages.tolist(), self.texts, boxes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and all(map(np.array_equal, self._columns(), other._columns()))

    @property
    def pages(self) -> NDArray[np.int64]:
        return self.ids // IDS_PER_PAGE

    @property
    def sizes(self) -> NDArray[np.float32]:
        """Font sizes, in points."""
        left, top, right, bottom = self.boxes.T
        return np.where(self.turns % 2, right - left, bottom - top)

    @property
    def content(self) -> "Words":
        return self[self.marks == Mark.CONTENT] if self.marks.any() else self

    @property
    def main_turns(self) -> int:
        """The quarter turns that set most of the words upright."""
        return int(np.bincount(self.turns, minlength=1).argmax())

    def within(self, box: Box) -> "Words":
        return self[box.holds(self.boxes)]

    def turned(self, turns: int) -> "Words":
        if turns % 4 == 0:
            return self
        return replace(self, boxes=turned(self.boxes, turns), turns=(self.turns - turns) % 4)
