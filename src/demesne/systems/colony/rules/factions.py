"""The colony's neighbours: how they take to it, and when they attack."""

from typing import Literal

from demesne.engine.lines import NOTABLE
from demesne.engine.state import Ongoing, free_id
from demesne.engine.turn import Turn
from demesne.systems.colony.derived.names import next_name
from demesne.systems.colony.rules import defence, officers
from demesne.systems.colony.rules.battle import FEARLESS, Side
from demesne.systems.colony.rules.checks import passes_skill
from demesne.systems.colony.rules.country import places
from demesne.systems.colony.state import Colony, Faction

Kind = Literal["local", "rival", "pirate", "other"]

HOSTILE, UNFRIENDLY, INDIFFERENT, TALKATIVE, HELPFUL = range(5)
MOODS = ("hostile", "unfriendly", "indifferent", "talkative", "helpful")
FLUENT = 6  # in languages, which then need no test
PROTECTOR = "warlords_price"  # the event under which local factions leave the colony alone


def mood(roll: int) -> int:
    return min(HELPFUL, max(HOSTILE, roll // 3))


def create(
    colony: Colony,
    turn: Turn,
    kind: Kind = "local",
    strength: int = 0,
    distance: int = 0,
    name: str = "",
    hex: str = "",
) -> str:
    """What is not given is rolled. Returns the id."""
    party, name = colony.tables.fighters["war_party"], name or "the " * (kind != "rival") + next_name(colony, kind)
    key = free_id(name.removeprefix("the "), [*colony.factions, *colony.frontier.domains])
    faction = colony.factions[key] = Faction(
        name=name,
        kind=kind,
        distance=0 if hex else distance or turn.roll("1d6", "Hexes to the faction"),
        strength=strength or turn.roll("3d6", "The faction's strength"),
        armour=party.armour,
        to_hit=party.to_hit,
        morale=party.morale,
        understood=kind != "local",
    )
    colony.put(faction, hex := hex or places.hex_of(colony, faction))
    turn.highlight(f"The colony hears of {faction.name}, {faction.distance * 6} miles off in {hex}.", NOTABLE)
    return key


def of_kind(colony: Colony, turn: Turn, kind: Kind = "local", least: int = 1) -> list[str]:
    """Nearest first. An event that needs a faction which is missing creates it."""
    found = [key for key, faction in colony.factions.items() if faction.kind == kind]
    found += [create(colony, turn, kind) for _ in range(least - len(found))]
    return sorted(found, key=lambda key: colony.factions[key].distance)


def nearest(colony: Colony, turn: Turn, kind: Kind = "local") -> str:
    return of_kind(colony, turn, kind)[0]


def any_local(colony: Colony, turn: Turn) -> str:
    return turn.pick(of_kind(colony, turn), "Which faction")


def sway(turn: Turn, key: str, amount: int, during: Ongoing | None = None) -> None:
    turn.affect(f"reaction:{key}", amount, during=during)


def standing(colony: Colony, key: str) -> int:
    """The modifier on this faction's reaction rolls."""
    faction = colony.factions[key]
    local = colony.bonus("local_reaction") if faction.kind == "local" else 0
    return faction.reaction + local + colony.bonus("reaction") + colony.bonus(f"reaction:{key}")


def react(colony: Colony, turn: Turn, key: str) -> int:
    faction = colony.factions[key]
    if not faction.understood:
        skill = max([1, *(colony.officers[each].skills.get("languages", 1) for each in officers.at_home(colony))])
        if skill >= FLUENT or passes_skill(turn.roll, "Languages", skill):
            faction.understood = True
            turn.highlight(f"The colony has learned the speech of {faction.name}.", NOTABLE)
    result = mood(turn.roll("2d6", f"Reaction of {faction.name}") + standing(colony, key))
    turn.tell(f"Envoys find {faction.name} {MOODS[result]}.")
    return result


def war_party(faction: Faction, strength: int = 0) -> Side:
    morale = None if faction.morale >= FEARLESS else faction.morale
    hit_points = strength or faction.strength
    return Side(faction.name, faction.armour, faction.to_hit, hit_points, morale, damage=faction.damage)


def attack(colony: Colony, turn: Turn, faction: Faction, strength: int = 0) -> None:
    """A faction whose war party is destroyed has had enough of war."""
    if faction.kind == "local" and any(
        colony.factions.get(pact.place) is not faction for pact in colony.running(PROTECTOR)
    ):
        turn.tell(f"The warlord's spears turn back {faction.name}.")
        return
    turn.tell(f"A war party of {faction.name} falls on {colony.name}.", kind="event")
    party = defence.against_walls(colony, war_party(faction, strength))
    if defence.defend(colony, turn, party) and party.slain:
        faction.hostile = False


def make_war(colony: Colony, turn: Turn) -> None:
    for faction in colony.factions.values():
        if faction.attacking or faction.hostile:
            coming, faction.attacking = faction.attacking, False
            if not colony.ended and (coming or turn.roll("1d6", f"An attack by {faction.name} on a 1") == 1):
                attack(colony, turn, faction)
