"""Starts to play from."""

from random import Random

from demesne.engine.run.silent import SilentTurn
from demesne.engine.system import Example
from demesne.systems.charter.rules import creation, land, projects
from demesne.systems.charter.state import Character, Charter, Hex, Planet
from demesne.systems.charter.tables import DIETITIAN, ORATOR, WARPWEAVER

NAME, FIRST_SETTLEMENT, LANDING_SITE = "The Meridian Charter", "Landfall", "M13"
VALLEY = {
    LANDING_SITE: "plains",
    "M12": "forest",
    "M14": "plains",
    "L12": "hill",
    "L13": "aquatic",
    "N12": "hill",
    "N13": "plains",
}
CHOICES = {
    "patron": "experimental",
    "free_point": "magic",
    "focus": "community",
    "first": "culture",
    "second": "economy",
}
PARTY = [
    ("Ishka Vorn", 3, [DIETITIAN]),
    ("Tam Okoro", 1, [ORATOR]),
    ("Seven-of-Reeds", 4, [WARPWEAVER]),
    ("Brix", 0, []),
]
MIDGAME_TURNS = 36


def new_charter(planet: Planet, turn: SilentTurn, mapped: bool = True) -> Charter:
    charter = planet.charter(NAME)
    charter.created = False
    if mapped:
        charter.hexes = {name: Hex(terrain=terrain) for name, terrain in VALLEY.items()}
    site = LANDING_SITE if mapped else land.add_unmapped(charter, "plains")
    charter.territory[site] = 0
    projects.settle(charter, FIRST_SETTLEMENT, site)
    return charter


def blank(planet: Planet, turn: SilentTurn) -> None:
    new_charter(planet, turn, mapped=False).new_terrain = "asked"


def midgame(planet: Planet, turn: SilentTurn) -> None:
    """Always the same one, whatever the campaign's seed, unless rulings steer the steward another way."""
    charter = new_charter(planet, turn)
    creation.take_choices(charter, CHOICES)
    for name, wisdom, feats in PARTY:
        charter.enlist(Character(name=name, wisdom=wisdom, feats=list(feats)))
    SilentTurn(turn.system, planet, Random("three years on")).play(MIDGAME_TURNS)


EXAMPLES = {
    "new": Example("One settlement in a scouted valley, with the patron and traits still to choose", new_charter),
    "midgame": Example("Three years on, with a party of four", midgame),
    "mapless": Example("A new charter, played without a map", lambda planet, turn: new_charter(planet, turn, False)),
    "blank": Example("A new charter, and an empty map for your own", blank),
}
