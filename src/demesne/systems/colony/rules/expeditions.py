"""The company's month, which is settled before step 1: trips for treasure, or a fight that it was sent to."""

from demesne.engine.lines import MAJOR
from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.engine.typed import counted
from demesne.systems.colony.rules import company, conquest, defence, factions, labour, people
from demesne.systems.colony.rules.battle import Side, fight, monster
from demesne.systems.colony.rules.company import Company
from demesne.systems.colony.rules.trip import Trip
from demesne.systems.colony.state import Colony, Party
from demesne.systems.colony.tables import DAYS, WEEKS

FIGHT, MOVE = "fight", "move"  # the errands that take the company


def quarry(colony: Colony) -> str | None:
    """The running event whose foe the company has been sent against. A monster comes before a faction."""
    if not colony.errands:
        return None
    foes = [name for name, errand in colony.errands.items() if errand == FIGHT and name in colony.events]
    return min(foes, key=lambda name: bool(colony.events[name].place), default=None)


def planned(colony: Colony) -> Party | None:
    """The company that is to go out next month."""
    moving = labour.MOVING in colony.bonuses or MOVE in colony.errands.values()
    if moving or not (colony.orders.trips or colony.target or quarry(colony)):
        return None
    return company.muster(colony)


def send_company(colony: Colony, turn: Turn) -> None:
    if colony.away or (party := planned(colony)) is None:
        if turn.heard and (colony.orders.trips or quarry(colony)):
            turn.tell(_why_not(colony))
        return
    if turn.heard and (missing := company.missing(colony, party)):
        turn.tell(f"The company musters only {missing}.")
    if trouble := quarry(colony):
        colony.away = party
        _hunt(colony, turn, party, trouble)
        return
    days = trip_days(colony)
    if days < colony.orders.days:
        turn.tell(f"To fit the month, each trip is cut to {counted(days, 'day')}.")
    for _ in range(colony.orders.trips):
        rations, fodder = company.rations(colony, party, days)
        if rations + fodder > colony.food or not party.settlers + party.mercenaries:
            turn.tell("The company cannot be fitted out, and stays at home.")
            return
        colony.away, colony.food, party.rations = party, colony.food - rations - fodder, party.rations + rations
        if colony.rulings.expeditions == "ask" and _played_at_the_table(turn):
            _ask_result(colony, turn, party, days)
        else:
            Trip(colony, turn, party, days, rations + fodder).run()


def _why_not(colony: Colony) -> str:
    if colony.away:
        return "The company is still away after its attack, and does nothing else this month."
    why = "Everyone is moving the colony." if company.muster(colony) else company.too_few(colony)
    return f"The company stays at home. {why}"


def trip_days(colony: Colony) -> int:
    return min(colony.orders.days, WEEKS * DAYS // max(1, colony.orders.trips))


def _played_at_the_table(turn: Turn) -> bool:
    ways = {"roll": "Roll it day by day", "enter": "Enter the result from the table"}
    return turn.choose("expedition", "How is the company's trip settled?", ways, to=GM) == "enter"


def _ask_result(colony: Colony, turn: Turn, party: Party, days: int) -> None:
    treasure = turn.number("treasure", "How much treasure did it bring back?", 0, 1_000_000, default=0, to=GM)
    henchmen = party.mercenaries + party.settlers
    dead = turn.number("dead", "How many mercenaries and labourers died?", 0, henchmen, default=0, to=GM)
    taken = turn.number("days", "How many days did it take?", 1, WEEKS * DAYS, default=days, to=GM)
    more = company.rations(colony, party, taken)[0] - company.rations(colony, party, days)[0]
    party.rations += colony.lose("food", max(0, more))
    record(colony, turn, party, treasure, dead, taken)


def record(colony: Colony, turn: Turn, party: Party, treasure: int, dead: int, days: int) -> None:
    """The result of a trip that was played at the table. Mercenaries are the first to die."""
    company.bring_home(colony, treasure)
    turn.tell(f"The company is back after {counted(days, 'day')} with {treasure:,} treasure.")
    mercenaries = min(dead, party.mercenaries)
    company.bury(colony, turn, party, min(dead - mercenaries, party.settlers), mercenaries, [])


def give_battle(colony: Colony, turn: Turn, party: Party, foe: Side, hexes: int = 0) -> bool:
    """The party attacks, and then tends its wounded. Whether it won."""
    fighters = Company(colony, party)
    us = fighters.as_side(hexes)
    won = fight(colony, turn, us, foe) is foe
    outcome = f"The company {'defeats' if won else 'is beaten by'} {foe.name}"
    turn.tell(f"{outcome}, with {people.heads(us.wounds)} down.")
    turn.weigh(MAJOR, f"{outcome}.")
    fighters.take_wounds(us.wounds)
    fighters.come_home(turn)
    return won


def _hunt(colony: Colony, turn: Turn, party: Party, trouble: str) -> None:
    ongoing = colony.events[trouble]
    if faction := colony.factions.get(ongoing.place):
        foe = factions.war_party(faction)
    else:
        tally = ongoing.tally
        foe = monster(ongoing.kind, tally["hit_dice"], tally["armour"], spell=tally.get("spell", 0))
    turn.tell(f"The company marches against {foe.name}.")
    if give_battle(colony, turn, party, foe, faction.distance if faction else 0):
        turn.system.events.end(ongoing, colony, turn)
        if faction:
            conquest.prevail(colony, turn, ongoing.place, foe)


def raid_faction(colony: Colony, turn: Turn, party: Party, key: str) -> None:
    """A faction that is beaten is plundered. Unless its war party is destroyed, it becomes hostile."""
    faction = colony.factions[key]
    foe = factions.war_party(faction)
    turn.tell(f"The company marches against {faction.name}.")
    won = give_battle(colony, turn, party, foe, faction.distance)
    faction.hostile = not foe.slain
    if won:
        conquest.prevail(colony, turn, key, foe)
        spoils = company.plunder(colony, party, faction.stores)
        faction.stores = {resource: stock - spoils[resource] for resource, stock in faction.stores.items()}
        defence.take_spoils(colony, turn, spoils)
