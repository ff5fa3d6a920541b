"""Folders on the tests' S3 server."""

import json
from pathlib import Path

from gridlift.batch.manifest import MANIFEST


def upload(folder, to):
    for path in filter(Path.is_file, folder.rglob("*")):
        (to / path.relative_to(folder).as_posix()).write_bytes(path.read_bytes())
    return to


def objects_in(folder):
    return {path.name: path.read_bytes() for path in folder.objects_under() if path.parent == folder}


def last_lines(folder):
    """Of a folder's manifest, on a disk or in S3, by stem."""
    return {line["stem"]: line for line in map(json.loads, (folder / MANIFEST).read_bytes().splitlines())}
