"""The peoples who were here first: their quarrels with the colony, and with each other."""

from demesne.engine.events import CONTINUES, ENDED, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.turn import Turn
from demesne.systems.colony.events.common import (
    behind,
    destroy_some,
    locals_by_strength,
    lose,
    lose_groups,
    pays,
    pick_any_locals,
    pick_nearest_locals,
    settle,
    spend,
    stopped,
)
from demesne.systems.colony.events.errands import LEAVE, MOVE, PARLEY, STOP
from demesne.systems.colony.events.table import Lasting, events
from demesne.systems.colony.rules import defence, factions, officers, people
from demesne.systems.colony.rules.expeditions import FIGHT
from demesne.systems.colony.state import Colony
from demesne.systems.colony.tables import TREASURE, rounded_up

# By 1d6: how a challenger's army compares with the colony, and its hit points in halves of the colony's.
ARMIES = (("weaker", 1), *[("evenly matched", 2)] * 3, ("stronger", 3), ("overwhelming", 6))


def harass(colony: Colony, turn: Turn, raids: Ongoing) -> None:
    if colony.running(factions.PROTECTOR):
        turn.tell("The warlord's canoes keep the raiders away.")
        return
    match turn.roll("1d4", "What the raiders take"):
        case 1:
            lose_groups(colony, turn, 1, "ambushed by river raiders")
        case 2:
            destroy_some(colony, turn, 1)
        case _:
            lose(colony, turn, "1d4", [TREASURE])


@events.add(
    24,
    "River Piracy",
    themes=("colonial-tropes",),
    course=Lasting(
        onset=pick_nearest_locals,
        monthly=harass,
        errands=(PARLEY, FIGHT, MOVE),
        ends="A parley, beating them, or moving the colony.",
    ),
)
def river_raiders(colony: Colony, turn: Turn, raids: Ongoing) -> Outcome:
    """They never come in force. It is a canoe here, an outlying barn there, and gone into the reeds.

    Each month 1d4: a group, a building, or (3-4) 1d4 treasure. A parley, a battle or moving the colony ends it.
    """
    turn.tell(f"They come from {behind(colony, raids).name}, and will be back every month.")
    return CONTINUES


@events.add(49, "A Gift of Captives", themes=("slavery", "colonial-tropes"))
def gift_of_captives(colony: Colony, turn: Turn) -> None:
    """The greatest ruler of the region pays a state visit. The present is a line of prisoners, roped at the neck.

    Accepting adds 2d3 groups, and their own people react at -2. Refusing makes the giver's react at -2.
    """
    giver, *others = locals_by_strength(colony, turn)
    kin = turn.pick(others, "Whose people they are")
    captives = turn.roll("2d3", "Groups offered") * colony.tables.numbers.group
    ways = {
        "refuse": f"Refuse, and insult {colony.factions[giver].name}",
        "accept": f"Accept, and make enemies of {colony.factions[kin].name}",
    }
    accepted = turn.choose("captives", f"The gift is {people.heads(captives)}.", ways) == "accept"
    if accepted:
        settle(colony, turn, captives)
    factions.sway(turn, kin if accepted else giver, -2)


@events.add(51, "The Challenge", themes=("colonial-tropes",))
def challenge(colony: Colony, turn: Turn) -> None:
    """A local prince plants a spear before the gate, and proposes that only two people need get hurt.

    The leader duels a fighter of level 1d4 + 1. Winning gives +2 to reactions, and losing costs 5d20 treasure.
    A refusal, or tribute unpaid, brings on the prince's army.
    """
    key = factions.any_local(colony, turn)
    faction, leader = colony.factions[key], officers.commander(colony)
    odds, halves = ARMIES[turn.roll("1d6", "The prince's army") - 1]
    level = 1 + turn.roll("1d4", "The prince's level, less 1")
    turn.tell(f"The prince of {faction.name} is a level {level} fighter, and his army is {odds}.")
    if leader and turn.confirm("duel", f"Does {leader.name} accept the challenge?"):
        prince = defence.duellist("the prince", level, colony.tables.callings["fighter"].armour, level)
        if defence.duel(colony, turn, leader, prince):
            turn.tell(f"{leader.name} wins, and helps him up.")
            factions.sway(turn, key, 2)
            return
        turn.tell(f"{leader.name} is beaten, and spared.")
        if pays(colony, turn, turn.roll("5d20", "Tribute demanded"), "the prince's tribute"):
            return
    # The army is measured against the colony, so it is already counted in groups.
    scale = colony.tables.numbers.group if colony.rulings.company_hit_points == "per_group" else 1
    factions.attack(colony, turn, faction, scale * rounded_up(defence.hit_points(colony) * halves, 2))


