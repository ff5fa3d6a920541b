"""The optional parts of the install."""

from importlib.util import find_spec

from gridlift.model.errors import MissingExtraError


def require(module: str, extra: str, feature: str) -> None:
    """Without loading the module, so that a run can ask before it begins."""
    if find_spec(module) is None:
        raise missing(module, extra, feature)


def missing(module: str | None, extra: str, feature: str) -> MissingExtraError:
    return MissingExtraError(f"{feature} needs {module}; run: {install_command(extra)}")


def install_command(extra: str) -> str:
    """It works in any folder and any shell: pip adds the extra to the gridlift that is installed."""
    return f'pip install "gridlift[{extra}]"'
