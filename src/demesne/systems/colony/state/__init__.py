"""What a campaign of colonies remembers."""

from demesne.systems.colony.state.colony import Colony, Frontier
from demesne.systems.colony.state.country import AT_THE_TABLE, Encounter, Faction, Offer, Party, Site, Visitor
from demesne.systems.colony.state.home import Job, Officer, Ratings, StandingOrders, Totals
from demesne.systems.colony.state.overseas import Corporation, Fate, Goods, Lot, Market, Venture, Voyage

__all__ = [
    "AT_THE_TABLE",
    "Colony",
    "Corporation",
    "Encounter",
    "Faction",
    "Fate",
    "Frontier",
    "Goods",
    "Job",
    "Lot",
    "Market",
    "Offer",
    "Officer",
    "Party",
    "Ratings",
    "Site",
    "StandingOrders",
    "Totals",
    "Venture",
    "Visitor",
    "Voyage",
]
