"""Which pieces are one table."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from gridlift.meaning.breaks import DIGITS, nothing_between, says_continued
from gridlift.meaning.context import PageTables, Piece
from gridlift.meaning.mending import is_cut_row
from gridlift.meaning.outline import YEAR
from gridlift.meaning.profiles import Profile, family_of, places_by_heading, places_by_position
from gridlift.meaning.stitching import Part
from gridlift.meaning.wording import CARRIED, PAGE_NUMBER, TOTAL, key_of

ROOM_TO_SPARE = 0.3  # of the page's height, left blank under a table that needed no more
LIKENESS = 0.85  # of two readings of one heading by OCR
LARGEST_PAGE_HEAD = 8  # rows

Pairs = list[tuple[int, int]]  # a column of the table so far, and the same column in the next piece


class Run:
    """The pieces of one table, so far."""

    def __init__(self, first: Profile) -> None:
        self.first = self.last = self.widest = first
        self.headings = first.headings
        self.parts = [Part(first.piece, range(first.table.columns))]

    def take(self, piece: Profile, following: Piece | None) -> bool:
        """Add the piece if it continues the table."""
        if piece.table.turns != self.last.table.turns:
            return False
        if not nothing_between(self.first.piece, self.last.piece, piece.piece, following):
            return False
        is_marked = says_continued(self.last.piece, piece.piece)
        if not is_marked and _is_complete(self.last, piece):
            return False
        for pairs, by_position in self._pairings(piece):
            repeated = self._repeated_rows(piece, pairs)
            if repeated or ((by_position or is_marked) and self._goes_on(piece, pairs)):
                self._add(piece, pairs, repeated)
                return True
        return False

    def _pairings(self, piece: Profile) -> Iterator[tuple[Pairs, bool]]:
        """Ways to match the columns, and whether their positions vouch for each."""
        is_wider = piece.table.columns > self.widest.table.columns
        narrow, wide = (self.widest, piece) if is_wider else (piece, self.widest)
        if piece.table.columns == self.widest.table.columns:
            yield [(column, column) for column in range(piece.table.columns)], False
        for find in (places_by_heading, places_by_position):
            if places := find(narrow, wide):
                pairs = (
                    list(enumerate(places)) if is_wider else [(old, new) for new, old in enumerate(places)]
                )
                yield pairs, find is places_by_position

    def _repeated_rows(self, piece: Profile, pairs: Pairs) -> int:
        """How many of the piece's first rows say again what the table's header says."""
        first = self.first
        depth = first.table.header_rows or int(not first.holds_amounts(0))
        if depth and piece.rows[:depth] == first.rows[:depth]:
            while depth < min(len(first.rows), len(piece.rows)) - 1 and _is_more_header(first, piece, depth):
                depth += 1
            return depth
        titles = "".join([*self.headings, *(key_of(line.text) for line in first.piece.above[::-1])])
        said = [""] * len(pairs)
        repeated = 0
        for row in piece.rows[: max(depth, piece.table.header_rows) + 1]:
            keys = [key_of(row[new]) for _, new in pairs]
            is_alone = sum(map(bool, keys)) == 1
            known = (titles if is_alone else self.headings[old] for old, _ in pairs)
            if not any(keys) or not all(map(_is_part_of, keys, known)):
                break
            said = [before + key for before, key in zip(said, keys)]
            repeated += 1
        echoed = sum(bool(text) for text in said)
        return repeated if 2 * echoed > sum(map(bool, self.headings)) else 0

    def _goes_on(self, piece: Profile, pairs: Pairs) -> bool:
        """Whether a piece that does not repeat the header reads as more of the body."""
        if 2 * len(pairs) < max(piece.table.columns, len(self.headings)):
            return False
        families = [(self.widest.families[old], piece.families[new]) for old, new in pairs]
        filled = [pair for pair in families if "empty" not in pair]
        return 4 * sum(old != new for old, new in filled) <= len(filled) and not self._has_own_header(
            piece, pairs
        )

    def _has_own_header(self, piece: Profile, pairs: Pairs) -> bool:
        """An engine may take a first row for a header just because it is first, so its word is not enough."""
        top = next((place for place, row in enumerate(piece.rows) if sum(map(bool, row)) > 1), 0)
        if top > piece.table.header_rows:
            return False
        cells = [(old, text) for old, new in pairs if (text := piece.rows[top][new])]
        typed = [(old, text) for old, text in cells if self.widest.families[old] in ("number", "date")]
        if typed:
            return 2 * sum(self._is_out_of_place(text, old) for old, text in typed) > len(typed)
        if top >= piece.table.header_rows:
            return False
        if any(key_of(text) == self.headings[old] for old, text in cells):
            return True
        return piece.is_bold(top) or (not self.first.is_bold(0) and _has_room(self.last.piece))

    def _is_out_of_place(self, text: str, column: int) -> bool:
        if YEAR.fullmatch(text):
            return not any(YEAR.fullmatch(row[column]) for row in self.widest.sample)
        return family_of(text) not in ("empty", self.widest.families[column])

    def _add(self, piece: Profile, pairs: Pairs, repeated: int) -> None:
        places: Sequence[int] = [old for old, _ in pairs]
        if piece.table.columns > len(self.headings):
            moved, moved_from = dict(pairs), {new: old for old, new in pairs}
            places = range(piece.table.columns)
            self.parts = [part._replace(places=[moved[old] for old in part.places]) for part in self.parts]
            self.headings = [self.headings[moved_from[new]] if new in moved_from else "" for new in places]
            self.widest = piece
        is_cut = is_cut_row(self.last, self.parts[-1].places, piece, places, repeated)
        self.parts.append(Part(piece.piece, places, repeated, is_cut))
        self.last = piece


def runs_in(pages: Sequence[PageTables]) -> list[list[Part]]:
    """The parts of each table, in the order in which the tables begin."""
    runs: list[Run] = []
    open_run: Run | None = None
    for place, page in enumerate(pages):
        before = _pieces_on(pages, place - 1, page.number - 1)
        after = _pieces_on(pages, place + 1, page.number + 1)
        is_first = True
        if not before:
            open_run = None
        for piece in page.pieces:
            profile = Profile(piece)
            if len(page.pieces) > 1 and _is_page_head(piece, before + after):
                runs.append(Run(profile))
                continue
            may_continue = open_run is not None and (is_first or _is_next_column(open_run.last, profile))
            if not (open_run and may_continue and open_run.take(profile, after[0] if after else None)):
                runs.append(open_run := Run(profile))
            is_first = False
    return [run.parts for run in runs]


def _pieces_on(pages: Sequence[PageTables], place: int, number: int) -> tuple[Piece, ...]:
    return pages[place].pieces if 0 <= place < len(pages) and pages[place].number == number else ()


def _is_page_head(piece: Piece, neighbours: Sequence[Piece]) -> bool:
    """A small table that every page repeats, such as a statement's account details."""

    def text(of: Piece) -> list[str]:
        return [PAGE_NUMBER.sub("", cell.text) if " " in cell.text else cell.text for cell in of.table.cells]

    return piece.table.rows <= LARGEST_PAGE_HEAD and any(
        other.table.rows == piece.table.rows
        and abs(other.box.top - piece.box.top) < piece.font_size
        and text(other) == text(piece)
        for other in neighbours
    )


