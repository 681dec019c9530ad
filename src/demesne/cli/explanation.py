"""Prints what a number is made of."""

from collections.abc import Iterator
from typing import Any

from demesne.campaign.views.view import Explanation
from demesne.cli.output import show, text


def show_explanation(explanation: Explanation) -> None:
    show(text(f"{explanation.title} {explanation.value:,}", "bold"))
    width = max((len(f"{part['amount']:+,}") for part in explanation.parts), default=0)
    for depth, part in _flattened(explanation.parts, 0):
        show(text(f"  {'    ' * depth}{part['amount']:>+{width},}  {part['label']}", "dim" if depth else ""))


def _flattened(parts: list[dict[str, Any]], depth: int) -> Iterator[tuple[int, dict[str, Any]]]:
    for part in parts:
        yield depth, part
        yield from _flattened(part["parts"], depth + 1)
