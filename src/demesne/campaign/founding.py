"""The state with which a campaign starts."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Any

from demesne.campaign.overrides import edited, rule_homes
from demesne.campaign.soundness import fault
from demesne.engine.form import Form
from demesne.engine.silent import SilentTurn
from demesne.engine.state import World
from demesne.engine.system import System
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
    world, homes = system.world(), rule_homes(system)
    # The rules come first, because a sheet's totals are explained under them.
    preset_rules = system.presets[lookup(preset, list(system.presets), "preset")].rules if preset else {}
    for rule, value in [*preset_rules.items(), *rules.items(), ("skip_themes", ",".join(skip_themes))]:
        known = lookup(rule, list(homes), "ruling or table value")
        world, _ = edited(system, world, "", f"{homes[known]}.{known}", str(value))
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
