"""Conquered land is restless until three Loyalty checks in a row have passed."""

from demesne.engine.lines import NOTABLE
from demesne.engine.state import free_id
from demesne.engine.turn import Turn
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.state import Kingdom, Subjugation
from demesne.systems.kingdom.tables import LOYALTY

NEEDED = 3
HEXES_A_POINT = 5  # of DC


def begin(kingdom: Kingdom, turn: Turn, name: str, size: int) -> None:
    key = free_id(name, kingdom.subjugations)
    kingdom.subjugations[key] = Subjugation(name=name, size=size)
    _test(kingdom, turn, key)


def hold_conquests(kingdom: Kingdom, turn: Turn) -> None:
    for key in list(kingdom.subjugations):
        _test(kingdom, turn, key)


def _test(kingdom: Kingdom, turn: Turn, key: str) -> None:
    land = kingdom.subjugations[key]
    if check(kingdom, turn, LOYALTY, purpose=f"to hold {land.name}", harder=land.size // HEXES_A_POINT).passed:
        land.successes += 1
    else:
        land.successes = 0
        kingdom.stir(turn.roll("1d4", f"Unrest in {land.name}"))
    if land.successes >= NEEDED:
        del kingdom.subjugations[key]
        turn.highlight(f"The people of {land.name} accept their new rulers.", NOTABLE)
