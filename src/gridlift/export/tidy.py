"""Tables ready for a database or a pivot, alone or stacked: one header row and no merged cells."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from gridlift.model.document import Document
from gridlift.model.table import Cell, Finding, Kind, Table

PATH_SEPARATOR = " > "


class Column(NamedTuple):
    name: str
    kind: Kind
    cells: list[Cell]


def header_paths(table: Table) -> tuple[tuple[str, ...], ...]:
    return table.column_paths or ((),) * table.columns


def body_columns(table: Table, *, fill_down: bool = False) -> list[Column]:
    """Under the header, a cell for each row and column. A merged cell stands once, or is filled down."""
    names = [PATH_SEPARATOR.join(path) or f"column {n}" for n, path in enumerate(header_paths(table), 1)]
    columns: list[list[Cell]] = [[] for _ in range(table.columns)]
    for cell in table.cells:
        top, bottom, left, right = cell[:4]
        if top >= table.header_rows and bottom - top == right - left == 1:
            columns[left].append(cell)
            continue
        # An amount that was filled down would be counted twice.
        is_label = top >= table.header_rows and (left == 0 or not isinstance(cell.value, Decimal))
        blank = _made_up(cell, "")
        for row in range(max(top, table.header_rows), bottom):
            columns[left].append(cell if row == top or (fill_down and is_label) else blank)
            for column in range(left + 1, right):
                columns[column].append(blank)
    kinds: list[Kind] = list(table.column_kinds) or ["text" for _ in columns]
    return list(map(Column, names, kinds, columns))


def tidy(table: Table) -> Table:
    """The table with one header row of unique names, and merged row labels filled down."""
    return _one_table([table], [], body_columns(table, fill_down=True))


def stack(documents: Iterable[Document]) -> list[Table]:
    """One tidy table for each header that occurs, its rows led by their file and page."""
    groups: defaultdict[object, list[tuple[str, Table]]] = defaultdict(list)
    for document in documents:
        for table in document.tables:
            groups[_likeness(table)].append((document.source.name, table))
    return [_stacked(group) for group in groups.values()]


def _likeness(table: Table) -> object:
    """Tables without a header are like no other. Nor are thousands stacked on millions."""
    header = tuple("".join("".join(path).casefold().split()) for path in header_paths(table))
    return (header, table.scale) if any(header) else object()


def _stacked(group: list[tuple[str, Table]]) -> Table:
    files, pages = Column("source file", "text", []), Column("source page", "number", [])
    bodies = [body_columns(table, fill_down=True) for _, table in group]
    for (name, _), body in zip(group, bodies):
        for cell in body[0].cells:
            files.cells.append(_made_up(cell, name))
            pages.cells.append(
                _made_up(cell, str(cell.page))._replace(kind="number", value=Decimal(cell.page))
            )
    columns = [
        Column(parts[0].name, _main_kind(parts), [cell for part in parts for cell in part.cells])
        for parts in zip(*bodies)
    ]
    return _one_table([table for _, table in group], [files, pages], columns)


def _main_kind(parts: Sequence[Column]) -> Kind:
    kinds = Counter(part.kind for part in parts if part.kind != "empty")
    return kinds.most_common(1)[0][0] if kinds else "empty"


def _one_table(pieces: list[Table], leading: list[Column], body: list[Column]) -> Table:
    """Its cells keep their pages and boxes. The words stay with the tables that it was made from."""
    first = pieces[0]
    columns = [*leading, *body, *_unit_columns(body)]
    names = _unique([column.name for column in columns])
    rows = [[_made_up(first.cells[0], name) for name in names], *zip(*(column.cells for column in columns))]
    return replace(
        first,
        rows=len(rows),
        columns=len(columns),
        cells=tuple(
            Cell(top, top + 1, left, left + 1, *cell[4:])
            for top, row in enumerate(rows)
            for left, cell in enumerate(row)
        ),
        words=first.words[:0],
        header_rows=1,
        section_rows=(),
        row_levels=(),
        column_paths=tuple((name,) for name in names),
        column_kinds=tuple(column.kind for column in columns),
        confidence=min(piece.confidence for piece in pieces),
        needs_review=any(piece.needs_review for piece in pieces),
        findings=tuple(_moved_findings(pieces, len(leading))),
        unassigned_word_ids=(),
        set_aside=(),
    )


def _unit_columns(columns: list[Column]) -> Iterator[Column]:
    """Bare values would make 5% and 5, or $5 and €5, the same."""
    names = {column.name for column in columns}
    for name, kind, cells in columns:
        if f"{name} unit" in names:
            continue
        units = {cell.unit for cell in cells if cell.value is not None}
        if kind != "text" and len(units if "%" in units else units - {None}) > 1:
            yield Column(f"{name} unit", "text", [_made_up(cell, cell.unit or "") for cell in cells])


def _moved_findings(pieces: list[Table], columns_before: int) -> Iterator[Finding]:
    rows_before = 1
    for piece in pieces:
        for finding in piece.findings:
            places = (
                (
                    0 if row < piece.header_rows else row - piece.header_rows + rows_before,
                    column + columns_before,
                )
                for row, column in finding.cells
            )
            yield finding._replace(cells=tuple(places))
        rows_before += piece.rows - piece.header_rows


def _unique(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        candidates = (f"{name} ({n})" if n > 1 else name for n in count(1))
        taken[next(candidate for candidate in candidates if candidate not in taken)] = None
    return list(taken)


def _made_up(beside: Cell, text: str) -> Cell:
    return Cell(*beside[:6], text=text, kind="text" if text else "empty")
