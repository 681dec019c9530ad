"""Everything that an owner, or the referee, can order."""

from demesne.engine.actions import Action
from demesne.systems.enterprise.actions import adventures, owners, records, referee
from demesne.systems.enterprise.state import Enterprise

# fmt: off
ACTIONS: list[type[Action[Enterprise]]] = [
    owners.Found, owners.Expand, owners.Downsize, owners.Orders,
    referee.NameThreat, referee.SettleThreat, referee.Transfer, referee.Seize, referee.MoveHeadquarters,
    referee.Abandon, referee.PayIn, referee.PayOut,
    records.Chart, records.RecordOwner, records.RecordEnterprise, records.AddRival, records.RemoveRival,
    adventures.Grant, adventures.CallCheck,
]
# fmt: on
