import json
import subprocess
import sys

import pytest
from handmade import HEADER, STATEMENT_BOX, files_in, make_statement
from reportlab.pdfgen.canvas import Canvas

from gridlift.cli import main


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs in this process and in a scratch folder; gives the exit status, output and error lines."""
    monkeypatch.chdir(tmp_path)
    make_statement(tmp_path / "report.pdf")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["gridlift", *line.split()])
        with pytest.raises(SystemExit) as exit:
            main()
        output, errors = capsys.readouterr()
        return exit.value.code, output, errors.splitlines()

    return run


def test_help_loads_no_heavy_library():
    script = "import sys, gridlift.cli\ntry: gridlift.cli.main()\nfinally: print(*sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", script, "extract", "--help"], text=True).split()
    assert "--regions" in words
    assert not {"numpy", "pypdfium2", "rich", "gridlift.model.options"} & set(words)


def test_every_format_and_the_overlay_are_written(command, tmp_path):
    status, output, errors = command(
        "extract report.pdf --out t --format json,csv,html -f xlsx,markdown --overlay"
    )
    assert (status, output, errors) == (0, "", ["1 table from 1 page of 1 file, written to t"])
    endings = ["json", "table-1.csv", "html", "xlsx", "md", "page-1.png"]
    assert set(files_in(tmp_path / "t")) == {f"report.{ending}" for ending in endings}


def test_a_blank_page_is_no_error_and_still_gets_its_json(command, tmp_path):
    canvas = Canvas(str(tmp_path / "blank.pdf"))
    canvas.showPage()
    canvas.save()
    assert command("extract blank.pdf --out t")[0] == 0
    assert json.loads((tmp_path / "t/blank.json").read_text())["tables"] == []


def test_an_input_with_an_empty_list_of_regions_gets_a_result_without_tables(command, tmp_path):
    (tmp_path / "r.json").write_text('{"report.pdf": []}')
    assert command("extract report.pdf --regions r.json --out t")[0] == 0
    assert json.loads((tmp_path / "t/report.json").read_text())["tables"] == []


def test_help_has_its_short_flag(command):
    assert command("extract -h") == command("extract --help")


def test_one_format_goes_to_standard_output(command):
    region = ",".join(map(str, STATEMENT_BOX))
    _, output, _ = command(f"extract report.pdf --format json --region 1:{region}")
    assert json.loads(output)["tables"][0]["provenance"][0]["region"] == list(STATEMENT_BOX)
    assert command("extract report.pdf --format csv")[1].startswith("\ufeff" + ",".join(HEADER))


def test_a_terminal_gets_a_drawn_table_and_a_pipe_markdown(command, monkeypatch):
    assert command("extract report.pdf")[1].startswith("| Item | Description |")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    drawn = command("extract report.pdf")[1]
    assert "╭" in drawn and "Spare part 5" in drawn


def test_each_bad_input_gets_one_line_and_the_rest_are_written(command, tmp_path):
    (tmp_path / "empty.pdf").touch()
    (tmp_path / "text.pdf").write_text("hello")
    (tmp_path / "cut.pdf").write_bytes((tmp_path / "report.pdf").read_bytes()[:300])
    (tmp_path / "folder").mkdir()
    make_statement(tmp_path / "locked.pdf", password="sesame")
    causes = {
        "absent.pdf": "no such file",
        "empty.pdf": "empty",
        "text.pdf": "not a PDF",
        "cut.pdf": "cut short",
        "long" * 70: "too long",
        "folder": "no PDF or image",
        "locked.pdf": "--password",
    }
    status, _, errors = command(f"extract {' '.join(causes)} report.pdf --out t --jobs 1")
    for (name, cause), line in zip(causes.items(), errors):
        assert line.startswith(f"error: {name}: ") and cause in line and ";" in line
    assert (status, len(errors)) == (1, len(causes) + 2)
    assert set(files_in(tmp_path / "t")) == {"report.json", "report.table-1.csv"}


def test_failed_pages_are_reported_beside_the_tables_of_the_rest(command, tmp_path):
    status, _, errors = command("extract report.pdf --out t --pages 1,4")
    assert status == 1 and errors[0].startswith("error: report.pdf: page 4: ")
    assert (tmp_path / "t/report.table-1.csv").exists()


@pytest.mark.parametrize("password, status", [("sesame", 0), ("sesame-seed", 1)])
def test_a_password_is_never_echoed_or_stored(command, tmp_path, password, status):
    make_statement(tmp_path / "locked.pdf", password="sesame")
    result = command(f"extract locked.pdf --out t --verbose --password {password}")
    stored = [path.read_text() for path in (tmp_path / "t").rglob("*.*") if path.is_file()]
    assert result[0] == status and "sesame" not in str([result, stored])


@pytest.mark.parametrize(
    "flags, cause",
    [
        ("--format doc", "'json', 'csv'"),
        ("--format csv,html", "--out"),
        ("--overlay", "--out"),
        ("--engine fast", "'geometry'"),
        ("--pages 0", "from 1"),
        ("--jobs 0", "jobs"),
        ("--locale xx-nowhere", "locale"),
        ("--config absent.yaml", "absent.yaml"),
        ("--regions absent.json", "absent.json"),
        ("--regions r.json --region 1:1,1,9,9", "exclude"),
        ("--stack --format json", "stacked"),
        ("--ray auto", "--out"),
        ("--ray local --out t", "HOST:PORT"),
        ("--out gs://bucket/t", "gs://"),
        ("/dev/stdin", "pipe"),
        ("--out -", "pipe"),
        ("--model weights", "--engine tatr"),
        ("other.pdf --layout absent", "absent: No such file"),
    ],
)
def test_wrong_usage_is_one_line_and_status_two(command, flags, cause):
    status, _, (line,) = command(f"extract report.pdf {flags}")
    assert status == 2 and cause in line


def test_keys_in_an_address_are_refused_and_not_repeated(command):
    status, _, (line,) = command("extract s3://id:sesame@bucket/a.pdf")
    assert status == 2 and "AWS_SECRET_ACCESS_KEY" in line and "sesame" not in line


@pytest.mark.parametrize(
    "module, extra, flags",
    [
        ("ray", "ray", "--out t --ray auto"),
        ("s3fs", "s3", "--out s3://bucket/t"),
        ("pyarrow", "parquet", "--out t --format parquet"),
    ],
)
def test_a_missing_extra_is_named_before_anything_is_read(
    command, monkeypatch, tmp_path, module, extra, flags
):
    monkeypatch.setitem(sys.modules, module, None)
    status, _, (line,) = command(f"extract report.pdf {flags}")
    assert status == 1 and f'pip install "gridlift[{extra}]"' in line
    assert not (tmp_path / "t").exists()


def test_the_summary_names_the_tables_to_review_also_when_they_were_skipped(command, tmp_path):
    (tmp_path / "c.yaml").write_text("columns: {Description: {type: date}}")
    for _ in range(2):
        status, _, errors = command("extract report.pdf --out t --config c.yaml")
        assert (status, errors[-2]) == (0, "1 table to review:")
        assert errors[-1].startswith("  report.pdf, table 1 on page 1: ") and "date" in errors[-1]


def test_a_stack_includes_what_an_earlier_run_read(command, tmp_path):
    make_statement(tmp_path / "stacked.pdf", seed=6)
    command("extract report.pdf --out t --stack")
    assert command("extract report.pdf stacked.pdf --out t --stack --jobs 1")[0] == 0
    lines = (tmp_path / "t/stacked.table-1.csv").read_text("utf-8-sig").splitlines()
    assert (lines[0], len(lines)) == ("source file,source page," + ",".join(HEADER), 13)
    assert lines[-1].startswith("stacked.pdf,1,A11,")


def test_a_run_that_reads_nothing_leaves_the_earlier_stack(command, tmp_path):
    command("extract report.pdf --out t --stack --format csv,xlsx")
    before = files_in(tmp_path / "t")
    assert command("extract mistyped.pdf --out t --stack --format csv,xlsx")[0] == 1
    assert files_in(tmp_path / "t") == before
