"""The optional parts of the install."""

from importlib.util import find_spec

from gridlift.model.errors import MissingExtraError


def require(module: str, extra: str, feature: str) -> None:
    """Without loading the module, so that a run can ask before it begins."""
    if find_spec(module) is None:
        raise MissingExtraError(
            f'{feature} needs {module}; in the gridlift folder, run: pip install ".[{extra}]"'
        )
