"""Raising and losing buildings and settlements."""

from demesne.engine.lines import HISTORIC, NOTABLE
from demesne.engine.state import free_id
from demesne.engine.turn import Turn
from demesne.engine.typed import a
from demesne.systems.kingdom.derived.geography import called, has_water
from demesne.systems.kingdom.derived.holdings import (
    add_settlement,
    changing_building,
    changing_hex,
    holdings,
    lots_taken,
)
from demesne.systems.kingdom.derived.placement import best_place, slum
from demesne.systems.kingdom.derived.prices import Quote, rubble_under
from demesne.systems.kingdom.rules import missing_facts
from demesne.systems.kingdom.rules.records import enter_building
from demesne.systems.kingdom.state import Building, District, Kingdom, Settlement

CALM_ONCE = ("city_wall", "moat")
STRONGHOLD_BUILDINGS = {"fort": ("barracks", "stable"), "watchtower": ("watchtower",)}


def erect(kingdom: Kingdom, turn: Turn, town: Settlement, building: Building, *, unrest: bool = True) -> str:
    """Put up a building that is paid for. Unless it has yet to be `ready`, it opens at once. Returns its id."""
    for key in rubble_under(town, building):
        del town.districts[building.district].rubble[key]
    name = enter_building(kingdom, town, building)
    if not building.ready:
        _complete(kingdom, turn, town, building, unrest)
    return name


def is_building(kingdom: Kingdom) -> int:
    return holdings(kingdom).get("unfinished", 0)


def finish_buildings(kingdom: Kingdom, turn: Turn) -> None:
    for town in kingdom.towns.values():
        for name, building in town.buildings.items():
            if building.ready and building.ready <= turn.world.now:
                with changing_building(kingdom, town, name):
                    building.ready = None
                turn.tell(f"{town.name} finishes {a(kingdom.tables.names[building.kind])}.")
                _complete(kingdom, turn, town, building, True)


def _complete(kingdom: Kingdom, turn: Turn, town: Settlement, building: Building, unrest: bool) -> None:
    kind = kingdom.tables.buildings[building.kind]
    if unrest and building.kind not in town.once:
        kingdom.stir(kind.unrest)
    if building.kind in CALM_ONCE and building.kind not in town.once:
        town.once.append(building.kind)
    singly = kingdom.rulings.discounts == "each_type"
    for discount in kind.discounts if singly else filter(None, ["|".join(kind.discounts)]):
        grant_discount(town, discount)
    if building.kind == "house":
        for effect in kingdom.effects_on(slum(town, building.district, "".join(building.lots))):
            turn.system.events.end(kingdom.events[effect.event], kingdom, turn)


def grant_discount(town: Settlement, kinds: str) -> None:
    town.discounts[kinds] = town.discounts.get(kinds, 0) + 1


def settle_up(kingdom: Kingdom, town: Settlement, kind: str, quote: Quote) -> None:
    """Use up the reductions that went into a price."""
    for salvage in (f"salvage:{town.id}", "salvage"):
        if salvage in kingdom.bonuses:
            kingdom.use(salvage)
    if quote.rebate:
        town.once.append(f"slimes:{kind}")
    if quote.discount:
        town.discounts[quote.discount] -= 1
        if not town.discounts[quote.discount]:
            del town.discounts[quote.discount]


def recall_discount(kingdom: Kingdom, turn: Turn, town: Settlement, kind: str) -> None:
    """A settlement that moved in without its discounts may have one."""
    kinds, key = kingdom.tables.buildings, f"discount:{kind}"
    if town.complete or {"discounts", key} & set(town.counted):
        return
    if any(kind in other.discounts for other in kinds.values()):
        unused = missing_facts.ask_whether(
            turn, key, f"Did {town.name} have an unused discount on {a(kinds[kind].name)}?"
        )
        if unused is not None:
            town.counted.append(key)
        if unused:
            grant_discount(town, kind)


def remove(kingdom: Kingdom, town: Settlement, name: str) -> Building:
    with changing_building(kingdom, town, name):
        building = town.buildings.pop(name)
    town.items = {key: item for key, item in town.items.items() if item.building != name}
    return building


def raze(kingdom: Kingdom, town: Settlement, name: str) -> Building:
    """Remove a building, and leave rubble that makes the next one cheaper."""
    building = remove(kingdom, town, name)
    rubble = town.districts[building.district].rubble
    if lots_taken(kingdom, building):
        rubble.update(dict.fromkeys(building.lots or [free_id("somewhere", rubble)], building.kind))
    return building


def destroy(kingdom: Kingdom, turn: Turn, town: Settlement, name: str) -> None:
    building = raze(kingdom, town, name)
    kingdom.stir(lots_taken(kingdom, building))
    turn.highlight(f"{town.name} loses {a(kingdom.tables.names[building.kind])}.", NOTABLE)


def default_water(kingdom: Kingdom, hex: str) -> list[str]:
    return ["south"] if has_water(kingdom.hexes[hex]) else []


def found(kingdom: Kingdom, turn: Turn, hex: str, name: str, water: list[str]) -> Settlement:
    turn.highlight(
        f"{name} is founded in {called(kingdom, hex)}{'' if kingdom.capital else ', and is the capital'}.", HISTORIC
    )
    town = Settlement(id=free_id(name, kingdom.settlements), name=name, hex=hex, districts={"1": District(water=water)})
    add_settlement(kingdom, town)
    kingdom.capital = kingdom.capital or town.id
    with changing_hex(kingdom, hex) as land:
        inherited = [kind for old in land.improvements for kind in STRONGHOLD_BUILDINGS.get(old, ())]
        land.improvements = [kind for kind in land.improvements if kind not in STRONGHOLD_BUILDINGS]
        land.damaged = [kind for kind in land.damaged if kind in land.improvements]
        land.site_ready = None
    for kind in inherited:
        # The stronghold calmed the people when it was built, and does not again.
        erect(kingdom, turn, town, best_place(kingdom, town, kind), unrest=False)
        turn.tell(f"Its old stronghold becomes {a(kingdom.tables.names[kind])}.")
    if "building" in land.features:
        kind = (
            land.relic
            or missing_facts.ask_which(turn, "relic", "Which building already stands there?", kingdom.tables.names)
            or "house"
        )
        land.features.remove("building")
        erect(kingdom, turn, town, best_place(kingdom, town, kind))
        turn.tell(f"It grows up around {a(kingdom.tables.names[kind])} that stood there before.")
    return town
