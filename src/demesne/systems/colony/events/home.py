"""The directors, the crown, and what they send."""

from demesne.engine.turn import Turn
from demesne.engine.typed import counted
from demesne.systems.colony.events.common import (
    by_next_ship,
    crowd,
    for_good,
    morale,
    percent_of_people,
    record,
    settle,
    standing_note,
)
from demesne.systems.colony.events.table import events
from demesne.systems.colony.moments import for_months, months_on
from demesne.systems.colony.rules import conquest, corporation, factions, officers, people, sites
from demesne.systems.colony.rules.battle import Side, fight
from demesne.systems.colony.rules.ships.harbour import CUT_OFF, GOVERNOR, SPECIMENS
from demesne.systems.colony.state import AT_THE_TABLE, Colony

MOST_TREASURE_UNQUESTIONED = 100
BEST_LEADERSHIP = 11
# Who denounces the colony, and what that does to morale.
CRITICS = (
    ("a lone street preacher", 0),
    ("a well-loved parish priest", -1),
    ("a well-loved parish priest", -1),
    ("a philosopher whom everyone has read", -2),
    ("a prince of the church", -3),
    ("the head of the faith", -4),
)
PLANS = events.sub_table("1d6", dict.fromkeys((1, 2), ("ethnic-violence",)))
AMBITIOUS_HEXES = 10
USUAL_HOARD = 105  # of a site that nobody has entered
TITLES = ("a knight", "a baron", "a viscount", "an earl", "a marquess", "a duke")


@events.add(12, "An Inquiry")
def inquiry(colony: Colony, turn: Turn) -> None:
    """The books do not balance, and a great many people have new boots.

    1d6. On 1-3, if any officer has more leadership than the leader, all check, and the best margin leads. On 4-6,
    with over 100 treasure in store, the directors seize it and the leader.
    """
    if turn.roll("1d6", "Held in the colony on 3 or less") <= 3:
        _contest_the_lead(colony, turn)
    elif colony.has(CUT_OFF):
        turn.tell("It is a matter for the directors, who have forgotten the colony.")
    elif colony.treasure > MOST_TREASURE_UNQUESTIONED:
        seized, colony.treasure = colony.treasure, 0
        turn.tell(f"The directors' agent seizes {seized:,} treasure.")
        corporation.deliver(colony, turn, seized)
        if leader := colony.officers.get(colony.leader):
            turn.highlight(f"{leader.name} goes home in irons.")
            officers.remove(colony, turn, colony.leader)
    else:
        turn.tell("The directors' agent finds too little to be worth stealing.")


def _contest_the_lead(colony: Colony, turn: Turn) -> None:
    leader = colony.officers.get(colony.leader)
    if leader and any(officer.leadership > leader.leadership for officer in colony.officers.values()):
        checks = {key: officers.leadership_check(colony, turn, officer) for key, officer in colony.officers.items()}
        margins = {key: check.dc - check.total for key, check in checks.items() if check.passed}
        best = [key for key, margin in margins.items() if margin == max(margins.values())]
        if len(best) == 1 and best != [colony.leader]:
            colony.leader = best[0]
            turn.tell(f"{colony.officers[colony.leader].name} comes out of it best, and takes command.")
            return
    turn.tell("The officers inquire into themselves, and nothing changes.")


@events.add(20, "Coup at Home")
def coup_at_home(colony: Colony, turn: Turn) -> None:
    """A fast cutter brings a proclamation with an unfamiliar head on the seal.

    2d20 percent take each side. Unless the leader passes a leadership check they fight, and each hit point is a life.
    """
    settler, sides = colony.tables.fighters["settler"], []
    for name in ("the usurper's party", "the loyalists"):
        strength = percent_of_people(colony, turn.roll("2d20", f"Percentage with {name}"))
        sides.append(Side(name, settler.armour, settler.to_hit, strength, settler.morale))
    rebels, loyalists = sides
    if officers.leadership_check(colony, turn).passed or not rebels.hit_points:
        turn.tell("Both parties are persuaded to wait for the next ship's news.")
        return
    winner = rebels if fight(colony, turn, rebels, loyalists) is loyalists else loyalists
    turn.tell(f"The day goes to {winner.name}.")
    people.lose(colony, turn, rebels.wounds + loyalists.wounds, "dead for a throne across the sea")


@events.add(32, "Denounced", themes=("religion",))
def denounced(colony: Colony, turn: Turn) -> None:
    """A sermon is going from hand to hand. It calls the whole venture theft, and is hard to answer.

    1d6 for who preached it: morale falls by 0, 1, 1, 2, 3 or 4.
    """
    critic, blow = CRITICS[turn.roll("1d6", "Who preached it") - 1]
    turn.tell(f"It is the work of {critic}.")
    if blow:
        morale(turn, blow)
    if critic == CRITICS[-1][0]:
        standing_note(turn, "Every colonist risks being cast out of the faith")


@events.add(41, "The Naturalist's Request", themes=("harm-to-animals",))
def naturalists_request(colony: Colony, turn: Turn) -> None:
    """The colony's cats are wiping out a small, trusting and sacred bird. A scholar at home will pay for what is left.

    Leadership: each point of margin saves a specimen, worth 2 treasure on the next ship. On a failure, morale -1.
    """
    check = officers.leadership_check(colony, turn)
    if not check.passed:
        turn.tell("The cats are handled roughly, and their owners do not forgive it.")
        morale(turn, -1)
    elif (specimens := check.dc - check.total) > 0:
        turn.tell(f"The cats are parted from {counted(specimens, 'specimen')}.")
        turn.affect(SPECIMENS, 2 * specimens, once=True)
    else:
        turn.tell("Only feathers are recovered.")


