"""The checks that the GM can call on a kingdom to make."""

from functools import partial
from typing import Annotated

from demesne.engine.kit import called_checks
from demesne.engine.kit.called_checks import Called
from demesne.engine.turn import Test, Turn
from demesne.systems.kingdom.derived.council import named, serving
from demesne.systems.kingdom.rules import checks
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import SCORES

SKILL_DC = 20


def _checks(kingdom: Kingdom) -> dict[str, Called]:
    found = {}
    for name in SCORES:
        spends, roll = (name, f"{name}_checks", "control_dc"), partial(checks.roll, kingdom)
        found[name] = Called(checks.kingdom_test(kingdom, name), spends, roll)
        for town in kingdom.towns.values():
            if kingdom.has(local := f"{name}_checks:{town.id}"):
                test = checks.in_town(kingdom, checks.kingdom_test(kingdom, name, purpose=f"in {town.name}"), local)
                found[f"{name}_in_{town.id}"] = Called(test, (*spends, local), roll)
    for role, leader in kingdom.leaders.items():
        if serving(kingdom, role):
            skill = leader.abilities.get("cha", 0) if leader.diplomacy is None else leader.diplomacy
            test = Test(f"Diplomacy ({named(kingdom, role)})", skill, SKILL_DC)
            found[f"diplomacy_{role}"] = Called(test, roll=partial(_speak, kingdom, role, skill))
    if kingdom.explorers:
        found["explorers"] = Called(Test("The explorers' Survival", kingdom.explorers.survival, SKILL_DC))
    return found


def _speak(kingdom: Kingdom, role: str, assumed: int, turn: Turn, test: Test) -> None:
    """The leader's own modifier may have to be asked for first."""
    checks.diplomacy(kingdom, turn, role, test.dc, test.bonus - assumed)


class CallCheck(called_checks.CallCheck[Kingdom], frozen=True):
    """Have the players roll Economy, Loyalty, Stability or a leader's Diplomacy. What follows is up to you."""

    checks = _checks
    check: Annotated[str, called_checks.check_field(_checks)]
