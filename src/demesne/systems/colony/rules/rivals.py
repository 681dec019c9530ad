"""Sealed orders between colonies, which take effect together once every colony has given its own."""

from collections.abc import Iterator, Mapping

from demesne.engine.lines import MAJOR
from demesne.engine.state import EVERYONE
from demesne.engine.turn import Turn
from demesne.engine.typed import listed
from demesne.systems.colony.rules import company, defence, expeditions
from demesne.systems.colony.rules.company import Company
from demesne.systems.colony.state import Colony, Offer, Party
from demesne.systems.colony.tables import RESOURCES


def goods(amounts: Mapping[str, int]) -> str:
    return listed([f"{amount:,} {resource}" for resource, amount in amounts.items() if amount] or ["nothing"])


def terms(maker: Colony, offer: Offer) -> str:
    return f"{maker.name} offers {maker.frontier.domains[offer.to].name} {goods(offer.give)} for {goods(offer.take)}"


def others(colony: Colony) -> dict[str, Colony]:
    return {key: c for key, c in colony.frontier.domains.items() if c is not colony and c.landed and not c.ended}


def offers_to(colony: Colony) -> Iterator[tuple[str, Colony, Offer]]:
    for other in others(colony).values():
        for key, offer in other.offers.items():
            if offer.to == colony.id:
                yield key, other, offer


def has_sealed_orders(colony: Colony) -> object:
    return colony.offers or colony.replies or colony.target


def open_orders(colony: Colony, turn: Turn) -> None:
    """Bargains are struck, and companies march out, before any of them arrives."""
    for key, maker, offer in list(offers_to(colony)):
        if key in colony.replies:
            del maker.offers[key]
            news = _strike(maker, colony, offer) if colony.replies[key] else f"{colony.name} turns {maker.name} down."
            for side in dict.fromkeys([maker.owner, colony.owner]):
                turn.tell(news, to=side)
    colony.replies = {}
    if colony.target:
        colony.away = company.muster(colony)


def _strike(maker: Colony, taker: Colony, offer: Offer) -> str:
    for giver, amounts in ((maker, offer.give), (taker, offer.take)):
        if giver.lacks(amounts):
            return f"The bargain between {maker.name} and {taker.name} falls through: {giver.name} cannot pay."
    for resource in RESOURCES:
        flow = offer.give.get(resource, 0) - offer.take.get(resource, 0)
        maker.gain(resource, -flow)
        taker.gain(resource, flow)
    return f"{maker.name} trades {goods(offer.give)} to {taker.name} for {goods(offer.take)}."


def carry_out_orders(colony: Colony, turn: Turn) -> None:
    """The company stays out for the coming month, so it makes no trip and does no work."""
    for key in [key for key, offer in colony.offers.items() if offer.made < turn.world.now]:
        turn.tell(f"The offer to {colony.frontier.domains[colony.offers.pop(key).to].name} lapses unanswered.")
    target, colony.target = colony.target, ""
    if not target:
        return
    if colony.away and target in colony.factions:
        expeditions.raid_faction(colony, turn, colony.away, target)
    elif colony.away and target in others(colony):
        _assault(colony, turn, colony.away, others(colony)[target])
    else:
        why = "There is nobody left to attack." if colony.away else company.too_few(colony)
        colony.away = None
        turn.tell(f"The attack is called off. {why}")


def _assault(colony: Colony, turn: Turn, party: Party, victim: Colony) -> None:
    fighters = Company(colony, party)
    us = fighters.as_side()
    strength, us.name = us.hit_points, f"the company of {colony.name}"
    turn.tell(f"The company of {colony.name} attacks {victim.name}.", to=EVERYONE, kind="event")
    turn.weigh(MAJOR)
    with turn.at(victim):
        held = defence.defend(victim, turn, defence.against_walls(colony, us))
    turn.highlight(f"{victim.name} {'holds' if held else 'falls'}.", to=EVERYONE)
    fighters.take_wounds(us.wounds * strength // us.hit_points)
    if not held:
        spoils = company.plunder(colony, party, {resource: victim.stock(resource) for resource in RESOURCES})
        for resource, amount in spoils.items():
            victim.lose(resource, amount)
        defence.take_spoils(colony, turn, spoils)
    fighters.come_home(turn)
