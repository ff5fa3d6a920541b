"""How a table looks."""

from dataclasses import dataclass, field

from gridlift.synthetic.drawing import Font


@dataclass(frozen=True)
class Style:
    """Lengths are in ems."""

    font: Font = field(default_factory=Font)
    leading: float = 1.2
    gutter: float = 1.5
    padding: float = 0.25  # above and below a cell's text
    group_gap: float = 0.0  # before a section, or a group of rows
    stretch: str = "none"  # what takes up spare width: "none", "cells", "gutters", "stub" or "equal"
    shrink: bool = False  # scale the type down rather than wrap it
    header_width: float = 1.0  # the share of its length that a header may claim before it wraps
    header_scale: float = 1.0
    bold: frozenset[str] = frozenset({"header"})  # of "header", "section", "total", "stub", "best"
    indent: float = 1.0
    hang: float = 0.0
    stub_align: str = "left"
    text_align: str = "left"
    number_align: str = "right"  # or "point", which lines up the units digits
    header_align: str = "column"
    spanner_align: str = "centre"
    section_align: str = "left"
    # Where text sits in a taller cell: 0 at the top, 1 at the bottom.
    body_level: float = 0.0
    number_level: float = 0.0
    header_level: float = 1.0
    span_level: float = 0.0
    # Of "top", "bottom", "header", "levels", "rows", "groups", "sections", "spanners", "heads",
    # "totals" and "amounts"
    horizontals: frozenset[str] = frozenset()
    verticals: frozenset[str] = frozenset()  # of "sides", "columns", "stub", "groups", "header"
    fills: frozenset[str] = (
        frozenset()
    )  # of "header", "zebra", "sections", "cells", "table", "lines", "stub", "some"
    fill_gap: float = 0.0
    rule_gap: float = 0.0  # by which rules stop short of each column border
    rule_thickness: float = 0.5
    doubled: bool = False
    leaders: bool = False
    signs_apart: bool = False
    upward_headers: bool = False
    upward_groups: bool = False
    scripts: bool = False
    right_to_left: bool = False
    order: str = "cells"  # in which the text is drawn: "cells", "lines", "columns" or "scattered"
    jitter: float = 0.0
    flush: bool = False  # no padding outside the first and last columns
    spacers: bool = False  # a web page's narrow extra cells, each shaded by itself
    flat_headers: bool = False  # a lone header stands in one row, though it rules over the blanks beside it
    total_align: str = "column"
    odd_columns: tuple[str, ...] = ()  # alignments that cycle through the columns; "" leaves one as it is
    early_breaks: float = 0.0  # how often a line is broken by hand before it is full
    marker_gap: float = 0.0  # between a bullet and its text, beyond a space
    paragraph_gap: float = 0.0
    bold_leads: bool = False  # the first paragraph of a cell that has several
    underlines: float = 0.0  # how often a line is underlined, as a link is
    tall_rows: float = 0.0  # how often a row is taller than its text needs
    last_row_grows: bool = False  # to hold a merged cell's text; otherwise all of its rows do
    header_gap: float = 0.0  # between the header and the body
    parted: bool = False  # each group of columns is ruled by itself, with a clear strip between
