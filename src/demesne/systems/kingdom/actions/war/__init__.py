"""The orders for armies, and the GM's tools for them."""

from demesne.systems.kingdom.actions.war import commanding, equipping, moving, records, recruiting, reorganising

# fmt: off
ARMY_ORDERS = (
    recruiting.Recruit, recruiting.RecruitSoldiers, recruiting.RaiseArmy, equipping.Equip, recruiting.RefitArmy,
    commanding.AppointCommander, recruiting.Deploy, moving.March, moving.Rest, moving.Forage, equipping.HandOver,
    reorganising.SplitArmy, reorganising.MergeArmies, reorganising.ReformArmy, recruiting.Disband,
)
ARMY_TOOLS = (
    records.PlaceEnemy, moving.MoveEnemy, records.RemoveEnemy, records.RecordArmy, records.EditArmy,
    commanding.RecordCommander, records.ArmyDefeated,
)
# fmt: on
