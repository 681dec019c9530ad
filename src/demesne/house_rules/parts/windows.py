"""Windows for house actions, in the phases that have none of their own, such as a kingdom's Upkeep."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from demesne.engine.actions import Action
from demesne.engine.state import Domain
from demesne.engine.steps import Step, window
from demesne.house_rules.compiling import HouseRuleAction
from demesne.house_rules.names import Names


def open_windows(names: Names, steps: list[Step[Any]], actions: Iterable[type[Action[Any]]]) -> None:
    """Each comes as its phase begins."""
    added = [action for action in actions if issubclass(action, HouseRuleAction)]
    for name, phase in names.new_windows.items():
        if kinds := [kind for kind in added if name in kind.windows]:
            place = next(place for place, step in enumerate(steps) if step.phase == phase)
            steps.insert(place, window(phase, name, f"Take any actions before {phase}.", partial(_any_open, kinds)))


def _any_open(kinds: list[type[HouseRuleAction]], domain: Domain) -> bool:
    """The turn does not stop where there is nothing to choose."""
    return not domain.ended and any(way.refusal(domain) is None for kind in kinds for way in kind._ways())
