"""Settings of the vision-model engine. The key is not among them, so no record of the options can hold it."""

import os
from typing import Any, Literal
from urllib.parse import parse_qs, urlsplit

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

KEY_VARIABLE = "GRIDLIFT_VLM_API_KEY"
VARIABLES = {"url": "GRIDLIFT_VLM_URL", "model": "GRIDLIFT_VLM_MODEL"}
LONGEST_PAUSE = 30.0  # seconds between two tries

Markup = Literal["html", "otsl"]


class VlmOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True, defer_build=True)

    url: str
    model: str
    markup: Markup | None = None  # what to ask for; by default, what the model's name suggests
    prompt: str | None = None
    longest_side: int = Field(default=1024, ge=128, le=4096)  # of the picture, in pixels
    max_tokens: int = Field(default=4096, ge=1)
    timeout: float = Field(default=120, gt=0, le=3600)  # seconds a try
    retries: int = Field(default=2, ge=0, le=10)
    concurrency: int = Field(default=2, ge=1, le=64)

    @model_validator(mode="before")
    @classmethod
    def _with_environment(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        if given.keys() & {"key", "api_key"}:
            raise ValueError(f"the key is no option; set {KEY_VARIABLE} in the environment")
        named = {name: given.get(name) or os.environ.get(variable) for name, variable in VARIABLES.items()}
        for name, variable in VARIABLES.items():
            if not named[name]:
                raise ValueError(f"no {name} is named; give --vlm-{name} or vlm.{name}, or set {variable}")
        return given | named

    @field_validator("url")
    @classmethod
    def _is_an_endpoint(cls, url: str) -> str:
        parts = urlsplit(url.strip())
        if "@" in parts.netloc or parse_qs(parts.query, keep_blank_values=True).keys() - {"api-version"}:
            raise ValueError(
                f"may hold no password, and no query but api-version; a key goes in {KEY_VARIABLE}"
            )
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("should be an address such as http://localhost:8080/v1")
        return parts.geturl()

    @property
    def asked_markup(self) -> Markup:
        return self.markup or ("otsl" if "docling" in self.model.lower() else "html")

    @property
    def longest_wait(self) -> float:
        """For one table, in seconds."""
        return self.timeout + self.retries * (LONGEST_PAUSE + self.timeout)
