"""A run of numbers in a line of text."""

from collections.abc import Sequence

BARS = "▁▂▃▄▅▆▇█"


def sparkline(values: Sequence[float], span: tuple[float, float] | None = None, width: int = 12) -> str:
    """`span` is the values of the lowest and highest bar; by default, the least and greatest there are."""
    low, high = span or (min(values), max(values))
    if len(values) > width:
        values = [values[place * (len(values) - 1) // (width - 1)] for place in range(width)]
    return "".join(BARS[round((len(BARS) - 1) * (value - low) / (high - low or 1))] for value in values)
