"""Refusals, and the HTTP status of each. Every error is answered as `{"detail": "one line"}`."""

from gridlift.model.errors import GridliftError, ModelError


class NotFoundError(GridliftError):
    """There is no such document, table or correction."""


class ConflictError(GridliftError):
    """The request was made for a state of things that does not hold."""


class LockedError(GridliftError):
    """A document's password is needed."""


class TooLargeError(GridliftError):
    """A request passes a limit of size."""


class BusyError(GridliftError):
    """No more work can be accepted for now."""


STATUSES: dict[type[GridliftError], int] = {
    NotFoundError: 404,
    ConflictError: 409,
    TooLargeError: 413,
    LockedError: 423,
    BusyError: 429,
    ModelError: 503,
}


def status_of(error: Exception) -> int:
    """By default, the fault is in what was sent."""
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 422)
