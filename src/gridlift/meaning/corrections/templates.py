"""A table's layout, for reading later documents of the same form."""

import numpy as np

from gridlift.meaning.corrections.borders import only_rows
from gridlift.meaning.corrections.panels import Panel, panels_of, word_ids_in
from gridlift.model.document import Document
from gridlift.model.errors import CorrectionError
from gridlift.model.page import Block
from gridlift.model.table import Table
from gridlift.model.template import Landmark, Template
from gridlift.model.tilting import levelled


def template_of(table: Table, document: Document) -> Template:
    """The document shows what was found there at first, and so what a person has changed."""
    table = levelled(table)
    panel = panels_of(table)[0]
    header = only_rows(panel.grid, 0, min(table.header_rows, panel.grid.rows))
    naming = [
        cell for cell in panel.cells if (cell.row_start < header.rows if header.rows else not cell.col_start)
    ]
    words = table.words[np.isin(table.words.ids, word_ids_in(naming))].turned(table.turns)
    landmarks = [
        Landmark(word.text, round(word.box.left, 2), round(word.box.top, 2))
        for word in words
        if not any(map(str.isdigit, word.text))  # dates and amounts change
    ]
    if not landmarks:
        raise CorrectionError("the table has no words to be recognised by; set its header rows first")
    box = panel.box.turned(table.turns)
    found = [block.box.turned(table.turns) for block in _found_at(panel, document)]
    own = table.words[table.words.pages == panel.page].turned(table.turns)
    em = float(np.median(own.sizes))
    lowest = panel.grid.provenance.region.turned(table.turns).bottom
    return Template(
        page=panel.page,
        turns=table.turns,
        column_borders=panel.grid.column_borders,
        header_borders=header.row_borders,
        header_spans=header.spans,
        widest_gap=float(np.diff(np.sort(own.boxes[:, 1])).max(initial=em)),
        cropped=any(other.left < box.left - em or other.right > box.right + em for other in found),
        ends_as_found=any(abs(other.bottom - lowest) < em for other in found),
        landmarks=tuple(landmarks),
    )


def _found_at(panel: Panel, document: Document) -> list[Block]:
    if document.settings.get("regions"):
        return []
    blocks = (block for page in document.pages if page.number == panel.page for block in page.blocks)
    return [block for block in blocks if block.is_table and (block.box & panel.box).area]
