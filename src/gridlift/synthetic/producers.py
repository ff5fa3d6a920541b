"""The habits of the programs and publishers that produce real tables."""

from dataclasses import replace

from gridlift.synthetic.chance import Chance
from gridlift.synthetic.drawing import Font
from gridlift.synthetic.styles import Style


def random_style(chance: Chance, font: Font, producer: str) -> Style:
    """A producer's style, with a few choices now and then borrowed from another."""
    style = PRODUCERS[producer](chance, _common(chance, font))
    if chance.odds(0.3):
        other = chance.choice(list(PRODUCERS.values()))(chance, _common(chance, font))
        style = replace(style, **{name: getattr(other, name) for name in chance.sample(list(vars(other)), 4)})
    if style.parted:  # the strip needs room
        style = replace(style, gutter=max(style.gutter, chance.uniform(0.8, 2.5)))
    return replace(style, flush=False) if "sides" in style.verticals else style


def _some(chance: Chance, **odds: float) -> frozenset[str]:
    return frozenset(name for name, probability in odds.items() if chance.odds(probability))


def _common(chance: Chance, font: Font) -> Style:
    level = chance.pick({0.0: 6, 0.5: 3.5, 1.0: 0.7})
    return Style(
        font=font.varied(chance.pick({1.0: 1, chance.uniform(0.68, 1.08): 2})),
        flush=chance.odds(0.4),
        leading=chance.pick({1.2: 3, chance.uniform(1.05, 1.35): 6, chance.uniform(1.35, 2): 1}),
        gutter=chance.scale(0.55, 3) if chance.odds(0.95) else 0.3,
        padding=chance.scale(0.06, 0.8),
        stretch=chance.pick({"none": 2, "cells": 4, "gutters": 2, "stub": 1, "equal": 1.5}),
        header_width=chance.pick({1.0: 3, 0.55: 2, 0.3: 2}),
        header_scale=chance.pick({1.0: 6, 0.85: 1, 1.12: 1}),
        bold=_some(chance, header=0.65, section=0.5, total=0.5, stub=0.12, best=0.08),
        indent=chance.uniform(0.5, 1.8),
        hang=chance.pick({0.0: 3, chance.uniform(0.5, 1.5): 1}),
        stub_align=chance.pick({"left": 8, "centre": 2, "right": 0.2}),
        text_align=chance.pick({"left": 6, "centre": 3, "justify": 0.8, "right": 0.3}),
        number_align=chance.pick({"right": 4, "centre": 4, "left": 1.5, "point": 1}),
        header_align=chance.pick({"column": 5, "centre": 4, "left": 0.7}),
        spanner_align=chance.pick({"centre": 9, "left": 1, "right": 0.5}),
        section_align=chance.pick({"left": 6, "centre": 1}),
        body_level=level,
        number_level=level,
        header_level=chance.choice([0.0, 0.5, 1.0]),
        span_level=chance.pick({0.0: 1, 0.5: 1.2}),
        rule_thickness=chance.scale(0.2, 1.4),
        leaders=chance.odds(0.02),
        signs_apart=chance.odds(0.3),
        upward_headers=chance.odds(0.035),
        upward_groups=chance.odds(0.05),
        scripts=chance.odds(0.06),
        right_to_left=chance.odds(0.025),
        order=chance.pick({"cells": 7, "lines": 2, "columns": 0.5, "scattered": 0.6}),
        jitter=chance.pick({0.0: 6, 0.04: 2, 0.12: 1}),
        flat_headers=chance.odds(0.3),
        total_align=chance.pick({"column": 5, "right": 1, "centre": 0.5}),
        odd_columns=tuple(
            chance.choice(["", "", "left", "centre", "right"]) for _ in range(chance.pick({0: 4, 7: 1}))
        ),
        early_breaks=chance.pick({0.0: 4, 0.15: 1, 0.5: 0.7}),
        marker_gap=chance.pick({0.0: 1, chance.uniform(0.2, 1.6): 2}),
        paragraph_gap=chance.pick({0.0: 2, chance.uniform(0.1, 0.7): 1}),
        bold_leads=chance.odds(0.1),
        underlines=chance.pick({0.0: 12, 0.15: 1}),
        tall_rows=chance.pick({0.0: 8, 0.25: 1}),
        last_row_grows=chance.odds(0.5),
        header_gap=chance.pick({0.0: 12, chance.uniform(0.3, 1.5): 1}),
        parted=chance.odds(0.07),
    )