@events.add(56, "New Weapons", themes=("colonial-tropes",))
def new_weapons(colony: Colony, turn: Turn) -> None:
    """The neighbours come to market carrying something new, and are careful to be seen with it.

    1d6 for the nearest locals: nothing on 1-2, to-hit +1 on 3-4, and to-hit and damage +2 on 5-6.
    """
    faction = colony.factions[factions.nearest(colony, turn)]
    edge = (turn.roll("1d6", "How good they are") - 1) // 2
    verdict = ("are mostly for show", "are finely made", "are better than anything the colony has")[edge]
    turn.tell(f"The weapons of {faction.name} {verdict}.")
    if edge:
        faction.to_hit = max(faction.to_hit, colony.tables.fighters["war_party"].to_hit + edge)
    if edge == 2:
        faction.damage = max(faction.damage, edge)


@events.add(62, "A People on the Move")
def people_on_the_move(colony: Colony, turn: Turn) -> None:
    """A nation has come over the mountains with its herds and its grandmothers, and every old treaty is in doubt.

    A new local faction appears.
    """
    factions.create(colony, turn)


def pay_the_warlord(colony: Colony, turn: Turn, pact: Ongoing) -> Outcome:
    if behind(colony, pact).hostile:
        return ENDED
    if not stopped(colony, pact) and spend(colony, turn, turn.roll("1d6", "Tribute"), "the warlord's protection"):
        return CONTINUES
    factions.sway(turn, pact.place, -2)
    return ENDED


@events.add(
    65,
    "The Warlord's Price",
    themes=("colonial-tropes",),
    course=Lasting(
        continuous=False,
        onset=pick_any_locals,
        monthly=pay_the_warlord,
        errands=(LEAVE, STOP),
        ends="Missing a payment, or his turning hostile.",
    ),
)
def warlords_price(colony: Colony, turn: Turn, pact: Ongoing) -> Outcome:
    """It is a dangerous country, the warlord observes, and it would be a pity if anything happened.

    For 1d6 treasure a month, no locals attack or raid the colony. Refusing or lapsing gives -2 to his reactions.
    """
    if pact.age:
        turn.tell("The colony is paying already.")
        return CONTINUES
    prompt = f"Pay the warlord of {behind(colony, pact).name} 1d6 treasure a month?"
    if turn.confirm("tribute", prompt, default=colony.treasure >= 6, price=6):
        return CONTINUES
    factions.sway(turn, pact.place, -2)
    return ENDED


@events.add(95, "An Offer of Alliance", themes=("ethnic-violence",))
def offer_of_alliance(colony: Colony, turn: Turn) -> None:
    """Envoys come by night. They have an enemy, and think that the colony might like to have the same one.

    If the colony accepts, the second strongest local faction reacts at +2, and the strongest turns hostile.
    """
    first, second, *_ = locals_by_strength(colony, turn)
    enemy, ally = colony.factions[first], colony.factions[second]
    if turn.confirm("ally", f"Join {ally.name} against {enemy.name}?", default=False):
        factions.sway(turn, second, 2)
        enemy.hostile = True
        turn.highlight(f"The colony is at war with {enemy.name}.")
    else:
        turn.tell("The envoys go home with polite words.")
