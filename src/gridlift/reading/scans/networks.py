"""PaddleOCR's two networks, from the files in the rapidocr package. Pictures are grey, dark on light."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.resources import files
from itertools import pairwise, repeat
from typing import TYPE_CHECKING, Any, NamedTuple

import cv2
import numpy as np
import psutil
from numpy.typing import NDArray

from gridlift.model.errors import ModelError
from gridlift.model.extras import install_command
from gridlift.model.onnx_session import allowed_threads, session
from gridlift.reading.arrays import Flags, Floats, Indices, preceding

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Pixels = NDArray[Any]  # of 8 bits, which OpenCV's types lose track of

DETECTOR = "PP-OCRv6_det_small.onnx"
RECOGNISER = "PP-OCRv6_rec_small.onnx"
DETECTOR_STEP = 32  # pixels; each side of its input is a multiple of this
CORE_THRESHOLD = 0.3
LINE_HEIGHT = 48  # pixels of the recogniser's input
FRAME = 8  # pixels of that input for each step of its output
LONGEST_LINE = 6000  # pixels of that input; its attention grows with the square of the length
FAINT_POINT = 0.02
SQUEEZE = 0.9  # narrowing a line this much saves time and costs no accuracy
IDEOGRAPHS = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")


class Reading(NamedTuple):
    text: str
    xs: Floats  # where each character is in the picture
    chances: Floats  # that each is right

    @property
    def confidence(self) -> float:
        return float(self.chances.mean()) if self.text else 0.0


def detect(pixels: Pixels) -> Pixels:
    """A mask of the cores of the lines of text: bands along their middles, about 0.6 em thick."""
    height, width = pixels.shape
    padded = np.pad(pixels, [(0, -side % DETECTOR_STEP) for side in pixels.shape], mode="edge")
    chances = _run(_network(DETECTOR, None), padded)[0]
    return (chances[:height, :width] > CORE_THRESHOLD).astype(np.uint8)


def recognise(lines: Sequence[Pixels], *, ideographs: bool = True) -> list[Reading]:
    """Each line runs alone, on one thread: that needs no padding, and its neighbours cannot change it."""
    _alphabet()
    with ThreadPoolExecutor(allowed_threads() or psutil.cpu_count(logical=False)) as pool:
        return list(pool.map(_read, lines, repeat(ideographs)))


def _read(line: Pixels, ideographs: bool) -> Reading:
    height, width = line.shape
    frames = round(min(width * SQUEEZE * LINE_HEIGHT / height, LONGEST_LINE) / FRAME)
    size = max(frames, 3) * FRAME, LINE_HEIGHT
    method = cv2.INTER_AREA if height > LINE_HEIGHT else cv2.INTER_CUBIC
    chances = _run(_network(RECOGNISER, 1), cv2.resize(line, size, interpolation=method))
    if not ideographs:
        chances *= _western()
    best = _with_faint_points(chances.argmax(1), chances)
    firsts = (best != preceding(best, -1)).nonzero()[0]
    peaks = np.maximum.reduceat(chances[np.arange(len(best)), best], firsts)
    middles = (firsts + np.append(firsts[1:], len(best))) / 2
    shown = best[firsts] > 0
    text = "".join(_alphabet()[code] for code in best[firsts[shown]].tolist())
    return Reading(text, middles[shown] * width / len(best), peaks[shown])


def _with_faint_points(best: Indices, chances: Floats) -> Indices:
    """The network is slow to see a point that touches a digit. It keeps its low chance, so it is flagged."""
    shown = best.nonzero()[0]
    point = _alphabet().index(".")
    for before, after in pairwise(shown.tolist()):
        if after - before > 1 and (_alphabet()[best[before]] + _alphabet()[best[after]]).isdecimal():
            frame = before + 1 + chances[before + 1 : after, point].argmax()
            best[frame] = point if chances[frame, point] > FAINT_POINT else 0
    return best


def _run(network: "InferenceSession", pixels: Pixels) -> Floats:
    signal = pixels.astype(np.float32) / 127.5 - 1
    return network.run(None, {"x": np.stack([signal] * 3)[None]})[0][0]


@cache
def _alphabet() -> list[str]:
    """The first class is CTC's blank, and the last is the space."""
    listed = _network(RECOGNISER, 1).get_modelmeta().custom_metadata_map["character"]
    return ["", *listed.splitlines(), " "]


@cache
def _western() -> Flags:
    return np.array([each < "\u2e80" for each in _alphabet()])


@cache
def _network(name: str, threads: int | None) -> "InferenceSession":
    file = files("rapidocr") / "models" / name
    if not file.is_file():
        raise ModelError(f"the installed rapidocr lacks {name}; run `{install_command('ocr')}`")
    return session(file.read_bytes(), threads)
