"""A Ray cluster in the place of the pool. Each Ray task hands its work to a worker of the usual kind, so the
same caps hold, and Ray retries only what a lost node took with it and never a document that crashes.

gridlift joins a cluster and starts none, and so starts no dashboard and no reporting of usage.
"""

import logging
import os
import socket
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar
from urllib.parse import urlsplit

import ray
from ray.exceptions import AuthenticationError, RayError, RaySystemError, RayTaskError

from gridlift.batch.folder import own_digest
from gridlift.batch.pool import Pool
from gridlift.model.errors import GridliftError, OptionsError, WorkerError

T = TypeVar("T")

RETRIES = 5  # of a document whose node is lost
TASKS_A_CORE = 2  # one runs while the next is checked and recorded
CONNECT_TIMEOUT = 10  # seconds

_SAME_INSTALL = "install the same gridlift, Ray and Python on every node"


class Terms(NamedTuple):
    """What a node needs to work as the caller's own machine would."""

    timeout: float
    memory: int
    log_level: int
    directory: Path
    digest: list[str]


class Cluster:
    def __init__(self, address: str, *, timeout: float, memory: int) -> None:
        _join(address)
        self.size = TASKS_A_CORE * max(1, int(ray.cluster_resources().get("CPU", 0)))
        log_level = logging.getLogger("gridlift").getEffectiveLevel()
        self._terms = ray.put(Terms(timeout, memory, log_level, Path.cwd(), own_digest()))
        self._task: Any = ray.remote(num_cpus=1, max_retries=RETRIES)(_on_node)
        self._lock = threading.Lock()
        self._closed = False

    def run(self, task: Callable[..., T], *arguments: Any) -> T:
        """As `Pool.run`, on whichever node has a core free."""
        with self._lock:
            if self._closed:  # given a task now, Ray would start a cluster of its own
                raise CancelledError
            reference = self._task.remote(self._terms, task, arguments)
            future = reference.future()
        try:
            answer = future.result()
        except RayError as error:
            raise (CancelledError() if self._closed else _explained(error)) from None
        if isinstance(answer, GridliftError):
            raise answer
        return answer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            ray.shutdown()


def _join(address: str) -> None:
    try:
        if address != "auto":  # Ray itself would keep trying for minutes
            head = urlsplit(f"//{address}")
            socket.create_connection((head.hostname, head.port or 0), CONNECT_TIMEOUT).close()
        ray.init(address, logging_level=logging.ERROR)
    except AuthenticationError:
        raise OptionsError(
            f"the Ray cluster at {address} wants its token; set RAY_AUTH_MODE=token and RAY_AUTH_TOKEN"
        ) from None
    except (OSError, ValueError):
        raise OptionsError(
            f"no Ray cluster can be joined at {address}; check the address, run `ray start` on this machine, "
            f"and {_SAME_INSTALL}"
        ) from None


def _explained(error: RayError) -> GridliftError:
    if isinstance(error, RayTaskError | RaySystemError):
        logging.getLogger(__name__).debug("a node failed", exc_info=error)
        return OptionsError(f"a Ray node cannot run gridlift; {_SAME_INSTALL}")
    return WorkerError(f"Ray gave up on it ({type(error).__name__}); check the cluster, and run again")


def _on_node(terms: Terms, task: Callable[..., T], arguments: tuple[Any, ...]) -> T | GridliftError:
    """An error is returned, since Ray would wrap one that is raised in a traceback."""
    if terms.digest != own_digest():
        return OptionsError(f"the Ray node {socket.gethostname()} has another gridlift; {_SAME_INSTALL}")
    logging.getLogger("gridlift").setLevel(terms.log_level)
    with suppress(OSError):  # a run on S3 alone needs no shared disk
        os.chdir(terms.directory)
    try:
        return _pool(terms.timeout, terms.memory).run(task, *arguments)
    except GridliftError as error:
        return error


@cache
def _pool(timeout: float, memory: int) -> Pool:
    """Its worker stays warm between tasks, and ends with Ray's process."""
    return Pool(1, timeout=timeout, memory=memory)
