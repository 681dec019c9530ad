"""Everything that a charter's characters, or its GM, can order."""

from demesne.engine.actions import Action
from demesne.systems.charter.actions import (
    advanced,
    adventures,
    basic,
    charting,
    downtime,
    founding,
    hexploration,
    records,
)
from demesne.systems.charter.state import Charter

# fmt: off
ACTIONS: list[type[Action[Charter]]] = [
    founding.Create,
    downtime.Assuage, downtime.Bolster, downtime.WithholdUpkeep,
    basic.Claim, basic.BuildNode, basic.Settle, basic.Abandon, advanced.Build,
    hexploration.Scout, hexploration.Secure,
    downtime.Administer, founding.Orders, records.RecordCharacter,
    *charting.MAP_ACTIONS, records.RecordProject, records.RecordSettlement, records.LoseHex,
    adventures.Grant, adventures.CallCheck,
]
# fmt: on
