"""The three trained networks, which `gridlift lab train-scorers` builds."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from gridlift.model.onnx_session import session
from gridlift.structure.geometry.cells import SlotVerdicts
from gridlift.structure.geometry.evidence import Floats
from gridlift.structure.geometry.gutters import Gutters, gutter_evidence
from gridlift.structure.geometry.lines import Lines
from gridlift.structure.geometry.phrases import Phrases
from gridlift.structure.geometry.regions import Verdicts
from gridlift.structure.geometry.slots import slot_evidence

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

WEIGHTS = Path(__file__).with_name("weights")


class Scorers:
    def __init__(self, folder: Path = WEIGHTS) -> None:
        self._folder = folder

    def phrases(self, phrases: Phrases) -> Verdicts:
        return Verdicts(
            *self._phrases.run(None, phrases.evidence._asdict() | {"neighbours": phrases.neighbours})
        )

    def gutters(self, lines: Lines, gutters: Gutters) -> Floats:
        """The log-odds that each gutter parts two columns, and that it parts the same two as the last did."""
        if not len(gutters.xs):
            return np.empty((2, 0), np.float32)
        return self._gutters.run(None, gutter_evidence(lines, gutters)._asdict())[0].T

    def slots(self, lines: Lines, borders: Floats) -> SlotVerdicts:
        by_line, by_slot = self._slots.run(None, slot_evidence(lines, borders)._asdict())
        return SlotVerdicts(*by_line.T, *by_slot.transpose(2, 0, 1))

    @cached_property
    def _phrases(self) -> "InferenceSession":
        return self._session("phrases")

    @cached_property
    def _gutters(self) -> "InferenceSession":
        return self._session("gutters")

    @cached_property
    def _slots(self) -> "InferenceSession":
        return self._session("slots")

    def _session(self, name: str) -> "InferenceSession":
        # These networks are too small to gain from a second thread.
        return session(self._folder / f"{name}.onnx", threads=1)
