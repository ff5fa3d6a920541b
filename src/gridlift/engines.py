"""The engine that the options name. Each is imported when first asked for, and built once a process."""

from functools import lru_cache

from gridlift.model.options import EngineName, Options
from gridlift.model.tatr_options import TatrOptions
from gridlift.model.vlm_options import VlmOptions
from gridlift.structure.engine import Engine
from gridlift.structure.template import TemplateEngine


def engine_for(options: Options) -> Engine:
    engine = _engine(options.engine, options.tatr, options.vlm)
    return TemplateEngine(options.template, engine) if options.template else engine


def judge_of_content() -> Engine:
    """Tells tables from prose within a block, whichever engine reads them."""
    return engine_for(Options(engine="geometry"))


@lru_cache(maxsize=4)
def _engine(name: EngineName, tatr: TatrOptions, vlm: VlmOptions | None = None) -> Engine:
    match name:
        case "auto" | "geometry":
            from gridlift.structure.geometry import GeometryEngine

            return GeometryEngine()
        case "tatr":
            from gridlift.structure.tatr import TatrEngine

            return TatrEngine(tatr)
        case "vlm":
            from gridlift.structure.vlm import Endpoint, VlmEngine

            assert vlm
            return VlmEngine(vlm, Endpoint(vlm), _engine("auto", tatr))
        case "careful":
            from gridlift.structure.careful import CarefulEngine

            return CarefulEngine(_engine("geometry", tatr), _engine("tatr", tatr))
