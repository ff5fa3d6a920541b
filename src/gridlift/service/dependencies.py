"""What endpoints are handed."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from gridlift.service.documents import Documents
from gridlift.service.history import Id, Version
from gridlift.service.reviews import Reviews
from gridlift.service.settings import Settings
from gridlift.service.store import Entry


class Service(NamedTuple):
    settings: Settings
    documents: Documents
    reviews: Reviews


async def _service(request: Request) -> Service:
    return request.app.state.service


Parts = Annotated[Service, Depends(_service)]


def _found(parts: Parts, id: str) -> Entry:
    return parts.documents.store.get(id)


def _finished(parts: Parts, id: str) -> Entry:
    return parts.documents.finished(id)


Found = Annotated[Entry, Depends(_found)]
Finished = Annotated[Entry, Depends(_finished)]


def _current(parts: Parts, entry: Finished, table: Id) -> Version:
    return parts.documents.history.get(entry.id, table)


Current = Annotated[Version, Depends(_current)]
