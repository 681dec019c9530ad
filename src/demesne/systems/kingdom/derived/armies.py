"""An army's stat block, each figure as a list of parts. Ours and the enemy's are worked out alike."""

import re
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from demesne.engine.stats import Part, group, total
from demesne.engine.typed import titled
from demesne.systems.kingdom.derived.commanders import command_parts, commander_name, leadership
from demesne.systems.kingdom.state import Army, Kingdom, Rating
from demesne.systems.kingdom.tables import Bonus, Trait

FRACTIONS = ("1/8", "1/6", "1/4", "1/3", "1/2")
BASIC_TACTICS = ("standard", "withdraw")  # every army knows them
HIRED_WEEKLY, HIRED_RESERVE = 3, 1
MEDIUM_SCALE = 24
BEST_MORALE = 4


class Held(NamedTuple):
    """A trait as one army has it."""

    id: str
    trait: Trait
    times: int = 1  # what its figures are multiplied by


def stepped(rating: Rating | str, steps: int) -> Rating | None:
    """So many steps along 1/8, 1/6, 1/4, 1/3, 1/2, 1, 2, 3... Below 1/8 there is nothing."""
    rung = (FRACTIONS.index(str(rating)) - 4 if rating in FRACTIONS else int(rating)) + steps
    found: Any = rung if rung > 0 else FRACTIONS[rung + 4] if rung >= -4 else None
    return found  # type: ignore[no-any-return]


def every_army(kingdom: Kingdom) -> dict[str, Army]:
    return kingdom.armies | kingdom.enemies


def is_ours(kingdom: Kingdom, army: Army) -> bool:
    return any(army is each for each in kingdom.armies.values())


def details(army: Army, ability: str) -> list[str]:
    """What follows an ability's name, once for each time that the army has it: the "fear" of "immunity:fear"."""
    return [detail for name, _, detail in (each.partition(":") for each in army.abilities) if name == ability]


def number(army: Army, ability: str) -> int:
    """The N of an ability such as bravery or regeneration; 0 without it."""
    return max((int(detail or 1) for detail in details(army, ability)), default=0)


def traits(kingdom: Kingdom, army: Army) -> list[Held]:
    """Its resources, its abilities and its commander's boons. Tactics are used one at a time, so are left out."""
    tables, commander = kingdom.tables, army.commander
    held = [Held(name, tables.resources[name]) for name in army.resources]
    for name in dict.fromkeys(each.partition(":")[0] for each in army.abilities):
        ability = tables.abilities[name]
        times = number(army, name) if ability.times == "number" else army.might if ability.times else 1
        held.append(Held(name, ability, times))
    for name in () if commander.absent else commander.boons:
        boon = tables.boons[name]
        if not boon.needs or boon.needs in _marks(army, held):
            held.append(Held(name, boon, 2 if 0 < boon.greater_at <= leadership(kingdom, commander) else 1))
    return held


def marks(kingdom: Kingdom, army: Army) -> set[str]:
    """All that it has or counts as. The situation "against_X" holds when X is among its enemy's marks."""
    return _marks(army, traits(kingdom, army))


def _marks(army: Army, held: Iterable[Held]) -> set[str]:
    found = {"ranged"} if army.ranged else set()
    for name, trait, _ in held:
        found |= {name, *trait.counts_as, *["ranged"] * trait.ranged}
    evil = army.alignment.endswith("E")
    implied = {
        "unmounted": "mounted" not in found,
        "living": found.isdisjoint(("undead", "construct")),
        "evil": evil,
        "unholy": evil and ("undead" in found or "outsider" in army.creature.lower()),
        "rocks": "siege_engines" in found,
    }
    return found | {name for name, holds in implied.items() if holds}


def immunities(kingdom: Kingdom, army: Army) -> set[str]:
    return {*details(army, "immunity"), *(name for each in traits(kingdom, army) for name in each.trait.immune)}


def in_effect(trait: Trait, situation: Collection[str]) -> Iterator[Bonus]:
    yield trait
    yield from (bonus for when, bonus in trait.when.items() if all(each in situation for each in situations(when)))


@cache
def situations(when: str) -> list[str]:
    """Those that a key of `Trait.when` joins."""
    return re.split("_and_(?!run)", when)


def bonuses(held: Iterable[Held], figure: str, situation: Collection[str] = ()) -> list[Part]:
    """What these traits add to one figure of a `Bonus`, such as "om", in a situation such as {"melee"}."""
    parts = (
        Part(trait.name, times * sum(getattr(bonus, figure) for bonus in in_effect(trait, situation)))
        for _, trait, times in held
    )
    return [part for part in parts if part.amount]


def constant(kingdom: Kingdom, army: Army, figure: str) -> list[Part]:
    """What counts in any situation, without being called on."""
    return bonuses((each for each in traits(kingdom, army) if not each.trait.once), figure)


def base_parts(army: Army, figure: str) -> list[Part]:
    """Of "om" or "dv", before any trait."""
    extras = Part("As printed", army.printed.get(figure, 0)), Part("Disease", -army.sickness)
    return [
        *[Part("Base", 10)] * (figure == "dv"),
        Part(f"ACR {army.acr}", army.might),
        *(p for p in extras if p.amount),
    ]


def om_parts(kingdom: Kingdom, army: Army) -> list[Part]:
    return [*base_parts(army, "om"), *constant(kingdom, army, "om")]


def dv_parts(kingdom: Kingdom, army: Army) -> list[Part]:
    return [*base_parts(army, "dv"), *constant(kingdom, army, "dv")]


