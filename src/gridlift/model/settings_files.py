"""Files of settings, and one-line messages for what is wrong in them."""

import difflib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from pydantic import BaseModel, ValidationError

from gridlift.model.errors import OptionsError

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails


def read_settings(path: Path) -> Any:
    """The content of a JSON or YAML file."""
    import yaml

    try:
        content = path.expanduser().read_bytes()
        return json.loads(content) if path.suffix.lower() == ".json" else yaml.safe_load(content)
    except OSError as error:
        raise OptionsError(f"{path}: {error.strerror}; check the path") from None
    except json.JSONDecodeError as error:
        raise OptionsError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}); correct it") from None
    except yaml.MarkedYAMLError as error:
        # The error's own text quotes the line, which may hold a password.
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise OptionsError(f"{path}, line {line}: not valid YAML; check its indentation and quotes") from None
    except (yaml.YAMLError, ValueError):
        raise OptionsError(f"{path}: not readable as settings; save it as UTF-8 text") from None


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """The first thing wrong, by the option's name. It never repeats a value that pydantic was given."""
    problem = error.errors()[0]
    name = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        return f"unknown option '{name}'; the nearest is '{_nearest(name, model)}'"
    return f"{name}: {_reason(problem)}" if name else _reason(problem)


def _reason(problem: "ErrorDetails") -> str:
    return problem["msg"].removeprefix("Value error, ").replace("Input should", "should")


def _nearest(name: str, model: type[BaseModel]) -> str:
    def likeness(known: str) -> float:
        return max(
            difflib.SequenceMatcher(None, name.lower(), form).ratio()
            for form in (known, known.rpartition(".")[2])
        )

    return max(_option_names(model), key=likeness)


def _option_names(model: type[BaseModel]) -> Iterator[str]:
    for name, field in model.model_fields.items():
        yield name
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                yield from (f"{name}.{inner}" for inner in _option_names(kind))
