"""The sheet's neighbours and running events."""

from typing import Any

from demesne.engine.form import Form
from demesne.engine.state import free_id
from demesne.engine.turn import NoTarget, Turn
from demesne.errors import slug
from demesne.systems.kingdom.moving_in.council import alignment
from demesne.systems.kingdom.rules.diplomacy import ATTITUDES, PACTS, RELATIONS
from demesne.systems.kingdom.state import Disposition, Kingdom, Neighbour

SETTING_NEIGHBOURS = {"a": "Brevoy", "b": "Pitax"}
DETAILS = ("size", "economy", "stability", "alignment", "attitude", "relation", "share", "sponsor", "residence", "acts")


def read_neighbours(kingdom: Kingdom, form: Form) -> None:
    """The events' two neighbours are Brevoy and Pitax if those are named, and otherwise the first two given."""
    typed = form.named_entries()
    kept = {slug(name): key for key, name in SETTING_NEIGHBOURS.items() if slug(name) in (slug(n) for n, _ in typed)}
    open_keys = [key for key in SETTING_NEIGHBOURS if key not in kept.values()]
    kingdom.neighbours = {key: Neighbour(name=name) for key, name in SETTING_NEIGHBOURS.items()}
    for name, entry in typed:
        key = kept.get(slug(name)) or (open_keys.pop(0) if open_keys else free_id(name, kingdom.neighbours))
        details = entry.spread("relation").among(DETAILS, "detail of a neighbour called")
        kingdom.neighbours[key] = _neighbour(name, details)
        if details["acts"].flag():
            kingdom.dispositions[key] = Disposition()


def _neighbour(name: str, form: Form) -> Neighbour:
    attitude: Any = form["attitude"].choice(ATTITUDES, "attitude", "indifferent")
    relation: Any = form["relation"].choice(RELATIONS, "relation", "none")
    pacts = [PACTS[pact][2] for pact in RELATIONS[: RELATIONS.index(relation) + 1] if pact in PACTS]
    return Neighbour(
        name=name,
        size=form["size"].number_if_given(0),
        economy=form["economy"].number_if_given(),
        stability=form["stability"].number_if_given(),
        alignment=alignment(form["alignment"]),
        attitude=attitude,
        relation=relation,
        shares=dict.fromkeys(pacts, form["share"].number(10, 0, 100)),
        sponsor=form["sponsor"].flag(),
        residence=form["residence"].choice(("mansion", "noble_villa"), "residence", ""),
    )


def read_events(kingdom: Kingdom, form: Form, turn: Turn) -> None:
    events = turn.system.events
    places = dict.fromkeys([*kingdom.hexes, *kingdom.tables.roles], "") | kingdom.tables.names
    places |= {town.id: town.name for town in kingdom.towns.values()}
    for name, entry in form.named_entries():
        with entry.blamed():
            event = events.find(name, kingdom)
        turn.source = events.worded(event.title, kingdom)
        if not event.course:
            entry.fail(f"{turn.source} is over at once. Put what is left of it under `effects`.")
        given = entry.spread("age").among(
            ("age", "place", "kind", "price", "turns", "growth", "progress", "farms"), "detail of an event called"
        )
        tally = {key: given[key].number(low=0) for key in ("price", "turns", "growth", "progress") if given[key]}
        tally |= {farm.choice(kingdom.hexes, "hex"): 0 for farm in given["farms"].entries()}
        place, kind = given["place"].choice(places, "place", ""), given["kind"].text("").lower()
        if kingdom.running(event.id) and not event.course.stacks:
            entry.fail(f"{turn.source} is given twice.")
        try:
            ongoing = events.begin(
                event, kingdom, turn, age=given["age"].number(1, 1, 1000), place=place, kind=kind, tally=dict(tally)
            )
        except NoTarget:
            needs = event.needs.words if event.needs else "something to act on"
            entry.fail(f"{turn.source} needs {needs}{f', and {place} will not do' if place else ' on this sheet'}.")
        drawn = [
            f"{key} {value}"
            for key, value in {"place": ongoing.place, "kind": ongoing.kind}.items()
            if value and not given[key]
        ]
        drawn += [f"{key} {value}" for key, value in ongoing.tally.items() if key not in tally]
        if drawn:
            entry.warn(f"For {turn.source}, what was not given was drawn or counted: {', '.join(drawn)}.")
