"""A vision-language model behind an OpenAI-compatible endpoint gives the grid; the page gives the text."""

from gridlift.structure.vlm.endpoint import Endpoint
from gridlift.structure.vlm.engine import VlmEngine

__all__ = ["Endpoint", "VlmEngine"]