@events.add(47, "Transported Convicts", themes=("slavery",))
def transported_convicts(colony: Colony, turn: Turn) -> None:
    """The gaols at home are full, and someone has had an idea.

    Leadership: on a pass 20 groups land, and morale -2. On a failure 10 do, and morale -1.
    """
    shiploads = 2 if officers.leadership_check(colony, turn).passed else 1
    settle(colony, turn, crowd(colony, 10 * shiploads))
    morale(turn, -shiploads)


@events.add(48, "Forgotten")
def forgotten(colony: Colony, turn: Turn) -> None:
    """The board has been purged, and the only clerk who knew where the colony was went with it.

    For 1d6 months no ship sails or arrives from home, and no event comes from there.
    """
    for_months(turn, turn.roll("1d6", "Months forgotten"), CUT_OFF, note="No ships or news come from home")


def backed(turn: Turn, what: str) -> bool:
    return turn.confirm("back", f"Back the plan, and {what}?", default=False)


def plan_a_conquest(colony: Colony, turn: Turn) -> None:
    key = factions.nearest(colony, turn)
    name = colony.factions[key].name
    if backed(turn, f"send the company against {name} when the month ends"):
        colony.target = key
        conquest.claim(turn, key, f"A successful attack conquers {name}")


def plan_a_haul(colony: Colony, turn: Turn) -> None:
    hoards = {
        key: site.open + (USUAL_HOARD if site.locked is None else site.locked)
        for key, site in sites.known(colony).items()
        if site.distance <= AMBITIOUS_HEXES and site.tier != AT_THE_TABLE and (site.open or not site.cleared)
    }
    if not hoards:
        turn.tell("As yet the colony knows of none.")
        return
    key = max(hoards, key=hoards.__getitem__)
    site = colony.sites[key]
    if backed(turn, f"keep the company at {site.name}, {sites.how_far(site)}, until it is empty"):
        colony.orders.site = key


def plan_a_city(colony: Colony, turn: Turn) -> None:
    wanted = max(colony.orders.settlers, colony.settlers + colony.population)
    if backed(turn, f"have the ships bring the settlers up to {wanted:,}"):
        colony.orders.settlers = wanted


AMBITIONS = (
    ("annex the nearest locals", plan_a_conquest),
    ("strip the richest site within 60 miles", plan_a_haul),
    ("double the population in a year", plan_a_city),
)


@events.add(55, "An Officer with Plans")
def officer_with_plans(colony: Colony, turn: Turn) -> None:
    """The new arrival has a trunk full of maps, and has already drawn on them.

    A level 1 officer joins: a fighter on 1-3 of 1d6, or else a non-combatant. The plan is to annex the nearest
    locals (1-2), strip the richest site (3-4) or double the population (5-6). Backing it gives the orders.
    """
    civilians = [name for name, calling in colony.tables.callings.items() if not calling.combatant]
    calling = "fighter" if turn.roll("1d6", "A fighter on 3 or less") <= 3 else turn.pick(civilians, "Which calling")
    plan, propose = AMBITIONS[(PLANS.roll(turn, "The plan") - 1) // 2]
    officer = colony.officers[officers.commission(colony, calling)]
    officer.note = f"means to {plan}"
    turn.tell(f"{officers.described(officer)}, {officer.note}.")
    propose(colony, turn)


@events.add(57, "A Crown Colony")
def crown_colony(colony: Colony, turn: Turn) -> None:
    """The charter is called in. The flag stays the same, but the letters are now signed by a minister.

    The next ship brings a governor. From now on the quota is 20% lower, ships bring 40% more settlers, and the
    company conquers any rival faction that it beats in battle.
    """
    by_next_ship(turn, GOVERNOR, "The next ship brings a governor")
    if not any(effect.source == turn.source for effect in colony.effects_on("more_settlers")):
        corporation.cut_quota(colony, turn, 20)
        for_good(turn, more_settlers=40)
        conquest.claim(turn, conquest.EVERY_RIVAL, "The crown wants rival factions attacked, and a win conquers one")


@events.add(59, "Servants with a Past", themes=("slavery",))
def servants_with_a_past(colony: Colony, turn: Turn) -> None:
    """Their indentures say weavers and grooms. They are all remarkably good with locks.

    4d4 groups land. Treasure storage is -1 for 1d4 months.
    """
    settle(colony, turn, crowd(colony, turn.roll("4d4", "Newcomers")))
    months = turn.roll("1d4", "Months of pilfering")
    for effect in colony.effects.values():
        if effect.source == turn.source and effect.until:
            effect.until = max(effect.until, months_on(turn, months + 1), key=lambda moment: moment.turn)
            return
    for_months(turn, months, "treasure_storage", -1)


@events.add(78, "Pilgrims", themes=("religion",))
def pilgrims(colony: Colony, turn: Turn) -> None:
    """They were hounded out of the old country for praying wrongly. They are up before dawn, and it is catching.

    5d20 people land, and from now on each group brings in 1 more a month.
    """
    settle(colony, turn, turn.roll("5d20", "Newcomers"))
    for_good(turn, output=1)


@events.add(98, "Honours")
def honours(colony: Colony, turn: Turn) -> None:
    """A packet arrives, stiff with ribbon and wax. For once it is good news.

    Every officer is promoted. The leader gains a title, or a better one, and +1 leadership up to 11.
    """
    leader = colony.officers.get(colony.leader)
    if leader is None:
        turn.tell("There is nobody left to honour.")
        return
    for officer in colony.officers.values():
        record(officer, "promoted")
    title = next((title for title in TITLES if title not in leader.note), TITLES[-1])
    record(leader, f"made {title}")
    leader.leadership += leader.leadership < BEST_LEADERSHIP
    turn.tell(f"Every officer goes up a rank, and {leader.name} is made {title}.")
