"""What every request must pass before any of its body is read."""

import secrets
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridlift.model.limits import MEGABYTE
from gridlift.service.settings import Settings, is_address, is_loopback

ONE_CALL_MEGABYTES = 10
OTHER_MEGABYTES = 1

SAFE_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers, path = Headers(scope=scope), scope["path"]
        is_private = path.startswith("/api/") and path != "/api/health"
        received = 0

        async def limited_receive() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            self._check_size(received, path)
            return message

        async def safe_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if is_private else "no-cache"
                MutableHeaders(scope=message).update({**SAFE_HEADERS, "cache-control": caching})
            await send(message)

        try:
            self._check_host(headers)
            self._check_origin(headers)
            if is_private:
                self._check_token(headers)
            self._check_size(int(headers.get("content-length", 0)), path)
        except HTTPException as refusal:
            response = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            await response(scope, receive, safe_send)
        else:
            await self._app(scope, limited_receive, safe_send)

    def _check_host(self, headers: Headers) -> None:
        """A web page can point its own name at this machine, but it cannot pose as an address."""
        settings, name = self._settings, ""
        with suppress(ValueError):
            name = urlsplit(f"//{headers.get('host', '')}").hostname or ""
        is_own_address = is_loopback(name) or (is_address(name) and not is_loopback(settings.host))
        if not (is_own_address or name in map(str.lower, (settings.host, *settings.allowed_hosts))):
            raise HTTPException(403, "the service is not known by this name; start it with --allow-host NAME")

    def _check_origin(self, headers: Headers) -> None:
        origin, host = headers.get("origin"), headers["host"]
        if origin not in (None, f"http://{host}", f"https://{host}", *self._settings.allowed_origins):
            raise HTTPException(403, "pages of that origin may not call; start with --allow-origin ORIGIN")

    def _check_token(self, headers: Headers) -> None:
        token = self._settings.token
        given = headers.get("authorization", "").partition(" ")[2]
        if token and not secrets.compare_digest(given.encode(), token.encode()):
            message = "the token is missing or wrong; send the header `Authorization: Bearer TOKEN`"
            raise HTTPException(401, message, {"www-authenticate": "Bearer"})

    def _check_size(self, size: int, path: str) -> None:
        if path == "/api/extract" and self._settings.max_upload > ONE_CALL_MEGABYTES:
            limit, remedy = ONE_CALL_MEGABYTES, "send it to /api/documents"
        elif path in ("/api/extract", "/api/documents"):
            limit, remedy = self._settings.max_upload, "split the file, or raise --max-upload"
        else:
            limit, remedy = OTHER_MEGABYTES, "send less at a time"
        if size > limit * MEGABYTE:
            raise HTTPException(413, f"the request is over {limit} MB; {remedy}")
