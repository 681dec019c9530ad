"""Land, settlements and armies that join the kingdom at once, with no cost, allowance or Unrest for buildings."""

from typing import NamedTuple

from demesne.engine.state import free_id
from demesne.engine.typed import counted, listed
from demesne.systems.kingdom.derived import placement
from demesne.systems.kingdom.derived.geography import UNMAPPED, mapped, rivals, town_in
from demesne.systems.kingdom.derived.holdings import add_district, add_settlement, invalidate_totals
from demesne.systems.kingdom.derived.lots import LOTS
from demesne.systems.kingdom.derived.names import town_name
from demesne.systems.kingdom.rules.construction import CALM_ONCE, default_water
from demesne.systems.kingdom.rules.map_entry import put_on_map
from demesne.systems.kingdom.rules.records import enter_building
from demesne.systems.kingdom.rules.war.muster import enlist
from demesne.systems.kingdom.state import Army, District, Hex, Kingdom, Settlement


class Town(NamedTuple):
    name: str
    hex: str
    districts: int = 1
    buildings: tuple[str, ...] = ()


class Gains(NamedTuple):
    hexes: list[str]  # on the map or not; none is claimed yet
    towns: list[Town]  # besides any that stand in those hexes already
    improvements: list[tuple[str, str]]  # kind and hex
    armies: list[tuple[str, Army]]  # each with its id among the enemies, if it is one
    bp: int


def off_map(kingdom: Kingdom, count: int) -> list[str]:
    """Names for more hexes that are on no map."""
    last = max((int(name.rpartition("_")[2]) for name in kingdom.hexes if not mapped(name)), default=0)
    return [f"{UNMAPPED}_{last + 1 + number}" for number in range(count)]


def take_in(kingdom: Kingdom, gains: Gains, loses: str = "") -> str:
    """Returns what has joined, in words. The neighbour `loses` held those hexes for which the map names nobody."""
    before = set(kingdom.towns)
    put_on_map(kingdom, {name: Hex() for name in gains.hexes if name not in kingdom.hexes})
    for name in gains.hexes:
        hex = kingdom.hexes[name]
        hex.claimed, hex.explored, hex.cut_off = True, True, None
        if (loser := kingdom.neighbours.get(kingdom.atlas.realms.pop(name, "") or loses)) and loser.size:
            loser.size -= 1
        if town := town_in(kingdom, name):
            kingdom.settlements[town].free = False
    for kind, name in gains.improvements:
        hex = kingdom.hexes[name]
        hex.improvements = [*(other for other in hex.improvements if other not in rivals(kind)), kind]
        hex.damaged = [other for other in hex.damaged if other not in rivals(kind)]
    invalidate_totals(kingdom)
    for new in gains.towns:
        _settle(kingdom, new)
    for name in gains.hexes:
        if "free_city" in (hex := kingdom.hexes[name]).features:
            hex.features.remove("free_city")
            if not town_in(kingdom, name):
                _settle(kingdom, Town(town_name(kingdom), name))
    for key, army in gains.armies:
        kingdom.enemies.pop(key, None)
        army.realm, army.route, army.deployed = "", [], True  # it has no quarters yet
        army.hex = army.hex or next(iter(gains.hexes), "")
        enlist(kingdom, army)
    kingdom.treasury += gains.bp
    kingdom.capital = kingdom.capital or next(iter(kingdom.towns), "")
    invalidate_totals(kingdom)
    towns = [town.name for town in kingdom.towns.values() if town.id not in before]
    land = [counted(len(gains.hexes), "hex")] * bool(gains.hexes)
    joined = [*towns, *land, *(army.name for _, army in gains.armies), *[f"{gains.bp:,} BP"] * bool(gains.bp)]
    return listed(joined) if joined else ""


def _settle(kingdom: Kingdom, new: Town) -> None:
    """It gets as many districts as its buildings need."""
    town = Settlement(id=free_id(new.name, kingdom.settlements), name=new.name, hex=new.hex)
    add_settlement(kingdom, town)
    lots = sum(kingdom.tables.buildings[kind].lots for kind in new.buildings)
    for number in range(max(new.districts, -(-lots // len(LOTS)))):
        add_district(kingdom, town, str(number + 1), District(water=default_water(kingdom, new.hex)))
    for kind in new.buildings:
        enter_building(kingdom, town, placement.best_place(kingdom, town, kind))
    town.once = [kind for kind in CALM_ONCE if town.count(kind)]
