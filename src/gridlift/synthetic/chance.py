"""Seeded choices."""

import math
import random
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


class Chance(random.Random):
    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def scale(self, low: float, high: float) -> float:
        """Uniform in the logarithm, so that small values are as varied as large ones."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def count(self, low: int, high: int) -> int:
        return int(self.scale(low, high + 0.999))
