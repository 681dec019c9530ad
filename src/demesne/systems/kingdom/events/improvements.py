"""Events 39 to 43: roads, mines and open country."""

from demesne.engine.events import CONTINUES, ENDED, Course, Need, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.turn import NoTarget, Turn
from demesne.systems.kingdom.derived.geography import ROADS, called, hexes_with, holds, linked, mapped
from demesne.systems.kingdom.derived.improvements import full_price, plague_ban
from demesne.systems.kingdom.derived.names import town_name
from demesne.systems.kingdom.derived.placement import best_place
from demesne.systems.kingdom.events.table import events, for_now, needs_land, pays, strike_at, untouched
from demesne.systems.kingdom.moments import EVENTS_BEGIN
from demesne.systems.kingdom.rules import construction, missing_facts
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.rules.territory import uninhabited
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import ECONOMY

COTTAGE_INDUSTRIES = ("smithy", "alchemist", "exotic_artisan", "luxury_store")


def roads_to_capital(kingdom: Kingdom) -> list[str]:
    if not kingdom.capital:
        return []
    seat = kingdom.settlements[kingdom.capital].hex
    joined = linked(kingdom, seat, lambda hex: holds(hex, *ROADS))
    return [name for name in hexes_with(kingdom, *ROADS) if name in joined or not (mapped(name) and mapped(seat))]


def block_road(kingdom: Kingdom, turn: Turn, detour: Ongoing) -> None:
    missing_facts.count_land(kingdom, turn, "road")
    name = strike_at(detour, turn, untouched(kingdom, detour.event, roads_to_capital(kingdom)), "Which Road")
    hex = kingdom.hexes[name]
    turns = detour.tally.get("turns") or turn.roll("1d4", "Turns blocked")
    detour.tally = {"turns": turns, "price": full_price(kingdom, hex, "road")}
    # The road opens as an Event phase begins, a little before the event is asked whether it goes on.
    until = turn.next(EVENTS_BEGIN, max(1, turns - max(0, detour.age - 1)))
    kind = next(kind for kind in ROADS if kind in hex.improvements)
    turn.affect(
        f"idle:{name}:{kind}", until=until, during=detour, note=f"The way through {called(kingdom, name)} is shut"
    )
    turn.affect("economy_checks", -2, until=until, during=detour)


A_ROAD: Need[Kingdom] = Need(
    "a Road to the capital", lambda k: "road" in k.uncounted or untouched(k, "detour", roads_to_capital(k))
)


@events.add(
    39,
    "Detour",
    needs=A_ROAD,
    course=Course(onset=block_road, stacks=True, ends="Paying for the Road again, or waiting up to four turns."),
)
def detour(kingdom: Kingdom, turn: Turn, blockage: Ongoing) -> Outcome:
    """Half a hillside now lies where the road to the capital was.

    For 1d4 turns one Road is lost and Economy checks are at -2, unless the Road's price is paid again.
    """
    if blockage.age >= blockage.tally["turns"] or pays(kingdom, turn, blockage.tally["price"], "Clear the road"):
        return ENDED
    return CONTINUES


def close_mine(kingdom: Kingdom, turn: Turn, accident: Ongoing) -> None:
    name = strike_at(
        accident, turn, untouched(kingdom, accident.event, missing_facts.land(kingdom, turn, "mine")), "Which Mine"
    )
    turn.affect(f"idle:{name}:mine", during=accident, note=f"The Mine in {called(kingdom, name)} is closed")
    turn.affect(f"unburied:{name}", during=accident, note="Abandoning that hex would cost 2 from every score")


@events.add(
    40,
    "Industrial Accident",
    themes=("death",),
    needs=needs_land("a Mine", "industrial_accident", "mine"),
    course=Course(onset=close_mine, stacks=True, ends="Paying to reopen the Mine."),
)
def industrial_accident(kingdom: Kingdom, turn: Turn, accident: Ongoing) -> Outcome:
    """A prop gives way deep underground, and the families gather at the pithead.

    One Mine closes, for Unrest +1 a turn. Reopening costs 2 BP if Economy passes, and 2d6 if not.
    """
    if "price" not in accident.tally:
        quick = check(kingdom, turn, ECONOMY, where=accident.place).passed
        accident.tally["price"] = 2 if quick else turn.roll("2d6", "BP to rebuild")
    if pays(kingdom, turn, accident.tally["price"], "Reopen the Mine"):
        return ENDED
    kingdom.stir(1)
    return CONTINUES


@events.add(41, "Mine Sweep", needs=Need("the last old mine to have been found", lambda k: not k.has("old_mine")))
def mine_sweep(kingdom: Kingdom, turn: Turn) -> None:
    """A dying prospector swears that there are old diggings just past the border.

    The next empty hex claimed has a free Mine, and BP by its ore.
    """
    turn.affect("old_mine", once=True, note="The next empty hex claimed holds a Mine")


@events.add(42, "Rich Vein", needs=needs_land("a Mine", "rich_vein", "mine"))
def rich_vein(kingdom: Kingdom, turn: Turn) -> None:
    """A pick goes through the rock face, and the lamplight comes back doubled.

    Each working Mine yields 1 more BP at the next tax collection.
    """
    if not missing_facts.land(kingdom, turn, "mine"):
        raise NoTarget
    for_now(turn, mine_income=1)


def empty_hexes(kingdom: Kingdom) -> list[str]:
    return [name for name in kingdom.territory if uninhabited(kingdom, name) and not plague_ban(kingdom, name)]


@events.add(43, "Sudden Settlement", needs=Need("an empty hex", empty_hexes))
def sudden_settlement(kingdom: Kingdom, turn: Turn) -> None:
    """Smoke rises from chimneys that are on nobody's map.

    A settlement appears. On a d6 it has a Tenement (1), a House (2-5), or a House and a shop (6).
    """
    name, roll = turn.pick(empty_hexes(kingdom), "Which hex"), turn.roll("1d6", "What kind of village")
    town = construction.found(kingdom, turn, name, town_name(kingdom), construction.default_water(kingdom, name))
    turn.tell("It is a den of thieves." if roll == 1 else "It is a decent little place.")
    construction.erect(kingdom, turn, town, best_place(kingdom, town, "tenement" if roll == 1 else "house"))
    if roll == 6:
        kind = turn.choose(
            "industry", "Which trade has set up there?", {k: kingdom.tables.names[k] for k in COTTAGE_INDUSTRIES}
        )
        turn.tell(f"{town.name} has its own {kingdom.tables.names[kind]}.")
        construction.erect(kingdom, turn, town, best_place(kingdom, town, kind))
