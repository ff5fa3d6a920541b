"""What joining compares of two pieces: their columns' places, headings and kinds of value."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from gridlift.meaning.context import Piece
from gridlift.meaning.forms import form_of
from gridlift.meaning.outline import YEAR, column_paths, rows_of, word_places
from gridlift.meaning.wording import key_of
from gridlift.model.box import turned
from gridlift.model.words import Words
from gridlift.structure.text import text_of

SAMPLE_ROWS = 8


def family_of(text: str) -> str:
    """ "number", "date", "text" or "empty"."""
    form = form_of(text)
    return "text" if form.has_rare_unit else "number" if form.figure else form.kind


class Profile:
    """Each measure is taken when first asked for: most breaks are settled by the header alone."""

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.table = piece.table

    @cached_property
    def rows(self) -> list[list[str]]:
        return self.table.text_rows()

    @cached_property
    def headings(self) -> list[str]:
        return [key_of("".join(path)) for path in column_paths(self.table)]

    @cached_property
    def sample(self) -> list[list[str]]:
        """Rows from all over the body."""
        body = self.rows[self.table.header_rows :] or self.rows
        return body[:: -max(1, len(body) // SAMPLE_ROWS)]

    @cached_property
    def families(self) -> list[str]:
        counts = (Counter(map(family_of, texts)) for texts in zip(*self.sample))
        return [
            max(("empty", "text", "number", "date"), key=lambda name: count[name] * (name != "empty"))
            for count in counts
        ]

    @cached_property
    def borders(self) -> list[float]:
        borders = [np.nan] * (self.table.columns + 1)
        for cell in self.table.cells:
            borders[cell.col_start], _, borders[cell.col_end], _ = cell.box.turned(self.table.turns)
            if not any(border != border for border in borders):
                return borders
        known = np.isfinite(borders).nonzero()[0]
        return np.interp(range(len(borders)), known, np.take(borders, known)).tolist()

    @cached_property
    def word_centres(self) -> NDArray[np.floating]:
        boxes = turned(self.table.words.content.boxes, self.table.turns)
        return np.sort(boxes[:, 0] + boxes[:, 2]) / 2

    @cached_property
    def centres(self) -> list[float]:
        """Of each column's words. Borders shift with a page's content; its words keep their places."""
        xs = self.word_centres
        ranges = pairwise(xs.searchsorted(self.borders).tolist())
        return [
            float(xs[(start + end) // 2]) if start < end else (left + right) / 2
            for (start, end), (left, right) in zip(ranges, pairwise(self.borders))
        ]

    def is_bold(self, row: int) -> bool:
        bold = self._words_in(range(row, row + 1)).bold
        return bool(bold.size and bold.all())

    def text_of_first(self, rows: int) -> str:
        """Read line by line, whatever the cells."""
        return text_of(self._words_in(range(rows)))

    def _words_in(self, rows: range) -> Words:
        cells = chain.from_iterable(rows_of(self.table.cells, rows.stop)[rows.start :])
        return self.table.words[word_places(self.table, [word for cell in cells for word in cell.word_ids])]

    def holds_amounts(self, row: int) -> bool:
        return any(family_of(text) == "number" and not YEAR.fullmatch(text) for text in self.rows[row])


def places_by_position(narrow: Profile, wide: Profile) -> Sequence[int] | None:
    """The column of `wide` in which each column of `narrow` lies, as they stand or with an edge lined up."""
    inner = np.array(wide.borders)
    slack = 2 * wide.piece.font_size
    inner[[0, -1]] += -slack, slack
    shifts = 0.0, wide.borders[0] - narrow.borders[0], wide.borders[-1] - narrow.borders[-1]
    for shift in shifts:
        places = (inner.searchsorted(np.add(narrow.centres, shift)) - 1).tolist()
        if len(set(places)) == len(places) and places[0] >= 0 and places[-1] < wide.table.columns:
            # A column that is lacking must be blank: two that the engine ran together would mix their values.
            words_in = np.diff((narrow.word_centres + shift).searchsorted(inner))
            if not np.delete(words_in, places).any():
                return places
    return None


def places_by_heading(narrow: Profile, wide: Profile) -> Sequence[int] | None:
    remaining = iter(enumerate(wide.headings))
    places = [
        next((place for place, other in remaining if other == heading), -1) for heading in narrow.headings
    ]
    # Every piece has the rows' labels: without their column, two columns have run together.
    return places if any(narrow.headings) and places[0] == 0 and -1 not in places else None
