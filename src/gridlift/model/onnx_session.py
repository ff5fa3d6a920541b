"""Loading a network into ONNX Runtime."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from onnxruntime import InferenceSession


def allowed_threads() -> int | None:
    """None for every core."""
    return int(os.environ.get("OMP_NUM_THREADS", "").split(",")[0] or 0) or None


def session(graph: Path | bytes, threads: int | None) -> "InferenceSession":
    # ONNX Runtime reports its use to its maker unless this is set before it loads.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = threads or allowed_threads() or 0
    settings.enable_mem_pattern = False  # it would keep a plan for each size of picture
    settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(graph, settings, providers=["CPUExecutionProvider"])
