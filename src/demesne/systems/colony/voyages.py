"""Ships at sea. A voyage's fate is rolled in secret as it leaves, and comes out when it is due."""

from collections import defaultdict

from msgspec import structs

from demesne import dice
from demesne.engine.state import GM, free_id
from demesne.engine.turn import Turn
from demesne.systems.colony.purchases import PEOPLE
from demesne.systems.colony.state import Colony, Fate, Lot, Voyage
from demesne.systems.colony.tables import RESOURCES, WEEKS, result

MOST_REDRAWS = 30
LONGEST = 100  # weeks that modifiers can add


def interval(colony: Colony) -> int:
    """Weeks between sailings. Each stone building doubles their frequency."""
    table, doublings = colony.tables.shipping, colony.count("stone_building") + colony.bonus("sailings")
    doublings = max(-8, min(8, doublings))
    return max(table.least_interval, int(table.interval / 2**doublings))


def shortcut(colony: Colony) -> int:
    """The weeks that a new voyage saves. Each month at sea takes a roll, so there is a limit to what it can lose."""
    return -min(LONGEST, colony.bonus("voyage_weeks"))


def launch(colony: Colony, turn: Turn, voyage: Voyage) -> None:
    voyage.shortcut, voyage.delay = shortcut(colony), max(0, colony.bonus("voyage_delay"))
    voyage.fate = roll_fate(colony, turn, voyage)
    colony.voyages[free_id(f"{voyage.bound} {voyage.left}", colony.voyages)] = voyage
    if turn.heard:
        turn.tell(f"In secret: {foretold(voyage, voyage.fate)}.", to=GM, kind="roll")


def roll_fate(colony: Colony, turn: Turn, voyage: Voyage, safe: bool = False) -> Fate:
    length = colony.tables.distances[voyage.distance].weeks
    planned = max(1, turn.roll(length, "Weeks at sea", secret=True) - voyage.shortcut)
    fate, week = Fate(planned), 0
    if safe or colony.rulings.voyage_events == "off":
        return fate
    while rolls_again(colony, fate, planned, week):
        passage = result(colony.tables.passages, turn.roll("2d6", "Voyage event", secret=True))
        fate = after_passage(colony, fate, week, passage)
        week += WEEKS
    return fate


def rolls_again(colony: Colony, fate: Fate, planned: int, week: int) -> bool:
    return not fate.lost and week < (planned if colony.rulings.voyage_rolls == "fixed" else fate.weeks)


def after_passage(colony: Colony, fate: Fate, week: int, passage: str) -> Fate:
    """The fate once a voyage event has been rolled, so many weeks out."""
    soonest = 1 if colony.rulings.voyage_rolls == "fixed" else week + 1
    weeks = max(soonest, fate.weeks - colony.tables.passages[passage].weeks_saved)
    return Fate(weeks, fate.raids + (passage == "pirates"), passage == "wreck")


def odds(colony: Colony, distance: str) -> dict[Fate, float]:
    """The exact chance of each fate for a ship that leaves now."""
    passages: dict[str, float] = defaultdict(float)
    for roll, chance in dice.odds("2d6").chances.items():
        passages[result(colony.tables.passages, roll)] += chance
    ends: dict[Fate, float] = defaultdict(float)
    for length, chance in dice.odds(colony.tables.distances[distance].weeks).chances.items():
        planned = max(1, length - shortcut(colony))
        at_sea, week = {Fate(planned): float(chance)}, 0
        while at_sea:
            sailing, at_sea = at_sea, defaultdict(float)
            for fate, share in sailing.items():
                if colony.rulings.voyage_events == "off" or not rolls_again(colony, fate, planned, week):
                    ends[fate] += share
                    continue
                for passage, likelihood in passages.items():
                    at_sea[after_passage(colony, fate, week, passage)] += share * likelihood
            week += WEEKS
    return ends


def due(voyage: Voyage, fate: Fate) -> int:
    """The week in which it arrives, or is given up."""
    return voyage.left + fate.weeks + voyage.delay


def fate_of(colony: Colony, turn: Turn, voyage: Voyage) -> Fate:
    """A fate that is rolled late, as in a player's forecast, must fit with the ship's not having come yet."""
    if voyage.fate is None:
        for _ in range(MOST_REDRAWS):
            voyage.fate = roll_fate(colony, turn, voyage)
            if due(voyage, voyage.fate) > colony.week:
                break
    assert voyage.fate
    return voyage.fate


def foretold(voyage: Voyage, fate: Fate) -> str:
    how = (
        "is wrecked"
        if fate.wrecked
        else ("arrives whole", "arrives plundered", "is taken by pirates")[min(2, fate.raids)]
    )
    return f"it {how}, and is due in week {due(voyage, fate)}"


def what_arrives(colony: Colony, voyage: Voyage, fate: Fate) -> list[Lot]:
    if not fate.raids:
        return voyage.cargo
    robbed = RESOURCES + (PEOPLE if colony.rulings.piracy == "people_too" else ())
    return [
        structs.replace(lot, amount=lot.amount - lot.amount // 2) if lot.goods in robbed else lot
        for lot in voyage.cargo
    ]
