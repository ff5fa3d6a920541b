"""Turn the tables in PDFs and scans into data you can trust."""

from importlib import import_module
from typing import TYPE_CHECKING

from gridlift.model.errors import (
    CorrectionError,
    ExportError,
    GridliftError,
    InputError,
    MissingExtraError,
    ModelError,
    OptionsError,
    PasswordError,
)

if TYPE_CHECKING:
    from gridlift.export.files import write
    from gridlift.export.json import load
    from gridlift.export.tidy import stack
    from gridlift.layout import promote_large_text
    from gridlift.model.document import Document
    from gridlift.model.options import Options
    from gridlift.model.table import Cell, Table
    from gridlift.pipeline import extract

__all__ = [
    "Cell",
    "CorrectionError",
    "Document",
    "ExportError",
    "GridliftError",
    "InputError",
    "MissingExtraError",
    "ModelError",
    "Options",
    "OptionsError",
    "PasswordError",
    "Table",
    "extract",
    "load",
    "promote_large_text",
    "stack",
    "write",
]

# Imported on first use, so that the command starts without NumPy or PDFium.
_HOMES = {
    "Cell": "model.table",
    "Document": "model.document",
    "Options": "model.options",
    "Table": "model.table",
    "extract": "pipeline",
    "load": "export.json",
    "promote_large_text": "layout",
    "stack": "export.tidy",
    "write": "export.files",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'gridlift' has no attribute {name!r}")
    return getattr(import_module(f"gridlift.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
