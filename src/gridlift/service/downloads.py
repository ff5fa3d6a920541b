"""Files that leave the service."""

import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import quote

from gridlift.batch.inputs import DOCUMENT_SUFFIXES
from gridlift.export.json import write_json
from gridlift.model.document import Document
from gridlift.model.limits import MEGABYTE
from gridlift.model.options import Format

MEDIA_TYPES: dict[Format, str] = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "markdown": "text/markdown; charset=utf-8",
}
UNSAFE_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')


def attachment(name: str, ending: str) -> dict[str, str]:
    """The header that saves a response under the document's stem."""
    file = _stem(name) + ending
    plain = re.sub(r"[^\w.-]", "_", file, flags=re.ASCII)
    return {
        "content-disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(file, safe='')}"
    }


def scratch_file() -> IO[bytes]:
    return tempfile.SpooledTemporaryFile(8 * MEGABYTE)


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, MEGABYTE), b"")


def write_labels(labelled: Iterable[tuple[str, Path, Document]], file: IO[bytes]) -> None:
    """A ZIP of each document beside its result, given the id, file and result of each."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for id, source, document in labelled:
            stem = f"{_stem(document.source.name)}-{id[:8]}"
            suffix = PurePosixPath(document.source.name).suffix.lower()
            archive.write(source, stem + (suffix if suffix in DOCUMENT_SUFFIXES else ".pdf"))
            with archive.open(f"{stem}.json", "w", force_zip64=True) as result:
                write_json(document, result)


def _stem(name: str) -> str:
    return UNSAFE_IN_NAMES.sub("_", PurePosixPath(name).stem).strip(". ") or "document"
