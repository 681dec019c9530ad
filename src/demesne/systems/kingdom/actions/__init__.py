"""Everything that a kingdom's leaders, or its GM, can order."""

from demesne.engine.actions import Action
from demesne.systems.kingdom.actions import (
    battle,
    battlefield,
    buildings,
    charting,
    council,
    edicts,
    foreign,
    land,
    neighbours,
    options,
    records,
    remedies,
    settlements,
    treasury,
    war,
)
from demesne.systems.kingdom.actions.adventures import annex, checks, gifts
from demesne.systems.kingdom.state import Kingdom

# fmt: off
ACTIONS: list[type[Action[Kingdom]]] = [
    edicts.Proclaim,
    land.Explore, land.Claim, land.Improve, land.PrepareSite, land.RepairLand, land.Abandon,
    settlements.Found, buildings.Build, buildings.Upgrade, buildings.Demolish, buildings.RepairBuilding,
    buildings.UseRuin, settlements.AddDistrict, settlements.MoveCapital,
    edicts.Edicts, remedies.PayOff,
    council.Appoint, council.Reassign, council.Dismiss, council.Focus,
    foreign.SendEnvoy, foreign.Trade, foreign.OpenEmbassy, foreign.LeavePact, foreign.WithdrawPatrols,
    neighbours.AskTruce,
    *war.ARMY_ORDERS,
    battle.Battle, battle.BattleOrders, battle.FightRound, battle.FightOut, battle.Ransom,
    treasury.Withdraw, treasury.Deposit, treasury.Sell, treasury.FindBuyer, treasury.BuyItem,
    council.Absence, buildings.Dedicate, edicts.Orders,
    *charting.MAP_ACTIONS,
    records.RecordBuilding, records.RecordSettlement, records.RecordLand, records.RecordLeader,
    records.AddNeighbour, remedies.PurgeBlight, remedies.RestoreOrder,
    annex.Annex, gifts.Grant, checks.CallCheck, *options.ACTIONS, *war.ARMY_TOOLS,
    neighbours.NeighbourActs, neighbours.DirectNeighbour,
    battlefield.BattleConditions, battle.EnemyOrders, battlefield.HeroesDeeds, battlefield.BattleResult,
]
# fmt: on
