"""The web application: its endpoints, its page, and how it answers errors."""

import mimetypes
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from gridlift.model.errors import GridliftError
from gridlift.service import document_routes, table_routes
from gridlift.service.dependencies import Service
from gridlift.service.documents import Documents
from gridlift.service.errors import BusyError, status_of
from gridlift.service.guard import Guard
from gridlift.service.reviews import Reviews
from gridlift.service.settings import Settings

PAGE = Path(__file__).parent / "page"
RETRY_AFTER = 2  # seconds


class Health(BaseModel):
    status: Literal["ok"] = "ok"


def create_app(settings: Settings, documents: Documents) -> FastAPI:
    # The interactive documentation is left out because it loads its scripts from a CDN.
    app = FastAPI(title="gridlift", version=version("gridlift"), docs_url=None, redoc_url=None)
    app.state.service = Service(settings, documents, Reviews(documents))
    # `Guard` checks the token; this only tells OpenAPI of it.
    security = [Depends(HTTPBearer(auto_error=False))] if settings.token else []
    app.include_router(document_routes.router, dependencies=security)
    app.include_router(table_routes.router, dependencies=security)
    app.get("/api/health", tags=["service"])(health)
    app.get("/", include_in_schema=False)(front_page)
    app.get("/review", include_in_schema=False)(review_page)
    mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say otherwise
    app.mount("/page", StaticFiles(directory=PAGE))
    app.exception_handler(GridliftError)(_refusal)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(OSError)(_disk_trouble)
    app.add_middleware(Guard, settings=settings)
    if settings.allowed_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.allowed_origins,
            allow_methods=["*"],
            allow_headers=["authorization"],
            expose_headers=["content-disposition", "location", "retry-after"],
        )
    return app


async def health() -> Health:
    """It needs no token."""
    return Health()


async def front_page() -> FileResponse:
    return FileResponse(PAGE / "index.html")


async def review_page() -> FileResponse:
    return FileResponse(PAGE / "review.html")


async def _refusal(request: Request, error: GridliftError) -> JSONResponse:
    headers = {"retry-after": str(RETRY_AFTER)} if isinstance(error, BusyError) else None
    return JSONResponse({"detail": str(error)}, status_of(error), headers)


async def _malformed(request: Request, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own answer repeats what was sent, which may be a password."""
    problem = error.errors()[0]
    name = ".".join(map(str, problem["loc"][1:] or problem["loc"]))
    reason = "a request cannot set this" if problem["type"] == "extra_forbidden" else problem["msg"]
    return JSONResponse({"detail": f"{name}: {reason}; see /openapi.json"}, 422)


async def _disk_trouble(request: Request, error: OSError) -> JSONResponse:
    return JSONResponse(
        {"detail": f"the server's disk failed ({error.strerror}); check its --data folder"}, 507
    )
