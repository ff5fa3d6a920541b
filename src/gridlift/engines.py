"""The engine that the options name. Each is imported when first asked for, and built once a process."""

from functools import lru_cache

from gridlift.model.options import EngineName, Options
from gridlift.model.tatr_options import TatrOptions
from gridlift.structure.engine import Engine
from gridlift.structure.template import TemplateEngine


def engine_for(options: Options) -> Engine:
    engine = _engine(options.engine, options.tatr)
    return TemplateEngine(options.template, engine) if options.template else engine


@lru_cache(maxsize=4)
def _engine(name: EngineName, tatr: TatrOptions) -> Engine:
    match name:
        case "auto" | "geometry":
            from gridlift.structure.geometry import GeometryEngine

            return GeometryEngine()
        case "tatr":
            from gridlift.structure.tatr import TatrEngine

            return TatrEngine(tatr)
        case "careful":
            from gridlift.structure.careful import CarefulEngine

            return CarefulEngine(_engine("geometry", tatr), _engine("tatr", tatr))
