"""Changing an army's size or its resources. Its figures follow by the formulas."""

from copy import deepcopy
from fractions import Fraction

from demesne.systems.kingdom.derived.armies import stepped
from demesne.systems.kingdom.state import Army, Commander, Kingdom, Rating


def next_size(kingdom: Kingdom, army: Army, by: int) -> str:
    """One size up or down; empty if there is none, or the army would be too weak to count."""
    sizes = list(kingdom.tables.army_sizes)
    place = sizes.index(army.size) + by
    return sizes[place] if 0 <= place < len(sizes) and acr_at(kingdom, army, sizes[place]) else ""


def acr_at(kingdom: Kingdom, army: Army, size: str) -> Rating | None:
    sizes = kingdom.tables.army_sizes
    return stepped(army.acr, sizes[size].steps - sizes[army.size].steps)


def health(army: Army) -> Fraction:
    return Fraction(army.hp, army.full_hp)


def set_health(army: Army, share: Fraction) -> None:
    army.hp = max(1, int(army.full_hp * share))


def resize(kingdom: Kingdom, army: Army, size: str, share: Fraction) -> None:
    """Printed figures and an event's price no longer hold (ruling W5)."""
    army.acr, army.size = acr_at(kingdom, army, size) or army.acr, size
    army.printed, army.hired = {}, False
    set_health(army, share)


def split(kingdom: Kingdom, army: Army, name: str) -> Army:
    """Returns the other half. Siege engines are shared out, and not doubled."""
    resize(kingdom, army, next_size(kingdom, army, -1), health(army))
    army.morale -= 1
    other = deepcopy(army)
    other.name, other.commander, other.owed = name, Commander(), 0
    for resource in [each for each in army.resources if kingdom.tables.resources[each].each]:
        other.resources[resource] //= 2
        army.resources[resource] -= other.resources[resource]
    other.resources = {resource: count for resource, count in other.resources.items() if count}
    return other


def merge(kingdom: Kingdom, army: Army, other: Army) -> None:
    """The first lives on, under its own commander, with only what both had. Siege engines are pooled."""
    resize(kingdom, army, next_size(kingdom, army, 1), (health(army) + health(other)) / 2)
    army.morale = (army.morale + other.morale) // 2
    army.tactics = [tactic for tactic in army.tactics if tactic in other.tactics]
    army.abilities = [ability for ability in army.abilities if ability in other.abilities]
    army.commander.boons = [boon for boon in army.commander.boons if boon in other.commander.boons]
    for resource in army.resources | other.resources:
        if kingdom.tables.resources[resource].each:
            army.resources[resource] = army.resources.get(resource, 0) + other.resources.get(resource, 0)
        elif resource not in other.resources:
            take_resource(kingdom, army, resource)
    army.equipment += other.equipment
    army.owed += other.owed
    army.routed, army.diseased = army.routed or other.routed, army.diseased or other.diseased
    army.sickness, army.days = max(army.sickness, other.sickness), max(army.days, other.days)
    army.deployed = army.deployed or other.deployed


def reform(kingdom: Kingdom, army: Army) -> None:
    resize(kingdom, army, next_size(kingdom, army, -1), Fraction(1))
    army.morale -= 1


def give_resource(kingdom: Kingdom, army: Army, resource: str, count: int = 1, mount_cr: Rating = 1) -> None:
    row = kingdom.tables.resources[resource]
    army.resources.pop(row.replaces, None)
    army.resources[resource] = army.resources.get(resource, 0) + count if row.each else 1
    if resource == "mounts":
        army.mount_cr, steps = mount_cr, kingdom.tables.army_sizes[army.size].steps
        if (mounted := stepped(mount_cr, steps)) and Fraction(mounted) > Fraction(army.acr):
            army.rider_cr = stepped(army.acr, -steps) or "1/8"
            _set_acr(army, mounted)


def take_resource(kingdom: Kingdom, army: Army, resource: str) -> int:
    """Returns how many it had."""
    if resource == "mounts" and army.rider_cr:
        _set_acr(army, stepped(army.rider_cr, kingdom.tables.army_sizes[army.size].steps) or "1/8")
        army.rider_cr = None
    return army.resources.pop(resource)


def _set_acr(army: Army, acr: Rating) -> None:
    share, army.acr = health(army), acr
    set_health(army, share)
