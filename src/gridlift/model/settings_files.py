"""Files of settings, and one-line messages for what is wrong in them."""

import difflib
import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from gridlift.model.errors import OptionsError

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

M = TypeVar("M", bound=BaseModel)

_NOT_TEXT = "not readable as text; save it as UTF-8"
_WITHOUT_ITS_GROUP = 0.85  # so that `page` is taken for `pages`, and not for `template.page`
_GROUP = "should be a group of entries, such as {name: value}"
_WRONG_SHAPES = {
    "model_type": _GROUP,
    "dict_type": _GROUP,
    "tuple_type": "should be a list, in [square brackets]",
    "missing": "is missing",
}


def expanded(path: str | Path) -> Path:
    """`Path.expanduser` raises for `~name` where there is no such user; a shell leaves it as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_as(model: type[M], path: Path, otherwise: str) -> M:
    """A file's content, checked. `otherwise` is said of one that is empty or of quite another shape."""
    try:
        return model.model_validate(read_settings(path))
    except ValidationError as error:
        problem = error.errors()[0]
        is_other_shape = len(problem["loc"]) <= 1 and problem["type"] in _WRONG_SHAPES
        raise OptionsError(f"{path}: {otherwise if is_other_shape else explain(error, model)}") from None


def read_settings(path: Path) -> Any:
    """The content of a JSON or YAML file; None if it is empty."""
    try:
        content = expanded(path).read_bytes()
        if path.suffix.lower() == ".json" and content.strip():
            return json.loads(content, object_pairs_hook=_each_key_once)
        return _from_yaml(content)
    except OSError as error:
        raise OptionsError(f"{path}: {error.strerror}; check the path") from None
    except json.JSONDecodeError as error:
        remedy = "JSON allows no comments and no comma before a closing bracket"
        raise OptionsError(f"{path}: line {error.lineno}: not valid JSON ({error.msg}); {remedy}") from None
    except UnicodeError:
        raise OptionsError(f"{path}: {_NOT_TEXT}") from None
    except ValueError as error:
        raise OptionsError(f"{path}: {error}") from None


def _from_yaml(content: bytes) -> Any:
    import yaml

    class TextLoader(yaml.SafeLoader):
        """Leaves it to each option to read its value: YAML would take the password 012345 for octal."""

        def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
            _each_key_once([(str(key.value), None) for key, _ in node.value])
            return super().construct_mapping(node, deep)

    TextLoader.yaml_implicit_resolvers = {
        first: [resolver for resolver in resolvers if resolver[0].endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }
    try:
        return yaml.load(content, TextLoader)
    except yaml.MarkedYAMLError as error:
        # The error's own text quotes the line, which may hold a password.
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        remedy = (
            "use plain spaces, not tabs, to indent and after each colon, and put odd values in single quotes"
        )
        raise ValueError(f"line {line}: not valid YAML; {remedy}") from None
    except yaml.YAMLError:
        raise ValueError(_NOT_TEXT) from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"'{key}' is given twice; merge the two entries")
    return dict(pairs)


def with_paths_from(folder: Path, settings: dict[str, Any], names: set[str]) -> dict[str, Any]:
    def anchored(name: str, value: Any) -> Any:
        if isinstance(value, dict):
            inner = {each.partition(".")[2] for each in names if each.startswith(f"{name}.")}
            return with_paths_from(folder, value, inner)
        return folder / expanded(value) if name in names and isinstance(value, str) else value

    return {name: anchored(name, value) for name, value in settings.items()}


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """The first thing wrong, by the option's name. It never repeats a value that pydantic was given."""
    problem = error.errors()[0]
    name = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        return f"unknown option '{name}'; the nearest is '{_nearest(name, model)}'"
    return f"{name}: {_reason(problem)}" if name else _reason(problem)


def _reason(problem: "ErrorDetails") -> str:
    told = problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
    return _WRONG_SHAPES.get(problem["type"], told)


def _nearest(name: str, model: type[BaseModel]) -> str:
    def likeness(known: str) -> float:
        whole, last = (
            difflib.SequenceMatcher(None, name.lower(), form).ratio()
            for form in (known, known.rpartition(".")[2])
        )
        return max(whole, _WITHOUT_ITS_GROUP * last)

    return max(_option_names(model), key=likeness)


def _option_names(model: type[BaseModel]) -> Iterator[str]:
    for name, field in model.model_fields.items():
        yield name
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                yield from (f"{name}.{inner}" for inner in _option_names(kind))
