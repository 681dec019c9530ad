"""The kingdom's turn, a month long."""

from demesne.engine.lines import HISTORIC
from demesne.engine.steps import Step, point, step, window
from demesne.engine.turn import Turn
from demesne.systems.kingdom.derived.council import vacant
from demesne.systems.kingdom.derived.geography import WORKS
from demesne.systems.kingdom.derived.holdings import size
from demesne.systems.kingdom.derived.scores import TAX, income
from demesne.systems.kingdom.events import events
from demesne.systems.kingdom.events.table import continuous_events
from demesne.systems.kingdom.moments import EDICT, EVENTS_BEGIN, INCOME, TURN_ENDS, UPKEEP_ENDS
from demesne.systems.kingdom.rules import construction, missing_facts, upkeep
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.rules.edicts import set_limits
from demesne.systems.kingdom.rules.items import fill_item_slots
from demesne.systems.kingdom.rules.milestones import mark_milestones
from demesne.systems.kingdom.rules.neighbours import months as neighbours
from demesne.systems.kingdom.rules.options.exploration import explorers_go_on
from demesne.systems.kingdom.rules.options.subjugation import hold_conquests
from demesne.systems.kingdom.rules.trade import expeditions_arrive
from demesne.systems.kingdom.rules.war import months
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import ECONOMY


def collect_taxes(kingdom: Kingdom, turn: Turn) -> None:
    if not size(kingdom):
        return
    if vacant(kingdom, "treasurer"):
        turn.tell("With no Treasurer, nothing is collected.")
        return
    missing_facts.count_land(kingdom, turn, *WORKS)
    result, on_failure = check(kingdom, turn, ECONOMY, purpose="for taxes"), kingdom.rulings.failed_tax
    taxed = result.passed or on_failure == "taxed_anyway"
    tax = (
        max(0, TAX(kingdom, result.total // kingdom.tables.numbers["tax_divisor"], total=result.total)) if taxed else 0
    )
    works = income(kingdom) if result.passed or on_failure != "nothing" else 0
    kingdom.treasury += tax + works
    kingdom.use("income")
    turn.tell(f"Taxes bring in {f'{tax} BP' if tax else 'nothing'}{f', and the land {works} BP' if works else ''}.")


def event_chance(kingdom: Kingdom) -> int:
    busy = bool(kingdom.had_event)
    if kingdom.rulings.event_chance == "running_events":
        busy = busy or not kingdom.world.turn or bool(continuous_events(kingdom))
    return kingdom.tables.numbers["event_chance" if busy else "event_chance_after_calm"]


def roll_for_event(kingdom: Kingdom, turn: Turn) -> None:
    missing_facts.whether(turn, kingdom, "had_event", "Was there a new event last month?")
    chance = event_chance(kingdom)
    kingdom.had_event = turn.roll("1d100", f"An event on {chance} or less", secret=True) <= chance
    events.carry_on(kingdom, turn)
    if kingdom.had_event:
        events.bring(turn, events.draw(kingdom, turn))  # ahead of the older ones


def take_stock(kingdom: Kingdom, turn: Turn) -> None:
    """A kingdom that has lost its last hex has one turn to hold a hex and a settlement again."""
    if kingdom.capital:
        kingdom.founded, kingdom.landless_since = True, None
    elif kingdom.landless_since is not None:
        kingdom.ended = "destroyed"
    elif kingdom.founded and not size(kingdom):
        kingdom.landless_since = turn.world.now
        turn.highlight(f"{kingdom.name} has no land left, and one month to find some.", HISTORIC)


STEPS: list[Step[Kingdom]] = [
    step("Upkeep", "Construction", construction.finish_buildings, when=construction.is_building),
    step("Upkeep", "Stability", upkeep.check_stability),
    step("Upkeep", "Armies", months.review_armies, months.has_armies),
    step("Upkeep", "Consumption", upkeep.pay_consumption),
    step("Upkeep", "Magic items", fill_item_slots),
    step("Upkeep", "Abandoned buildings", upkeep.close_abandoned_buildings),
    step("Upkeep", "Conquered land", hold_conquests, when=lambda kingdom: kingdom.subjugations),
    step("Upkeep", "Unrest", upkeep.weigh_unrest),
    point("Upkeep", UPKEEP_ENDS, "Upkeep ends"),
    step("Edict", "Limits", set_limits),
    window("Edict", EDICT, "Appoint leaders, claim and improve hexes, build, and issue edicts."),
    step("Edict", "Trade", expeditions_arrive),
    step("Edict", "Explorers", explorers_go_on, when=lambda kingdom: kingdom.explorers),
    step("Edict", "Milestones", mark_milestones),
    window("Income", INCOME, "Withdraw, deposit and sell, before taxes are collected."),
    step("Income", "Taxes", collect_taxes),
    point("Event", EVENTS_BEGIN, "the Event phase begins"),
    step("Event", "Event roll", roll_for_event),
    step("Event", "Neighbours", neighbours.neighbours_act, neighbours.any_act),
    step("Event", "The enemy attacks", neighbours.neighbours_attack, neighbours.any_fight),
    step("Event", "Peace terms", neighbours.neighbours_yield, neighbours.any_fight),
    step("Event", "War", months.end_war_month, months.has_armies),
    step("Event", "The frontier", neighbours.neighbours_follow_up, neighbours.any_fight),
    step("Event", "Taking stock", take_stock),
    point("Event", TURN_ENDS, "the Event phase ends"),
]
