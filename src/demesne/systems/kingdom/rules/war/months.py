"""The two steps of the turn that concern armies. A kingdom with none takes neither."""

from demesne.engine.turn import Turn
from demesne.systems.kingdom.derived.armies import every_army
from demesne.systems.kingdom.derived.war.marches import days_left, in_battle
from demesne.systems.kingdom.rules.war import invasion, marching, recovery
from demesne.systems.kingdom.state import Army, Kingdom


def has_armies(kingdom: Kingdom) -> object:
    return kingdom.armies or kingdom.enemies or kingdom.occupied


def _out_of_battle(kingdom: Kingdom) -> list[Army]:
    return [army for name, army in every_army(kingdom).items() if not in_battle(kingdom, name)]


def review_armies(kingdom: Kingdom, turn: Turn) -> None:
    invasion.lift_occupations(kingdom, turn)
    for army in kingdom.armies.values():
        recovery.miss_commander(kingdom, turn, army)
    for army in _out_of_battle(kingdom):
        recovery.rally(kingdom, turn, army)
        if army.route:
            if army.posted:
                army.ordered = army.posted = kingdom.world.now  # an order is fresh until it has been carried out
            marching.march_on(kingdom, turn, army)


def end_war_month(kingdom: Kingdom, turn: Turn) -> None:
    if kingdom.enemies or kingdom.occupied:
        invasion.enemies_act(kingdom, turn)
    for army in _out_of_battle(kingdom):
        if army.hp < army.full_hp or army.diseased or army.sickness:
            recovery.rest(kingdom, turn, army, days_left(kingdom, army))
    for army in every_army(kingdom).values():
        army.days = 0
