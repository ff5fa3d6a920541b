"""Running the service until it is told to stop."""

import signal
import socket
from collections.abc import Callable
from contextlib import closing, suppress

import python_multipart  # noqa: F401  (FastAPI would miss it only later, and less clearly)
import uvicorn

from gridlift.model.errors import OptionsError
from gridlift.service.app import create_app
from gridlift.service.database import open_database
from gridlift.service.documents import Documents
from gridlift.service.settings import Settings

GRACE = 5  # seconds that requests have to finish, at the end


def serve(settings: Settings, on_ready: Callable[[str], None]) -> None:
    """`on_ready` is given the service's address."""
    with (
        open_database(settings.data) as database,
        _listener(settings.host, settings.port) as listener,
        closing(Documents(settings, database)) as documents,
    ):
        documents.start()
        # No access log: a client might put a password in an address.
        config = uvicorn.Config(
            create_app(settings, documents),
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=GRACE,
        )
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        # Uvicorn raises the signal again once it has stopped, and the workers are yet to be closed.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            on_ready(f"http://{host}:{listener.getsockname()[1]}")
            uvicorn.Server(config).run([listener])


def _listener(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise OptionsError(
            f"cannot listen on {host}:{port} ({error.strerror}); choose another --port"
        ) from None
    # Otherwise an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
