"""Real prose and tables to typeset, from a file of open-access articles."""

import gzip
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from gridlift.model.grid import Span
from gridlift.synthetic.content import Content, Entry, positions

# What the standard PDF fonts cannot draw becomes a letter.
_UNDRAWABLE = re.compile(r"[^ -~¡-¬®-ÿ–—‘’“”•†‡≤≥α-ω]|μ")
_LONGEST_CELL = 400


class Article(NamedTuple):
    prose: list[str]
    references: list[str]
    tables: list[Content]


def read_articles(path: Path) -> list[Article]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [_article(json.loads(line)) for line in lines]


def _article(record: dict[str, Any]) -> Article:
    tables = [content for table in record["tables"] if _is_sound(content := _content(table))]
    return Article(list(map(_drawable, record["prose"])), list(map(_drawable, record["references"])), tables)


def _content(table: dict[str, Any]) -> Content:
    entries = [
        Entry(Span(*(cell[name] for name in Span._fields)), text[:_LONGEST_CELL].strip())
        for cell in table["cells"]
        if (text := _drawable(cell["text"]))
    ]
    content = Content(entries, table["header_rows"]).with_whole_headers()
    return content.keeping(range(content.rows), range(content.columns)).with_groups()


def _is_sound(content: Content) -> bool:
    """Whether the mark-up is a table, with a header that is marked as one and no overlapping cells."""
    covered = sum(1 for entry in content.entries for _ in positions(entry.span))
    return (
        content.rows > content.header_rows > 0
        and content.columns > 1
        and covered == len(content.by_position())
    )


def _drawable(text: str) -> str:
    return _UNDRAWABLE.sub("x", " ".join(text.replace("−", "–").replace("‐", "-").split()))
