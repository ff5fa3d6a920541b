"""Objects in S3 or a store like it. Keys and the endpoint come from AWS's own settings alone."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import IO, Any

from gridlift.model.errors import GridliftError
from gridlift.model.extras import require

SCHEME = "s3://"


class StorageError(GridliftError):
    """An object store cannot be reached, or refuses."""


class NoSuchObjectError(StorageError):
    """An object or its bucket is absent."""


class ConflictError(StorageError):
    """An object is not in the state that a conditional write expected."""


@dataclass(frozen=True, slots=True)
class S3Path:
    """The part of `Path` that a run uses. What a listing told is kept, to spare a request for each input."""

    key: str  # with its bucket
    size: int = field(default=0, compare=False)
    etag: str = field(default="", compare=False)  # changes when the content does

    def __str__(self) -> str:
        return SCHEME + self.key

    def __truediv__(self, name: str) -> "S3Path":
        return S3Path(f"{self.key}/{name}")

    @property
    def parent(self) -> "S3Path":
        return S3Path(self.key.rpartition("/")[0])

    @property
    def name(self) -> str:
        return self.key.rpartition("/")[2]

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    def current(self) -> "S3Path | None":
        """With its present size and tag; None if it is no object."""
        with suppress(NoSuchObjectError), self._store() as store:
            info = store.info(self.key)
            return _listed(info) if info["type"] == "file" else None
        return None

    def objects_under(self) -> list["S3Path"]:
        with self._store() as store:
            found = store.find(self.key, detail=True)
        return [_listed(info) for key, info in found.items() if key.startswith(f"{self.key}/")]

    def read_bytes(self) -> bytes:
        with self._store() as store:
            return store.cat_file(self.key)

    def download(self) -> io.BytesIO:
        file = io.BytesIO(self.read_bytes())
        file.name = self.name
        return file

    def write_bytes(self, content: bytes) -> None:
        """An object appears whole or not at all."""
        with self._store() as store:
            store.pipe_file(self.key, content)

    def replace_bytes(self, content: bytes, etag: str | None) -> str:
        """Only if the object has that tag, or with None only if there is none. Gives the new tag."""
        condition = {"IfMatch": etag} if etag else {"IfNoneMatch": "*"}
        with self._store() as store:
            return store.pipe_file(self.key, content, **condition)["ETag"]

    @contextmanager
    def whole_file(self) -> Iterator[IO[bytes]]:
        file = io.BytesIO()
        yield file
        self.write_bytes(file.getvalue())

    def unlink(self) -> None:
        with self._store() as store:
            store.rm_file(self.key)

    @contextmanager
    def _store(self) -> Iterator[Any]:
        require("s3fs", "s3", f"an {SCHEME} path")
        from botocore.exceptions import BotoCoreError
        from s3fs import S3FileSystem

        try:
            # Other processes write to the same folders, so no listing stays true.
            yield S3FileSystem(use_listings_cache=False)
        except (OSError, ValueError, BotoCoreError) as error:
            raise _explained(self, error) from None


def _listed(info: dict[str, Any]) -> S3Path:
    return S3Path(info["name"], info["size"], info.get("ETag", ""))


def _explained(path: S3Path, error: Exception) -> StorageError:
    """In words of our own, since the library's can quote an address with a password in it."""
    from botocore.exceptions import ConnectionError, NoCredentialsError, PartialCredentialsError

    code = getattr(error.__cause__, "response", {}).get("Error", {}).get("Code")
    if code in ("PreconditionFailed", "ConditionalRequestConflict"):
        return ConflictError(f"{path}: another run has taken over this folder; run again to resume")
    match error:
        case FileNotFoundError():
            absent = "bucket" if code == "NoSuchBucket" else "object, nor a folder of PDFs or images"
            return NoSuchObjectError(f"{path}: there is no such {absent}; check the path")
        case PermissionError():
            cause = "access is denied; check the AWS keys and the bucket's policy"
        case NoCredentialsError() | PartialCredentialsError():
            cause = "no AWS keys were found; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE"
        case ConnectionError():
            cause = "the store cannot be reached; check the network and AWS_ENDPOINT_URL"
        case ValueError() if "endpoint" in str(error):
            cause = "the store's address is malformed; write AWS_ENDPOINT_URL as https://HOST:PORT"
        case _:
            cause = (
                f"the request failed ({code or type(error).__name__}); check the path and the AWS settings"
            )
    return StorageError(f"{path}: {cause}")
