import os
from pathlib import Path

import oversized
import pytest
from handmade import gridlift_command, make_statement
from reading.raw_pdf import show

import gridlift
from gridlift.model import limits
from gridlift.model.grid import Grid, Provenance
from gridlift.model.words import IDS_PER_PAGE, Words
from gridlift.reading import objects, open_document
from gridlift.structure.assign import assign_words

LIMITS = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]


def refusal_of(source):
    try:
        (failure,) = gridlift.extract(source, regions=oversized.WHOLE_PAGE[1:]).failures
    except gridlift.InputError as error:
        return str(error)
    return failure.message


@pytest.mark.parametrize("limit", oversized.OVER, ids=lambda limit: limit.what)
def test_a_file_past_a_limit_is_refused_by_its_name(limit):
    assert f"over the limit of {limit.most:,} {limit.what}; " in refusal_of(oversized.OVER[limit]())


@pytest.mark.skipif(os.name != "posix", reason="needs a sparse file")
def test_too_large_a_file_is_refused(tmp_path):
    path = make_statement(tmp_path / "large.pdf")
    os.truncate(path, limits.FILE_SIZE.most + 1)
    assert refusal_of(path).startswith("large.pdf: over the limit of 4,000,000,000 bytes")


def test_the_deepest_form_allowed_is_read():
    with open_document(oversized.nested_forms(limits.FORM_NESTING.most, innermost=show("Deep"))) as reader:
        assert reader.page(1).words.texts.tolist() == ["Deep"]


def test_objects_inside_forms_count(monkeypatch):
    monkeypatch.setattr(objects, "PATHS", limits.PATHS._replace(most=200))
    assert "over the limit of 200 paths" in refusal_of(oversized.nested_forms(3, copies=10))


def test_any_engines_grid_is_bounded():
    borders = tuple(map(float, range(1000)))
    with pytest.raises(gridlift.GridliftError, match=limits.GRID_SIZE.what):
        assign_words(Grid(borders, borders, "other", Provenance(None)), Words.on_page(1, [], []), 1)


def test_every_word_has_an_id():
    assert limits.GLYPHS.most < IDS_PER_PAGE


def test_a_small_file_that_needs_endless_memory_ends_in_one_line(tmp_path):
    (tmp_path / "forms.pdf").write_bytes(oversized.BOMB)
    (tmp_path / "caps.yaml").write_text("memory: 300")
    run = gridlift_command("extract", "forms.pdf", "--config", "caps.yaml", cwd=tmp_path)
    assert run.returncode == 1
    assert "forms.pdf: it needs over 300 MB of memory" in run.stderr


def test_the_manual_states_each_limit():
    manual = (Path(__file__).parents[1] / "docs/limits.md").read_text("utf-8")
    stated = [f"| {limit.most:,} {limit.what} |" for limit in LIMITS]
    stated += [f"| {limits.SECONDS_A_PAGE} seconds", f"| {limits.WORKER_MEGABYTES} MB"]
    assert [each for each in stated if each not in manual] == []
