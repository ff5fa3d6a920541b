"""What a request may say about how its file is read. Nothing here can name a path, a model or an endpoint."""

import json
import re
from typing import Any

from fastapi import UploadFile
from pydantic import BaseModel, ConfigDict, Field

from gridlift.model.errors import OptionsError
from gridlift.model.options import EngineName, Options

LONGEST_NAME = 200
JSON_FIELDS = ("regions", "columns", "template")


class Upload(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: UploadFile
    engine: EngineName | None = None
    pages: str | None = Field(default=None, examples=["1-3,7,10-"])
    password: str | None = Field(default=None, description="Held in memory only.", repr=False)
    join: bool | None = None
    locale: str | None = Field(default=None, examples=["de-DE"])
    word_coverage: float | None = None
    regions: UploadFile | str | None = Field(
        default=None, examples=['[{"page": 1, "box": [72, 100, 540, 300]}]']
    )
    columns: UploadFile | str | None = Field(default=None, examples=['{"Amount": {"type": "currency"}}'])
    template: UploadFile | str | None = Field(default=None, description="A saved template.")

    @property
    def name(self) -> str:
        base = re.split(r"[\\/]", self.file.filename or "")[-1]
        return re.sub(r"[\x00-\x1f\x7f]", " ", base)[-LONGEST_NAME:] or "document"

    def choices(self) -> dict[str, Any]:
        """The options given, without the password."""
        given = {
            name: value
            for name, value in self
            if value not in (None, "") and name not in ("file", "password")
        }
        return {name: _parsed(name, value) if name in JSON_FIELDS else value for name, value in given.items()}


def options_from(defaults: Options, choices: dict[str, Any], name: str, password: str | None) -> Options:
    secret = {"password": password} if password else {}
    return Options.of(**defaults.given() | choices | secret).for_input(name)


def _parsed(name: str, given: UploadFile | str) -> Any:
    try:
        value = json.loads(given if isinstance(given, str) else given.file.read())
    except (ValueError, RecursionError):
        value = None
    # `Options` would take a string for the path of a file.
    if not isinstance(value, list | dict):
        raise OptionsError(f"{name}: not a JSON list or object; send the content itself, not a path")
    return value
