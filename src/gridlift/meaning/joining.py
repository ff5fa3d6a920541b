"""Which pieces are one table."""

from collections.abc import Iterator, Sequence

from gridlift.meaning.breaks import between, says_continued
from gridlift.meaning.context import PageTables, Piece
from gridlift.meaning.leftovers import leftover_on
from gridlift.meaning.likeness import Pairs, has_like_values, has_own_header, repeated_rows
from gridlift.meaning.lines import MARGIN
from gridlift.meaning.mending import is_cut_row
from gridlift.meaning.profiles import Profile, family_of, places_by_heading, places_by_position
from gridlift.meaning.stitching import Part
from gridlift.meaning.wording import CARRIED, PAGE_NUMBER, TOTAL

ROOM_TO_SPARE = 0.3  # of the page's height, left blank under a table that needed no more
SAME_LABELS = 0.75
LARGEST_PAGE_HEAD = 8  # rows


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
        gap = between(self.first.piece, self.last.piece, piece.piece, following)
        is_marked = says_continued(self.last.piece, piece.piece)
        if gap == "text" or (not is_marked and _starts_afresh(self.last, piece)):
            return False
        for pairs, by_position in self._pairings(piece):
            if repeated := repeated_rows(self.first, self.headings, piece, pairs):
                joins = gap == "nothing"
            else:
                # A new table would have a header of its own, if this one does.
                is_open = gap == "nothing" or self.first.table.header_rows > 0
                joins = (
                    is_open
                    and (is_marked or (by_position and self._is_adjacent(piece)))
                    and self._goes_on(piece, pairs)
                )
            if joins:
                self._add(piece, pairs, repeated)
            if joins or repeated:
                return joins
        return False

    def take_leftover(self, page: PageTables) -> None:
        if not _has_room(self.last.piece) and (piece := leftover_on(page, self.last)):
            self.take(Profile(piece), None)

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

    def _is_adjacent(self, piece: Profile) -> bool:
        """On pages set in columns, no column of text comes between."""
        last = self.last.piece
        return last.table.page == piece.table.page or not (last.precedes_text or piece.piece.follows_text)

    def _goes_on(self, piece: Profile, pairs: Pairs) -> bool:
        """Whether a piece that does not repeat the header reads as more of the body."""
        if 2 * len(pairs) < max(piece.table.columns, self.last.table.columns):
            return False
        has_header = has_own_header(self.widest, self.headings, piece, pairs)
        if has_header is None:
            has_header = not self.first.is_bold(0) and _has_room(self.last.piece)
        return not has_header and has_like_values(self.widest, piece, pairs)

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


def runs_in(pages: Sequence[PageTables], leftovers: bool) -> list[list[Part]]:
    """The parts of each table, in the order in which the tables begin.

    With `leftovers`, a table also takes the rows that continue it on a page where no engine saw them.
    """
    runs: list[Run] = []
    open_run: Run | None = None
    for place, page in enumerate(pages):
        before = _pieces_on(pages, place - 1, page.number - 1)
        after = _pieces_on(pages, place + 1, page.number + 1)
        is_first = True
        if not before:
            open_run = None
        if leftovers and open_run:
            open_run.take_leftover(page)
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
    """A small table that every page repeats, such as a statement's account details, or a page's footer."""
    if piece.page_box.bottom - piece.box.top < MARGIN * piece.page_box.height:
        return True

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


def _starts_afresh(last: Profile, piece: Profile) -> bool:
    return _is_complete(last, piece) or _has_same_labels(last, piece)


def _is_complete(last: Profile, piece: Profile) -> bool:
    """It ends in a total that no lack of room forced, and the next piece has a header."""
    label = next(filter(None, last.rows[-1]), "")
    if not TOTAL.search(label) or CARRIED.search(label) or "page" in label.lower():
        return False
    if (
        not piece.table.header_rows or piece.piece.context.caption
    ):  # a caption here is the table's own, repeated
        return False
    return last.table.page == piece.table.page or _has_room(last.piece)


def _has_same_labels(last: Profile, piece: Profile) -> bool:
    """The same rows again, each once, make another period's or another party's table."""
    old, new = ([row[0] for row in each.rows[each.table.header_rows :] if row[0]] for each in (last, piece))
    shared = set(old) & set(new)
    is_again = len(shared) >= max(2, SAME_LABELS * len(old), SAME_LABELS * len(new))
    return is_again and all(family_of(label) == "text" for label in shared)


def _has_room(piece: Piece) -> bool:
    return piece.page_box.bottom - piece.box.bottom > ROOM_TO_SPARE * piece.page_box.height
