"""The manual's examples, run in order in a scratch folder. In their output, `...` stands for anything."""

import doctest
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
from handmade import gridlift_command

from gridlift.model.options import RunOptions

ROOT = Path(__file__).parents[1]
PAGES = [
    "README.md",
    "docs/command.md",
    "docs/python.md",
    "docs/formats.md",
    "docs/batches.md",
    "docs/layout.md",
    "docs/migrating.md",
    "docs/review.md",
]
BLOCK = re.compile(r'^```(console|pycon|yaml|json)(?: title="(.+?)")?\n(.*?)^```', re.M | re.S)
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_commands(block):
    for example in block.split("$ gridlift ")[1:]:
        line, _, expected = example.partition("\n")
        result = gridlift_command(*shlex.split(line))
        output = result.stdout.lstrip("\ufeff") + result.stderr
        assert result.returncode == 0, output
        assert doctest.OutputChecker().check_output(expected, output, LENIENT), f"{line}\n{output}"


def run_python(block, names):
    examples = doctest.DocTestParser().get_doctest(block, names, "example", None, None)
    assert not doctest.DocTestRunner(optionflags=LENIENT).run(examples, clear_globs=False).failed
    names.update(examples.globs)


@pytest.mark.parametrize("page", PAGES)
def test_examples_give_what_the_page_shows(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    blocks = BLOCK.findall((ROOT / page).read_text("utf-8"))
    assert blocks
    names = {}
    for language, title, block in blocks:
        if language == "console":
            run_commands(block)
        elif language == "pycon":
            run_python(block, names)
        elif title:
            Path(title).write_text(block, "utf-8")
        elif named := re.match(r"# (\S+\.\w+)\n", block):
            Path(named[1]).write_text(block[named.end() :], "utf-8")


def names_listed_under(heading):
    section = (ROOT / "docs/command.md").read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return set(re.findall(r"^\| `(\w+)` \|", section, re.M))


def test_every_option_is_in_the_manual():
    assert names_listed_under("Options") == RunOptions.model_fields.keys()


def test_every_extra_is_in_the_manual():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert names_listed_under("Extras") == project["optional-dependencies"].keys() - {"test"}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
