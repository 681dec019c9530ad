"""What comes of beating a faction in battle."""

from demesne.engine.lines import HISTORIC
from demesne.engine.turn import Turn
from demesne.systems.colony.rules import defence, people
from demesne.systems.colony.rules.battle import Side
from demesne.systems.colony.state import Colony

WRONGS = ("river_raiders", "taken")  # the running events that end when the faction behind them is beaten
EVERY_RIVAL = "every_rival"


def claim(turn: Turn, key: str, note: str) -> None:
    """Give the colony the right to conquer a faction, or every rival."""
    turn.affect(f"claim:{key}", note=note, stacks=False)


def claims(colony: Colony, key: str) -> bool:
    return colony.has(f"claim:{key}") or (colony.factions[key].kind == "rival" and colony.has(f"claim:{EVERY_RIVAL}"))


def prevail(colony: Colony, turn: Turn, key: str, war_party: Side) -> None:
    """The faction's wrongs are righted. If the colony has a claim on it, it is conquered."""
    conquered = claims(colony, key) and not colony.ended
    for trouble in [each for each in colony.events.values() if each.place == key]:
        if conquered or trouble.event in WRONGS:
            turn.system.events.end(trouble, colony, turn)
    if conquered:
        _annex(colony, turn, key, war_party.hit_points - war_party.wounds)


def _annex(colony: Colony, turn: Turn, key: str, survivors: int) -> None:
    faction = colony.factions.pop(key)
    joining = f", and takes in {people.heads(survivors)}" * bool(survivors)
    turn.tell(f"{colony.name} conquers {faction.name}{joining}.", kind="event")
    turn.weigh(HISTORIC)
    colony.settlers += survivors
    defence.take_spoils(colony, turn, faction.stores)
    faction.stores = {}
    colony.lift(f"claim:{key}")
    colony.lift(f"reaction:{key}")
    if colony.orders.trade_with == key:
        colony.orders.trade_with = ""
    if colony.target == key:
        colony.target = ""
