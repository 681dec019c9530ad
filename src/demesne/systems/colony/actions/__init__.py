"""What a colony's players can do, and what the GM can besides."""

from demesne.engine.actions import Action
from demesne.systems.colony.actions import (
    adventures,
    charting,
    council,
    referee,
    sealed,
    ships,
    standing,
    trade,
    trips,
    works,
)
from demesne.systems.colony.state import Colony

# fmt: off
ACTIONS: list[type[Action[Colony]]] = [
    standing.Assign, works.Build, works.Repair, works.Reschedule, works.Cancel, works.Demolish, works.Discard,
    standing.Company, standing.PlanTrip, council.DealWith, council.Appoint, council.Post, council.Invest,
    ships.Outfit, standing.Resupply, ships.Requisition, ships.RequisitionEquipment, ships.FoundColony,
    trade.Sell, trade.Buy, trade.Swap,
    sealed.Propose, sealed.Accept, sealed.Decline, sealed.Attack, sealed.Withdraw,
    standing.Orders,
    trips.SetOut, trips.March, trips.Explore, trips.Engage, trips.Rest, trips.MakeFor, trips.TurnBack, trips.RunTrip,
    trips.StayHome, trips.SiteResult,
    referee.Raid, referee.RecordExpedition, referee.AddMerchant, referee.AddOfficer, referee.AddFaction,
    referee.AddSite, referee.AddRival,
    adventures.Grant, adventures.CallCheck,
    *charting.MAP_ACTIONS,
]
# fmt: on
