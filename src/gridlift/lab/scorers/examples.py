"""Labelled evidence: generated pages, read back from PDF as a user's would be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import centres
from gridlift.model.page import Graphics, Page
from gridlift.model.words import Words
from gridlift.reading import open_document
from gridlift.structure.geometry.evidence import Evidence, Floats
from gridlift.structure.geometry.gutters import Gutters, column_borders, gutter_evidence, gutters_of
from gridlift.structure.geometry.lines import Lines, lines_of
from gridlift.structure.geometry.nearest import NONE, Indices
from gridlift.structure.geometry.phrases import LINKS, phrases_of
from gridlift.structure.geometry.regions import CATEGORIES
from gridlift.structure.geometry.slots import slot_evidence
from gridlift.synthetic.articles import Article
from gridlift.synthetic.drawing import Drawing, LabelledTable, to_pdf
from gridlift.synthetic.pages import random_page

UNKNOWN = -1  # a label that the loss passes over
Labels = NDArray[np.int8]


class Example(NamedTuple):
    scorer: str
    inputs: tuple[NDArray[Any], ...]
    labels: tuple[Labels, ...]


def examples(seeds: Sequence[int], articles: Sequence[Article]) -> Iterator[Example]:
    pages = [random_page(seed, articles) for seed in seeds]
    with open_document(to_pdf(pages)) as reader:
        for number, (seed, labelled) in enumerate(zip(seeds, pages), 1):
            yield from _page_examples(reader.page(number), labelled.drawing, np.random.default_rng(seed))


def _page_examples(page: Page, drawing: Drawing, random: np.random.Generator) -> Iterator[Example]:
    words, graphics = page.words.content, page.graphics
    if len(words) < 2:
        return
    words, graphics = _degraded(words, graphics, random)
    source = _sources(words, drawing)
    table_of = {id(text): index for index, table in enumerate(drawing.tables) for text in table.texts}
    tables = np.array([table_of.get(id(text), NONE) for text in drawing.texts])[source]
    roles = np.array([CATEGORIES.index(text.role) for text in drawing.texts])[source]
    headers = {
        id(t)
        for table in drawing.tables
        for t in table.texts
        if t.cell and t.cell.row_start < table.header_rows
    }
    in_header = np.array([id(text) in headers for text in drawing.texts])[source]
    yield _phrase_example(words, graphics, roles, tables, in_header)
    for index, table in enumerate(drawing.tables):
        if (inside := tables == index).sum() > 3:
            spans = np.array([drawing.texts[text].cell for text in source[inside]])
            yield from _table_examples(lines_of(words[inside], graphics), spans, table)


def _degraded(words: Words, graphics: Graphics, random: np.random.Generator) -> tuple[Words, Graphics]:
    """Now and then what OCR or a careless producer gives: rough boxes, line order, no weight, only rules."""
    rough, rescaled, by_line, light, bare = random.random(5) < (0.12, 0.2, 0.18, 0.15, 0.06)
    xs, ys = centres(words.boxes).T
    boxes, sizes = words.boxes.copy(), words.sizes[:, None]
    if rescaled:
        boxes[:, 1::2] += (
            sizes * (words.turns == 0)[:, None] * random.uniform(-0.1, 0.1) * np.array([-0.8, 0.2])
        )
    if rough:
        boxes += random.normal(0, random.uniform(0.01, 0.05), boxes.shape) * sizes
        boxes[:, 2:] = np.maximum(boxes[:, 2:], boxes[:, :2] + 0.5)
    words = replace(words, boxes=boxes, bold=words.bold & ~light)
    if bare:
        graphics = Graphics(graphics.horizontals, graphics.verticals)
    return words[np.lexsort((xs, (ys / 3).round()))] if by_line else words, graphics


def _sources(words: Words, drawing: Drawing) -> Indices:
    """The line of the drawing that each word came from."""
    boxes, points = np.array([text.box for text in drawing.texts], np.float32), centres(words.boxes)
    outside = [
        np.maximum(boxes[:, a] - points[:, a, None], points[:, a, None] - boxes[:, a + 2]) for a in (0, 1)
    ]
    return np.maximum(*outside).argmin(1)


def _phrase_example(
    words: Words, graphics: Graphics, roles: Indices, tables: Indices, in_header: NDArray[np.bool_]
) -> Example:
    phrases = phrases_of(words, graphics)
    table, around = tables[phrases.starts][:, None], phrases.neighbours[:, :LINKS]
    judged = (table != NONE) & (around != np.arange(len(table))[:, None])
    links = np.where(judged, table[around, 0] == table, UNKNOWN)
    heading = np.where(table != NONE, in_header[phrases.starts, None], UNKNOWN)
    inputs = *_compact(phrases.evidence), phrases.neighbours.astype(np.int16)
    return Example("phrases", inputs, _labels(roles[phrases.starts], links, heading))


def _table_examples(lines: Lines, spans: Indices, table: LabelledTable) -> Iterator[Example]:
    """`spans` has each word's cell, in drawing order."""
    spans, gutters = spans[lines.drawn], gutters_of(lines)
    if not len(gutters.xs):
        return
    parted = _columns_parted(lines, spans, gutters, len(table.column_borders) - 1)
    is_border = parted != NONE
    repeats = is_border & (parted == np.maximum.accumulate(np.append(NONE, parted[:-1])))
    labels = np.stack([is_border, np.where(is_border, repeats, UNKNOWN)], 1)
    yield Example("gutters", _compact(gutter_evidence(lines, gutters)), _labels(labels))
    borders = column_borders(lines, gutters, is_border, repeats)
    if len(borders) == len(table.column_borders) - 2:
        yield Example("slots", _compact(slot_evidence(lines, borders)), _slot_labels(lines, spans, table))


