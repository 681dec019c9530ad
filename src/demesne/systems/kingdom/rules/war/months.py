"""The two steps of the turn that concern armies. A kingdom with none takes neither."""

from demesne.engine.turn import Turn
from demesne.systems.kingdom.derived.armies import every_army
from demesne.systems.kingdom.derived.war.marches import days_left
from demesne.systems.kingdom.rules.war import invasion, marching, recovery
from demesne.systems.kingdom.state import Kingdom


def has_armies(kingdom: Kingdom) -> object:
    return kingdom.armies or kingdom.enemies or kingdom.occupied


def review_armies(kingdom: Kingdom, turn: Turn) -> None:
    invasion.lift_occupations(kingdom, turn)
    for army in kingdom.armies.values():
        recovery.miss_commander(kingdom, turn, army)
    for army in every_army(kingdom).values():
        recovery.rally(kingdom, turn, army)
        if army.route:
            marching.march_on(kingdom, turn, army)


def end_war_month(kingdom: Kingdom, turn: Turn) -> None:
    if kingdom.enemies or kingdom.occupied:
        invasion.enemies_act(kingdom, turn)
    for army in every_army(kingdom).values():
        if army.hp < army.full_hp or army.diseased or army.sickness:
            recovery.rest(kingdom, turn, army, days_left(kingdom, army))
        army.days = 0
