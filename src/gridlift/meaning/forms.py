"""What a cell's text could be, before the convention of its column is known."""

import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import lru_cache

from gridlift.meaning.dates import DATE_LIKE, dates_in
from gridlift.model.table import Kind

LONGEST_VALUE = 48  # characters

# Every replacement is one character for one, so that a position holds in the printed text too.
VARIANTS = {
    "-": "−–—―‒‐‑﹣－",
    " ": "\u00a0\u2007\u2009\u202f\u3000\u200e\u200f\u061c\t\n",
    "'": "’‘ʼ´٬",
    ".": "．٫",
    ",": "，",
    "%": "％٪",
    **dict(zip("()+/$¥£", "（）＋／＄￥￡")),
    **{str(digit): chr(0xFF10 + digit) + chr(0x660 + digit) + chr(0x6F0 + digit) for digit in range(10)},
}
PLAIN = {ord(variant): plain for plain, variants in VARIANTS.items() for variant in variants}
NINES = bytes.maketrans(b"12345678", b"99999999")

CURRENCY_CODES = (
    "USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|HKD|SGD|TWD|KRW|INR|IDR|MYR|PHP|THB|VND|PKR|BRL|MXN|ARS|CLP|COP|"
    "PEN|UYU|SEK|NOK|DKK|PLN|CZK|HUF|RON|TRY|RUB|UAH|ILS|AED|SAR|QAR|EGP|ZAR|NGN|KES"
)
CURRENCY = (
    rf"[A-Z]{{0,3}}\$|[€£¥₹₩₽₺₪₫฿₱₦]|{CURRENCY_CODES}|(?:Rs|kr|Fr|Rp)\.?|RM|S/\.?|zł|Kč|"
    r"[万亿千]?[美港欧]?元|円"
)
FOOTNOTE_MARK = r"(?: ?(?:[⁽⁾⁰¹²³⁴-⁹ʰ-ʸˡ-ˣᴬ-ᵡᶜᶠⁱⁿ*∗⁎†‡§¶#①-⑳],?)+| ?[(\[][a-z][)\]]|[(\[]\d[)\]])*"
AMOUNT = re.compile(
    rf"(?P<before>(?:[-+(△▲ ]|{CURRENCY}|(?:CR|DR|Cr|Dr) )*)"
    r"(?P<digits>(?P<figure>\d+(?:[.,' ]\d+)*|\.\d+)(?:[eE][-+]?\d\d?)?)"
    rf"(?P<after>(?:[-+)%‰ ]|[.,]-+|{CURRENCY}|(?i:CR|DR)\b\.?)*)"
    r"(?P<measure>(?:°?[A-Za-zµμΩÅ]{1,7}|[\u4e00-\u9fff]{1,2})(?:/[A-Za-zµμ]{1,4})?[²³]?|°)??"
    rf"{FOOTNOTE_MARK}(?P<stop>\.?)"
)
UNIT = re.compile(rf"(?P<percent>[%‰])|{CURRENCY}")
NOTHING = re.compile(rf" *(?P<unit>{CURRENCY})? *(?:-+|\.{{2,}}|…+)? *(?P<suffix>%|{CURRENCY})? *")
NEGATIVE = re.compile(r"[-(△▲]|(?i:DR)")
WHOLE_AMOUNT = re.compile(r"[.,]-+")  # 12.– is twelve francs
POWER_OF_TEN = re.compile(r"\d0[⁰¹²³⁴-⁹]+")
COMMON_MEASURE = re.compile(
    r"(?:[kmµμn]?g|[kcmµμn]?m[²³]?|[mµμd]?[lL]|[kMG]?Wh?|[kMG]?Hz|[kM]?Pa|[mµμ]?s|min|ha|lbs?|oz|ft|°[CF]?|"
    r"[kMGT]B|bps?|pp|pcs)(?:/\w+)?"
)
IN_LAKHS = r"[1-9]\d?(?:,\d\d)+,\d{3}"
WELL_FORMED = {
    ".": re.compile(rf"(?:[1-9]\d{{0,2}}([,' ])\d{{3}}(?:\1\d{{3}})*|{IN_LAKHS}|[1-9]\d*|0|)(?:\.\d+)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}([.' ])\d{3}(?:\1\d{3})*|[1-9]\d*|0)(?:,\d+)?"),
}


