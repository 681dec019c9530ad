"""The sheet's visitors, sites, neighbours and sealed orders."""

from demesne.engine.sheet import Table
from demesne.systems.colony.actions.council import errands, troubles
from demesne.systems.colony.actions.sealed import pending
from demesne.systems.colony.derived import standings
from demesne.systems.colony.rules import rivals, sites
from demesne.systems.colony.rules.market import rate
from demesne.systems.colony.state import Colony, Faction, Visitor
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
    rows = [[site.name, sites.how_far(site), str(site.tier), standings.of_site(site)] for site in colony.sites.values()]
    return Table("Sites", ["Name", "Where", "Tier", "State"], rows)


def neighbours(colony: Colony) -> Table:
    rows = [
        [each.name, each.kind, _where(each), standings.of_faction(colony, key), standings.war_party(colony, each)]
        for key, each in colony.factions.items()
    ]
    return Table("Factions", ["Name", "Kind", "Distance", "Reaction", "War party"], rows)


def _where(faction: Faction) -> str:
    return f"{faction.distance * sites.MILES} miles" + f", in {faction.hex}" * bool(faction.hex)


def colonies(colony: Colony) -> Table:
    rows = [
        [other.name, f"{other.owners.name}, {other.owners.experience:,} XP", other.owner, standings.of_colony(other)]
        for other in colony.frontier.domains.values()
        if other is not colony
    ]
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
