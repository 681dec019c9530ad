"""The actions of the optional rules. Each is in the menus only while its rule is on."""

from demesne.engine.actions import Action
from demesne.systems.kingdom.actions.options import allies, exploration, government, independence, vassalage
from demesne.systems.kingdom.state import Kingdom

# fmt: off
ACTIONS: list[type[Action[Kingdom]]] = [
    government.ChangeGovernment, government.Consecrate, government.SetPortfolio,
    exploration.SendExplorers,
    vassalage.FoundVassal, vassalage.Subjugate, vassalage.CoverViceroy,
    independence.LeaveSponsor, independence.GrantIndependence, independence.Unite,
    allies.AttackPartner, allies.AllyAttacks, allies.StationAlly, allies.DismissAlly, allies.IgnoreAlly,
]
# fmt: on
