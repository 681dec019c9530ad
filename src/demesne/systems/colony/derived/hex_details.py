"""What someone learns by picking a hex: the way there, and what is in it."""

from demesne.engine.sheet import HexDetails, HexOrder
from demesne.engine.typed import counted
from demesne.systems.colony.derived import standings
from demesne.systems.colony.rules import sites
from demesne.systems.colony.rules.country import places
from demesne.systems.colony.state import Colony

ENVOYS = "Envoys go every month. On a reaction of 6 or more they trade, and on 2 or less they attack."


def hex_details(colony: Colony, hex: str) -> HexDetails:
    if colony.guessed or not colony.atlas.layout.position(hex):
        return HexDetails()
    details = HexDetails([["To enter", f"{colony.frontier.land.cost(hex)} movement"]] * (hex in colony.frontier.ground))
    if hex != colony.hex:
        days = f"{counted(places.days(colony, hex), 'day')} out, {places.days(colony, hex, burdened=True)} back laden"
        unsure = ", over unexplored ground" * (not places.known_hexes(colony) >= {*places.route(colony, hex).hexes})
        details.facts.append([f"From {colony.name}", f"{colony.hexes_to(hex) * sites.MILES} miles: {days}{unsure}"])
    for key, site in colony.sites.items():
        if site.hex == hex:
            details.facts.append([site.name, ", ".join(filter(None, [f"tier {site.tier}", standings.of_site(site)]))])
            details.orders += [HexOrder("company", {"site": key}, f"Send the company to {site.name}")] * site.promising
    for key, faction in colony.factions.items():
        if faction.hex == hex:
            mood, party = standings.of_faction(colony, key), standings.war_party(colony, faction)
            details.facts.append([faction.name, f"{faction.kind}; reaction: {mood}; war party: {party}"])
            details.orders.append(HexOrder("orders", {"trade_with": key}, f"Trade with {faction.name}", ENVOYS))
            details.orders.append(HexOrder("attack", {"target": key}, f"Attack {faction.name}"))
    for key, other in colony.frontier.domains.items():
        if other.hex == hex and other.landed and other is not colony:
            details.facts.append([other.name, standings.of_colony(other)])
            details.orders += [HexOrder("attack", {"target": key}, f"Attack {other.name}")] * (not other.ended)
    return details
