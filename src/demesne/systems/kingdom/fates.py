"""What a forecast gives the chance of."""

from demesne.engine.system import Fate
from demesne.systems.kingdom.events.hauntings import besieged
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.steward.judgement import roll_needed
from demesne.systems.kingdom.tables import ECONOMY, STABILITY

EVEN_ODDS = 11  # on a d20


def in_revolt(kingdom: Kingdom) -> bool:
    return kingdom.unrest >= kingdom.tables.numbers["hex_loss_unrest"]


def overstretched(kingdom: Kingdom) -> bool:
    return roll_needed(kingdom, ECONOMY) > EVEN_ODDS or roll_needed(kingdom, STABILITY) > EVEN_ODDS


FATES = {
    "anarchy": Fate("Falls into anarchy", lambda kingdom: kingdom.anarchy),
    "destroyed": Fate("Loses all its land", lambda kingdom: kingdom.ended == "destroyed"),
    "revolt": Fate("Loses hexes to Unrest", in_revolt),
    "lost_settlement": Fate("Loses a settlement", lambda k: len(k.towns) < len(k.settlements)),
    "debt": Fate("Ends a month in debt", lambda kingdom: kingdom.treasury < 0),
    "overstretched": Fate("Is likelier to fail than pass", overstretched),
    "siege": Fate("Is besieged by the undead", besieged),
}
