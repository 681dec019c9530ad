"""Musters, raids, invasions, and a neighbour's answer to being attacked."""

from typing import Literal

from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.systems.kingdom.derived.armies import station
from demesne.systems.kingdom.derived.geography import called
from demesne.systems.kingdom.rules.neighbours import forces
from demesne.systems.kingdom.rules.options.pacts import fall_back
from demesne.systems.kingdom.rules.war.marching import move_to, watched
from demesne.systems.kingdom.state import Kingdom

WARNING = 2  # turns between a muster and its blow
MUSTERS_ON, RAIDS_ON = 2, 4  # or less, on a d6
INVADERS = DEFENDERS = 2


def muster(kingdom: Kingdom, turn: Turn, realm: str) -> None:
    neighbour, mind = kingdom.neighbours[realm], kingdom.dispositions[realm]
    neighbour.attitude, mind.state, mind.strikes, mind.truce = "hostile", "muster", turn.world.now + WARNING, 0
    turn.reveal()
    turn.highlight(f"{neighbour.name} musters for war. It will strike at the end of turn {mind.strikes}.")


def consider_war(kingdom: Kingdom, turn: Turn, realm: str) -> None:
    neighbour, mind, now = kingdom.neighbours[realm], kingdom.dispositions[realm], turn.world.now
    name, hostile = neighbour.name, neighbour.attitude == "hostile"
    if mind.state == "peace" and hostile and now > mind.truce:
        restless = turn.roll("1d6", f"{name} musters on {MUSTERS_ON} or less", secret=True) <= MUSTERS_ON
        if restless and turn.confirm("muster", f"{name} is about to muster for war. Does it?", to=GM):
            muster(kingdom, turn, realm)
    elif mind.state == "muster" and not hostile:
        stand_down(kingdom, turn, realm)
    elif mind.state == "muster" and now >= mind.strikes and kingdom.territory:
        _choose_blow(kingdom, turn, realm)


def stand_down(kingdom: Kingdom, turn: Turn, realm: str) -> None:
    turn.highlight(f"{kingdom.neighbours[realm].name} stands its armies down.")
    end_war(kingdom, turn, realm)


def end_war(kingdom: Kingdom, turn: Turn, realm: str, truce: int = 0) -> None:
    mind = kingdom.dispositions[realm]
    forces.send_home(kingdom, turn, realm)
    mind.state, mind.defending, mind.strikes, mind.truce = "peace", False, 0, turn.world.now + truce if truce else 0
    mind.deeds = {deed: count for deed, count in mind.deeds.items() if deed not in ("attacks", "trespass")}


def _choose_blow(kingdom: Kingdom, turn: Turn, realm: str) -> None:
    name, mind = kingdom.neighbours[realm].name, kingdom.dispositions[realm]
    raids = turn.roll("1d6", f"{name} raids on {RAIDS_ON} or less, and otherwise invades", secret=True) <= RAIDS_ON
    blows = {"raid": "It raids, with one army", "invade": "It invades, with two"}
    rolled = "raid" if raids else "invade"
    options = {
        rolled: f"{blows.pop(rolled)}, as rolled",
        **blows,
        "wait": "It waits a month",
        "peace": "It stands down",
    }
    match turn.choose("blow", f"{name} is ready to strike. What does it do?", options, to=GM):
        case "wait":
            mind.strikes = turn.world.now + 1
            turn.tell(f"The armies of {name} have not moved yet.")
        case "peace":
            stand_down(kingdom, turn, realm)
        case blow:
            strike(kingdom, turn, realm, "raid" if blow == "raid" else "invade")


def strike(kingdom: Kingdom, turn: Turn, realm: str, aim: Literal["raid", "invade"], hex: str = "") -> None:
    neighbour, mind = kingdom.neighbours[realm], kingdom.dispositions[realm]
    hex = hex or _choose_target(kingdom, turn, realm, aim)
    neighbour.attitude, mind.state, mind.strikes, mind.truce = "hostile", "war", 0, 0
    turn.reveal()
    turn.highlight(f"{neighbour.name} crosses the border in arms, at {called(kingdom, hex)}.")
    _break_relations(kingdom, turn, realm)
    with watched(kingdom, turn):
        for army in forces.call_up(kingdom, turn, realm, INVADERS if aim == "invade" else 1, hex):
            army.aim = aim


def _choose_target(kingdom: Kingdom, turn: Turn, realm: str, aim: str) -> str:
    border = {hex: called(kingdom, hex) for hex in forces.border_with(kingdom, realm)}
    if aim == "raid":
        hex = turn.pick(border, "Which border hex")
    else:
        hex = forces.nearest(kingdom, border, forces.town_hexes(kingdom))
    prompt = f"Where does {kingdom.neighbours[realm].name} strike?"
    return turn.choose("border", prompt, {hex: f"{border.pop(hex)}, by the rules", **border}, to=GM)


def _break_relations(kingdom: Kingdom, turn: Turn, realm: str) -> None:
    neighbour = kingdom.neighbours[realm]
    if neighbour.relation in ("treaty", "alliance"):
        turn.tell(f"The {neighbour.relation} with {neighbour.name} is at an end.")
        fall_back(kingdom, turn, neighbour, "embassy")


def answer_attack(kingdom: Kingdom, turn: Turn, realm: str) -> None:
    """If the kingdom has attacked it, or marched into its land unallied."""
    neighbour, mind = kingdom.neighbours[realm], kingdom.dispositions[realm]
    camps = [station(kingdom, army) for army in kingdom.armies.values() if not army.routed]
    inside = next((hex for hex in camps if kingdom.atlas.realms.get(hex) == realm), "")
    trespass = neighbour.relation != "alliance" and (inside or "trespass" in mind.deeds)
    if mind.defending or not (trespass or ("attacks" in mind.deeds and mind.state != "war")):
        return
    deed = "marched into the land of" if trespass else "attacked"
    if not turn.confirm("provoked", f"{kingdom.name} has {deed} {neighbour.name}. Does that mean war?", to=GM):
        return
    turn.highlight(f"{kingdom.name} has {deed} {neighbour.name}, which takes up arms.")
    _break_relations(kingdom, turn, realm)
    neighbour.attitude, mind.goodwill = "hostile", 0
    guards = sum(army.aim == "hold" and not army.routed for army in forces.armies_of(kingdom, realm).values())
    if post := inside or forces.nearest(kingdom, forces.land(kingdom, realm), camps):
        with watched(kingdom, turn):
            for _ in range(DEFENDERS - guards):
                forces.raise_army(kingdom, turn, realm, post).aim = "hold"
        mind.defending = True
    if mind.state == "peace":
        muster(kingdom, turn, realm)


def press_on(kingdom: Kingdom, turn: Turn, realm: str) -> None:
    """Its armies that stand in no hex of ours enter the next."""
    with watched(kingdom, turn):
        for name, army in forces.in_the_field(kingdom, realm).items():
            free = army.aim != "hold" and not army.route and forces.can_march(kingdom, name)
            if free and army.hex not in kingdom.territory and (ahead := forces.next_objective(kingdom, army)):
                move_to(kingdom, army, ahead)
