import json

import pytest
from handmade import gridlift_command
from reportlab.pdfgen.canvas import Canvas

import gridlift
from gridlift.meaning.corrections import AddBorder, correct, template_of

HEADER = ["Code Product", "Quantity", "Amount"]
XS = [60, 260, 380, 480]


def rows_of(first, count):
    return [[f"K{n:03} Spare part", str(n % 9 + 1), f"{n * 12.5:.2f}"] for n in range(first, first + count)]


def as_corrected(rows):
    return [[*row[0].split(" ", 1), *row[1:]] for row in rows]


def make_report(path, *pages, top=700, xs=XS):
    """The first column is really two, as only a person knows. Another table stands on the last page."""
    canvas = Canvas(str(path), pagesize=(595, 842))

    def draw(rows, xs, top):
        ys = [top - 18 * row for row in range(len(rows) + 1)]
        canvas.grid(xs[: len(rows[0]) + 1], ys)
        for y, row in zip(ys, rows):
            canvas.setFont("Helvetica" if any(map(str.isdigit, "".join(row))) else "Helvetica-Bold", 10)
            for x, text in zip(xs, row):
                canvas.drawString(x + 4, y - 13, text)
        return ys[-1]

    for number, rows in enumerate(pages, 1):
        bottom = draw(rows, xs, top if number == 1 else 790)
        if number == len(pages):
            canvas.drawString(
                60, bottom - 60, "Our branches can be reached at these numbers on working days."
            )
            draw(
                [["Branch", "Phone"], ["North", "555 0101"], ["South", "555 0102"]],
                [60, 160, 260],
                bottom - 90,
            )
        canvas.showPage()
    canvas.save()
    return path


@pytest.fixture(scope="module", params=[None, ["1:58,140,482,270"]], ids=["found", "drawn"])
def template(tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("template")
    document = gridlift.extract(
        make_report(folder / "may.pdf", [HEADER, *rows_of(1, 6)]), regions=request.param
    )
    table = correct(document.tables[0], AddBorder("column", 90))
    assert table.text_rows() == as_corrected([HEADER, *rows_of(1, 6)])
    template_of(table, document).save(folder / "parts.json")
    return folder / "parts.json"


@pytest.mark.parametrize(("count", "top", "shift"), [(6, 700, 0), (19, 620, 0), (1, 760, 25)])
def test_the_table_is_found_wherever_it_has_moved_and_however_long(template, tmp_path, count, top, shift):
    rows = [HEADER, *rows_of(40, count)]
    path = make_report(tmp_path / "june.pdf", rows, top=top, xs=[x + shift for x in XS])
    (table,) = gridlift.extract(path, template=template).tables
    assert (table.text_rows(), table.header_rows) == (as_corrected(rows), 1)
    assert not table.needs_review


@pytest.mark.parametrize("repeated", [[HEADER], []])
def test_it_follows_the_table_onto_further_pages(template, tmp_path, repeated):
    path = make_report(tmp_path / "june.pdf", [HEADER, *rows_of(1, 35)], [*repeated, *rows_of(36, 8)])
    (table,) = gridlift.extract(path, template=template).tables
    assert table.text_rows() == as_corrected([HEADER, *rows_of(1, 43)])


@pytest.mark.parametrize(
    "rows",
    [
        [["Code Product", "Quantity", "Discount"], *rows_of(1, 6)],
        [[*HEADER, "Tax"], *([*row, "1.00"] for row in rows_of(1, 6))],
        [HEADER, *rows_of(1, 5), ["K00000007 Spare part", "1", "2.00"]],
    ],
    ids=["renamed column", "new column", "wider text"],
)
def test_a_table_that_has_changed_is_flagged(template, tmp_path, rows):
    path = make_report(tmp_path / "june.pdf", rows, xs=[*XS, 550])
    (table,) = gridlift.extract(path, template=template).tables
    assert table.needs_review and table.findings[0].kind == "template_mismatch"


def test_the_command_says_when_it_does_not_fit_at_all(template, tmp_path):
    fitting = make_report(tmp_path / "june.pdf", [HEADER, *rows_of(1, 6)])
    other = make_report(tmp_path / "other.pdf", [["Name", "Age", "Height"], *rows_of(1, 6)])
    run = gridlift_command("extract", fitting, other, "--template", template, "--out", tmp_path / "out")
    assert run.returncode == 1
    assert "other.pdf: page 1: the template does not fit" in run.stderr
    assert gridlift.load(tmp_path / "out" / "june.json").tables[0].columns == 4


@pytest.mark.parametrize(
    "damage", [{"column_borders": [9, 1]}, {"header_spans": [[0, 5, 0, 1]]}, {"landmarks": []}]
)
def test_a_damaged_template_is_refused(template, damage):
    with pytest.raises(gridlift.OptionsError, match="template"):
        gridlift.Options.of(template=json.loads(template.read_text()) | damage)
