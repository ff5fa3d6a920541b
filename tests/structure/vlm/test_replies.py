from contextlib import suppress
from html import escape
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlift.model.box import Box
from gridlift.model.grid import Provenance, Span
from gridlift.model.words import Words
from gridlift.structure.assign import assign_words
from gridlift.structure.vlm.engine import aligned
from gridlift.structure.vlm.replies import sketch_of
from gridlift.structure.vlm.sketch import Sketch, UnusableReply

seeded = settings(derandomize=True, max_examples=100, deadline=None)
TEXTS = ["0", "0", "1,204.50", "(310)", "–", "<0.05", "R&D costs", "合计", "$ 12", "Total"]
TAGS = "table /table tr /tr td /td th thead /thead script otsl /otsl fcel ecel lcel ucel xcel ched nl /think"
PIECES = [
    *(f"<{tag}>" for tag in TAGS.split()),
    *(f"<td {name}={n}>" for name in ("rowspan", "colspan") for n in (0, 2, -1, "x", "²", 10**12)),
    *("<!--", "<![", "&", "&#99999999999;", f"&#{'9' * 5000};", "<", ">", "7", "\0"),
]


@st.composite
def sketches(draw, texts=(*TEXTS, "")):
    rows, columns = draw(st.integers(1, 6)), draw(st.integers(1, 5))
    free, cells = set(product(range(rows), range(columns))), {}
    while free:
        (top, left), (height, width) = (
            min(free),
            draw(st.sampled_from([(1, 1)] * 5 + [(1, 2), (2, 1), (2, 2)])),
        )
        if not (places := set(product(range(top, top + height), range(left, left + width)))) <= free:
            height, width, places = 1, 1, {(top, left)}
        free -= places
        cells[Span(top, top + height, left, left + width)] = draw(st.sampled_from(texts))
    return Sketch(rows, columns, cells)


def as_html(sketch):
    rows = [""] * sketch.rows
    for (top, bottom, left, right), text in sketch.texts.items():
        rows[top] += f'<td rowspan="{bottom - top}" colspan={right - left}>{escape(text)}</td>'
    return "<table>" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"


def as_otsl(sketch):
    rows = [[""] * sketch.columns for _ in range(sketch.rows)]
    for (top, bottom, left, right), text in sketch.texts.items():
        for row, column in product(range(top, bottom), range(left, right)):
            tags = [f"<fcel>{text}" if text else "<ecel>", "<lcel>", "<ucel>", "<xcel>"]
            rows[row][column] = tags[2 * (row > top) + (column > left)]
    return "<otsl><loc_0><loc_500>" + "".join("".join(row) + "<nl>" for row in rows) + "</otsl>"


@seeded
@given(sketches(), st.sampled_from([as_html, as_otsl]), st.floats(0, 1, exclude_max=True))
def test_a_table_is_read_back_whole_and_never_from_a_part(sketch, markup, share):
    reply = markup(sketch)
    assert sketch_of(f"Here it is:\n```\n{reply}\n```<|end_of_text|>") == sketch
    with pytest.raises(UnusableReply):
        sketch_of(reply[: int(share * len(reply))])


@settings(seeded, max_examples=400)
@given(sketches(), st.sampled_from([as_html, as_otsl]), st.data())
def test_a_damaged_reply_is_refused_or_gives_a_grid_that_takes_every_word(sketch, markup, data):
    reply = markup(sketch).replace("<", "\n<").split("\n")
    for piece in data.draw(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), min_size=1, max_size=4)):
        at = data.draw(st.integers(0, len(reply)))
        reply[at : at + data.draw(st.integers(0, 1))] = [piece]
    words = words_of(sketch._replace(texts={span: text or "x" for span, text in sketch.texts.items()}))
    with suppress(UnusableReply):
        grid = grid_for(sketch_of("".join(reply)), words)
        assert (np.diff(grid.row_borders) > 0).all() and (np.diff(grid.column_borders) > 0).all()
        assert assign_words(grid, words, 1, word_coverage=0).unassigned_word_ids == ()


def test_html_as_models_write_it():
    reply = (
        "<think>a <table> perhaps</think><TABLE><caption>Sales</caption><tr><td></td><th>Net<br>sales"
        "<tr><th>m<sup>2</sup><td><table><tr><td>1<td>2</table><tr><td rowspan=9>p &lt; 1</TABLE>"
    )
    sketch = sketch_of(reply)
    assert list(sketch.texts.values()) == ["", "Net sales", "m2", "1 2", "p < 1"]
    assert (sketch.rows, sketch.columns, sketch.header_rows) == (3, 2, 1)


def test_otsl_as_models_write_it():
    sketch = sketch_of("<ecel><ched> Area<nl><rhed>Hall<sup>(1)</sup><fcel><5<nl>")
    assert (list(sketch.texts.values()), sketch.header_rows) == (["", "Area", "Hall(1)", "<5"], 1)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("I cannot see a table.", "no table"),
        ("<loc_0><loc_500>AB12", "--special"),
        ("<table></table>", "no cells"),
        ("<table><td><![ 1</table>", "parsed|stopped"),
        ("<table><td>1</table><table><td>2</table>", "several"),
        ("<table><td colspan=999999999>1</table>", "more than"),
        ("<table><tr><td>1<td rowspan=2>2<tr><td colspan=2>3</table>", "overlap"),
        ("<fcel>1<fcel>2<nl><fcel>3<nl>", "different lengths"),
        ("<lcel><fcel>2<nl>", "no rectangle"),
        ("<fcel>1<lcel><nl><ucel><fcel>2<nl>", "no rectangle"),
    ],
)
def test_a_malformed_reply_is_named(reply, cause):
    with pytest.raises(UnusableReply, match=cause):
        sketch_of(reply)


def words_of(sketch):
    """Each cell's words are spread over its first slot, so that gaps alone would mislead."""
    placed = [
        (word, (100 * span.col_start + 60 * at, 20 * span.row_start))
        for span, text in sketch.texts.items()
        for at, word in enumerate(text.split())
    ]
    return Words.on_page(1, [word for word, _ in placed], [(x, y, x + 30, y + 10) for _, (x, y) in placed])


def grid_for(sketch, words, region=None):
    return aligned(sketch, words, Provenance(region or Box(-5, -5, 500, 120)))


@seeded
@given(sketches(TEXTS), st.integers(0, 3))
def test_a_true_sketch_puts_each_word_in_its_cell_whichever_way_the_page_lies(sketch, turns):
    words = words_of(sketch).turned(turns)
    table = assign_words(grid_for(sketch, words, Box(-5, -5, 500, 120).turned(turns)), words, 1)
    assert {Span(*cell[:4]): cell.text for cell in table.cells} == sketch.texts


def test_blank_rows_and_columns_are_kept_and_misread_words_are_placed():
    rows = [["Item", "", "Cost"], ["", "", ""], ["Rent", "", "1,204.50"], ["Fuel", "", "96.20"]]
    sketch = Sketch(4, 3, {Span(r, r + 1, c, c + 1): rows[r][c] for r, c in product(range(4), range(3))})
    misread = sketch._replace(texts=sketch.texts | {Span(2, 3, 2, 3): "7", Span(3, 4, 0, 1): "Fael"})
    words = words_of(sketch)
    assert assign_words(grid_for(misread, words), words, 1).text_rows() == rows
