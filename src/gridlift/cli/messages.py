"""Lines for the person at the terminal."""

import re
import sys

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def say(line: str) -> None:
    print(printable(line), file=sys.stderr)


def printable(text: str) -> str:
    """A document's text and name must not steer the terminal."""
    return _CONTROLS.sub(" ", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
