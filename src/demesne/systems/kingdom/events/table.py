"""The table itself, and the words in which its events are written."""

from collections.abc import Collection

from demesne.engine.events import EventTable, Need
from demesne.engine.state import Ongoing
from demesne.engine.turn import NoTarget, Turn
from demesne.systems.kingdom.derived.geography import called, hexes_with
from demesne.systems.kingdom.moments import next_event_phase, next_upkeep
from demesne.systems.kingdom.state import Kingdom, Settlement


def labels(kingdom: Kingdom) -> dict[str, str]:
    return kingdom.labels | {name: kingdom.neighbours[name].name for name in ("a", "b")}


events: EventTable[Kingdom] = EventTable("1d100", labels)

A_SETTLEMENT: Need[Kingdom] = Need("a settlement", lambda kingdom: kingdom.capital)
A_LEADER: Need[Kingdom] = Need("a leader", lambda kingdom: kingdom.leaders)
AN_NPC: Need[Kingdom] = Need("an NPC leader", lambda kingdom: any(not each.pc for each in kingdom.leaders.values()))


def continuous_events(kingdom: Kingdom) -> list[Ongoing]:
    table = kingdom.world.system.events
    courses = ((ongoing, table.by_id[ongoing.event].course) for ongoing in kingdom.events.values())
    return [ongoing for ongoing, course in courses if course and course.continuous]


def for_good(turn: Turn, **changes: int) -> None:
    for target, amount in changes.items():
        turn.affect(target, amount)


def for_now(turn: Turn, **changes: int) -> None:
    """Until the next Event phase."""
    for target, amount in changes.items():
        if amount:
            turn.affect(target, amount, until=next_event_phase(turn))


def setback(kingdom: Kingdom, turn: Turn, event: Ongoing, **losses: int) -> None:
    """What a continuous event costs while it goes on."""
    for target, amount in losses.items():
        turn.affect(target, amount, during=event if kingdom.rulings.continuous_losses == "until_resolved" else None)


def unrest(kingdom: Kingdom, turn: Turn, dice: str) -> None:
    kingdom.stir(turn.roll(dice, "Unrest"))


def calm(kingdom: Kingdom, turn: Turn, dice: str) -> None:
    kingdom.stir(-turn.roll(dice, "Unrest eased"))


def gain(kingdom: Kingdom, turn: Turn, dice: str) -> int:
    bp = turn.roll(dice, "BP gained")
    kingdom.treasury += bp
    return bp


def lose(kingdom: Kingdom, turn: Turn, dice: str) -> None:
    kingdom.treasury -= turn.roll(dice, "BP lost")


def pays(kingdom: Kingdom, turn: Turn, price: int, what: str) -> bool:
    """Offer something for BP, and take them if the players agree and can pay."""
    if not (kingdom.can_pay(price) and turn.confirm("pay", f"{what} for {price} BP?", price=price)):
        return False
    kingdom.treasury -= price
    return True


def offer(kingdom: Kingdom, price: int, words: str) -> str | None:
    """An option's words with its price, or None, which takes it off the menu, if it cannot be paid."""
    return f"{words} ({price} BP)" if kingdom.can_pay(price) else None


def capital(kingdom: Kingdom) -> Settlement:
    if not kingdom.capital:
        raise NoTarget
    return kingdom.settlements[kingdom.capital]


def any_town(kingdom: Kingdom, turn: Turn, among: Collection[str] | None = None) -> Settlement:
    names = {name: kingdom.settlements[name].name for name in (kingdom.towns if among is None else among)}
    return kingdom.settlements[turn.pick(names, "Which settlement")]


def any_neighbour(kingdom: Kingdom, turn: Turn, among: Collection[str] | None = None) -> str:
    names = {name: kingdom.neighbours[name].name for name in (kingdom.neighbours if among is None else among)}
    return turn.pick(names, "Which neighbour")


def strike_at(event: Ongoing, turn: Turn, options: Collection[str], purpose: str) -> str:
    """Pick an event's place, unless a kingdom moved in with it already running there."""
    if event.place and event.place not in options:
        raise NoTarget
    event.place = event.place or turn.pick(options, purpose)
    return event.place


def untouched(kingdom: Kingdom, event: str, places: Collection[str]) -> list[str]:
    """The places that no running event of this kind has struck."""
    struck = {place for ongoing in kingdom.running(event) for place in (ongoing.place, *ongoing.tally)}
    return [place for place in places if place not in struck]


def needs_land(words: str, event: str, *kinds: str) -> Need[Kingdom]:
    """A hex with one of these, that this event has not struck already."""

    def met(kingdom: Kingdom) -> bool:
        unsure = any(kind in kingdom.uncounted for kind in kinds)
        return unsure or bool(untouched(kingdom, event, hexes_with(kingdom, *kinds)))

    return Need(words, met)


def spoil_harvest(kingdom: Kingdom, turn: Turn, farm: str) -> None:
    turn.affect(
        f"idle:{farm}:farm", until=next_upkeep(turn), note=f"The Farm in {called(kingdom, farm)} yields nothing"
    )
