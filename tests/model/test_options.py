import json
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlift import InputError, Options, OptionsError
from gridlift.model.options import RunOptions


@pytest.mark.parametrize(
    "pages, numbers",
    [("1-3,7", [1, 2, 3, 7]), (" 3, 1 – 2,", [1, 2, 3]), ("7-", [7, 8]), ("6-99", [6, 7, 8]), (2, [2]),
     ([3, 1, "7-end"], [1, 3, 7, 8]), (range(1, 3), [1, 2]), ("1,20-30", [1, 20]), (None, list(range(1, 9))),
     ("all", list(range(1, 9)))],
)  # fmt: skip
def test_page_ranges(pages, numbers):
    assert Options.of(pages=pages).page_numbers(8) == numbers


@pytest.mark.parametrize("pages", ["0", "3-1", "", "a", "1-2-3", "-2", "1.5", [], True])
def test_wrong_page_ranges(pages):
    with pytest.raises(OptionsError, match=r"^pages: "):
        Options.of(pages=pages)


@settings(max_examples=200, derandomize=True)
@given(st.text("0123456789-, –;end²", max_size=14))
def test_any_text_gives_ascending_pages_or_an_options_error(pages):
    try:
        numbers = Options.of(pages=pages).page_numbers(50)
    except OptionsError:
        return
    assert numbers == sorted(set(numbers)) and numbers[0] >= 1


def test_keywords_override_the_file_key_by_key(tmp_path):
    config = tmp_path / "gridlift.yaml"
    config.write_text("join: false\nengine: tatr\nformat: [csv]\ntatr: {nms_iou: 0.25, borders: centres}\n")
    options = Options.of(config, engine="careful", tatr={"borders": "edges"})
    assert (options.join, options.engine) == (False, "careful")
    assert (options.tatr.nms_iou, options.tatr.borders) == (0.25, "edges")
    assert RunOptions.of(config).format == ("csv",)


def test_paths_in_a_file_start_from_its_folder(tmp_path):
    (tmp_path / "regions.json").write_text('{"a.pdf": [{"page": 2, "box": [1, 2, 3, 4]}]}')
    (tmp_path / "c.yaml").write_text("regions: regions.json\nout: tables\ntatr: {model: weights}")
    options = RunOptions.of(tmp_path / "c.yaml")
    assert options.for_input("a.pdf").page_numbers(5) == [2]
    assert (options.out, options.tatr.model) == (str(tmp_path / "tables"), tmp_path / "weights")


def test_a_template_in_a_file_is_looked_for_beside_it(tmp_path):
    template = {"page": 3, "column_borders": [0, 9], "header_borders": [0], "widest_gap": 12}
    (tmp_path / "t.json").write_text(json.dumps(template | {"landmarks": [["Date", 1, 1]]}))
    (tmp_path / "c.yaml").write_text("template: t.json")
    assert Options.of(tmp_path / "c.yaml").template.page == 3


def test_a_tilde_that_names_no_user_is_part_of_the_path(tmp_path):
    (tmp_path / "c.yaml").write_text("out: ~tables")
    assert RunOptions.of(tmp_path / "c.yaml").out == str(tmp_path / "~tables")


def test_a_name_with_nothing_under_it_keeps_its_default(tmp_path):
    (tmp_path / "c.yaml").write_text("columns:\n#  Fee: {type: number}\nformat:\nlayout:\nengine:\n")
    assert RunOptions.of(tmp_path / "c.yaml") == RunOptions.of()


@pytest.mark.parametrize(
    "option, content, message",
    [
        ("regions", "", "holds no regions; write {"),
        ("regions", '{"a.pdf": {"page": 1, "box": [1, 2, 3, 4]}}', "holds no regions; write {"),
        ("regions", '{"a.pdf": [{"page": 1, "bbox": [1, 2, 3, 4]}]}', "a.pdf.0.box: is missing"),
        ("template", "", "not a template"),
        ("template", '{"schema_version": 1, "tables": []}', "not a template"),
    ],
)
def test_a_wrong_file_of_regions_or_template_is_named(tmp_path, option, content, message):
    (path := tmp_path / "given.json").write_text(content)
    with pytest.raises(OptionsError) as refusal:
        Options.of(**{option: path})
    assert str(refusal.value).startswith(f"{path}: {message}")


@pytest.mark.parametrize(
    "content, message",
    [
        ("enigne: tatr", "unknown option 'enigne'; the nearest is 'engine'"),
        ("page: 1", "the nearest is 'pages'"),
        ("tatr: {nms: 0.2}", "unknown option 'tatr.nms'; the nearest is 'tatr.nms_iou'"),
        ("score_threshold: 0.2", "the nearest is 'tatr.score_threshold'"),
        ("engine: fast", "engine: should be 'auto'"),
        ("join: true\n  pages: [", "line 2: not valid YAML"),
        ("pages: 1\npages: 2", "'pages' is given twice"),
        ("tatr:\n\tnms_iou: 0.2", "not tabs"),
        ("columns: {Fee: number}", "columns.Fee: should be a group"),
        ("- join", "holds no options"),
    ],
)
def test_a_wrong_file_is_named_with_the_cause(tmp_path, content, message):
    (tmp_path / "c.yaml").write_text(content)
    with pytest.raises(OptionsError) as refusal:
        Options.of(tmp_path / "c.yaml")
    assert "c.yaml" in str(refusal.value) and message in str(refusal.value)


@pytest.mark.parametrize("content", ["password: [sesame", "password: [sesame]", "pasword: sesame"])
def test_no_message_repeats_a_password(tmp_path, content):
    (tmp_path / "c.yaml").write_text(content)
    with pytest.raises(OptionsError) as refusal:
        Options.of(tmp_path / "c.yaml")
    assert "sesame" not in str(refusal.value)


@pytest.mark.parametrize("password", ["012345", "1_000", "2020-01-31", "yes", "1.10"])
def test_a_password_in_yaml_is_taken_as_typed(tmp_path, password):
    (tmp_path / "c.yaml").write_text(f"password: {password}")
    assert Options.of(tmp_path / "c.yaml").plain_password == password


def test_the_password_is_in_no_record():
    options = Options.of(password="sesame")
    assert "sesame" not in json.dumps(options.settings()) + repr(options)
    assert options.for_input("a.pdf").plain_password == "sesame"


def test_each_input_gets_its_own_regions_and_an_unnamed_one_is_an_error():
    options = Options.of(regions={"a.pdf": ["2:1,2,30,40"], "b.pdf": []})
    assert options.for_input("a.pdf").declared_regions[0].box == (1, 2, 30, 40)
    assert options.for_input("b.pdf").page_numbers(5) == []
    with pytest.raises(InputError, match=r"c\.pdf: the regions do not name"):
        options.for_input("c.pdf")


@pytest.mark.parametrize("typed, stored", list(permutations(["a\xf1o.pdf", "an\u0303o.pdf"])))
def test_a_name_finds_its_regions_however_its_accents_are_stored(typed, stored):
    assert Options.of(regions={typed: ["2:1,2,30,40"]}).for_input(stored).page_numbers(5) == [2]


@pytest.mark.parametrize(
    "region, cause",
    [("1,2,3,4", "PAGE:"), ("1:1,2,3", "four numbers"), ("1:5,5,1,9", "no area"),
     ("0:1,2,3,4", "greater than 0"), ("1:1,2,3,nan", "finite")],
)  # fmt: skip
def test_wrong_regions(region, cause):
    with pytest.raises(OptionsError, match=cause):
        Options.of(regions=[region])