def _word_processor(chance: Chance, style: Style) -> Style:
    if chance.odds(0.1):
        style = replace(style, stub_align="justify", text_align="justify", header_align="justify")
    return replace(
        style,
        horizontals=_some(chance, top=0.98, bottom=0.98, header=1, levels=0.97, rows=0.85, groups=0.7),
        verticals=_some(chance, sides=0.88, columns=0.94, stub=0.5),
        fills=_some(chance, header=0.45, zebra=0.12, sections=0.3, lines=0.3, stub=0.08, some=0.08),
        gutter=chance.scale(0.35, 1.6),
        padding=chance.scale(0.03, 0.8),
        doubled=chance.odds(0.05),
    )


def _spreadsheet(chance: Chance, style: Style) -> Style:
    level = chance.pick({1.0: 5, 0.5: 3, 0.0: 1.5})
    return replace(
        _word_processor(chance, style),
        font=style.font.varied(chance.uniform(0.7, 1)),
        gutter=chance.scale(0.25, 0.8),
        padding=chance.scale(0.01, 0.25),
        stretch=chance.pick({"cells": 3, "equal": 2, "none": 1}),
        stub_align=chance.pick({"left": 2, "centre": 1}),
        text_align=chance.pick({"left": 2, "centre": 1}),
        number_align=chance.pick({"right": 3, "centre": 1}),
        body_level=level,
        number_level=chance.pick({level: 3, 1.0: 1}),
        span_level=chance.pick({0.5: 3, level: 1}),
        hang=0.0,
        header_gap=0.0,
        tall_rows=chance.pick({0.0: 1, 0.25: 1}),
        early_breaks=chance.pick({0.0: 1, 0.3: 1, 0.8: 1}),
        order=chance.pick({"cells": 5, "lines": 2, "scattered": 1}),
    )


def _journal(chance: Chance, style: Style) -> Style:
    ranged_left = chance.odds(0.5)
    return replace(
        style,
        horizontals=_some(
            chance, top=0.9, bottom=0.93, header=0.93, spanners=0.7, levels=0.12, rows=0.15, groups=0.15
        ),
        fills=_some(chance, header=0.15, zebra=0.12, table=0.1, sections=0.07),
        stretch=chance.pick({"gutters": 4, "cells": 4, "none": 1, "equal": 1}),
        padding=chance.pick({0.0: 1, chance.scale(0.05, 0.45): 3}),
        hang=chance.pick({0.0: 3, chance.uniform(0.5, 1.2): 2}),
        flush=chance.odds(0.75),
        stub_align="left" if ranged_left else style.stub_align,
        text_align="left" if ranged_left else chance.pick({"centre": 3, "left": 1}),
        number_align=chance.pick({"left": 3, "point": 2})
        if ranged_left
        else chance.pick({"centre": 4, "right": 1}),
        header_align="left" if ranged_left else "column",
        spanner_align=chance.pick({"left": 3, "centre": 1}) if ranged_left else "centre",
        span_level=0.0 if ranged_left else style.span_level,
        group_gap=chance.pick({0.0: 3, 0.5: 1}),
    )


def _latex(chance: Chance, style: Style) -> Style:
    return replace(
        style,
        horizontals=_some(
            chance,
            top=0.93,
            bottom=0.95,
            header=0.97,
            spanners=0.6,
            levels=0.15,
            rows=0.15,
            groups=0.85,
            sections=0.6,
        ),
        verticals=_some(chance, sides=0.4, columns=0.45, stub=0.8, groups=0.7)
        if chance.odds(0.45)
        else frozenset(),
        fills=_some(chance, header=0.06, zebra=0.04, sections=0.15, some=0.12),
        stretch="none",
        shrink=True,
        flush=chance.odds(0.2),
        flat_headers=(flat := chance.odds(0.35)),
        early_breaks=0.0,
        tall_rows=0.0,
        header_width=chance.pick({1.0: 8, 0.55: 1}),
        gutter=chance.pick({1.2: 2, chance.scale(0.45, 2): 2}),
        padding=chance.pick({0.0: 3, chance.scale(0.03, 0.6): 2}),
        hang=0.0,
        text_align=chance.pick({"centre": 5, "left": 3, "justify": 1}),
        number_align=chance.pick({"centre": 7, "right": 2, "left": 1}),
        header_align="column",
        header_level=chance.pick({0.5: 1, 1.0: 2 * flat, 0.0: flat}),
        span_level=chance.pick({0.5: 8, 0.42: 2, 0.0: 1}),
        section_align=chance.choice(["left", "centre"]),
        group_gap=chance.pick({0.0: 1, 0.5: 2}),
        bold=_some(chance, header=0.5, section=0.4, best=0.5),
        doubled=chance.odds(0.12),
        scripts=chance.odds(0.25),
        order=chance.pick({"cells": 9, "lines": 1}),
    )


