"""The geometry of charts, in a box 100 across and 100 high. Templates draw them, so that they follow the theme."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from demesne.figures.panels import Lines


class Plot(NamedTuple):
    low: float
    high: float

    @classmethod
    def holding(cls, *series: Sequence[float], zero: bool = False) -> Self:
        values = [value for values in series for value in values] + [0] * zero
        low, high = min(values), max(values)
        return cls(low, high) if low < high else cls(low if zero else low - 1, high + 1)

    @classmethod
    def of(cls, panel: Lines) -> Self:
        edges = [edge for series in panel.series for band in series.bands for edge in band]
        # Lines that are compared need the room to come apart.
        return cls.holding(*edges, *(series.values for series in panel.series), zero=len(panel.series) == 1)

    def across(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 1)

    def height(self, value: float) -> float:
        return round(100 - self.across(value), 1)

    def line(self, values: Sequence[float], places: Sequence[int] = ()) -> str:
        return " ".join(self._points(values, places))

    def band(self, lower: Sequence[float], upper: Sequence[float], places: Sequence[int]) -> str:
        return " ".join([*self._points(upper, places), *reversed(self._points(lower, places))])

    def _points(self, values: Sequence[float], places: Sequence[int]) -> list[str]:
        if len(values) == 1:
            values, places = [*values, *values], ()
        places = places or range(len(values))
        span = self.holding(places)
        return [f"{span.across(place)},{self.height(value)}" for place, value in zip(places, values, strict=True)]
