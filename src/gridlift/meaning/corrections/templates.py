"""A table's layout, for reading later documents of the same form."""

from collections.abc import Sequence

import numpy as np

from gridlift.meaning.corrections.borders import only_rows
from gridlift.meaning.corrections.panels import panels_of, word_ids_in
from gridlift.model.errors import CorrectionError
from gridlift.model.page import Block
from gridlift.model.table import Table
from gridlift.model.template import Landmark, Template


def template_of(table: Table, blocks: Sequence[Block] = ()) -> Template:
    """`blocks` are those found on the table's first page, which show whether a person has cropped it."""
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
    found = [
        block.box.turned(table.turns) for block in blocks if block.is_table and (block.box & panel.box).area
    ]
    own = table.words[table.words.pages == panel.page].turned(table.turns)
    em = float(np.median(own.sizes))
    return Template(
        page=panel.page,
        turns=table.turns,
        column_borders=panel.grid.column_borders,
        header_borders=header.row_borders,
        header_spans=header.spans,
        widest_gap=float(np.diff(np.sort(own.boxes[:, 1])).max(initial=em)),
        cropped=any(other.left < box.left - em or other.right > box.right + em for other in found),
        landmarks=tuple(landmarks),
    )
