"""A picture of a page with what was found on it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gridlift.model.box import Box
from gridlift.model.document import Document
from gridlift.model.grid import Provenance
from gridlift.model.page import Block, Page
from gridlift.model.table import Cell, Table

LONGEST_SIDE = 1700  # pixels
LEGEND_WIDTH = 260
LINE_HEIGHT = 28
FONT_SIZE = 16
LABEL_COLOURS = ("#009E73", "#CC79A7", "#56B4E9", "#8C564B", "#7F3FBF", "#9A9A00", "#008B8B", "#FF7F50")


class Layer(NamedTuple):
    label: str
    colour: str
    boxes: list[Box]
    line_width: int = 1
    opacity: int = 0  # of the fill, to 255


class Found(NamedTuple):
    """What one page holds of a document's result."""

    blocks: tuple[Block, ...]
    tables: list[tuple[Table, list[Cell]]]
    provenance: list[Provenance]


def found_by_page(document: Document) -> dict[int, Found]:
    found = {page.number: Found(page.blocks, [], []) for page in document.pages}
    for table in document.tables:
        cells: dict[int, list[Cell]] = {}
        for cell in table.cells:
            cells.setdefault(cell.page, []).append(cell)
        for page, on_page in cells.items():
            found[page].tables.append((table, on_page))
        for piece in table.provenance:
            found[piece.page or table.page].provenance.append(piece)
    return found


def draw_overlay(page: Page, found: Found) -> Image.Image:
    scale = LONGEST_SIDE / max(page.width, page.height)
    picture = page.render(page.box, scale).convert("RGB")
    layers = [layer for layer in (*_evidence(page), *_layers(page.number, found)) if layer.boxes]
    height = max(picture.height, LINE_HEIGHT * (len(layers) + 2))
    canvas = Image.new("RGB", (picture.width + LEGEND_WIDTH, height), "white")
    canvas.paste(picture)
    draw = ImageDraw.Draw(canvas, "RGBA")
    font = ImageFont.load_default(FONT_SIZE)
    for line, layer in enumerate(layers, 1):
        left, top = picture.width + 10, line * LINE_HEIGHT
        pixels = [Box(*(edge * scale for edge in box)) for box in layer.boxes]
        _draw_boxes(draw, layer, [*pixels, Box(left, top, left + 24, top + FONT_SIZE)])
        draw.text((left + 34, top), f"{layer.label} ({len(layer.boxes)})", "black", font)
    return canvas


def _draw_boxes(draw: ImageDraw.ImageDraw, layer: Layer, boxes: list[Box]) -> None:
    for box in boxes:
        if box.width >= 0 and box.height >= 0:
            draw.rectangle(box, f"{layer.colour}{layer.opacity:02x}", layer.colour, layer.line_width)


def _evidence(page: Page) -> Iterator[Layer]:
    """What was read from the page, before any engine judged it."""
    graphics = page.graphics
    rules = np.concatenate([graphics.horizontals, graphics.verticals])
    yield Layer("word", "#C8C8C8", [word.box for word in page.words.content])
    yield Layer("fill", "#E8D890", list(map(Box._make, graphics.fills.tolist())))
    yield Layer("rule", "#00C000", [Box(*rule).padded(0.6) for rule in rules.tolist()], 1, 120)


def _layers(page: int, found: Found) -> Iterator[Layer]:
    """From the bottom up."""
    predictions = [prediction for piece in found.provenance for prediction in piece.predictions]
    labelled = [(f"block: {block.category}", block.box) for block in found.blocks if not block.is_table]
    labelled += [(f"predicted: {prediction.label}", prediction.box) for prediction in predictions]
    for label, colour in zip(sorted({label for label, _ in labelled}), cycle(LABEL_COLOURS)):
        yield Layer(label, colour, [box for its_label, box in labelled if its_label == label])
    yield Layer("region", "#000000", [piece.region for piece in found.provenance], 2)
    cells = [(table, cell) for table, on_page in found.tables for cell in on_page]
    flagged = {id(t): {place for f in t.findings for place in f.cells} for t, _ in found.tables}
    yield Layer("header cell", "#0050D0", [c.box for t, c in cells if c.row_start < t.header_rows], 2, 50)
    yield Layer("cell", "#0050D0", [c.box for t, c in cells if c.row_start >= t.header_rows], 2)
    yield Layer("flagged cell", "#E69F00", [c.box for t, c in cells if c.place in flagged[id(t)]], 2, 90)
    tables = [table for table, _ in found.tables]
    aside = [(table, group.word_ids) for table in tables for group in table.set_aside]
    yield Layer("word set aside", "#777777", _word_boxes(page, aside), 1, 70)
    unassigned = [(table, table.unassigned_word_ids) for table in tables]
    yield Layer("unassigned word", "#E00000", _word_boxes(page, unassigned), 2, 90)


def _word_boxes(page: int, chosen: Iterable[tuple[Table, Sequence[int]]]) -> list[Box]:
    on_page = ((table.words[table.words.pages == page], ids) for table, ids in chosen if ids)
    return [word.box for words, ids in on_page for word in words[np.isin(words.ids, ids)]]