def _to_digits(point: str, group: str) -> dict[int, str | None]:
    meanings = {**{digit: digit for digit in "0123456789"}, point: ".", group: None, " ": None, "'": None}
    return {
        ord(printed): meaning
        for plain, meaning in {**meanings, "-": "-"}.items()
        for printed in plain + VARIANTS[plain]
    }


TO_DIGITS = {".": _to_digits(".", ","), ",": _to_digits(",", ".")}


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    """Shared by all texts that differ only in their digits, which is what makes typing quick."""

    kind: Kind
    unit: str | None = None
    conventions: tuple[str, ...] = ()  # the decimal marks or date orders that can read it; () if all agree
    figure: str = ""  # the digits and their separators, with nines for all but zeros
    sign: str = ""
    digits: slice = field(default_factory=lambda: slice(0))
    dates: tuple[date, ...] = ()  # one for each convention
    has_rare_unit: bool = False  # "2 Stk" is a quantity among its like, but "2 Loans" is a label

    def value(self, text: str, convention: str | None) -> Decimal | date | None:
        if self.conventions and convention not in self.conventions:
            return None
        if self.figure:
            return Decimal(self.sign + text[self.digits].translate(TO_DIGITS[convention or "."]))
        if self.dates:
            return self.dates[self.conventions.index(convention) if self.conventions else 0]
        return None


TEXT = Form("text")
PADDED_DIGITS = Form("text")  # as in 007


def form_of(text: str) -> Form:
    if len(text) > LONGEST_VALUE:
        return TEXT
    return _form_of_shape(text.encode(errors="replace").translate(NINES)) or _form_by_digits(text)


@lru_cache(maxsize=8192)
def _form_of_shape(shape: bytes) -> Form | None:
    """None where the digits themselves matter."""
    text = shape.decode().translate(PLAIN)
    if nothing := NOTHING.fullmatch(text):
        return Form("empty", nothing["unit"] or nothing["suffix"])
    return None if DATE_LIKE.fullmatch(text) or POWER_OF_TEN.fullmatch(text) else _amount(text)


@lru_cache(maxsize=4096)
def _form_by_digits(printed: str) -> Form:
    text = printed.translate(PLAIN)
    if POWER_OF_TEN.fullmatch(text):
        return TEXT if text.startswith("10") else _amount(text)
    if dates := dates_in(text):
        return Form("date", conventions=tuple(filter(None, dates)), dates=tuple(dates.values()))
    return _amount(text)


def _amount(text: str) -> Form:
    if not (parts := AMOUNT.fullmatch(text)):
        return TEXT
    figure, measure = parts["figure"], parts["measure"]
    marks = tuple(mark for mark, pattern in WELL_FORMED.items() if pattern.fullmatch(figure))
    if not marks:
        return PADDED_DIGITS if text.isdigit() else TEXT
    around = parts["before"] + WHOLE_AMOUNT.sub("", parts["after"])
    units = list(UNIT.finditer(around))
    if around.count("(") != around.count(")") or around.count("-") > 1 or len(units) + bool(measure) > 1:
        return TEXT
    kind: Kind = "number" if not units else "percent" if units[0]["percent"] else "currency"
    is_rare = bool(measure and not COMMON_MEASURE.fullmatch(measure))
    if (parts["stop"] and kind == "number" and not is_rare) or (measure and _is_suffix(measure, parts)):
        return TEXT
    return Form(
        kind,
        unit=units[0][0] if units else measure,
        conventions=marks if "." in figure or "," in figure else (),
        figure=figure,
        sign="-" if NEGATIVE.search(around) and figure.strip("0.,") else "",
        digits=slice(*parts.span("digits")),
        has_rare_unit=is_rare,
    )


def _is_suffix(measure: str, parts: re.Match[str]) -> bool:
    """Whether the letters belong to a name, as in 1st, 12b, 3-year and 2024年."""
    if COMMON_MEASURE.fullmatch(measure):
        return "-" in parts["after"]
    return parts["after"] != " " if measure.isascii() else measure[0] in "年月日"
