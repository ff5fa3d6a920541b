import logging
from copy import deepcopy

import pytest

from gridlift import OptionsError, promote_large_text

PAGE = (1000, 2000)


def is_promoted(width, height, others=(), category="text", **options):
    block = {"bbox": [0, 0, width, height], "category": category}
    return "original_category" in promote_large_text([block, *others], PAGE, **options)[0]


def test_a_promoted_block_keeps_its_keys_is_logged_and_leaves_the_input_alone(caplog):
    blocks = [
        {"bbox": [226, 288, 1495, 1685], "category": "text", "lines": [{"id": 7}]},
        {"bbox": [226, 200, 900, 260], "type": "title"},
    ]
    before = deepcopy(blocks)
    with caplog.at_level(logging.INFO, "gridlift"):
        promoted = promote_large_text(blocks, (1654, 2338))
    assert promoted == [before[0] | {"category": "table", "original_category": "text"}, before[1]]
    promoted[0]["lines"].clear()
    assert blocks == before
    assert caplog.messages == [
        "text promoted by size: area 45.8%, width 76.7%, height 59.8%, box [226, 288, 1495, 1685]",
        "1 text block promoted to table",
    ]


def test_type_stands_for_category():
    (block,) = promote_large_text([{"bbox": [0, 0, 900, 900], "type": "Text"}], PAGE)
    assert block == {"bbox": [0, 0, 900, 900], "type": "table", "original_category": "Text"}


@pytest.mark.parametrize(
    ("preset", "at_boundary", "just_under"),
    [
        ("financial", (500, 1000), (500, 999)),  # area
        ("financial", (400, 2000), (399, 2000)),  # width
        ("financial", (1000, 600), (1000, 599)),  # height
        ("dense", (500, 600), (500, 599)),
        ("dense", (300, 2000), (299, 2000)),
        ("dense", (1000, 400), (1000, 399)),
        ("strict", (700, 1000), (700, 999)),
        ("strict", (500, 2000), (499, 2000)),
        ("strict", (1000, 800), (1000, 799)),
    ],
)
def test_each_ratio_decides_at_its_boundary(preset, at_boundary, just_under):
    assert is_promoted(*at_boundary, preset=preset)
    assert not is_promoted(*just_under, preset=preset)


def test_an_explicit_ratio_overrides_its_preset_and_no_other():
    assert is_promoted(450, 2000, preset="strict", min_text_width_ratio=0.45)
    assert not is_promoted(1000, 799, preset="strict", min_text_width_ratio=0.45)


@pytest.mark.parametrize(
    ("category", "guards"), [("table", True), ("TABLE_Body", True), ("table_caption", False)]
)
def test_a_table_on_the_page_stops_promotion(category, guards):
    assert is_promoted(900, 900, [{"bbox": [0, 1900, 50, 1950], "category": category}]) != guards


@pytest.mark.parametrize(
    "change",
    [{"preset": "off"}, {"preset": False}, {"convert_large_text_to_table": False}, {"category": "stamp"}],
)
def test_what_is_switched_off_or_no_text_is_not_promoted(change):
    assert not is_promoted(900, 900, **change)


@pytest.mark.parametrize(
    ("block", "size", "options", "cause"),
    [
        ({"category": "text"}, PAGE, {}, "bbox"),
        ({"category": "text", "bbox": [0, 0, 9, 9]}, (0, 10), {}, "not a page's size"),
        (
            {"category": "text", "bbox": [0, 0, 9, 9]},
            PAGE,
            {"min_text_area_ratio": 25},
            "min_text_area_ratio",
        ),
    ],
)
def test_wrong_input_is_named(block, size, options, cause):
    with pytest.raises(OptionsError, match=cause):
        promote_large_text([block], size, **options)
