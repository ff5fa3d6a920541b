"""Progress on standard error, and results on standard output."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import track

T = TypeVar("T")


def tracked(items: Sequence[T], task: str) -> Iterable[T]:
    console = Console(stderr=True)
    return track(items, task, console=console, transient=True, disable=not console.is_terminal)


def markdown_table(*rows: Sequence[object]) -> str:
    """The first row is the header."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str.ljust, map(str, row), widths))} |" for row in ruled)
