"""Where an input or an output is: on a disk, or in an object store."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from gridlift.batch.s3 import SCHEME, S3Path, StorageError
from gridlift.model.errors import OptionsError
from gridlift.model.options import URL

Location = Path | S3Path


def locate(text: str) -> Location:
    """An address that is refused is not repeated, since it may hold a secret."""
    if text == "-" or text.startswith(("/dev/std", "/dev/fd/")):  # a worker has other streams than ours
        raise OptionsError(f"{text} is a pipe; save an input as a file, and leave out --out to print tables")
    if not (url := URL.match(text)):
        return Path(text)
    if url[0].lower() != SCHEME:
        raise OptionsError(f"{url[0]} addresses are not supported; give a local path or {SCHEME}BUCKET/PATH")
    key = text[url.end() :].rstrip("/")
    bucket = key.partition("/")[0]
    if not bucket or {":", "@"} & set(bucket):
        raise OptionsError(
            f"an S3 path is {SCHEME}BUCKET/PATH; set keys and the endpoint in AWS_ACCESS_KEY_ID, "
            "AWS_SECRET_ACCESS_KEY and AWS_ENDPOINT_URL"
        )
    return S3Path(key)


def identity(path: Location) -> Location:
    """A link keeps its own name, which its outputs take."""
    return path.parent.resolve() / path.name if isinstance(path, Path) else path


def is_file(path: Location) -> bool:
    return os.path.isfile(path) if isinstance(path, Path) else path.current() is not None


def size_of(path: Location) -> int:
    try:
        return path.stat().st_size if isinstance(path, Path) else path.size
    except OSError:
        return 0  # reading it will tell the cause


def etag_of(path: Location) -> str:
    return path.etag if isinstance(path, S3Path) else ""


def sha256_of(path: Location) -> str:
    """Empty for what is not a readable file."""
    with suppress(OSError, StorageError):
        if is_file(path):
            with path.open("rb") if isinstance(path, Path) else path.download() as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""