def _columns_parted(lines: Lines, spans: Indices, gutters: Gutters, columns: int) -> Indices:
    """For each gutter, the true border whose words it parts as well as any gutter does."""
    borders, (starts, ends) = np.arange(1, columns)[:, None], lines.boxes.T[::2, :, None]
    # A word on the wrong side counts most, but it is better still not to cut through one.
    too_far_right = 10.0 * (lines.xs[:, None] >= gutters.xs) + (ends > gutters.xs + 0.1 * lines.em)
    too_far_left = 10.0 * (lines.xs[:, None] < gutters.xs) + (starts < gutters.xs - 0.1 * lines.em)
    misplaced = (spans[:, 3] <= borders) @ too_far_right + (spans[:, 2] >= borders) @ too_far_left
    best = misplaced == misplaced.min(1, keepdims=True)
    return np.where(best.any(0), best.argmax(0), NONE)


def _slot_labels(lines: Lines, spans: Indices, table: LabelledTable) -> tuple[Labels, ...]:
    cell_at = np.empty((len(table.row_borders) - 1, len(table.column_borders) - 1), np.intp)
    for index, span in enumerate(table.cells):
        cell_at[span.row_start : span.row_end, span.col_start : span.col_end] = index
    rows = _rows_of_lines(lines, spans, np.array(table.row_borders, np.float32))
    starts_row = np.append(UNKNOWN, np.diff(rows) > 0)
    cells = cell_at[rows]
    joins = np.full((*cells.shape, 2), UNKNOWN)
    joins[:, :-1, 0] = cells[:, :-1] == cells[:, 1:]
    joins[1:, :, 1] = np.where(starts_row[1:, None], cells[:-1] == cells[1:], UNKNOWN)
    return _labels(np.stack([starts_row, rows < table.header_rows], 1), joins)


def _rows_of_lines(lines: Lines, spans: Indices, borders: Floats) -> Indices:
    """A line that holds only merged cells' text stays in the row before, unless a rule has ended that."""
    drawn = np.concatenate([lines.rules_across.at, lines.edges_across.at, [np.inf]])
    ruled = (abs(borders[:, None] - drawn).min(1) < 0.3 * lines.em).nonzero()[0]
    past_rule = np.zeros(len(lines.ys) + 1, np.intp)
    np.maximum.at(past_rule, lines.gap_holding(borders[ruled]), ruled)
    latest = np.minimum.reduceat(spans[:, 1], lines.starts) - 1
    earliest = np.maximum.reduceat(spans[:, 0], lines.starts)
    return np.maximum.accumulate(np.maximum(earliest, np.minimum(past_rule[:-1], latest)))


def _compact(evidence: Evidence) -> tuple[NDArray[Any], ...]:
    return evidence.measures.astype(np.float16), evidence.kinds.astype(np.uint8)


def _labels(*arrays: NDArray[Any]) -> tuple[Labels, ...]:
    return tuple(array.astype(np.int8) for array in arrays)
