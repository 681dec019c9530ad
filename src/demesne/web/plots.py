"""The geometry of small charts, in a box 100 across and 100 high. Templates draw them, so that they follow the theme."""

from collections.abc import Sequence
from typing import NamedTuple


class Plot(NamedTuple):
    low: float
    high: float

    @classmethod
    def holding(cls, *series: Sequence[float], zero: bool = False) -> "Plot":
        values = [value for values in series for value in values] + [0] * zero
        low, high = min(values), max(values)
        return cls(low, high) if low < high else cls(low if zero else low - 1, high + 1)

    def across(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 1)

    def height(self, value: float) -> float:
        return round(100 - self.across(value), 1)

    def line(self, values: Sequence[float]) -> str:
        return " ".join(self._points(values))

    def band(self, lower: Sequence[float], upper: Sequence[float]) -> str:
        return " ".join([*self._points(upper), *reversed(self._points(lower))])

    def _points(self, values: Sequence[float]) -> list[str]:
        values = values if len(values) > 1 else [*values, *values]
        return [f"{100 * n / (len(values) - 1):.1f},{self.height(value)}" for n, value in enumerate(values)]
