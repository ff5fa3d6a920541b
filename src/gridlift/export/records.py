"""The JSON form of the model, derived from its type annotations so that a new field needs no code here."""

import dataclasses
import re
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import repeat
from operator import attrgetter
from types import NoneType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

import msgspec
import numpy as np
from numpy.typing import NDArray

from gridlift.model.box import Box
from gridlift.model.words import Mark, Words

Column = Callable[[Any], Iterable[Any]]

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class Form(NamedTuple):
    """How values of one type appear in JSON. Converting many at a time keeps the loops in C."""

    annotation: Any
    to_records: Column = iter
    from_records: Column = iter

    @property
    def is_plain(self) -> bool:
        return self.to_records is iter and self.from_records is iter


@cache
def form_of(kind: Any) -> Form:
    arguments = get_args(kind)
    if kind is Box:
        return Form(Box)
    if kind is Words:
        return Form(list[Word], _each(_word_records), _each(_words))
    if Decimal in arguments:
        return Form(str | None, _each(value_text), _each(_value))
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        return _object_form(kind)
    if get_origin(kind) is tuple and arguments[1:] == (...,):
        return _array_form(kind, form_of(arguments[0]))
    if arguments[1:] == (NoneType,):
        return _optional_form(kind, form_of(arguments[0]))
    return Form(kind)


@cache
def fields_of(kind: type) -> dict[str, Form]:
    return {name: form_of(annotation) for name, annotation in get_type_hints(kind).items()}


def _object_form(kind: type) -> Form:
    fields = fields_of(kind)
    record = msgspec.defstruct(
        kind.__name__,
        [(name, form.annotation, _default(kind, name)) for name, form in fields.items()],
        namespace={"__doc__": None if (kind.__doc__ or "").startswith(f"{kind.__name__}(") else kind.__doc__},
        gc=False,
    )

    def converter(make: type, columns: list[Column]) -> Column:
        def convert(objects: Iterable[Any]) -> Iterable[Any]:
            objects = tuple(objects)
            return map(
                make, *(column(map(attrgetter(name), objects)) for name, column in zip(fields, columns))
            )

        return convert

    return Form(
        record,
        converter(record, [form.to_records for form in fields.values()]),
        converter(kind, [form.from_records for form in fields.values()]),
    )


def _default(kind: Any, name: str) -> Any:
    if not dataclasses.is_dataclass(kind):
        return kind._field_defaults.get(name, msgspec.NODEFAULT)
    field = kind.__dataclass_fields__[name]
    if field.default_factory is not dataclasses.MISSING:
        return msgspec.field(default_factory=field.default_factory)
    return msgspec.NODEFAULT if field.default is dataclasses.MISSING else field.default


def _array_form(kind: Any, item: Form) -> Form:
    if item.is_plain:
        return Form(kind)
    return Form(
        tuple[item.annotation, ...],  # type: ignore[name-defined]
        _each(lambda items: tuple(item.to_records(items)) if items else ()),
        _each(lambda records: tuple(item.from_records(records)) if records else ()),
    )


def _optional_form(kind: Any, present: Form) -> Form:
    def unless_absent(column: Column) -> Column:
        return _each(lambda value: None if value is None else next(iter(column([value]))))

    if present.is_plain:
        return Form(kind)
    return Form(present.annotation | None, *map(unless_absent, present[1:]))


def _each(convert: Callable[[Any], Any]) -> Column:
    return lambda values: map(convert, values)


def value_text(value: Decimal | date | None) -> str | None:
    return value if value is None else f"{value:f}" if isinstance(value, Decimal) else value.isoformat()


def _value(text: str | None) -> Decimal | date | None:
    return text if text is None else date.fromisoformat(text) if _ISO_DATE.fullmatch(text) else Decimal(text)


class Word(msgspec.Struct, omit_defaults=True, gc=False):
    """A word on a page. The keys after `box` are left out where they have their default."""

    id: int
    page: int
    text: str
    box: tuple[float, float, float, float]
    turns: int = 0
    bold: bool = False
    mark: int = int(Mark.CONTENT)
    confidence: float = 1.0


def _word_records(words: Words) -> list[Word]:
    # msgspec tells a default by identity.
    certain = Word(0, 0, "", (0, 0, 0, 0)).confidence
    confidence = repeat(certain) if (words.confidence == 1).all() else _short(words.confidence)
    columns = words.ids, words.pages, words.texts, words.turns, words.bold, words.marks
    ids, pages, texts, *looks = (column.tolist() for column in columns)
    return list(map(Word, ids, pages, texts, _short(words.boxes), *looks, confidence))


def _short(numbers: NDArray[np.float32]) -> list[Any]:
    """72.12 for 72.12000274658203, wherever that reads back as the same 32-bit number."""
    rounded = numbers.astype(float).round(3)
    return np.where(rounded.astype(np.float32) == numbers, rounded, numbers).tolist()


def _words(records: list[Word]) -> Words:
    def column(name: str, dtype: type) -> NDArray[Any]:
        return np.array(list(map(attrgetter(name), records)), dtype)

    return Words(
        ids=column("id", np.int64),
        texts=column("text", object),
        boxes=column("box", np.float32).reshape(-1, 4),
        turns=column("turns", np.int8),
        bold=column("bold", np.bool_),
        marks=column("mark", np.int8),
        confidence=column("confidence", np.float32),
    )
