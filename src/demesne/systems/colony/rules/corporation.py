"""The corporation at home: its experience, its fortunes, and the treasure that it expects."""

from demesne.engine.lines import HISTORIC, MAJOR
from demesne.engine.turn import Turn
from demesne.engine.typed import a
from demesne.engine.vocabulary import Formula
from demesne.systems.colony.rules import people
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import result, rounded_up

QUARTER = 3
DISSOLVED = "dissolved"
TAX = Formula("tax", "The tax on a delivery", {"delivered": "The treasure that has arrived"})
QUOTA = Formula("quota", "The treasure expected of a ship, before fees", {"months": "Since the last was loaded"})
NEW_LEADER, FEES = "new_leader", "fees"


def wealth(colony: Colony) -> int:
    return colony.owners.wealth + colony.bonuses.get("wealth", 0)


def deliver(colony: Colony, turn: Turn, treasure: int) -> None:
    """Treasure reaches the corporation. What the tax leaves becomes experience."""
    if colony.rulings.corporation_rules == "off":
        return
    tax = TAX(colony, rounded_up(treasure * colony.tables.corporation.tax_percent, 100), delivered=treasure)
    owners, kept = colony.owners, max(0, treasure - tax)
    owners.experience += kept
    turn.tell(f"After tax, {owners.name} gains {kept:,} experience.")
    if colony.promote():
        turn.tell(f"{owners.name} rises to level {owners.level}, with wealth {owners.wealth}.", kind="event")
        turn.weigh(MAJOR)


def keeps_the_books(colony: Colony) -> bool:
    """Whether a quarter ends now, and this is the one of its colonies through which the corporation rolls."""
    if (colony.world.turn + 1) % QUARTER or colony.rulings.corporation_rules == "off":
        return False
    return not colony.ended and colony.sisters[0] is colony


def roll_fortunes(colony: Colony, turn: Turn) -> None:
    quarter = result(colony.tables.fortunes, turn.roll("2d6", "The corporation's fortunes"))
    if turn.heard:
        turn.tell(f"{colony.owners.name} has {a(f'{quarter} quarter')}.")
    change_wealth(colony, turn, colony.tables.fortunes[quarter].wealth)


def change_wealth(colony: Colony, turn: Turn, amount: int) -> None:
    colony.owners.wealth += amount
    if colony.owners.wealth <= 0 and colony.rulings.bankruptcy == "at_zero":
        turn.tell(f"{colony.owners.name} is wound up.", kind="event")
        turn.weigh(HISTORIC)
        for sister in colony.sisters:
            people.perish(sister, turn, DISSOLVED)


def due(colony: Colony, turn_number: int) -> int:
    """What the corporation expects of a ship that is loaded in this turn."""
    monthly, months = colony.tables.corporation.quota, max(0, turn_number - colony.quota_since)
    if colony.rulings.corporation_rules == "off" or monthly <= 0:
        return 0
    usual = months * monthly * max(0, 100 + colony.bonus("quota")) // 100
    return QUOTA(colony, usual, months=months) + colony.bonus(FEES)


def cut_quota(colony: Colony, turn: Turn, percent: int) -> None:
    turn.affect("quota", -((100 + colony.bonus("quota")) * percent // 100))


def judge_quota(colony: Colony, turn: Turn, loaded: int) -> None:
    expected = due(colony, turn.world.now)
    colony.use(FEES)
    colony.quota_since = turn.world.now
    colony.shortfalls = colony.shortfalls + 1 if loaded < expected else 0
    if not colony.shortfalls:
        return
    turn.tell(f"The directors expected {expected:,}, and the shares fall.")
    change_wealth(colony, turn, -colony.tables.corporation.shortfall)
    if colony.shortfalls > 1:
        colony.shortfalls = 0
        turn.affect(NEW_LEADER, once=True, note="The next ship brings a new leader", stacks=False)
