"""A table as a pandas DataFrame with a fitting dtype for each column."""

from datetime import date
from decimal import Decimal
from typing import Any

from gridlift.export.tidy import Column, body_columns, header_paths
from gridlift.export.tidy import tidy as tidied
from gridlift.model.extras import missing
from gridlift.model.table import Cell, Table

try:
    import pandas as pd
except ImportError:
    raise missing("pandas", "pandas", "a DataFrame") from None

MAX_FLOAT_DIGITS = 15  # a 64-bit float keeps any decimal of this length


def to_pandas(table: Table, *, index: bool, tidy: bool, exact: bool) -> pd.DataFrame:
    if tidy:
        table = tidied(table)
    columns = body_columns(table)
    frame = pd.DataFrame({number: _series(column, exact) for number, column in enumerate(columns)})
    frame.columns = _labels(table, columns)
    if index:
        labels = pd.Index([cell.text for cell in columns[0].cells])
        frame = frame.iloc[:, 1:].set_axis(labels)
    frame.attrs = {"page": table.page, "caption": table.caption, "scale": table.scale}
    return frame


def _labels(table: Table, columns: list[Column]) -> pd.Index:
    paths = [path or (column.name,) for path, column in zip(header_paths(table), columns)]
    depth = max(map(len, paths))
    if depth == 1:
        return pd.Index([path[0] for path in paths])
    # pandas passes over blank levels at the end, so frame["Region"] finds ("Region", "").
    return pd.MultiIndex.from_tuples([path + ("",) * (depth - len(path)) for path in paths])


def _series(column: Column, exact: bool) -> pd.Series:
    if column.kind == "text":
        return pd.Series([cell.text or None for cell in column.cells], dtype="string")
    values = [_value(cell, exact) for cell in column.cells]
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {date}:
        return pd.Series(values, dtype="datetime64[s]")
    if kinds <= {int, float}:
        return pd.Series(values, dtype="Int64" if kinds == {int} else "float64")
    return pd.Series(values, dtype=object)  # "n/a" among numbers is kept, not turned into a gap


def _value(cell: Cell, exact: bool) -> Any:
    value = cell.value
    if value is None:
        return None if cell.kind == "empty" else cell.text or None
    if isinstance(value, date) or exact:
        return value
    return _number(value)


def _number(value: Decimal) -> int | float | Decimal:
    _, digits, exponent = value.as_tuple()
    if len(digits) > MAX_FLOAT_DIGITS:
        return value
    return int(value) if exponent == 0 else float(value)
