"""Packs as the players know them: without the events that have yet to come up, or any trace of those."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, structs

from demesne.engine.state import World
from demesne.house_rules.model import HouseEvent, Pack, is_from_pack

S = TypeVar("S", bound=Struct)

UNKNOWN_SEQUEL = {"verb": "gm", "gm": "What follows?"}


def events_named(world: World[Any]) -> set[str]:
    """The house events that a redacted world shows: those that have come up, are running, or have been foretold."""
    names = [pack.id_of(event) for pack in world.amendments.values() for event in pack.events]
    text = msgspec.json.encode(world.domains).decode() if names else ""
    return {name for name in names if f'"{name}"' in text} | {move.rule for move in world.agenda}


def known_packs(packs: Iterable[Pack], known: Collection[str], *, to_play: bool = True) -> dict[str, Pack]:
    """A pack of which nothing is known is left out.

    A table that is known only in part would bring the same few events for ever, so `to_play` the usual one stands in.
    """
    editions = [(pack, _known_pack(pack, known, to_play)) for pack in packs]
    return {pack.id: edition for pack, edition in editions if edition != _emptied(pack)}


def _emptied(pack: Pack) -> Pack:
    return Pack(pack.name, pack.was, pack.system)


def _known_pack(pack: Pack, known: Collection[str], to_play: bool) -> Pack:
    led_to = {name for event in pack.events if pack.id_of(event) not in known for name in event.table.values()}
    events = []
    for event in pack.events:
        if (name := pack.id_of(event)) in known:
            events.append(_known_event(_placed(pack, event, name in led_to, to_play), known))
    dice = pack.dice if any(event.rolls for event in events) else "1d1"  # their size tells how many events there are
    return structs.replace(
        pack,
        text="",
        dice=dice if pack.dice and not to_play else "",
        events=events,
        weights={name: weight for name, weight in pack.weights.items() if _is_known(name, known)},
        actions=[with_known_steps(action, known) for action in pack.actions],
        every_turn=[with_known_steps(routine, known) for routine in pack.every_turn],
        without=structs.replace(pack.without, events=[name for name in pack.without.events if _is_known(name, known)]),
    )


def _placed(pack: Pack, event: HouseEvent, led_to: bool, to_play: bool) -> HouseEvent:
    """An event whose way onto the table is hidden gets a face of its own."""
    if pack.dice and event.rolls and to_play:
        return structs.replace(event, rolls="")
    if event.rolls or event.replaces or event.weight:
        return event
    return structs.replace(event, weight=int(led_to)) if led_to or pack.dice else event


def _known_event(event: HouseEvent, known: Collection[str]) -> HouseEvent:
    table = {rolls: name for rolls, name in event.table.items() if _is_known(name, known)}
    return structs.replace(
        with_known_steps(event, known),
        rule="",  # it is written for the GM
        replaces=event.replaces if _is_known(event.replaces, known) else "",
        table=table,
        dice=event.table_dice if table else "",
    )


def _is_known(event: str, known: Collection[str]) -> bool:
    return event in known or not is_from_pack(event)


def with_known_steps(rule: S, known: Collection[str]) -> S:
    """Secret modifiers are left out, and the GM stands in for an event that is not known."""

    def told(data: Any) -> Any:
        match data:
            case {"verb": "event", "event": str(name)} if not _is_known(name, known):
                return UNKNOWN_SEQUEL
            case dict():
                return {key: told(part) for key, part in data.items()}
            case list():
                return [told(part) for part in data if not (isinstance(part, dict) and part.get("secret") is True)]
        return data

    return msgspec.convert(told(msgspec.to_builtins(rule)), type(rule))