def _filing(chance: Chance, style: Style) -> Style:
    per_column = chance.odds(0.7)
    horizontals = (
        _some(chance, heads=0.9, spanners=0.9, amounts=0.9)
        if per_column
        else _some(chance, top=0.4, bottom=0.6, header=0.9, spanners=0.7, totals=0.8, rows=0.25)
    )
    return replace(
        style,
        horizontals=horizontals,
        fills=_some(chance, zebra=0.4, some=0.03),
        stretch=chance.pick({"stub": 6, "cells": 1, "equal": 0.5}),
        gutter=chance.scale(0.4, 3),
        flush=chance.odds(0.85),
        spacers=chance.odds(0.5),
        flat_headers=chance.odds(0.8),
        early_breaks=chance.pick({0.0: 2, 0.2: 1, 0.6: 1}),
        odd_columns=(),
        tall_rows=0.0,
        padding=chance.pick({0.0: 1, chance.scale(0.03, 0.4): 2}),
        header_width=chance.pick({0.3: 3, 0.55: 2, 1.0: 1}),
        header_scale=chance.pick({1.0: 1, 0.8: 1}),
        hang=chance.pick({0.0: 1, chance.uniform(0.5, 2): 3}),
        stub_align="left",
        text_align="left",
        number_align=chance.pick({"point": 3, "right": 1}),
        header_align=chance.pick({"centre": 3, "right": 2}),
        section_align=chance.pick({"left": 12, "centre": 1}),
        body_level=0.0,
        number_level=chance.pick({1.0: 8, 0.0: 1, 0.5: 0.5}),
        header_level=1.0,
        group_gap=chance.pick({0.0: 2, chance.uniform(0.3, 1.4): 3}),
        leaders=chance.odds(0.2),
        signs_apart=chance.odds(0.85),
        doubled=chance.odds(0.7),
        upward_headers=False,
    )


def _brochure(chance: Chance, style: Style) -> Style:
    tiles = chance.odds(0.3)
    return replace(
        style,
        horizontals=frozenset()
        if tiles
        else _some(chance, top=0.3, bottom=0.8, header=0.7, rows=0.7, spanners=0.7),
        verticals=frozenset() if tiles else _some(chance, columns=0.15, sides=0.05),
        fills=_some(chance, header=0.6, zebra=0.35, sections=0.4, cells=tiles, table=0.1, stub=0.1),
        fill_gap=chance.pick({0.0: 1, chance.uniform(0.05, 0.3): 1 + 4 * tiles}),
        rule_gap=chance.pick({0.0: 4, 0.25: 1}),
        padding=chance.scale(0.15, 1.2),
    )


def _statistics(chance: Chance, style: Style) -> Style:
    return replace(
        style,
        horizontals=_some(chance, top=0.95, bottom=0.9, header=0.95, spanners=0.9, levels=0.5, totals=0.3),
        verticals=_some(chance, columns=0.4, header=0.3, sides=0.15, stub=0.2, groups=0.2),
        padding=chance.pick({0.0: 2, chance.scale(0.03, 0.3): 1}),
        gutter=chance.scale(0.5, 2),
        header_width=0.3,
        flat_headers=chance.odds(0.6),
        stub_align="left",
        number_align=chance.pick({"right": 3, "point": 1}),
        hang=chance.uniform(0.5, 1.5),
        number_level=chance.pick({1.0: 2, 0.0: 1}),
        header_level=chance.pick({1.0: 2, 0.5: 1}),
        group_gap=chance.pick({0.0: 1, 1.0: 2}),
        leaders=chance.odds(0.4),
    )


def _printout(chance: Chance, style: Style) -> Style:
    return replace(
        style,
        horizontals=_some(chance, top=0.25, bottom=0.2, header=0.5, totals=0.3),
        fills=_some(chance, header=0.25, zebra=0.1),
        padding=chance.pick({0.0: 1, chance.scale(0.08, 0.6): 2}),
        gutter=chance.scale(0.6, 4),
        header_gap=chance.pick({0.0: 2, chance.uniform(0.3, 2.5): 1}),
        stub_align="left",
        text_align="left",
        body_level=0.0,
        number_level=chance.pick({0.0: 5, 1.0: 1}),
        span_level=0.0,
    )


PRODUCERS = {
    "word processor": _word_processor,
    "spreadsheet": _spreadsheet,
    "journal": _journal,
    "latex": _latex,
    "filing": _filing,
    "brochure": _brochure,
    "statistics": _statistics,
    "printout": _printout,
}
