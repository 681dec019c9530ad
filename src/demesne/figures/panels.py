"""What a chart is made of. Describing one costs nothing; drawing it needs matplotlib."""

from collections.abc import Sequence
from typing import NamedTuple


class Band(NamedTuple):
    low: Sequence[float]
    high: Sequence[float]


class Series(NamedTuple):
    label: str
    values: Sequence[float]
    bands: Sequence[Band] = ()  # round the line, widest first


class Lines(NamedTuple):
    """With bands round one series, a fan chart."""

    title: str
    across: str  # what `places` are
    places: Sequence[int]
    series: Sequence[Series]
    chances: bool = False


class Mark(NamedTuple):
    label: str
    value: float
    low: float
    high: float


class Marks(NamedTuple):
    """A dot on a range for each of several things."""

    title: str
    marks: Sequence[Mark]
    chances: bool = False


class Chart(NamedTuple):
    title: str
    note: str
    panels: Sequence[Lines | Marks]
