"""The neighbours' steps of the turn. Each commits alone, so the map is up to date when the next asks its questions."""

from demesne.engine.turn import Turn
from demesne.systems.kingdom.rules.neighbours import forces, goodwill, hostilities, truces
from demesne.systems.kingdom.rules.war import clashes
from demesne.systems.kingdom.state import Kingdom


def any_act(kingdom: Kingdom) -> object:
    return kingdom.dispositions


def neighbours_act(kingdom: Kingdom, turn: Turn) -> None:
    for realm, mind in kingdom.dispositions.items():
        if any(army.hex in kingdom.territory for army in forces.attackers(kingdom, realm)):
            mind.state = "war"  # the GM may have marched it in
        goodwill.weigh_deeds(kingdom, turn, realm)
        hostilities.answer_attack(kingdom, turn, realm)
        mind.deeds = {}
        if not _is_beaten(kingdom, realm):
            hostilities.consider_war(kingdom, turn, realm)
        if mind.state == "war":
            hostilities.press_on(kingdom, turn, realm)


def any_fight(kingdom: Kingdom) -> object:
    return kingdom.dispositions and any(mind.fighting for mind in kingdom.dispositions.values())


def neighbours_attack(kingdom: Kingdom, turn: Turn) -> None:
    for realm, mind in kingdom.dispositions.items():
        if mind.fighting:
            clashes.attack(kingdom, turn, forces.in_the_field(kingdom, realm))
            mind.taken = list(dict.fromkeys([*mind.taken, *truces.occupiers(kingdom, realm)]))


def _is_beaten(kingdom: Kingdom, realm: str) -> bool:
    return kingdom.dispositions[realm].fighting and clashes.all_beaten(kingdom, forces.in_the_field(kingdom, realm))


def neighbours_yield(kingdom: Kingdom, turn: Turn) -> None:
    for realm in kingdom.dispositions:
        if _is_beaten(kingdom, realm):
            truces.offer_terms(kingdom, turn, realm)


def neighbours_follow_up(kingdom: Kingdom, turn: Turn) -> None:
    for realm, mind in kingdom.dispositions.items():
        if mind.state != "war":
            continue
        if forces.attackers(kingdom, realm):
            hostilities.press_on(kingdom, turn, realm)
        else:  # its raiders have made off
            hostilities.end_war(kingdom, turn, realm, truces.SHORT_TRUCE)
            turn.tell(f"{kingdom.neighbours[realm].name} will keep the peace until the end of turn {mind.truce}.")
