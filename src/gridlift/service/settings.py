"""What the person who starts the service decides."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path

from gridlift.model.errors import OptionsError
from gridlift.model.options import Options

SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Settings:
    data: Path
    host: str
    port: int
    jobs: int
    timeout: float  # seconds a page
    memory: int  # megabytes a worker
    max_upload: int  # megabytes
    max_queue: int
    allowed_hosts: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    token: str | None = field(default=None, repr=False)
    defaults: Options = field(default_factory=Options)

    def __post_init__(self) -> None:
        if self.token is None and not (is_loopback(self.host) and all(map(is_loopback, self.allowed_hosts))):
            raise OptionsError("other machines could reach this service; set GRIDLIFT_TOKEN to a long secret")
        if self.token is not None and not (len(self.token) >= SHORTEST_TOKEN and self.token.isascii()):
            raise OptionsError(f"the token is too weak; give {SHORTEST_TOKEN} ASCII characters or more")
        # Written otherwise, these would match no request.
        if not all(is_address(name) or re.fullmatch(r"[\w.-]+", name) for name in self.allowed_hosts):
            raise OptionsError("--allow-host takes a name alone, such as tables.example.com")
        if not all(re.fullmatch(r"[a-z-]+://[^/*A-Z]+", origin) for origin in self.allowed_origins):
            raise OptionsError("--allow-origin takes one site with no path, such as https://app.example.com")


def is_loopback(host: str) -> bool:
    return host == "localhost" or (is_address(host) and ip_address(host).is_loopback)


def is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
