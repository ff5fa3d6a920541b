"""Dates in digits, with a month's name, or in Chinese."""

import re
import unicodedata
from datetime import date
from functools import cache

MONTH_LOCALES = ("en", "es", "de", "fr", "pt", "de_AT")
LAST_SHORT_YEAR = 68  # as in POSIX: 68 is 2068 and 69 is 1969

NAME = r"[^\W\d_]{3,10}"
WEEKDAY = r"(?:[^\W\d_]{2,9}(?:-feira)?\.?, |[a-z]{3,6}(?:di|che) )?"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.?[º°]|\.)?"
YEAR = r"'?(?P<year>\d{4}|\d\d)"
CHINESE_DIGITS = "〇一二三四五六七八九"
CHINESE = rf"[\d{CHINESE_DIGITS}○零十]"

IN_DIGITS = re.compile(r"(\d{4}|\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)")
IN_WORDS = (
    re.compile(rf"{WEEKDAY}{DAY}(?: de | of |[-/ ])?(?P<month>{NAME})\.?(?: del? |, |[-/ ])?{YEAR}"),
    re.compile(rf"{WEEKDAY}(?P<month>{NAME})\.?[-/ ]{DAY}(?:, ?|[-/ ]){YEAR}"),
    re.compile(rf"(?P<year>\d{{4}})[-/ ](?P<month>{NAME})\.?[-/ ]{DAY}"),
)
IN_CHINESE = re.compile(
    rf"({CHINESE}{{4}}) ?年 ?({CHINESE}{{1,2}}) ?月 ?({CHINESE}{{1,3}}) ?[日号](?: ?(?:星期|周).)?"
)
DATE_LIKE = re.compile(
    "|".join(re.sub(r"\?P<\w+>", "?:", each.pattern) for each in (IN_DIGITS, IN_CHINESE, *IN_WORDS))
)


def dates_in(text: str) -> dict[str, date]:
    """The day that the text names under each order that can read it, or under "" where no order is needed."""
    if parts := IN_DIGITS.fullmatch(text):
        return _in_digits(*parts.groups())
    if parts := IN_CHINESE.fullmatch(text):
        return _valid({"": tuple(map(_from_chinese, parts.groups()))})
    for pattern in IN_WORDS:
        if (parts := pattern.fullmatch(text)) and (month := _month(parts["month"])):
            return _valid({"": (parts["year"], str(month), parts["day"])})
    return {}


def _in_digits(first: str, separator: str, second: str, third: str) -> dict[str, date]:
    if len(first) == 4:
        return _valid({"": (first, second, third)})
    if separator == "." and len(third) < 4 and len(first + second + third) < 6:
        return {}  # 4.2.10 numbers a section
    dates = _valid(
        {"dmy": (third, second, first), "mdy": (third, first, second), "ymd": (first, second, third)}
    )
    return {"": dates["dmy"]} if len(third) == 4 and "dmy" in dates and int(first) == int(second) else dates


def _valid(candidates: dict[str, tuple[str, ...]]) -> dict[str, date]:
    return {order: day for order, parts in candidates.items() if (day := _date(*parts))}


def _date(year: str, month: str, day: str) -> date | None:
    century = 0 if len(year) == 4 else 2000 if int(year) <= LAST_SHORT_YEAR else 1900
    if len(year) not in (2, 4) or len(day) > 2 or not 1000 <= century + int(year) < 3000:
        return None
    try:
        return date(century + int(year), int(month), int(day))
    except ValueError:
        return None


def _from_chinese(numeral: str) -> str:
    digits = numeral.translate(str.maketrans(CHINESE_DIGITS + "○零", "012345678900"))
    tens, ten, ones = digits.partition("十")
    return (tens or "1") + (ones or "0")[:1].replace("十", "0") if ten else digits


def _month(name: str) -> int | None:
    """Locales load one by one, so an English document pays for English alone."""
    name = folded(name)
    return next(filter(None, (_months_of(locale).get(name) for locale in MONTH_LOCALES)), None)


@cache
def _months_of(locale: str) -> dict[str, int]:
    """Names, and the beginnings of names that fit one month only: "sep", "sept"."""
    from babel.dates import get_month_names

    months: dict[str, set[int]] = {}
    for width in ("wide", "abbreviated"):
        for number, name in get_month_names(width, locale=locale).items():
            for length in (3, 4, len(name)):
                months.setdefault(folded(name).rstrip(".")[:length], set()).add(number)
    return {name: numbers.pop() for name, numbers in months.items() if len(numbers) == 1}


def folded(name: str) -> str:
    """In lower case and without accents, which capitals and OCR often lose."""
    return unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
