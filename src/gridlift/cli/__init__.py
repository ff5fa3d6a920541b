"""The `gridlift` command."""

from gridlift.cli.commands import main

__all__ = ["main"]