def hp_parts(army: Army) -> list[Part]:
    printed, each = army.printed.get("hp", 0), (int(army.hit_die[1:]) + 1) / 2
    rolled = Part(f"ACR {army.acr} × {each} ({army.hit_die})", army.full_hp - printed)
    return [rolled, Part("As printed", printed), Part("Wounds", army.hp - army.full_hp)]


def morale(kingdom: Kingdom, army: Army) -> int:
    return army.morale - 2 * (kingdom.arrears and is_ours(kingdom, army))


def base_morale_parts(kingdom: Kingdom, army: Army) -> list[Part]:
    """Of a Morale check, before any trait."""
    ours = is_ours(kingdom, army)
    return [
        Part("Morale", army.morale),
        Part("Pay in arrears", -2 * (ours and kingdom.arrears)),
        Part("An omen of war", 2 * (ours and kingdom.has("war_omen"))),
        group(f"Led by {commander_name(army.commander)}", command_parts(kingdom, army.commander)),
    ]


def morale_parts(kingdom: Kingdom, army: Army) -> list[Part]:
    return [*base_morale_parts(kingdom, army), *constant(kingdom, army, "morale")]


def tactic_limit(kingdom: Kingdom, army: Army) -> int:
    return army.might // 2 + army.extra_tactics + sum(each.trait.extra_tactics for each in traits(kingdom, army))


def usable_tactics(kingdom: Kingdom, army: Army) -> list[str]:
    has = marks(kingdom, army) | {""}
    if "mindless" in has:
        return ["standard"]
    return [name for name in (*BASIC_TACTICS, *army.tactics) if kingdom.tables.tactics[name].needs in has]


def tactics_to_learn(kingdom: Kingdom, army: Army) -> list[str]:
    """Those that it could take up, whether or not it has room for one."""
    has, known = marks(kingdom, army) | {""}, (*BASIC_TACTICS, *army.tactics)
    tactics = {} if "mindless" in has else kingdom.tables.tactics
    return [name for name, tactic in tactics.items() if name not in known and tactic.needs in has]


def scaled(kingdom: Kingdom, army: Army, resource: str, figure: str) -> int:
    """A resource's "cost", "weekly" or "per_use" for an army of this size; for one, if they are bought singly."""
    row = kingdom.tables.resources[resource]
    amount = getattr(row, figure) * (Fraction(army.mount_cr) if (resource, figure) == ("mounts", "cost") else 1)
    scale = MEDIUM_SCALE if row.each else kingdom.tables.army_sizes[army.size].scale
    return max(1, int(amount * scale // MEDIUM_SCALE)) if amount else 0


def resource_parts(kingdom: Kingdom, army: Army, figure: str) -> list[Part]:
    return [
        Part(kingdom.tables.resources[name].name, count * scaled(kingdom, army, name, figure))
        for name, count in army.resources.items()
    ]


def weekly_parts(kingdom: Kingdom, army: Army) -> list[Part]:
    """Its Consumption: paid each week in the field, and once a turn in reserve."""
    troops = Part(f"Half of ACR {army.acr}, and at least 1", max(1, army.might // 2))
    if army.hired:
        troops = _as_agreed(kingdom, army)
    printed = Part("As printed", army.printed.get("consumption", 0))
    parts = [troops, *resource_parts(kingdom, army, "weekly"), Part("Other equipment", army.equipment), printed]
    if army.realm and is_ours(kingdom, army):
        return [*parts, Part(f"Paid by {kingdom.neighbours[army.realm].name}", -total(parts))]
    return [*parts, Part("Living off the land", total(parts) // 2 - total(parts))] if forages(army) else parts


def _as_agreed(kingdom: Kingdom, army: Army) -> Part:
    """Units that were hired together have one price, which the first of them in the field pays."""
    company = (each for each in kingdom.armies.values() if each.hired and each.raised_by == army.raised_by != "")
    payer = min([army, *(each for each in company if each.name != army.name)], key=lambda a: (not a.deployed, a.name))
    if payer is not army:
        return Part(f"In the price of {payer.name}", 0)
    return Part("As agreed", HIRED_WEEKLY if army.deployed else HIRED_RESERVE)


def forages(army: Army) -> bool:
    return army.foraging and army.deployed and "live_off_the_land" in army.commander.boons and not army.commander.absent


def weekly(kingdom: Kingdom, army: Army) -> int:
    return max(0, total(weekly_parts(kingdom, army)))


def army_cost(kingdom: Kingdom, army: Army) -> int:
    """What it adds to the next Consumption."""
    weeks = kingdom.tables.numbers["weeks_in_turn"] if army.deployed else 1
    return max(0, weekly(kingdom, army) * weeks + army.owed)


def ability_name(kingdom: Kingdom, ability: str) -> str:
    name, _, detail = ability.partition(":")
    detail = detail if detail.isdecimal() or not detail else f"({titled(detail).lower()})"
    return f"{kingdom.tables.abilities[name].name} {detail}".strip()


def station(kingdom: Kingdom, army: Army) -> str:
    """The hex where it stands. Empty only if it has never marched, and there is no capital."""
    return army.hex or (kingdom.settlements[kingdom.capital].hex if kingdom.capital else "")


def armies_in(kingdom: Kingdom, side: dict[str, Army], hex: str) -> dict[str, Army]:
    return {name: army for name, army in side.items() if station(kingdom, army) == hex}
