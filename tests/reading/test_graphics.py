import math

import numpy as np
import pytest
from reading.raw_pdf import image, read, stream

ROUNDED = (
    "58 200 m 242 200 l 246 200 250 204 250 208 c 250 292 l 250 296 246 300 242 300 c"
    " 58 300 l 54 300 50 296 50 292 c 50 208 l 50 204 54 200 58 200 c h "
)


def circle(x, y, r):
    k = 0.55 * r
    return (
        f"{x + r} {y} m {x + r} {y + k} {x + k} {y + r} {x} {y + r} c "
        f"{x - k} {y + r} {x - r} {y + k} {x - r} {y} c "
        f"{x - r} {y - k} {x - k} {y - r} {x} {y - r} c {x + k} {y - r} {x + r} {y - k} {x + r} {y} c "
    )


def drawn(content, **parts):
    return read(content, **parts).graphics


def levels(rules, axis):
    return sorted(round(float(rule[axis] + rule[axis + 2]) / 2) for rule in rules)


@pytest.mark.parametrize(
    "content",
    [
        "50 300 m 250 300 l S",
        "0 w 250 300 m 50 300 l S",
        "[1 2] 0 d 50 300 m 250 300 l S",
        "50 299.75 200 0.5 re f",
        "50 300 200 0 re f",
        "50 299.75 100 0.5 re f 150 299.75 0.5 0.5 re f 150.5 299.75 99.5 0.5 re f",
        "50 299.75 100 0.5 re 150 299.75 100 0.5 re f",
        "50 299.5 m 250 299.5 l 249 300.5 l 51 300.5 l h f",
        "0 10 -10 0 400 0 cm 0.1 w 30 15 m 30 35 l S",
        "q 50 0 200 400 re W n 0 300 m 400 300 l S Q",
        image(50, 299.75, 200, 0.5),
        "".join(f"{x} 299.5 1 1 re f " for x in range(50, 251, 2)),
        "".join(f"{x} 300 m {x + 3} 300 l " for x in range(50, 250, 6)) + "S",
        "".join(circle(x, 300, 0.5) + "f " for x in range(50, 251, 2)),
        "".join(circle(x, 300, 0.5) for x in range(50, 251, 2)) + "f",
        "1 J " + "".join(f"{x} 300 m {x} 300 l S " for x in range(50, 251, 2)),
    ],
    ids=lambda content: content[:30],
)
def test_one_rule_however_it_is_drawn(content):
    graphics = drawn(content)
    ((left, top, right, bottom),) = graphics.horizontals
    assert (left, (top + bottom) / 2, right) == pytest.approx((50, 100, 250), abs=1.1)
    assert 0 < bottom - top < 1.5
    assert (
        len(graphics.verticals) == len(graphics.fills) == len(graphics.shapes) == len(graphics.pictures) == 0
    )


def test_real_gaps_and_double_rules_are_kept():
    graphics = drawn("0.4 w 50 300 m 100 300 l 103 300 m 150 300 l 50 298 m 100 298 l S")
    assert graphics.horizontals[:, [0, 2]].tolist() == [[50, 100], [103, 150], [50, 100]]


@pytest.mark.parametrize(
    "content",
    [
        "50 200 200 100 re S",
        "50 200 m 250 200 l 250 300 l 50 300 l s",
        ROUNDED + "S",
        "49.6 199.6 200.8 100.8 re 50.4 200.4 199.2 99.2 re f*",
    ],
)
def test_a_frame_is_four_rules(content):
    graphics = drawn(content)
    assert (levels(graphics.horizontals, 1), levels(graphics.verticals, 0)) == ([100, 200], [50, 250])
    assert len(graphics.fills) == len(graphics.shapes) == 0


def test_a_grid_in_one_path():
    cells = "".join(
        f"{20 + 30 * column} {20 + 12 * row} 30 12 re " for row in range(30) for column in range(10)
    )
    graphics = drawn(cells + "S")
    assert (len(graphics.horizontals), len(graphics.verticals)) == (31, 11)


def test_cells_keep_their_own_fills_and_shades():
    graphics = drawn("0.9 g 50 280 60 20 re 110 280 60 20 re f /Faint gs 0 g " + ROUNDED + "f")
    assert graphics.fills.tolist() == [[50, 100, 110, 120], [110, 100, 170, 120], [50, 100, 250, 200]]
    assert graphics.shades == pytest.approx([0.9, 0.9, 0.8], abs=0.01)
    assert len(graphics.horizontals) == 0


def test_a_strip_of_a_cells_shading_is_no_rule():
    assert len(drawn("0.8 g 50 280 60 20 re f 50 300 60 2 re f").horizontals) == 0


def test_a_white_rule_counts_only_against_shading():
    graphics = drawn("0.7 g 50 280 200 40 re f 1 G 50 300 m 250 300 l S 50 100 m 250 100 l S")
    assert levels(graphics.horizontals, 1) == [100]


@pytest.mark.parametrize(
    "content",
    [
        "/Clear gs 50 200 200 100 re B",
        "50 200 200 100 re n",
        "0 0 9 9 re W n 50 200 200 100 re B",
        "500 0 50 50 re B",
    ],
)
def test_what_cannot_be_seen_is_left_out(content):
    assert not any(map(len, drawn(content)))


def test_forms_and_page_rotation_move_rules():
    form = stream("0.25 w 0 0 m 100 0 l S", "/Subtype /Form /BBox [-9 -9 400 400] /Matrix [2 0 0 2 0 0]")
    graphics = drawn(
        "1 0 0 1 50 300 cm /X Do", page="/Rotate 90", resources="/XObject << /X 5 0 R >>", objects=[form]
    )
    assert graphics.verticals.tolist() == [[299.75, 50, 300.25, 250]]


def test_curves_and_slants_are_shapes():
    graphics = drawn(circle(100, 100, 40) + "f 200 200 m 300 260 l S 20 300 m 60 300 l 40 340 l f")
    assert len(graphics.shapes) == 3
    assert len(graphics.horizontals) == len(graphics.fills) == 0


def test_a_plot_of_very_many_segments_is_one_shape():
    points = (f"{20 + i * 0.0036:.4f} {200 + 99 * math.sin(i):.2f} l " for i in range(100_000))
    graphics = drawn(f"20 200 m {''.join(points)} S")
    assert (len(graphics.shapes), len(graphics.horizontals), len(graphics.verticals)) == (1, 0, 0)


def test_an_image_in_bands_is_one_picture():
    graphics = drawn("".join(image(50, y, 200, 2) for y in range(298, 198, -2)))
    assert graphics.pictures == pytest.approx(np.array([[50, 100, 250, 200]]))
    assert len(graphics.horizontals) == 0
