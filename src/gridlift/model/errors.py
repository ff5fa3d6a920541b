"""Every message is one line that gives the cause and the remedy."""


class GridliftError(Exception):
    """The base of every error that gridlift raises on purpose."""


class OptionsError(GridliftError):
    """An option, or a file of options, regions or blocks, is wrong."""


class InputError(GridliftError):
    """A document cannot be read at all."""


class PasswordError(InputError):
    """A document is locked, and the password is missing or wrong."""


class PageError(GridliftError):
    """One page cannot be read; the others can."""


class CorrectionError(GridliftError):
    """A correction cannot be made to this table."""


class ExportError(GridliftError):
    """A result cannot be written."""


class WorkerError(GridliftError):
    """The process that was reading a document crashed, or passed its limit of time or memory."""


class ModelError(GridliftError):
    """A model's weights cannot be had or used."""


class MissingExtraError(GridliftError):
    """A feature needs an optional part of the install."""


def describe_fault(error: Exception) -> str:
    """For an error that nothing raised on purpose."""
    return f"a fault in gridlift ({error!r}); please report it, with what --verbose prints"
