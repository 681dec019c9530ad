"""The sheet's corporation, ships, neighbours, sites, and what events have left behind."""

import re
from typing import Any, get_args

from demesne.engine.fields import names_of
from demesne.engine.form import Form
from demesne.engine.kit.moving_in import read_effects
from demesne.engine.state import Moment, free_id
from demesne.engine.turn import NoTarget, Turn
from demesne.engine.typed import listed, whole_number
from demesne.systems.colony.moments import MONTH_ENDS
from demesne.systems.colony.moving_in.home import read_orders
from demesne.systems.colony.rules import factions, sites
from demesne.systems.colony.rules.country import places
from demesne.systems.colony.rules.ships import landing, voyages
from demesne.systems.colony.state import AT_THE_TABLE, Colony, Frontier, Goods, Lot, Market, Voyage
from demesne.systems.colony.tables import MOST, rounded_up

SECTIONS = {"corporation": "Company", "voyages": "Ships"} | dict.fromkeys(
    ["distance", "ship", "next_sailing", "months_owed", "quiet_months", "factions", "sites", "events", "effects"], ""
)
CARGO: list[Goods] = [goods for goods in get_args(Goods) if goods != "equipment"]
REMEMBERED = {"taken": "captives", "wild_rice": "months_left", "taste_for_dumplings": "months_left"}
LONGEST = 500  # weeks or months


def corporation_form(form: Form) -> Form:
    known = {"experience": "XP", "wealth": "Wealth rating", "name": "", "level": "", "modifiers": ""}
    return form.spread("name").among(known, "detail of a corporation called")


def read_corporation(colony: Colony, typed: Form) -> None:
    form, owners = corporation_form(typed), colony.owners
    least = colony.experience_for(form["level"].number(owners.level, 1, 100))
    owners.experience = form["experience"].number(max(least, owners.experience), low=least, high=1000 * MOST)
    colony.promote()
    owners.wealth = form["wealth"].number(owners.wealth)
    for market in get_args(Market):
        given = form["modifiers"].among(get_args(Market), "resource modifier")[market]
        owners.modifiers[market] = given.number(owners.modifiers[market])
    owners.points = max(0, owners.level - 1 - sum(owners.modifiers.values()))


def read(colony: Colony, form: Form, turn: Turn) -> None:
    distances = names_of(colony.tables.distances)
    colony.distance = form["distance"].choice(distances, "distance", colony.distance)
    colony.ship = form["ship"].choice(list(colony.tables.ships), "ship", colony.ship)
    colony.quota_since = colony.world.turn - form["months_owed"].number(0, 0, LONGEST)
    colony.quiet_months = form["quiet_months"].number(0, 0, LONGEST)
    for name, entry in form["factions"].named_entries():
        _read_faction(colony, turn, name, entry)
    if not form["factions"]:
        rolled = [colony.factions[key].name for key in factions.of_kind(colony, turn, least=landing.NEIGHBOURS)]
        form.warn(f"No faction is listed, so {listed(rolled)} are rolled. If there are none, give `factions: none`.")
    for name, entry in form["sites"].named_entries():
        _read_site(colony, name, entry)
    places.recall(colony)
    read_orders(colony, form["orders"])
    for name, entry in form["events"].named_entries():
        _read_event(colony, turn, name, entry)
    read_effects(form["effects"], turn, lambda turns: Moment(colony.world.turn + turns, MONTH_ENDS))
    colony.next_sailing = colony.week + form["next_sailing"].number(voyages.interval(colony), 0, LONGEST)
    for entry in form["voyages"].entries():
        _read_voyage(colony, entry)


def _read_voyage(colony: Colony, entry: Form) -> None:
    form = entry.among(("bound", "weeks_out", *CARGO), "detail of a voyage called")
    bound: Any = form["bound"].choice({"out": "Colony", "home": ""}, "direction", "home" if form["treasure"] else "out")
    cargo = [Lot(goods, form[goods].number(low=0, high=MOST)) for goods in CARGO if form[goods]]
    if bound == "home" and any(lot.goods != "treasure" for lot in cargo):
        entry.fail("A homeward ship carries only treasure.")
    left = colony.week - form["weeks_out"].number(0, 0, LONGEST)
    voyage = Voyage(bound=bound, left=left, distance=colony.distance, cargo=cargo)
    colony.voyages[free_id(f"{bound} {left}", colony.voyages)] = voyage


def _hexes(distance: Form, least: int) -> int:
    """A bare number is hexes, and "18 miles" is three."""
    written = re.fullmatch(r"(.*?) *(mi|miles?|hex|hexes)?", distance.text().lower(), re.DOTALL)
    assert written
    each = sites.MILES if (written[2] or "").startswith("mi") else 1
    with distance.blamed():
        return rounded_up(whole_number(written[1], "The distance", least, LONGEST * each), each)


def hex_in(world: Frontier, form: Form) -> str:
    with form["hex"].blamed():
        return world.atlas.layout.read(form["hex"].text()) if form["hex"] else ""


def _read_faction(colony: Colony, turn: Turn, name: str, entry: Form) -> None:
    known = ("kind", "distance", "strength", "reaction", "hostile", "hex")
    form = entry.spread("kind").among(known, "detail of a faction called")
    kind: Any = form["kind"].choice(get_args(factions.Kind), "kind of faction called", "local")
    strength, distance = (
        form["strength"].number_if_given(1, MOST),
        _hexes(form["distance"], 1) if form["distance"] else 0,
    )
    hex = hex_in(colony.frontier, form)
    faction = colony.factions[factions.create(colony, turn, kind, strength or 0, distance, name, hex)]
    needed = ("strength",) if hex else ("distance", "strength")
    if rolled := [f"{key} {getattr(faction, key)}" for key in needed if not form[key]]:
        entry.warn(f"For {name}, what was not given was rolled: {listed(rolled)}.")
    faction.reaction, faction.hostile, faction.understood = form["reaction"].number(0), form["hostile"].flag(), True


def _read_site(colony: Colony, name: str, entry: Form) -> None:
    known = ("distance", "tier", "treasure", "hidden", "hex")
    form = entry.spread("distance").among(known, "detail of a site called")
    tier = form["tier"].number(colony.tables.expedition.site_tier, 1, AT_THE_TABLE)
    hex = hex_in(colony.frontier, form)
    site = sites.place(colony, 0 if hex else _hexes(form["distance"], 0), tier, name, hex)
    site.locked, site.hidden = form["treasure"].number_if_given(0, MOST), form["hidden"].flag()
    site.visited = not site.hidden


def _read_event(colony: Colony, turn: Turn, name: str, entry: Form) -> None:
    with entry.blamed():
        event = turn.system.events.find(name, colony)
    turn.source = turn.system.events.worded(event.title, colony)
    if not event.course:
        entry.fail(f"{turn.source} is over at once. Put what is left of it under `effects`.")
    if colony.running(event.id) and not event.course.stacks:
        entry.fail(f"{turn.source} is given twice.")
    form = entry.spread("age").among(["age", *filter(None, [REMEMBERED.get(event.id)])], "detail of this event called")
    tally = {"settlers": form["captives"].number(5, 0, MOST)} if event.id == "taken" else {}
    if REMEMBERED.get(event.id) == "months_left":
        tally["last_turn"] = colony.world.turn + form["months_left"].number(1, 1, LONGEST)
    try:
        ongoing = turn.system.events.begin(event, colony, turn, age=form["age"].number(1, 1, LONGEST))
    except NoTarget:
        entry.fail(f"{turn.source} needs {event.needs.words if event.needs else 'something to act on'} on this sheet.")
    ongoing.tally |= tally
