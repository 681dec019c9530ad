"""The sheet's visitors, sites, neighbours and sealed orders."""

from demesne.engine.sheet import Table
from demesne.systems.colony.actions.council import errands, troubles
from demesne.systems.colony.actions.sealed import pending
from demesne.systems.colony.rules import defence, factions, rivals, sites
from demesne.systems.colony.rules.market import rate
from demesne.systems.colony.state import AT_THE_TABLE, Colony, Site, Visitor
from demesne.systems.colony.tables import FOOD, MATERIALS


def market(colony: Colony) -> Table:
    rows = [
        [visitor.name, _rates(colony, visitor, FOOD), _rates(colony, visitor, MATERIALS), rivals.goods(visitor.stock)]
        for visitor in colony.visitors.values()
    ]
    return Table("Visitors", ["Who", "Food", "Materials", "They have"], rows)


def _rates(colony: Colony, visitor: Visitor, goods: str) -> str:
    sold, bought = (rate(colony, visitor, goods, selling=selling) for selling in (True, False))
    return f"{bought} {goods} to 1 treasure" + f" ({sold} when selling)" * (sold != bought)


def known_sites(colony: Colony) -> Table:
    rows = [[site.name, sites.how_far(site), str(site.tier), _state(site)] for site in colony.sites.values()]
    return Table("Sites", ["Name", "Where", "Tier", "State"], rows)


def _state(site: Site) -> str:
    words = {
        site.character: site.character and site.visited,
        "not yet found (secret)": site.hidden,
        "to be played at the table": site.tier == AT_THE_TABLE,
        "only heard of": not (site.visited or site.hidden),
        "too dangerous": site.given_up,
        "cleared": site.cleared,
        f"{site.open:,} treasure to fetch": site.open,
        f"{site.captives:,} captives": site.captives,
        f"{site.locked} treasure deeper in (secret)": site.locked,
    }
    return ", ".join(each for each, holds in words.items() if holds)


def neighbours(colony: Colony) -> Table:
    rows = []
    for key, faction in colony.factions.items():
        mood = (
            "about to attack"
            if faction.attacking
            else "hostile"
            if faction.hostile
            else f"{factions.standing(colony, key):+}"
        )
        party = f"{faction.strength} HP, AC {faction.armour}, to-hit {faction.to_hit:+}"
        rows.append([faction.name, faction.kind, f"{faction.distance * sites.MILES} miles", mood, party])
    return Table("Factions", ["Name", "Kind", "Distance", "Reaction", "War party"], rows)


def colonies(colony: Colony) -> Table:
    rows = []
    for other in colony.frontier.domains.values():
        if other is not colony:
            walls = f"AC {defence.armour(other)}, {defence.hit_points(other)} HP, morale {defence.morale(other)}"
            state = other.ended or (f"{other.population:,} people; {walls}" if other.landed else "at sea")
            rows.append([other.name, f"{other.owners.name}, {other.owners.experience:,} XP", other.owner, state])
    return Table("Other colonies", ["Name", "Corporation", "Run by", "State"], rows)


def orders_given(colony: Colony) -> Table:
    rows = [[words, key] for key, words in pending(colony, {}).items() if key not in colony.manifest]
    for key, maker, offer in rivals.offers_to(colony):
        reply = {True: "accepted", False: "declined", None: "not answered"}[colony.replies.get(key)]
        rows.append([f"{rivals.terms(maker, offer)}: {reply}", key])
    for name, title in troubles(colony).items():
        if how := errands(colony, {"trouble": name}).get(colony.errands.get(name, "")):
            rows.append([f"{title}: {how}", name])
    return Table("In hand", ["Order", "Id"], rows)
