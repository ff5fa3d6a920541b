"""A table's rules and shading."""

from itertools import pairwise

from gridlift.model.box import Box
from gridlift.synthetic.chance import Chance
from gridlift.synthetic.content import Content, Entry
from gridlift.synthetic.drawing import Drawing, Fill
from gridlift.synthetic.fitting import Fitted, group_starts


def decorate(table: Fitted, chance: Chance) -> Drawing:
    drawing, entries = Drawing(table.ys[-1]), table.content.tiled()
    drawing.graphics += _fills(table.trimmed(), entries, chance)
    _rule_rows(drawing, table.trimmed(), entries, chance)
    _underline(drawing, table, chance)
    _rule_columns(drawing, table, entries)
    return drawing


def _fills(table: Fitted, entries: list[Entry], chance: Chance) -> list[Fill]:
    content, style = table.content, table.style
    sections, parity, marked = content.sections(), chance.randint(0, 1), chance.randrange(content.rows)
    fills = [Fill(Box(table.xs[0], table.ys[0], table.xs[-1], table.ys[-1]), 0.93)] * ("table" in style.fills)
    by_cell = style.spacers or style.fill_gap or style.fills & {"cells", "lines", "stub"} or chance.odds(0.5)
    for entry in entries:
        top, bottom, left, _ = entry.span
        header, box = top < content.header_rows, table.box(entry.span)
        reasons = {"header": header, "sections": top in sections, "stub": left == 0, "cells": True}
        reasons |= {"zebra": not header and top % 2 == parity, "some": top == marked and bottom == top + 1}
        if not any(reasons.get(name) for name in style.fills):
            continue
        shade = 0.65 if header else 0.8 if top in sections else 0.88 + 0.06 * (top % 2 == parity)
        if style.spacers and left:
            cuts = [
                box.left,
                box.left + table.gutter / 2,
                box.left + table.gutter / 2 + 0.6 * style.font.size,
            ]
            cuts += [box.right - min(table.gutter / 2, 0.25 * style.font.size + left % 2), box.right]
            fills += [Fill(box._replace(left=a, right=b), shade) for a, b in pairwise(sorted(cuts))]
        elif by_cell:
            fills.append(Fill(box.padded(-style.fill_gap * style.font.size / 2), shade))
        elif left == 0 and (header or bottom == top + 1):
            fills.append(Fill(box._replace(right=table.xs[-1]), shade))
        if "lines" in style.fills and entry.text:
            # Word processors shade each line of a paragraph again, inside the cell's padding.
            pitch, inner = style.font.size * style.leading, box.top + style.padding * style.font.size
            for line in range(min(4, int((box.bottom - inner) / pitch))):
                across = box.left + table.gutter / 2, box.right - table.gutter / 2
                fills.append(
                    Fill(Box(across[0], inner + line * pitch, across[1], inner + (line + 1) * pitch), shade)
                )
    return fills


def _rule_rows(drawing: Drawing, table: Fitted, entries: list[Entry], chance: Chance) -> None:
    content, style, xs, ys = table.content, table.style, table.xs, table.ys
    groups = group_starts(content)
    if not groups and "groups" in style.horizontals and chance.odds(0.5):
        groups = {chance.randint(content.header_rows, content.rows) for _ in range(chance.randint(1, 3))}
    rows_for = {
        "top": {0},
        "bottom": {content.rows},
        "header": {content.header_rows} - {0},
        "levels": set(range(1, content.header_rows)),
        "rows": set(range(content.header_rows + 1, content.rows)),
        "groups": groups,
        "sections": {row + side for row in content.sections() for side in (0, 1)},
        "totals": {entry.span.row_start + chance.randint(0, 1) for entry in entries if entry.total},
    }
    ruled = {row for name in style.horizontals for row in rows_for.get(name, ())}
    pieces = [(entry.span.row_start, *entry.span[2:]) for entry in entries if entry.span.row_start in ruled]
    pieces += [
        (content.rows, *e.span[2:])
        for e in entries
        if e.span.row_end == content.rows and content.rows in ruled
    ]
    gap, strips = style.rule_gap * style.font.size, _clear_strips(table)
    for row, left, right in pieces if gap or strips else _runs(pieces):
        start, end = xs[left] + strips.get(left, gap), xs[right] - strips.get(right, gap)
        drawing.line(start, ys[row], end, ys[row], style.rule_thickness)
        if style.doubled and row in (0, content.rows):
            y = ys[row] + (2 if row else -2)
            drawing.line(xs[left], y, xs[right], y, style.rule_thickness)


def _underline(drawing: Drawing, table: Fitted, chance: Chance) -> None:
    """Rules that stop short of the neighbouring columns."""
    content, style = table.content, table.style
    trim, to_text = table.gutter * chance.pick({0.5: 3, 0.25: 2, 0.0: 0.7}), chance.odds(0.1)
    for entry, _, lines, _ in table.cells:
        top, bottom, left, right = entry.span
        box, levels = table.box(entry.span), []
        if "spanners" in style.horizontals and bottom < content.header_rows:
            levels = [box.bottom]
        if "heads" in style.horizontals and bottom == content.header_rows and (right - left == 1 or not left):
            levels = [box.bottom]
        if "heads" in style.horizontals and bottom == content.header_rows - 1:
            levels = [box.bottom]
        if "amounts" in style.horizontals and entry.total and table.numeric[left] and left:
            closing = (
                [box.bottom, box.bottom + 1.6] if style.doubled and bottom == content.rows else [box.bottom]
            )
            levels = [box.top + table.gaps[top], *closing[: 2 * (bottom == content.rows or top % 2)]]
        inset = max(
            trim, (box.width - max(line.width for line in lines)) / 2 * (to_text and right - left == 1)
        )
        for y in levels:
            drawing.line(box.left + inset, y, box.right - inset, y, style.rule_thickness)


def _rule_columns(drawing: Drawing, table: Fitted, entries: list[Entry]) -> None:
    content, style, strips = table.content, table.style, _clear_strips(table)
    columns_for = {
        "sides": {0, content.columns},
        "columns": set(range(1, content.columns)),
        "stub": {1},
        "groups": _group_borders(content),
    }
    ruled = {column for name in style.verticals for column in columns_for.get(name, ())}
    pieces = [
        (left, top, bottom)
        for top, bottom, left, _ in (entry.span for entry in entries)
        if left in ruled or (left and "header" in style.verticals and top < content.header_rows)
    ]
    pieces += [(content.columns, 0, content.rows)] * (content.columns in ruled)
    for column, top, bottom in _runs(pieces):
        for x in {table.xs[column] + side * strips.get(column, 0) for side in (-1, 1)}:
            drawing.line(x, table.ys[top], x, table.ys[bottom], style.rule_thickness)


def _group_borders(content: Content) -> set[int]:
    """The inner column borders at which a heading over several columns starts or ends."""
    spans = [entry.span for entry in content.entries if entry.span.row_start < content.header_rows]
    return {column for span in spans if span[3] - span[2] > 1 for column in span[2:]} - {0, content.columns}


def _clear_strips(table: Fitted) -> dict[int, float]:
    """For each border that parts two groups of columns, by how much the rules stop short of it."""
    return dict.fromkeys(_group_borders(table.content), 0.38 * table.gutter) if table.style.parted else {}


def _runs(pieces: list[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    """Pieces of (border, start, end), with those that meet made one."""
    runs: list[tuple[int, int, int]] = []
    for border, start, end in sorted(pieces):
        if runs and runs[-1][::2] == (border, start):
            start = runs.pop()[1]
        runs.append((border, start, end))
    return runs
