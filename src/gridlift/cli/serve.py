"""`gridlift serve`: from flags to a running service."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gridlift.batch.pool import usable_cores
from gridlift.batch.worker import set_up_process
from gridlift.cli.messages import say
from gridlift.model.extras import missing
from gridlift.model.options import Options, WorkerOptions
from gridlift.service.settings import Settings


def serve_command(
    config: Path | None,
    jobs: int | None,
    timeout: float | None,
    memory: int | None,
    allow_host: Sequence[str] | None,
    allow_origin: Sequence[str] | None,
    verbose: bool,
    **flags: Any,
) -> None:
    try:
        from gridlift.service.server import serve
    except ModuleNotFoundError as error:
        raise missing(error.name, "serve", "the service") from None
    set_up_process(logging.DEBUG if verbose else logging.WARNING)
    given = {"jobs": jobs, "timeout": timeout, "memory": memory}
    limits = WorkerOptions.of(config, **{name: value for name, value in given.items() if value is not None})
    settings = Settings(
        **flags,
        jobs=limits.jobs or usable_cores(),
        timeout=limits.timeout,
        memory=limits.memory,
        allowed_hosts=tuple(allow_host or ()),
        allowed_origins=tuple(origin.rstrip("/") for origin in allow_origin or ()),
        defaults=Options.of(config),
    )
    serve(settings, lambda address: say(f"Serving on {address}, with its data in {settings.data}"))
