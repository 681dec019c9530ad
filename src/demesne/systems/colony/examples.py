"""Starts to play from."""

from collections.abc import Callable
from random import Random

from demesne.engine.run.silent import SilentTurn
from demesne.engine.state import PLAYERS, STEWARD, Move
from demesne.engine.system import Example
from demesne.systems.colony.rules.country import generator
from demesne.systems.colony.rules.ships import landing
from demesne.systems.colony.state import Colony, Frontier
from demesne.systems.colony.tables import WEEKS

NAME, CORPORATION = "Port Perseverance", "The Merchant Venturers"
WEEKS_AT_SEA = 5
MONTHS_ASHORE = 2
THIRD_YEAR = 26  # months


def _land(turn: SilentTurn, colony: Colony, months_ago: int = 0) -> Colony:
    turn.take_up(Move("action", "found", colony.id), "Founding")
    landing.come_ashore(colony, turn, landing.founding_cargo(), -WEEKS_AT_SEA - WEEKS * months_ago)
    colony.quota_since = -months_ago
    return colony


def settled(world: Frontier, turn: SilentTurn, name: str = NAME, owner: str = PLAYERS, of: str = CORPORATION) -> Colony:
    colony = _land(turn, landing.charter(world, name, owner, of), MONTHS_ASHORE)
    colony.food, colony.materials = 600, 75
    landing.settle_in(colony)
    return colony


def bare_landing(world: Frontier, turn: SilentTurn) -> None:
    _land(turn, landing.charter(world, NAME, corporation=CORPORATION))


def third_year(world: Frontier, turn: SilentTurn) -> None:
    """The first of a fixed run of histories in which the colony is doing well, whatever the campaign's seed."""
    generator.generate(world, Random(NAME))
    for attempt in range(100):
        world.turn, world.domains, world.corporations = 0, {}, {}
        turn = SilentTurn(turn.system, world, Random(f"{NAME} {attempt}"))
        colony = settled(world, turn)
        turn.play(THIRD_YEAR)
        if not colony.ended and colony.population >= colony.orders.settlers:
            break
    colony.first_turn = world.now


def founding_voyage(world: Frontier, turn: SilentTurn) -> None:
    colony = landing.charter(world, NAME, corporation=CORPORATION)
    colony.landed, colony.distance = False, ""


def rivals(world: Frontier, turn: SilentTurn) -> None:
    settled(world, turn, owner="venturers")
    settled(world, turn, "Nova Esperança", "navigators", "The Navigators' House")
    settled(world, turn, "Fort Oranje", STEWARD, "The Western Company").orders.stance = "raider"


def solo(world: Frontier, turn: SilentTurn) -> None:
    world.settings.referee = False
    settled(world, turn)
    settled(world, turn, "Fort Oranje", STEWARD, "The Western Company").orders.stance = "raider"


def _on_a_coast(summary: str, found: Callable[[Frontier, SilentTurn], object]) -> Example:
    def with_a_map(world: Frontier, turn: SilentTurn) -> None:
        generator.generate(world, generator.own_dice(turn))
        found(world, turn)

    return Example(summary, with_a_map)


EXAMPLES = {
    "settled": _on_a_coast("A hundred colonists, two months after landing, with farms, granaries and huts", settled),
    "bare_landing": _on_a_coast("The same people and their cargo on an empty beach. It is hard", bare_landing),
    "blank": Example("The settled colony on an empty map, for the GM to draw or import", settled),
    "third_year": Example(f"The settled colony, {THIRD_YEAR} months on", third_year),
    "founding_voyage": _on_a_coast(
        "A ship to outfit: choose or roll the distance, and fill the hold. It is hard", founding_voyage
    ),
    "rivals": _on_a_coast("Three corporations' colonies: one each for two sides, and one for the steward", rivals),
    "solo": _on_a_coast("No referee: one player, against a rival that the steward runs", solo),
}
