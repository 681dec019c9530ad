"""What the steward's defence is worth, with a hostile neighbour. Usage: python bench/war.py [GAMES]"""

import statistics
import sys
from random import Random
from unittest.mock import patch

from demesne.campaign.founding import found
from demesne.engine.run.silent import SilentTurn
from demesne.systems.kingdom import SYSTEM
from demesne.systems.kingdom.state import Disposition, Realm
from demesne.systems.kingdom.steward import defence

TURNS = 24


def unarmed() -> Realm:
    """The war example with no army on either side, and Pitax mustering."""
    world = found(SYSTEM, 0, example="war", rules={}, skip_themes=())
    kingdom = world.domains["kingdom"]
    kingdom.armies, kingdom.enemies = {}, {}
    kingdom.dispositions["b"] = Disposition(state="muster", strikes=world.now + 1)
    return world


def future(start: Realm, seed: int, defends: bool, turns: int = TURNS) -> tuple[bool, int, int]:
    """Whether the kingdom fell, its Size, which is then 0, and how many hexes Pitax gained."""
    world = start.clone()
    with patch.object(defence, "defend", defence.defend if defends else lambda kingdom: ()):
        SilentTurn(SYSTEM, world, Random(seed)).play(turns)
    kingdom = world.domains["kingdom"]
    lost = len(kingdom.atlas.realms) - len(start.domains["kingdom"].atlas.realms)
    return bool(kingdom.ended), 0 if kingdom.ended else len(kingdom.territory), lost


def main(games: int) -> None:
    start = unarmed()
    print("| Steward | The kingdom falls | Mean Size | Mean hexes lost to Pitax |\n|---|---|---|---|")
    for title, defends in {"Does nothing": False, "Defends": True}.items():
        futures = [future(start, seed, defends) for seed in range(games)]
        fell, size, lost = map(statistics.fmean, zip(*futures, strict=True))
        print(f"| {title} | {fell:.0%} | {size:.1f} | {lost:.1f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
