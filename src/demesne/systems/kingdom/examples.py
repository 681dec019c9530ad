"""Starts to play from."""

from functools import partial
from random import Random

from demesne.engine.run.silent import SilentTurn
from demesne.engine.system import Example
from demesne.systems.kingdom.derived.holdings import size
from demesne.systems.kingdom.rules import wilderness
from demesne.systems.kingdom.state import Kingdom, Leader, Neighbour, Realm

FOUNDING_BP = 50
# Role, name, class and level (for the PCs), abilities, Diplomacy.
FOUNDERS = [
    ("ruler", "Ysolde Varn", "paladin", {"cha": 4, "str": 3}, 11),
    ("councilor", "Mother Tansy", "", {"wis": 3}, 6),
    ("general", "Brannoch Steel", "fighter", {"str": 4, "con": 3}, 0),
    ("grand_diplomat", "Perrin Lisle", "", {"cha": 3}, 10),
    ("high_priest", "Odo Greenmantle", "cleric", {"wis": 4, "cha": 2}, 7),
    ("magister", "Sefa Nightjar", "witch", {"int": 4, "cha": 1}, 5),
    ("marshal", "Wren Fallow", "", {"wis": 3, "dex": 3}, 1),
    ("royal_enforcer", "Grim Halloran", "", {"str": 3}, -1),
    ("spymaster", "Linnet", "", {"dex": 3}, 6),
    ("treasurer", "Osric Pell", "", {"int": 3}, 3),
    ("warden", "Hild Carrow", "", {"con": 3}, 2),
]


def new_kingdom(realm: Realm, turn: SilentTurn, columns: int = 16, rows: int = 14) -> Kingdom:
    kingdom = Kingdom(name="The Greenmarch", alignment="NG", treasury=FOUNDING_BP, founded=False, party_level=4)
    kingdom.renown["fame"] = 1
    if columns:
        kingdom.hexes = wilderness.generate(columns, rows, turn.rng, kingdom.atlas)
    for role, name, calling, abilities, diplomacy in FOUNDERS:
        kingdom.leaders[role] = Leader(
            name=name,
            abilities=dict(abilities),
            pc=bool(calling),
            calling=calling,
            level=4,
            diplomacy=diplomacy,
            married=False,
        )
    kingdom.neighbours = {
        "a": Neighbour(
            name="Brevoy", size=120, economy=127, stability=125, alignment="CN", sponsor=True, attitude="friendly"
        ),
        "b": Neighbour(name="Pitax", size=40, economy=47, stability=44, alignment="CN"),
    }
    return realm.admit("kingdom", kingdom)


def grown(realm: Realm, turn: SilentTurn, hexes: int, columns: int, rows: int, level: int) -> None:
    """A kingdom that the steward has played up to a size, with no event left running.

    It is always the same one, whatever the campaign's seed, unless rulings steer it another way.
    """
    for attempt in range(20):
        realm.turn, turn = 0, SilentTurn(turn.system, realm, Random(f"{hexes} hexes, try {attempt}"))
        kingdom = new_kingdom(realm, turn, columns, rows)
        while not kingdom.ended and realm.turn < 3 * hexes and size(kingdom) < hexes:
            turn.play()
        if not kingdom.ended and size(kingdom) >= hexes:
            break
    for ongoing in list(kingdom.events.values()):
        turn.system.events.end(ongoing, kingdom, turn)
    kingdom.party_level = level
    for leader in kingdom.leaders.values():
        leader.level = level if leader.pc else leader.level


EXAMPLES = {
    "new": Example("50 BP, a full council, and a wilderness with one valley explored", new_kingdom),
    "midgame": Example("A few years on: about 30 hexes", lambda realm, turn: grown(realm, turn, 30, 16, 14, 8)),
    "empire": Example("About 200 hexes", lambda realm, turn: grown(realm, turn, 200, 24, 18, 15)),
    "blank": Example("50 BP, a full council, and an empty map for your own", partial(new_kingdom, columns=0)),
}
