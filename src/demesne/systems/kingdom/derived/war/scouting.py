"""The enemy as the kingdom knows it."""

from collections.abc import Iterable
from itertools import count

from msgspec import structs

from demesne.systems.kingdom.derived.war.marches import seen_enemies
from demesne.systems.kingdom.state import Army, Commander, Kingdom


def as_seen(army: Army) -> Army:
    """Scouts can count heads and see gear, but not plans. Only study shows how it is led and trained."""
    seen = structs.replace(army, route=[], carried=0, days=0, arrived=0)
    if army.studied:
        return seen
    return structs.replace(seen, aim="invade", morale=0, tactics=[], extra_tactics=0, commander=Commander())


def as_scouted(kingdom: Kingdom) -> Kingdom:
    """A copy to read and not to change, whose enemies are only those in sight, as they are seen."""
    known = structs.replace(kingdom, enemies={name: as_seen(army) for name, army in seen_enemies(kingdom).items()})
    known.__dict__.update(kingdom.__dict__)
    return known


def unused_name(kingdom: Kingdom, name: str, others: Iterable[Army] = ()) -> str:
    """Numbered if need be. Armies out of sight do not count, or the number would give them away."""
    taken = {army.name for army in (*kingdom.armies.values(), *seen_enemies(kingdom).values(), *others)}
    return next(each for n in count(1) if (each := f"{name} {n}" if n > 1 else name) not in taken)
