"""A page with the words and graphics of its pictures added to its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from gridlift.model.box import Box
from gridlift.model.page import Block, Graphics, Page
from gridlift.model.skew import Skew
from gridlift.model.words import IDS_PER_PAGE, Words
from gridlift.reading.arrays import stacked
from gridlift.reading.scans.scan import Scan
from gridlift.reading.scans.survey import survey
from gridlift.reading.scans.view import render_level


def with_text_of(regions: Sequence[Box], page: Page, blocks_on: Callable[[Page], Sequence[Block]]) -> Page:
    views = [view for region in regions if (view := survey(page, region))]
    if not views:
        return page
    scans = [Scan(page.number, view) for view in views]
    bare = _without_pictures(page, regions, views[0].skew)
    page = _with_scans(bare, scans)
    while not all(scan.is_complete for scan in scans):
        tables = [block.box for block in blocks_on(page) if block.is_table]
        if not any([scan.read_around(tables) for scan in scans]):  # noqa: C419 (every scan must have its turn)
            break
        page = _with_scans(bare, scans)
    return page


def _without_pictures(page: Page, regions: Sequence[Box], degrees: float) -> Page:
    """What the regions show is found again in their pixels."""
    if list(regions) == [page.box]:
        graphics = Graphics()
    else:
        pictures = page.graphics.pictures
        is_read = np.logical_or.reduce([region.holds(pictures) for region in regions])
        graphics = page.graphics._replace(pictures=pictures[~is_read])
    bare = replace(page, graphics=graphics, text_source="ocr")
    if not degrees:
        return bare
    skew = Skew(degrees, page.box)
    words = replace(page.words, boxes=skew.carried(page.words.boxes))
    return replace(bare, words=words, render=partial(render_level, page, skew), skew=skew)


def _with_scans(page: Page, scans: Sequence[Scan]) -> Page:
    words = Words.joined([page.words, *(scan.words() for scan in scans)])
    return replace(
        page,
        words=replace(words, ids=page.number * IDS_PER_PAGE + np.arange(len(words))),
        graphics=stacked([page.graphics, *(scan.graphics() for scan in scans)]),
    )
