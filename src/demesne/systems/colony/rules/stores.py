"""Step 2: food rots, timber warps and treasure walks off."""

from demesne.engine.turn import Test, Turn
from demesne.systems.colony.rules import people
from demesne.systems.colony.rules.checks import passing_rolls, rating_test, unwatched
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import FOOD, MATERIALS, RESOURCES, TREASURE

SAFEST = 11  # no rating does better, since a 12 always fails
STORAGE = {resource: f"{resource}_storage" for resource in RESOURCES}
CHECKS = {resource: f"{resource.capitalize()} storage" for resource in RESOURCES}
LOSSES = {FOOD: "Rot and weevils take", MATERIALS: "Weather ruins", TREASURE: "Light fingers take"}


def storage_rating(colony: Colony, resource: str, stock: int) -> int:
    row = colony.tables.resources[resource]
    sheltered = row.rating + colony.ratings.storage[resource] + colony.bonuses.get(STORAGE[resource], 0)
    return sheltered - row.penalty * (stock // row.per)


def storage_test(colony: Colony, resource: str, stock: int, more: int = 0) -> Test:
    rating = storage_rating(colony, resource, stock) + more
    return rating_test(CHECKS[resource], rating, colony.secret_bonus(STORAGE[resource]))


def exempt(colony: Colony, resource: str) -> int:
    """How much of a stock cannot spoil."""
    return people.still_needed(colony) if resource == FOOD and colony.rulings.spoiling_food == "surplus" else 0


def check_stores(colony: Colony, turn: Turn) -> None:
    if colony.rulings.spoilage == "off":
        return
    bare = unwatched(colony, turn)
    for resource, stock in ((FOOD, colony.food), (MATERIALS, colony.materials), (TREASURE, colony.treasure)):
        at_risk = stock and stock - exempt(colony, resource)
        if at_risk <= 0:
            continue
        if bare:
            keeps = turn.throw("2d6", "") in passing_rolls(storage_rating(colony, resource, stock))
        else:
            keeps = turn.check(storage_test(colony, resource, stock)).passed
        if not keeps:
            _spoil(colony, turn, resource, at_risk)


def _spoil(colony: Colony, turn: Turn, resource: str, at_risk: int) -> None:
    lost = at_risk * turn.roll("1d100", f"Percentage of {resource} lost") // 100
    colony.gain(resource, -lost)
    colony.totals.spoiled += lost * (resource == FOOD)
    colony.totals.stolen += lost * (resource == TREASURE)
    if turn.heard:
        turn.tell(f"{LOSSES[resource]} {lost:,} {resource}." if lost else "Next to nothing is lost.")


def food_worth_keeping(colony: Colony) -> int:
    """A surplus lowers the rating of the whole stock. Once the farms can feed everyone, it is better thrown out."""
    rulings, row = colony.rulings, colony.tables.resources[FOOD]
    if colony.orders.surplus_food == "keep" or rulings.spoilage == "off" or rulings.spoiling_food == "surplus":
        return colony.food
    need = people.monthly_need(colony)
    if row.penalty < 1 or colony.count("farm") * colony.tables.yields["farm"] < need:
        return colony.food
    room = row.rating + colony.ratings.storage[FOOD] - SAFEST
    most = (room // row.penalty + 1) * row.per - 1
    return most if need <= most < colony.food else colony.food


def clear_out(colony: Colony, turn: Turn) -> None:
    if surplus := colony.food - food_worth_keeping(colony):
        colony.food -= surplus
        if turn.heard:
            turn.tell(f"{surplus:,} food is thrown out, so that the rest will keep.")
