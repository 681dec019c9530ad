"""The state with which a campaign starts."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Any

from demesne.campaign.overrides import edited
from demesne.campaign.soundness import fault
from demesne.engine.form import Form
from demesne.engine.rulings import rulings_of
from demesne.engine.silent import SilentTurn
from demesne.engine.state import World
from demesne.engine.system import System
from demesne.engine.tables import tunables
from demesne.errors import Refusal, lookup


def found(
    system: System[Any],
    seed: int,
    *,
    example: str = "",
    sheet: Form | None = None,
    name: str = "",
    preset: str = "",
    rules: Mapping[str, str | int],
    skip_themes: Collection[str],
) -> World[Any]:
    world = system.world()
    # The rules come first, because a sheet's totals are explained under them.
    preset_rules = system.presets[lookup(preset, list(system.presets), "preset")].rules if preset else {}
    for rule, value in [*preset_rules.items(), *rules.items(), ("skip_themes", ",".join(skip_themes))]:
        world, _ = edited(system, world, "", _path(system, world, rule), str(value))
    turn = SilentTurn(system, world, Random(f"{seed}|founding"))
    if sheet is None:
        chosen = lookup(example, list(system.examples), "example") if example else next(iter(system.examples))
        system.examples[chosen].found(world, turn)
    else:
        system.move_in(world, sheet, turn)
    if name:
        next(iter(world.domains.values())).name = name
    if wrong := fault(system, world):
        raise Refusal(f"That start would not work: {wrong}.")
    return world


def _path(system: System[Any], world: World[Any], rule: str) -> str:
    homes = dict.fromkeys([ruling.id for ruling in rulings_of(world.rulings)], "rulings")
    homes |= dict.fromkeys(type(world.settings).__struct_fields__, "settings")
    homes |= dict.fromkeys(tunables(system.tables), "tables")
    name = lookup(rule, list(homes), "ruling or table value")
    return f"{homes[name]}.{name}"
