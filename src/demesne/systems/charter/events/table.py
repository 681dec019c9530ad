"""The table itself, and the words in which its events are written."""

from demesne.engine.events import EventTable
from demesne.engine.turn import Turn
from demesne.engine.typed import titled
from demesne.systems.charter.derived.scores import (
    SHORTFALL,
    WHOLE,
    event_score,
    meets_threshold,
    share_of_threshold,
    threshold,
)
from demesne.systems.charter.moments import for_turns
from demesne.systems.charter.state import UNSTACKED, Charter

events: EventTable[Charter] = EventTable("1d20")

# How the highlights tell that a trait held, and that it fell short.
OUTCOMES = {
    "accord": (
        ("People pull together.", "Neighbours share what they have.", "The town meeting is short and friendly."),
        ("People turn on each other.", "Every household looks to itself.", "The town meeting ends in a brawl."),
    ),
    "culture": (
        (
            "Cool heads and good manners prevail.",
            "Old customs see everyone through.",
            "The right words are found.",
        ),
        ("Nobody rises to the occasion.", "There is no custom to fall back on.", "The wrong words are said, loudly."),
    ),
    "economy": (
        ("The coffers are equal to it.", "The merchants find a way.", "Credit holds."),
        ("There is no money to meet it.", "The merchants put up their shutters.", "Credit dries up."),
    ),
    "magic": (
        ("The mystics know what to do.", "The wards hold.", "Someone has read of this before."),
        ("The mystics are at a loss.", "The wards flicker and fail.", "No book has a word on it."),
    ),
    "technology": (
        ("The engineers have an answer.", "A night in the workshop does it.", "The machines are up to it."),
        ("The engineers can only watch.", "The workshop has nothing that fits.", "The machines are not up to it."),
    ),
}


def failures(charter: Charter, turn: Turn, *traits: str, bonus: int = 0) -> int:
    """How many of these traits are below the TN."""
    failed = [trait for trait in traits if not meets_threshold(charter, trait, bonus)]
    if turn.heard:
        verdicts = [f"{_score(charter, each, bonus)} {'falls short' if each in failed else 'holds'}" for each in traits]
        goal = "the TN" if charter.secret_bonus("threshold") else f"TN {threshold(charter)}"
        turn.tell(f"Against {goal}, {' and '.join(verdicts)}.", kind="check")
        deciding = failed or traits
        now = charter.world.now
        phrases = OUTCOMES[deciding[now % len(deciding)]][bool(failed)]
        turn.weigh(0, phrases[now % len(phrases)])
    return len(failed)


def _score(charter: Charter, trait: str, bonus: int) -> str:
    return titled(trait) if charter.secret_bonus(trait) else f"{titled(trait)} {event_score(charter, trait) + bonus}"


def unrest(charter: Charter, turn: Turn, dice: str) -> None:
    charter.stir(turn.roll(dice, "Unrest"))


def calm(charter: Charter, turn: Turn) -> None:
    charter.stir(-turn.roll("1d4", "Unrest eased"))


def shake(charter: Charter, turn: Turn, worst: str, *traits: str) -> None:
    """Unrest by the worst die if both traits fail, by a d4 if one does, and calm if neither does."""
    if failed := failures(charter, turn, *traits):
        unrest(charter, turn, worst if failed == 2 else "1d4")
    else:
        calm(charter, turn)


def windfall(charter: Charter, trait: str) -> None:
    charter.resource_units += max(0, event_score(charter, trait))


def next_turn(turn: Turn, **bonuses: int) -> None:
    for target, amount in bonuses.items():
        for_turns(turn, 1, target, amount)


def duration(turn: Turn, dice: str) -> int:
    return turn.roll(dice, "Turns that it lasts")


def penalty(charter: Charter, turn: Turn, turns: int, target: str, amount: int, words: str = "") -> None:
    unstacked = UNSTACKED if charter.rulings.repeated_penalties == "worst_counts" else ""
    for_turns(turn, turns, target, amount, ", which ".join(filter(None, [words, unstacked])))


def slump(charter: Charter, turn: Turn, turns: int, share: int = WHOLE) -> None:
    """Take the TN, or half of it, off the income of some turns."""
    if charter.rulings.penalty_tn == "fixed":
        penalty(charter, turn, turns, "income", -share_of_threshold(charter, share))
    else:
        penalty(charter, turn, turns, SHORTFALL, share, f"Income loses {'the' if share == WHOLE else 'half the'} TN")
