import subprocess
import sys
from datetime import date
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st
from meaning.sheets import Sheet, column_of, finished, kinds_found, table_of, values

from gridlift.meaning.forms import form_of
from gridlift.model.errors import OptionsError

quick = settings(max_examples=60, derandomize=True, deadline=None)


@pytest.mark.parametrize(
    ("text", "kind", "unit", "value"),
    [
        ("1,204.50", "number", None, "1204.50"),
        ("1.204,50", "number", None, "1204.50"),
        ("1 204,50", "number", None, "1204.50"),
        ("1\u202f204,50", "number", None, "1204.50"),
        ("1'204.50", "number", None, "1204.50"),
        ("1’204.–", "number", None, "1204"),
        ("12,04,500.50", "number", None, "1204500.50"),
        ("12,04,500", "number", None, "1204500"),
        ("１，２０４．５０", "number", None, "1204.50"),
        ("١٢٣٫٥", "number", None, "123.5"),
        ("(3,100)", "number", None, "-3100"),
        ("(15,816.5 )", "number", None, "-15816.5"),
        ("3,100-", "number", None, "-3100"),
        ("−3", "number", None, "-3"),
        ("△3", "number", None, "-3"),
        ("+.5", "number", None, "0.5"),
        ("-0,00", "number", None, "0.00"),
        ("1.2E-5", "number", None, "0.000012"),
        ("20.00 DR", "number", None, "-20.00"),
        ("20.00Cr", "number", None, "20.00"),
        ("24.91²", "number", None, "24.91"),
        ("20²", "number", None, "20"),
        ("24.91(1)", "number", None, "24.91"),
        ("0.31***", "number", None, "0.31"),
        ("12.5%", "percent", "%", "12.5"),
        ("(5)%", "percent", "%", "-5"),
        ("$ (17,986)", "currency", "$", "-17986"),
        ("-R$ 1.260,10", "currency", "R$", "-1260.10"),
        ("12,50 €", "currency", "€", "12.50"),
        ("EUR 5", "currency", "EUR", "5"),
        ("3.2 kg", "number", "kg", "3.2"),
        ("12 m²", "number", "m²", "12"),
        ("", "empty", None, None),
        ("—", "empty", None, None),
        ("$ –", "empty", "$", None),
        ("2026-04-03", "date", None, "2026-04-03"),
        ("31/12/24", "date", None, "2024-12-31"),
        ("4/30/2026", "date", None, "2026-04-30"),
        ("04/04/2026", "date", None, "2026-04-04"),
        ("Sept. 3rd, 2026", "date", None, "2026-09-03"),
        ("03-JAN-26", "date", None, "2026-01-03"),
        ("1er février 2026", "date", None, "2026-02-01"),
        ("2026 年 4 月 3 日", "date", None, "2026-04-03"),
        ("二〇二三年十二月三十一日", "date", None, "2023-12-31"),
    ],
)
def test_a_value_is_read_beside_its_text(text, kind, unit, value):
    table = column_of([text], "Amount")
    assert (table.cells[-1].kind, table.cells[-1].unit, *values(table)) == (kind, unit, value)


@pytest.mark.parametrize(
    "text",
    ["007", "1234 5678 9012", "1234567890123456", "10²", "1.2.3", "1,23,4", "(12", "1st", "3-year", "1.",
     "2019-20", "31/02/2026", "12 Main 2020", "INV 1234", "5 ± 2", "2024年", "2 Loans", "<0.05", "12 (3.4)"],
)  # fmt: skip
def test_what_only_looks_like_a_value_stays_text(text):
    cell = column_of([text]).cells[-1]
    assert (cell.kind, cell.value) == ("text", None)


@pytest.mark.parametrize(
    ("heading", "texts"),
    [
        ("X", ["007", "120"]),
        ("Account No.", ["4711", "12"]),
        ("X", ["40012345", "50012345"]),
        ("Notas", ["21"]),
    ],
)
def test_a_column_of_identifiers_stays_text(heading, texts):
    table = column_of(texts, heading)
    assert (table.column_kinds[1], set(values(table))) == ("text", {None})


@pytest.mark.parametrize("header", [0, 1])
def test_years_over_columns_stay_text(header):
    table = table_of([["", "2023", "2024"], ["Sales", "5", "2000"], ["Costs", "4", "3"]][::2], header=header)
    assert [cell.value for cell in table.cells] == [None, None, None, None, 4, 3]


