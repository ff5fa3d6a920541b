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


class ModelError(GridliftError):
    """A model's weights cannot be had or used."""


class MissingExtraError(GridliftError):
    """A feature needs an optional part of the install."""
