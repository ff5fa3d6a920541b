"""From a path, bytes or a file to the reader for what it holds."""

import hashlib
import io
import os
from pathlib import Path
from typing import BinaryIO

from gridlift.model.errors import InputError
from gridlift.model.limits import FILE_SIZE, PAGES
from gridlift.reading.pdf import PdfReader
from gridlift.reading.reader import Reader

Readable = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

UNNAMED = "document.pdf"
_IMAGE_SIGNATURES = b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0"
_HEADER_REACH = 1024  # bytes within which a PDF says that it is one


def open_document(file: Readable, password: str | None = None) -> Reader:
    """What a file holds decides how it is read, whatever its name."""
    name, content = _named_content(file)
    name = os.fsencode(name).decode(errors="replace")
    head, digest = _head_and_digest(name, content)
    if head.startswith(_IMAGE_SIGNATURES):
        from gridlift.reading.images import ImageReader

        reader: Reader = ImageReader(name, content, digest)
    else:
        reader = PdfReader(name, content, digest, password)
    if reader.source.page_count > PAGES.most:
        reader.close()
        raise PAGES.refusal(name)
    return reader


def _named_content(file: Readable) -> tuple[str, Path | bytes]:
    if isinstance(file, str) and file.startswith(("http://", "https://")):
        raise InputError(f"{file}: gridlift fetches nothing from the web; download the file first")
    if isinstance(file, str | os.PathLike):
        return Path(file).name or str(file), Path(file)
    if isinstance(file, bytes | bytearray | memoryview):
        return UNNAMED, bytes(file)
    if not hasattr(file, "read"):
        raise InputError(
            f"a {type(file).__name__} is not a document; give one path, its bytes or an open file"
        )
    name = getattr(file, "name", None)
    name = Path(name).name if isinstance(name, str) else UNNAMED
    if isinstance(file, io.TextIOBase):
        raise InputError(f"{name}: the file is open as text; open it with mode 'rb'")
    if file.seekable():
        file.seek(0)
    return name, file.read()


def _head_and_digest(name: str, content: Path | bytes) -> tuple[bytes, str]:
    """The first bytes and the SHA-256 of what at least begins like a document."""
    try:
        with content.open("rb") if isinstance(content, Path) else io.BytesIO(content) as stream:
            head = stream.read(_HEADER_REACH + len(b"%PDF"))
            if not head:
                raise InputError(f"{name}: the file is empty; save or download it again")
            if b"%PDF" not in head and not head.startswith(_IMAGE_SIGNATURES):
                raise InputError(
                    f"{name}: this is not a PDF, PNG, JPEG or TIFF file; export or print it to PDF first"
                )
            FILE_SIZE.check(stream.seek(0, os.SEEK_END), name)
            stream.seek(0)
            return head, hashlib.file_digest(stream, "sha256").hexdigest()
    except FileNotFoundError:
        raise InputError(f"{content!s}: there is no such file; check the path") from None
    except OSError as error:
        raise InputError(
            f"{content!s}: {(error.strerror or str(error)).lower()}; give a file that you may read"
        ) from None