def test_a_unit_that_the_column_shares_makes_quantities():
    assert values(column_of(["2 Stk", "20 Stk"])) == ["2", "20"]


def test_each_column_decides_before_the_document():
    table = table_of([["A", "B"], ["1.204", "1.204"], ["2,5", "2.5"]])
    assert (values(table, 0), values(table, 1)) == (["1204", "2.5"], ["1.204", "2.5"])


def test_a_later_page_decides_for_an_earlier_one():
    first = Sheet(1).table([["A", "B"], ["03/04/2026", "1.204"]])
    later = Sheet(3).table([["C", "D"], ["04/25/2026", "7,25"]])
    table, _ = finished(first, later)
    assert (values(table, 0), values(table, 1)) == (["2026-03-04"], ["1204"])


def test_text_around_the_table_decides_the_order_of_dates():
    sheet = Sheet().line("Period 01/03/2026 to 31/03/2026", 60).table([["Date"], ["02/03/2026"]])
    assert values(finished(sheet)[0]) == ["2026-03-02"]


def test_years_come_first_where_days_would_scatter_them():
    assert values(column_of(["24/03/02", "24/03/15", "24/03/29"]))[0] == "2024-03-02"


@pytest.mark.parametrize("text", ["03/04/2026", "1.204"])
def test_without_evidence_the_value_is_null_and_a_finding_says_why(text):
    table = column_of([text], "Amount")
    assert values(table) == [None]
    assert [(finding.kind, finding.cells) for finding in table.findings] == [("ambiguous_value", ((1, 1),))]
    assert table.needs_review


@pytest.mark.parametrize(
    ("locale", "expected"), [("en-US", ["2026-03-04", "1.204"]), ("de_DE", ["2026-04-03", "1204"])]
)
def test_a_locale_decides(locale, expected):
    assert values(column_of(["03/04/2026", "1.204"], locale=locale)) == expected


def test_a_locale_overrides_the_evidence_and_what_it_cannot_read_is_flagged():
    table = column_of(["1.204", "2.5"], locale="de")
    assert (values(table), kinds_found(table)) == (["1204", None], ["unlike_column"])


def test_an_unknown_locale_is_named():
    with pytest.raises(OptionsError, match="'klingon' is not known"):
        column_of(["1"], locale="klingon")


def test_a_declared_column_flags_the_cells_that_differ():
    rule = {"amount": {"type": "currency", "unit": "EUR"}}
    table = column_of(["€5.00", "6.00", "$7.00", "soon", "–"], "Amount", columns=rule)
    assert [(each.kind, each.cells) for each in table.findings] == [
        ("unexpected_value", ((4, 1),)),
        ("unexpected_value", ((3, 1),)),
    ]


def test_a_declared_type_settles_what_digits_are():
    assert values(column_of(["12"], columns={"X": {"type": "text"}})) == [None]
    assert values(column_of(["40012345"], columns={"X": {"type": "number"}})) == ["40012345"]


@quick
@given(
    st.lists(st.decimals(-(10**10), 10**10, places=2), min_size=1, max_size=5),
    st.sampled_from(["en_US", "de_DE", "fr_FR", "en_IN", "pt_BR", "sv_SE"]),
)
def test_amounts_come_back_as_a_locale_wrote_them(amounts, locale):
    pattern = "#,##,##0.00" if locale == "en_IN" else "#,##0.00"
    table = column_of([format_decimal(amount, pattern, locale) for amount in amounts])
    assert list(map(Decimal, values(table))) == amounts


@quick
@given(
    st.dates(date(1970, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["en_US", "en_GB", "es", "de", "fr", "pt", "zh"]),
    st.sampled_from(["long", "full"]),
)
def test_dates_in_words_come_back_as_a_locale_wrote_them(day, locale, width):
    assert form_of(format_date(day, width, locale)).dates == (day,)


@settings(quick, max_examples=500)
@given(st.text("0123456789１٣²., '-()%$eE年月日十/", max_size=10) | st.text(max_size=6))
def test_any_text_can_be_read_under_each_of_its_conventions(text):
    form = form_of(text)
    for convention in form.conventions or [None]:
        assert (form.value(text, convention) is None) == (form.kind in ("text", "empty"))


def test_babel_loads_only_for_a_month_name():
    check = "import sys, gridlift.meaning.forms as f; f.form_of('3/4/2026'); sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
