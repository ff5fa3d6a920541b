"""The full result with its provenance, as JSON that reads back into an equal Document."""

import os
from collections.abc import Iterable, Iterator
from json import detect_encoding
from pathlib import Path
from typing import IO, Any

import msgspec

from gridlift.export.records import Form, fields_of, form_of
from gridlift.model.document import Document
from gridlift.model.errors import InputError
from gridlift.model.table import Table
from gridlift.model.words import Words

SCHEMA_VERSION = 1
ITEMS_AT_ONCE = 5000  # a long table's cells and words are never all in their JSON form together

_encode = msgspec.json.Encoder().encode


class _Versioned(msgspec.Struct):
    schema_version: int


def write_json(document: Document, file: IO[bytes]) -> None:
    file.write(b'{"schema_version":%d,' % SCHEMA_VERSION)
    file.writelines(_members(document))
    file.write(b"}\n")


def _members(whole: Document | Table) -> Iterator[bytes]:
    kind: type = type(whole)
    for index, (name, form) in enumerate(fields_of(kind).items()):
        yield b'%s"%s":' % (b"," if index else b"", name.encode())
        value = getattr(whole, name)
        if name == "tables":
            yield from _array(map(_table, value))
        elif isinstance(value, tuple | Words) and len(value) > ITEMS_AT_ONCE:
            starts = range(0, len(value), ITEMS_AT_ONCE)
            yield from _array([_json(value[start : start + ITEMS_AT_ONCE], form)[1:-1]] for start in starts)
        else:
            yield _json(value, form)


def _table(table: Table) -> Iterator[bytes]:
    yield b"{"
    yield from _members(table)
    yield b"}"


def _array(items: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    yield b"["
    for index, pieces in enumerate(items):
        yield b"," if index else b""
        yield from pieces
    yield b"]"


def _json(value: Any, form: Form) -> bytes:
    return _encode(*form.to_records([value]))


def load(source: str | os.PathLike[str] | bytes) -> Document:
    """Read back the JSON that gridlift wrote, from a path or from its bytes."""
    name = "the given bytes" if isinstance(source, bytes) else source
    form = form_of(Document)
    try:
        content = source if isinstance(source, bytes) else Path(source).read_bytes()
        if (encoding := detect_encoding(content)) != "utf-8":  # as Notepad and PowerShell save it
            content = content.decode(encoding).encode()
        version = msgspec.json.decode(content, type=_Versioned).schema_version
        if version != SCHEMA_VERSION:
            raise InputError(f"{name}: has schema version {version}, not {SCHEMA_VERSION}; upgrade gridlift")
        record = msgspec.json.decode(content, type=form.annotation)
        del content
        (document,) = form.from_records([record])
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}; check the path") from None
    except (msgspec.DecodeError, ValueError, ArithmeticError) as error:
        raise InputError(f"{name}: not a gridlift result ({error}); extract the document again") from None
    return document


def schema() -> dict[str, Any]:
    """The JSON Schema of what `write_json` writes."""
    definitions = msgspec.json.schema(form_of(Document).annotation)["$defs"]
    document = definitions.pop("Document")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **document,
        "properties": {"schema_version": {"const": SCHEMA_VERSION}, **document["properties"]},
        "required": ["schema_version", *document["required"]],
        "$defs": definitions,
    }
