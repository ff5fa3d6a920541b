"""The Table Transformer engine, on ONNX Runtime."""

from gridlift.structure.tatr.engine import TatrEngine
from gridlift.structure.tatr.network import fetch_models

__all__ = ["TatrEngine", "fetch_models"]
