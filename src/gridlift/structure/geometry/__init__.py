"""The default engine: tables from a page's words, rules and fills, judged by three small networks."""

from gridlift.structure.geometry.engine import GeometryEngine

__all__ = ["GeometryEngine"]
