"""The endpoints for documents as wholes."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Annotated, Any

from fastapi import APIRouter, Body, Form, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field, PositiveInt

from gridlift.export.formats import write_format
from gridlift.export.json import write_json
from gridlift.model.document import Document
from gridlift.model.options import SUFFIXES, Format
from gridlift.service import tasks
from gridlift.service.dependencies import Finished, Found, Parts
from gridlift.service.downloads import MEDIA_TYPES, attachment, chunks_of, scratch_file, write_labels
from gridlift.service.history import Id
from gridlift.service.store import ORIGINAL, Entry, Status
from gridlift.service.uploads import Upload, options_from

router = APIRouter(prefix="/api", tags=["documents"])

Uploaded = Annotated[Upload, Form(media_type="multipart/form-data")]


class Progress(BaseModel):
    pages_done: int
    pages: int


class State(BaseModel):
    id: str
    name: str
    created: str
    status: Status
    progress: Progress | None = Field(description="While it is running.")
    error: str | None
    locked: bool = Field(description="Its password must be given, to read it or to draw its pages.")
    tables: int
    to_review: int
    approved: int


class StateWithResult(State):
    result: dict[str, Any] | None = Field(
        description="What `gridlift extract` writes, with corrections made."
    )


class PageView(BaseModel):
    number: int
    width: float | None
    height: float | None
    failures: list[str]


@router.post("/extract", response_model=dict[str, Any])
def extract(parts: Parts, upload: Uploaded, format: Format = "json", tidy: bool = False) -> Response:
    """Read a small file and answer with its tables. Nothing is kept."""
    options = options_from(parts.settings.defaults, upload.choices(), upload.name, upload.password)
    content = parts.documents.call(
        tasks.extract_to_bytes, upload.file.file.read(), upload.name, options, format, tidy
    )
    headers = None if format == "json" else attachment(upload.name, SUFFIXES[format])
    return Response(content, media_type=MEDIA_TYPES[format], headers=headers)


@router.post("/documents", status_code=202)
def add_document(parts: Parts, upload: Uploaded, response: Response) -> State:
    """Queue a file. It is safely on disk when this answers."""
    entry = parts.documents.accept(upload)
    response.headers["location"] = f"/api/documents/{entry.id}"
    return _state(parts, entry)


@router.get("/documents")
def list_documents(
    parts: Parts, limit: Annotated[int, Query(ge=1, le=1000)] = 100, offset: Annotated[Id, Query()] = 0
) -> list[State]:
    """The newest first."""
    return [_state(parts, entry) for entry in parts.documents.store.newest(limit, offset)]


@router.get("/documents/{id}", response_model=StateWithResult)
def get_document(parts: Parts, entry: Found, result: bool = True) -> Response:
    """With `result=false` the answer stays small."""
    head = _state(parts, entry).model_dump_json().encode().removesuffix(b"}") + b',"result":'
    body = chunks_of(_result_file(parts, entry)) if result and entry.status == "done" else [b"null"]
    return StreamingResponse(chain([head], body, [b"}"]), media_type="application/json")


@router.delete("/documents/{id}", status_code=204)
def delete_document(parts: Parts, entry: Found) -> None:
    """Remove the file, its results and its corrections."""
    parts.documents.delete(entry.id)
    parts.reviews.forget()


@router.post("/documents/{id}/password")
def give_password(
    parts: Parts, entry: Found, password: Annotated[str, Body(embed=True, min_length=1)]
) -> State:
    """Open a locked document. One that failed for want of the password is queued again."""
    parts.documents.unlock(entry, password)
    return _state(parts, parts.documents.store.get(entry.id))


@router.get("/documents/{id}/pages")
def list_pages(parts: Parts, entry: Finished) -> list[PageView]:
    """Sizes are in points, and null for a page that was not read."""
    document = parts.reviews.original(entry)
    pages = {
        number: PageView(number=number, width=None, height=None, failures=[])
        for number in range(1, document.source.page_count + 1)
    }
    for page in document.pages:
        pages[page.number].width, pages[page.number].height = page.width, page.height
    for failure in document.failures:
        pages[min(failure.page, len(pages))].failures.append(failure.message)
    return list(pages.values())


@router.get("/documents/{id}/pages/{number}", response_class=Response)
def get_page_image(
    parts: Parts,
    entry: Finished,
    number: PositiveInt,
    size: Annotated[int, Query(ge=64, le=4000, description="Pixels on the longer side.")] = 1600,
    overlay: Annotated[bool, Query(description="Draw what was found, as --overlay does.")] = False,
) -> Response:
    """The page as a PNG."""
    documents = parts.documents
    page = documents.source(entry), documents.options(entry), number
    if overlay:
        image = documents.call(tasks.draw_findings, *page, documents.store.folder(entry.id) / ORIGINAL)
    else:
        image = documents.call(tasks.draw_page, *page, size)
    return Response(image, media_type="image/png")


@router.get("/documents/{id}/exports/{format}", response_class=Response)
def export(
    parts: Parts,
    entry: Finished,
    format: Format,
    table: Annotated[Id | None, Query(description="Only the table with this id.")] = None,
    tidy: bool = False,
    original: Annotated[bool, Query(description="Every table as extracted, without corrections.")] = False,
) -> Response:
    """The tables as a file."""
    ending, file = SUFFIXES[format], scratch_file()
    if original:
        document = parts.reviews.original(entry)
    elif table is None:
        document = parts.reviews.document(entry)
    else:
        history = parts.documents.history
        version = history.get(entry.id, table)
        document = parts.reviews.document(entry, [version])
        ending = f".table-{history.current(entry.id).index(version) + 1}{ending}"
    write_format(document, format, file, tidy=tidy)
    return StreamingResponse(
        chunks_of(file), media_type=MEDIA_TYPES[format], headers=attachment(entry.name, ending)
    )


@router.get("/labels", response_class=Response)
def export_labels(parts: Parts) -> Response:
    """A ZIP for `gridlift lab`: each document beside a result that holds its approved tables."""
    documents, file = parts.documents, scratch_file()

    def labelled() -> Iterator[tuple[str, Path, Document]]:
        for entry in documents.store.newest():
            approved = [
                version for version in documents.history.current(entry.id) if version.draft.summary.approved
            ]
            if approved and not entry.has_password:
                yield entry.id, documents.source(entry), parts.reviews.document(entry, approved)

    write_labels(labelled(), file)
    return StreamingResponse(
        chunks_of(file), media_type="application/zip", headers=attachment("labels", ".zip")
    )


def _state(parts: Parts, entry: Entry) -> State:
    documents = parts.documents
    tables, to_review, approved = documents.history.counts(entry.id)
    pages = documents.progress.get(entry.id) if entry.status == "running" else None
    return State(
        **entry._asdict(),
        progress=Progress(pages_done=pages[0], pages=pages[1]) if pages else None,
        locked=documents.is_locked(entry),
        tables=tables,
        to_review=to_review,
        approved=approved,
    )


def _result_file(parts: Parts, entry: Entry) -> IO[bytes]:
    if not parts.documents.history.records(entry.id):
        return (parts.documents.store.folder(entry.id) / ORIGINAL).open("rb")
    file = scratch_file()
    write_json(parts.reviews.document(entry), file)
    return file
