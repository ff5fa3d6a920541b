"""Which decimal mark and which order of day and month a column or a document uses."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from gridlift.meaning.forms import Form, form_of
from gridlift.model.errors import OptionsError
from gridlift.model.table import Convention

MARKS = (".", ",")
ORDERS = ("dmy", "mdy", "ymd")
CLEAR_MAJORITY = 0.8
PROSE_WORDS = 3  # so many of a language's common words show that it is the language

VALUE_IN_PROSE = re.compile(r"\d[\d.,/-]{3,}\d")
WORD = re.compile(r"[^\W\d_]+")
HAN_OR_KANA = re.compile("[\u3040-\u9fff]")
# Spanish has no words here, since Spain and Mexico write numbers differently.
COMMON_WORDS = {
    ".": "the and of for with from by is are was year years amount number other income cost value price name "
    "item quantity sales revenue assets cash rate mean paid account opening closing payment",
    ",": "der und für von mit im betrag summe datum jahr gesamt menge le les des du et pour sur montant "
    "année em não são ao aos dos pelo exercício ativo descrição di della che importo het een voor",
}
MARK_OF_WORD = {word: mark for mark, words in COMMON_WORDS.items() for word in words.split()}

Forms = Counter[Form]


@cache
def convention_of_locale(tag: str) -> Convention:
    from babel import Locale, UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    try:
        locale = Locale.parse(tag.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise OptionsError(
            f"locale: {tag!r} is not known; give a tag such as en-US, de-DE or pt-BR"
        ) from None
    first_field = re.findall("[dMy]", locale.date_formats["short"].pattern)[0]
    return Convention(get_decimal_symbol(locale), {"d": "dmy", "M": "mdy", "y": "ymd"}[first_field])


def shown_by(forms: Forms) -> Convention:
    """What a column's own values prove."""
    read = dict.fromkeys(MARKS + ORDERS, 0)
    for form, count in forms.items():
        for convention in form.conventions:
            read[convention] += count
    if not any(read.values()):
        return Convention()
    marks, orders = _best_readers(read, MARKS), _best_readers(read, ORDERS)
    if len(orders) > 1 and "ymd" in orders:
        orders = _year_first_or_last(forms, orders)
    return Convention(*(best[0] if len(best) == 1 else None for best in (marks, orders)))


def _best_readers(read: dict[str, int], conventions: tuple[str, ...]) -> list[str]:
    most = max(read[convention] for convention in conventions)
    return [convention for convention in conventions if read[convention] == most > 0]


def _year_first_or_last(forms: Forms, orders: list[str]) -> list[str]:
    """Days mistaken for years scatter a column over decades. Without that sign, the year is last."""

    def spread(order: str) -> int:
        days = [form.dates[form.conventions.index(order)] for form in forms if order in form.conventions]
        return (max(days) - min(days)).days

    others = [order for order in orders if order != "ymd"]
    return ["ymd"] if 10 * spread("ymd") < min(map(spread, others)) > 5 * 365 else others


def convention_of_document(
    columns: Sequence[Forms], prose: Sequence[str], labels: Iterable[str]
) -> Convention:
    """From the columns' values, then from values in the text around them, then from weaker signs."""
    in_prose = [Counter([form_of(value)]) for value in set(VALUE_IN_PROSE.findall(" ".join(prose)))]
    marks, orders = zip(*map(shown_by, columns), Convention())
    prose_marks, prose_orders = zip(*map(shown_by, in_prose), Convention())
    mark, order = _agreed(marks), _agreed(orders if any(orders) else prose_orders)
    if not any(marks):
        undecided = [forms for forms in columns if any(form.conventions == MARKS for form in forms)]
        mark = _likely_mark(undecided, " ".join([*prose, *labels]), prose_marks) if undecided else None
    if not any(orders + prose_orders) and mark == ",":
        order = "dmy"  # no country that writes a decimal comma puts the month first
    return Convention(mark, order)


def _agreed(votes: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, votes))
    return next((vote for vote, count in counts.items() if count >= CLEAR_MAJORITY * counts.total()), None)


def _likely_mark(columns: Sequence[Forms], text: str, prose_marks: Iterable[str | None]) -> str | None:
    """For a document whose every separator has three digits after it, as in 1,204."""
    undecided = [form for forms in columns for form in forms if form.conventions == MARKS]
    if_grouped = _agreed("." if "," in form.figure else "," for form in undecided)
    if if_grouped and any(map(_has_whole_hundreds, columns)):
        return if_grouped
    spoken = [MARK_OF_WORD.get(word) for word in WORD.findall(text.lower())]
    spoken += ["."] * len(HAN_OR_KANA.findall(text))
    language_mark = _agreed(spoken)
    # Three decimals are rarer than thousands, so they take more evidence.
    if language_mark and (language_mark == if_grouped or spoken.count(language_mark) >= PROSE_WORDS):
        return language_mark
    is_money = any(form.kind == "currency" for form in undecided)
    return if_grouped if is_money else _agreed(prose_marks)


def _has_whole_hundreds(forms: Forms) -> bool:
    """Beside 250, 1.204 is a whole number too."""
    lengths = {len(form.figure) for form in forms if form.figure.isdigit()}
    return max(lengths, default=0) in (2, 3)
