"""How a site, a faction or another colony stands, in a few words for the sheet and the map."""

from demesne.systems.colony.derived import armour
from demesne.systems.colony.rules import defence, factions
from demesne.systems.colony.state import AT_THE_TABLE, Colony, Faction, Site


def of_site(site: Site) -> str:
    words = {
        site.character: site.character and site.visited,
        "not yet found (secret)": site.hidden,
        "to be played at the table": site.tier == AT_THE_TABLE,
        "only heard of": not (site.visited or site.hidden),
        "a rival knows of it": site.contested,
        "too dangerous": site.given_up,
        "cleared": site.cleared,
        f"{site.open:,} treasure to fetch": site.open,
        f"{site.captives:,} captives": site.captives,
        f"{site.locked} treasure deeper in (secret)": site.locked,
    }
    return ", ".join(each for each, holds in words.items() if holds)


def of_faction(colony: Colony, key: str) -> str:
    faction = colony.factions[key]
    if faction.attacking:
        return "about to attack"
    return "hostile" if faction.hostile else f"{factions.standing(colony, key):+}"


def war_party(colony: Colony, faction: Faction) -> str:
    return f"{faction.strength} HP, {armour.shown(colony, faction.armour)}, to-hit {faction.to_hit:+}"


def of_colony(colony: Colony) -> str:
    if colony.ended or not colony.landed:
        return colony.ended or "at sea"
    walls = f"{armour.shown(colony, defence.armour(colony))}, {defence.hit_points(colony)} HP"
    return f"{colony.population:,} people; {walls}, morale {defence.morale(colony)}"
