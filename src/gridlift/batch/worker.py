"""A worker process: it takes tasks from standard input and answers on standard output."""

import gc
import logging
import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from typing import IO, Any, TypeVar

from gridlift.model.errors import GridliftError, WorkerError, describe_fault

T = TypeVar("T")
Report = Callable[[int, int], None]  # takes how much is done, and of how much

log = logging.getLogger("gridlift.worker")


def send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def attempt(task: Callable[..., T], *arguments: Any) -> T:
    """Whatever goes wrong comes out as a `GridliftError`."""
    try:
        return task(*arguments)
    except GridliftError:
        raise
    except MemoryError:
        raise WorkerError("the machine ran out of memory; read fewer --pages at a time") from None
    except Exception as error:
        log.debug("a task failed", exc_info=True)
        raise WorkerError(describe_fault(error)) from error


def set_up_process(log_level: int) -> None:
    """For a process that is gridlift's own, not a caller's."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("gridlift").setLevel(log_level)
    # Cells are many, long-lived and free of cycles; by default, searching them takes a quarter of the time.
    gc.set_threshold(50_000)
    # NumPy would start a thread for each core, which no work here uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _listen(pipe: IO[bytes], requests: queue.SimpleQueue[Any]) -> None:
    """The pipe ends when the parent does, however it dies, and the work stops with it."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    except EOFError:
        pass
    except Exception:
        log.exception("a task could not be received")
    os._exit(1)


def serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not land among the replies
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(os.fdopen(os.dup(0), "rb"), requests), daemon=True).start()

    def reply(kind: str, content: object) -> None:
        try:
            send((kind, content), replies)
        except BrokenPipeError:
            os._exit(1)

    while True:
        task, arguments = requests.get()
        try:
            reply("result", attempt(task, *arguments, lambda *progress: reply("progress", progress)))
        except GridliftError as error:
            reply("error", error)


if __name__ == "__main__":
    set_up_process(int(sys.argv[1]))
    serve()
