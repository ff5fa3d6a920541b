"""The manifest's lines, on a disk or in an object store. One run at a time holds them."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import IO, NamedTuple

from filelock import FileLock, Timeout

from gridlift.batch.inputs import RECORDS
from gridlift.batch.lease import leased
from gridlift.batch.s3 import S3Path

MANIFEST = f"{RECORDS}/manifest.jsonl"
LOCK = f"{RECORDS}/lock"
ADDITIONS = f"{RECORDS}/additions"
REQUESTS_AT_ONCE = 16


class Manifest(NamedTuple):
    earlier: Iterable[str]
    append: Callable[[str], None]  # from any thread; the line outlasts a kill once it returns


@contextmanager
def manifest_on_disk(folder: Path, on_wait: Callable[[], None]) -> Iterator[Manifest]:
    with ExitStack() as stack:
        lock = FileLock(folder / LOCK)
        try:
            stack.enter_context(lock.acquire(blocking=False))
        except Timeout:
            on_wait()
            stack.enter_context(lock)
        file, writing = (
            stack.enter_context((folder / MANIFEST).open("a+", encoding="utf-8")),
            threading.Lock(),
        )

        def append(line: str) -> None:
            with writing:
                print(line, file=file, flush=True)

        yield Manifest(_lines_of(file), append)


def _lines_of(file: IO[str]) -> Iterator[str]:
    """Also ends a last line that a kill cut short."""
    file.seek(0)
    line = "\n"
    for line in file:
        yield line
    if not line.endswith("\n"):
        print(file=file)


@contextmanager
def manifest_in_store(folder: S3Path, on_wait: Callable[[], None]) -> Iterator[Manifest]:
    """An object cannot be appended to. Each new line is an object, until a run gathers them."""
    with leased(folder / LOCK, on_wait) as lease:
        content, numbers = _gather(folder), count()

        def append(line: str) -> None:
            lease.confirm()
            (_additions_to(content, folder) / f"{next(numbers):012}").write_bytes(f"{line}\n".encode())

        yield Manifest(content.decode().splitlines(), append)
        lease.confirm()
        _gather(folder)


def _gather(folder: S3Path) -> bytes:
    manifest = folder / MANIFEST
    content = manifest.read_bytes() if manifest.current() else b""
    additions = sorted((folder / ADDITIONS).objects_under(), key=str)
    with ThreadPool(REQUESTS_AT_ONCE) as threads:
        if new := [path for path in additions if path.parent == _additions_to(content, folder)]:
            content += b"".join(threads.map(S3Path.read_bytes, new))
            manifest.write_bytes(content)
        threads.map(S3Path.unlink, additions)
    return content


def _additions_to(content: bytes, folder: S3Path) -> S3Path:
    """Named for the manifest that they follow, so that none counts twice if a kill leaves it behind."""
    return folder / ADDITIONS / str(len(content))
