"""Pictures to words and graphics. What takes the `ocr` extra loads only for a page that needs it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from importlib.util import find_spec

from gridlift.model.box import Box
from gridlift.model.document import PageFailure
from gridlift.model.errors import PageError
from gridlift.model.extras import install_command
from gridlift.model.page import Block, Page
from gridlift.model.words import UNREAD
from gridlift.reading.scans.need import parts_to_read, shows_print

INSTALL = f"run `{install_command('ocr')}` to read it"


def with_scans_read(
    page: Page, blocks_on: Callable[[Page], Sequence[Block]], regions: Sequence[Box] = ()
) -> tuple[Page, tuple[PageFailure, ...]]:
    """The page with all the text that its tables need, or else with what could not be read.

    `blocks_on` is asked about drafts of the page, so that prose far from any table need not be recognised.
    Made-up letters stand in for that prose, until `without_stand_ins`.
    `regions` are where the user says that tables are.
    """
    parts = parts_to_read(page, regions)
    if not parts:
        return page, ()
    if not _has_ocr():
        return page, _unread(page, parts)
    from gridlift.reading.scans.page import with_text_of

    if page.text_source == "unreadable":
        page = replace(page, words=page.words[:0])
    return with_text_of(parts, page, blocks_on), ()


def without_stand_ins(page: Page) -> Page:
    """Made-up letters must never pass for the page's. Their length still tells prose from a label."""
    if page.text_source != "ocr":
        return page
    texts, unread = page.words.texts.copy(), page.words.confidence == 0
    texts[unread] = [UNREAD * len(text) for text in texts[unread]]
    return replace(page, words=replace(page.words, texts=texts))


@cache
def _has_ocr() -> bool:
    return all(map(find_spec, ("rapidocr", "cv2")))


def _unread(page: Page, parts: list[Box]) -> tuple[PageFailure, ...]:
    if page.text_source == "unreadable":
        return (PageFailure(page.number, f"its text layer is garbled; {INSTALL}"),)
    if len(page.words.content):
        what = "it is a scan" if parts == [page.box] else "it has a picture that looks like a table"
        return (PageFailure(page.number, f"{what}; {INSTALL}"),)
    if shows_print(page):
        raise PageError(f"it is a scan; {INSTALL}")
    return ()
