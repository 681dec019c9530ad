"""Marching and resting, each of which uses up some of an army's days in the month."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import structs

from demesne.engine.fields import amount, flag
from demesne.engine.kit.maps.fields import hex_choice
from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.engine.typed import counted, listed
from demesne.errors import Refusal
from demesne.systems.kingdom.actions.base import hex_names
from demesne.systems.kingdom.actions.war.base import EnemyArmy, FieldOrder, OurArmy, WarTool
from demesne.systems.kingdom.derived.armies import army_cost, station
from demesne.systems.kingdom.derived.geography import called, mapped, town_in
from demesne.systems.kingdom.derived.war import marches
from demesne.systems.kingdom.derived.war.marches import days_left
from demesne.systems.kingdom.rules.war import marching, recovery
from demesne.systems.kingdom.state import Army, Kingdom

Destination = Annotated[str, hex_choice("Where to", hex_names)]
Waypoint = Annotated[str, hex_choice("By way of", hex_names)]


def planned(kingdom: Kingdom, army: Army, to: str, via: str) -> list[str]:
    route = marches.route_to(kingdom, army, *filter(None, (via, to)))
    if route is None:
        raise Refusal(f"No way leads there from {station(kingdom, army)} over the hexes of the map.")
    if not route or route == [station(kingdom, army)]:
        raise Refusal(f"{army.name} is there already.")
    return route


def set_out(kingdom: Kingdom, turn: Turn, army: Army, route: list[str], to: str = "") -> None:
    start = station(kingdom, army)
    if not (mapped(start) and mapped(route[-1])):
        days = turn.number("march", "Part of that march is off the map. How many days is it?", 0, 28, default=2, to=GM)
        with marching.watched(kingdom, turn):
            marching.move_to(kingdom, army, route[-1])
            army.deployed, army.route = True, []
            turn.tell(f"After {counted(days, 'day')}, {army.name} is in {called(kingdom, army.hex)}.", to=to)
            recovery.spend_days(kingdom, turn, army, days)
        return
    length = counted(marches.days_for(kingdom, army, route), "day")
    turn.tell(f"{army.name} marches: {' → '.join(filter(None, (start, *route)))}, {length}.", to=to)
    marching.march(kingdom, turn, army, route)


class March(FieldOrder, frozen=True):
    """March an army by the quickest way. An army in reserve is deployed by it."""

    previewed: ClassVar[bool] = True
    for_allies = True

    army: OurArmy
    to: Destination
    via: Waypoint = ""

    def check(self, kingdom: Kingdom) -> list[str]:
        return planned(kingdom, kingdom.armies[self.army], self.to, self.via)

    def objection(self, kingdom: Kingdom) -> str | None:
        army = kingdom.armies[self.army]
        if army.realm and town_in(kingdom, self.to) in kingdom.towns:
            return "An ally's army may not enter a settlement without the GM's leave."
        water = [name for name in self.check(kingdom) if marches.known_water(kingdom, army, name)]
        if water and not marches.swims(kingdom, army):
            return f"The way crosses open water at {water[0]}, which needs the GM's leave."
        return None

    def warnings(self, kingdom: Kingdom) -> Iterator[str]:
        if self.obstacle(kingdom):
            return
        army, route = kingdom.armies[self.army], self.check(kingdom)
        if not army.deployed:
            cost = army_cost(kingdom, structs.replace(army, deployed=True))
            yield f"This deploys {army.name}, which then costs {cost} BP a turn."
        foes = {foe.hex: foe.name for foe in marches.seen_enemies(kingdom).values()}
        if barred := next((name for name in route[:-1] if name in foes), ""):
            yield f"It will be halted in {barred}, where {foes[barred]} stands."
        owners = dict.fromkeys(filter(None, (marches.known_owner(kingdom, name) for name in route)))
        if realms := [kingdom.neighbours[n].name for n in owners if kingdom.neighbours[n].relation != "alliance"]:
            yield f"This enters the land of {listed(realms)}."
        if marches.days_for(kingdom, army, route) > (left := days_left(kingdom, army)):
            yield f"It has {counted(left, 'day')} left this month, and will finish the march later."

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        set_out(kingdom, turn, kingdom.armies[self.army], self.check(kingdom))


class Rest(FieldOrder, frozen=True):
    """Halt an army, and rest it now. Days that it has not used by the end of the month are rest in any case."""

    for_allies = True
    army: OurArmy
    days: Annotated[int, amount("For how many days", 0, 366)] = 1

    def check(self, kingdom: Kingdom) -> None:
        army = kingdom.armies[self.army]
        if not (army.route or army.diseased or army.sickness or army.hp < recovery.healing_limit(army)):
            raise Refusal(f"{army.name} has nothing to gain by resting.")

    def objection(self, kingdom: Kingdom) -> str | None:
        army = kingdom.armies[self.army]
        left = days_left(kingdom, army)
        return None if self.days <= left or army.route else f"It has {counted(left, 'day')} left this month."

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        army = kingdom.armies[self.army]
        if army.route:
            turn.tell(f"{army.name} breaks off its march to {army.route[-1]}.")
        days = min(self.days, days_left(kingdom, army)) if army.route else self.days
        army.route = []
        if days:
            turn.tell(f"{army.name} rests for {counted(days, 'day')}.")
            recovery.rest(kingdom, turn, army, days)


class Forage(FieldOrder, frozen=True):
    """Live off the land, for half Consumption and half speed, or stop doing so."""

    army: OurArmy
    foraging: Annotated[bool, flag("Live off the land?")] = True

    @classmethod
    def is_offered(cls, domain: Kingdom) -> bool:
        return any("live_off_the_land" in army.commander.boons for army in domain.armies.values())

    def obstacle(self, kingdom: Kingdom) -> str | None:
        army = kingdom.armies[self.army]
        able = army.deployed and "live_off_the_land" in army.commander.boons
        return None if able or not self.foraging else "It must be deployed, under a commander with Live off the Land."

    def objection(self, kingdom: Kingdom) -> str | None:
        army = kingdom.armies[self.army]
        hasty = self.foraging and not army.foraging and army.days
        return "It has marched or fought at full pay this month, so it can start only next month." if hasty else None

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        army = kingdom.armies[self.army]
        army.foraging = self.foraging
        turn.tell(f"{army.name} {'lives off the land' if self.foraging else 'draws its rations again'}.")
        if self.foraging and kingdom.tables.army_sizes[army.size].troops >= kingdom.tables.army_sizes["huge"].troops:
            turn.tell("So many will strip a hex bare in 1d3 weeks.")


class MoveEnemy(WarTool, frozen=True):
    """March an enemy army. The players are told only what they could see."""

    army: EnemyArmy
    to: Destination
    via: Waypoint = ""

    @classmethod
    def is_offered(cls, domain: Kingdom) -> bool:
        return bool(domain.enemies)

    def check(self, kingdom: Kingdom) -> list[str]:
        return planned(kingdom, kingdom.enemies[self.army], self.to, self.via)

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        set_out(kingdom, turn, kingdom.enemies[self.army], self.check(kingdom), to=GM)