def _is_next_column(last: Profile, piece: Profile) -> bool:
    """To the right on the same page, starting no lower and ending no lower, and about other things."""
    one, other, slack = last.piece.box, piece.piece.box, 2 * piece.piece.font_size
    flows = (
        other.left >= one.right - slack
        and other.top <= one.top + slack
        and other.bottom <= one.bottom + slack
    )
    labels = [[row[0] for row in each.rows[each.table.header_rows :]] for each in (last, piece)]
    return flows and labels[0] != labels[1]


def _is_complete(last: Profile, piece: Profile) -> bool:
    """It ends in a total that no lack of room forced, and the next piece starts afresh."""
    label = next(filter(None, last.rows[-1]), "")
    if not TOTAL.search(label) or CARRIED.search(label) or "page" in label.lower():
        return False
    return piece.table.header_rows > 0 and (last.table.page == piece.table.page or _has_room(last.piece))


def _has_room(piece: Piece) -> bool:
    return piece.page_box.bottom - piece.box.bottom > ROOM_TO_SPARE * piece.page_box.height


def _is_more_header(first: Profile, piece: Profile, row: int) -> bool:
    is_full = sum(map(bool, piece.rows[row])) > 1
    return is_full and piece.rows[row] == first.rows[row] and not piece.holds_amounts(row)


def _is_part_of(key: str, heading: str) -> bool:
    if key in heading:
        return True
    return (
        DIGITS.findall(key) == DIGITS.findall(heading)
        and SequenceMatcher(None, key, heading).ratio() >= LIKENESS
    )
