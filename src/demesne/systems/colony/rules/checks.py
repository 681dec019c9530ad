"""Checks of a rating on 2d6 and of a skill on 1d6, and the guardian who can nudge a roll."""

from collections.abc import Callable
from functools import lru_cache

from demesne import dice
from demesne.engine.turn import Test, Turn
from demesne.systems.colony.state import Colony

GUARDIAN = "guardian"
Roll = Callable[[str, str], int]  # takes dice and a purpose


@lru_cache(maxsize=1024)
def rating_test(name: str, rating: int, secret: int = 0) -> Test:
    """A 2 always passes, and a 12 always fails."""
    return Test(name, 0, rating, "2d6", True, True, 0, secret)


@lru_cache(maxsize=256)
def passing_rolls(rating: int) -> frozenset[int]:
    return frozenset(filter(rating_test("", rating).passes, range(2, 13)))


def unwatched(colony: Colony, turn: Turn) -> bool:
    """Whether neither a ledger nor a guardian has a use for a check, so that the bare roll will do."""
    return not turn.heard and GUARDIAN not in colony.bonuses


def dice_for(colony: Colony, turn: Turn) -> Roll:
    """A trip takes some fifty rolls, so they go past the guardian unless it has been asked to watch every one."""
    return turn.roll if colony.orders.guardian == "every_roll" else turn.throw


def passes_skill(roll: Roll, purpose: str, skill: int) -> bool:
    """A 1 always passes, and a 6 always fails."""
    shown = roll("1d6", purpose)
    return shown == 1 or (shown < 6 and shown <= skill)


def after_roll(colony: Colony, turn: Turn, expression: str, purpose: str, total: int, test: Test | None) -> int:
    """Once a month a guardian spirit moves a roll by 1. The new total counts as what the dice showed."""
    if GUARDIAN not in colony.bonuses or colony.guardian_used == turn.world.now:
        return total
    saves = test is not None and not test.passes(total) and test.known.passes(total - 1)
    if not saves and colony.orders.guardian != "every_roll":
        return total
    odds = dice.odds(expression).chances
    nudges = {
        "keep": "Let it stand",
        "down": f"Make it {total - 1}" if total - 1 in odds else None,
        "up": f"Make it {total + 1}" if total + 1 in odds else None,
    }
    options = {"down": nudges["down"]} | nudges if saves else nudges
    nudge = turn.choose("guardian", f"{purpose}: {expression} = {total}. Call on the guardian?", options)
    if nudge == "keep":
        return total
    colony.guardian_used = turn.world.now
    turn.tell("The guardian leans on the dice.")
    return total + (1 if nudge == "up" else -1)
