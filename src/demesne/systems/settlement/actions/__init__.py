"""The twelve actions of a settlement, and what its owner and the GM can do besides."""

from demesne.engine.actions import Action
from demesne.systems.settlement.actions import abroad, adventures, base, charting, home, referee, standing, visitors
from demesne.systems.settlement.state import Settlement

# fmt: off
ACTIONS: list[type[Action[Settlement]]] = [
    home.Build, home.Craft, home.Defend, abroad.EstablishConnection, abroad.Invade, home.Produce, abroad.Raid,
    home.Recover, abroad.SellProduct, abroad.Spy, home.TechEnhancement, home.Train,
    visitors.Reply, base.Withdraw, standing.Orders,
    referee.Found, referee.AddOutsider, referee.Threaten, referee.AddItem,
    *charting.MAP_ACTIONS,
    adventures.Grant, adventures.CallCheck,
]
# fmt: on
