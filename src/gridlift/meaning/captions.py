"""A table's caption, unit line and footnotes, from the lines around it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from gridlift.meaning.lines import Line
from gridlift.meaning.wording import CAPTION_LABEL, CONTINUED, FOOTNOTE, LIST_MARK, PAGE_NUMBER, UNIT_LINE
from gridlift.model.box import Box
from gridlift.model.words import UNREAD, Words

# Blank space, in ems of the table's text.
TITLE_GAP = 3.5
NOTE_GAP = 2.5
ROW_GAP = 1.2
LINE_GAP = 0.7  # between the lines of one paragraph

TITLE_LINES = 4
CAPTION_LINES = 8
LONGEST_UNIT_LINE = 130  # characters
LONGEST_TITLE = 120
STANDS_OUT = 1.1  # times the size of the table's text
SMALL_PRINT = 0.95

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
BRACKETED = re.compile(r"[(（]([^()（）]+)[)）]")
TICK_BOX = re.compile("[□☐☑☒√]")
SENTENCE_END = re.compile(r"(?:\w{5}|\W| [a-z]+)\.$|[。；;,，]$|\b(?:follows?|following|below)\b|如下")


class Context(NamedTuple):
    caption: str | None = None
    scale: str | None = None
    footnotes: tuple[str, ...] = ()


def context_of(
    box: Box, size: float, above: Sequence[Line], below: Sequence[Line], floor: float, words: Words
) -> Context:
    """`floor` is the top of the next table down, and `words` are the table's own."""
    over = [line for line in _attached(above, box, TITLE_GAP * size) if not is_furniture(line, box, size)]
    under = [line for line in _attached(below, box, NOTE_GAP * size) if not PAGE_NUMBER.search(line.text)]
    caption = _labelled_above(over)
    if not caption and (own := _labelled_below(under, box, floor)):
        caption, under = own, under[len(own) :]
    scales = map(scale_in, _unwrapped(over[: max(TITLE_LINES, len(caption) + 1)]))
    return Context(
        caption=" ".join(line.text for line in caption or _title(over, size)) or None,
        scale=next(filter(None, scales), None),
        footnotes=tuple(" ".join(line.text for line in note) for note in notes_among(under, size, words)),
    )


def _unwrapped(lines: Sequence[Line]) -> Iterator[str]:
    """The texts, nearest first; one that closes a bracket comes after the line that opened it."""
    for line, over in zip_longest(lines, lines[1:]):
        yield (
            f"{over.text} {line.text}" if over and line.text.count(")") > line.text.count("(") else line.text
        )


def scale_in(text: str) -> str | None:
    """The part of a text that says what the table's numbers count."""
    if not (found := UNIT_LINE.search(text)):
        return None
    for brackets in BRACKETED.finditer(text):
        if brackets.start() <= found.start() < brackets.end():
            return brackets[1].strip()
    return text.strip("() ") if is_unit_line(text) else text[found.start() :].strip("():. ")


def is_unit_line(text: str) -> bool:
    found = UNIT_LINE.search(text)
    if not found or len(text) > LONGEST_UNIT_LINE or CAPTION_LABEL.match(text):
        return False
    lead = text[: found.start() + 1]
    return text[0] in "(（" or (
        len(lead.split()) <= 4 and len(lead) <= (24 if lead.isascii() else 8) and "(" not in lead
    )


def is_furniture(line: Line, table: Box, size: float) -> bool:
    """A page number, or a plain line in the margin that keeps its distance from the table."""
    if CAPTION_LABEL.match(line.text):
        return False
    is_apart = gap_between(line.box, table) > NOTE_GAP * size
    if number := PAGE_NUMBER.search(line.text):
        return line.in_margin or is_apart or not number[0].isdigit()
    return line.in_margin and is_apart and not _stands_out(line, size)


def _stands_out(line: Line, size: float) -> bool:
    return line.bold or line.size > STANDS_OUT * size


def gap_between(one: Box, other: Box) -> float:
    return max(one.top - other.bottom, other.top - one.bottom)


def _attached(lines: Iterable[Line], box: Box, widest_gap: float) -> list[Line]:
    """The lines, nearest first, up to the first wide gap or unread prose."""
    attached: list[Line] = []
    for line in lines:
        if gap_between(line.box, attached[-1].box if attached else box) > widest_gap or _is_unread(line):
            break
        attached.append(line)
    return attached


def _is_unread(line: Line) -> bool:
    return not line.text.strip(UNREAD + " ")


def _labelled_above(lines: Sequence[Line]) -> list[Line]:
    """From a line such as "Table 3" down to the table."""
    for place, line in enumerate(lines[:CAPTION_LINES]):
        if _opens_caption(line.text):
            rest = [other for other in reversed(lines[:place]) if not is_unit_line(other.text)]
            return [line, *rest] if place < TITLE_LINES else _paragraph([line, *rest])
    return []


def _opens_caption(text: str) -> bool:
    """Unlike "Table 3 shows that"."""
    label = CAPTION_LABEL.match(text)
    return label is not None and not re.match(r" [a-z]{2,} |\)", text[label.end() :])


def _labelled_below(lines: Sequence[Line], table: Box, floor: float) -> list[Line]:
    if not lines or not _opens_caption(lines[0].text):
        return []
    caption = _paragraph(lines)
    return caption if gap_between(caption[0].box, table) < floor - caption[-1].box.bottom else []


def _paragraph(lines: Sequence[Line]) -> list[Line]:
    return _attached(lines, lines[0].box, LINE_GAP * lines[0].size)


def _title(lines: Sequence[Line], size: float) -> list[Line]:
    """The headings that stand directly over the table, top first."""
    title: list[Line] = []
    for line, over in zip_longest(lines, lines[1:]):
        if not title and (is_unit_line(line.text) or not CONTINUED.sub("", line.text)):
            continue
        if TICK_BOX.search(line.text):
            continue
        is_running_head = title and line.in_margin and not _stands_out(line, size)
        if is_running_head or not _is_heading(line.text) or (over and _runs_into(over, line)):
            break
        title.append(line)
    return title[:TITLE_LINES][::-1]


def _is_heading(text: str) -> bool:
    return len(text) <= LONGEST_TITLE and not (
        text[:1].islower() or SENTENCE_END.search(text) or is_unit_line(text)
    )


def _runs_into(over: Line, line: Line) -> bool:
    """Whether a line is the end of a paragraph."""
    is_next = over.bold == line.bold and gap_between(over.box, line.box) < LINE_GAP * line.size
    return is_next and over.is_prose and line.text.endswith((":", ".")) and not over.text.endswith(".")


def _opens_note(line: Line, size: float, words: Words) -> bool:
    if FOOTNOTE.match(line.text):
        return True
    if line.bold or not (mark := LIST_MARK.match(line.text)):
        return False
    references = (f"{mark[1]})", f"{mark[1]}]", mark[1].translate(RAISED))
    is_referred_to = not line.size > STANDS_OUT * size and any(
        text.endswith(references[: 2 + mark[1].isdigit()]) for text in words.texts
    )
    return line.size < SMALL_PRINT * size or is_referred_to


def notes_among(lines: Sequence[Line], size: float, words: Words) -> list[list[Line]]:
    """The notes with which the lines begin: each starts with a mark, or is in small print."""
    notes: list[list[Line]] = []
    for line in lines:
        last = notes[-1][-1] if notes else None
        if _opens_caption(line.text):
            break
        if last and gap_between(line.box, last.box) < 0 and line.box.left > last.box.right:
            notes[-1].append(line)
        elif _opens_note(line, size, words):
            notes.append([line])
        elif last and gap_between(line.box, last.box) < LINE_GAP * line.size and not _stands_out(line, size):
            notes[-1].append(line)
        elif line.size < SMALL_PRINT * size and not (line.in_margin or CONTINUED.search(line.text)):
            notes.append([line])
        else:
            break
    return notes
