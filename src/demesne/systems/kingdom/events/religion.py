"""Events 25 to 27: gods and their followers."""

from collections.abc import Callable

from demesne.engine.events import Need
from demesne.engine.state import GM
from demesne.engine.turn import NoTarget, Turn
from demesne.errors import slug
from demesne.systems.kingdom.derived.council import named, roster, serving
from demesne.systems.kingdom.derived.names import person_name
from demesne.systems.kingdom.derived.prices import half
from demesne.systems.kingdom.events.offers import offer_building
from demesne.systems.kingdom.events.table import A_SETTLEMENT, capital, events, for_now
from demesne.systems.kingdom.moments import next_event_phase
from demesne.systems.kingdom.rules import missing_facts, succession
from demesne.systems.kingdom.rules.checks import diplomacy
from demesne.systems.kingdom.state import Kingdom, Leader

ACCUSED_CALLINGS = ("witch", "sorcerer", "sorceress")
WORST_PANIC = 6
WHOSE_OMEN = events.sub_table("1d8", {2: ("drugs",), 7: ("drugs",)})
WHICH_FAITH = events.sub_table("1d20", dict.fromkeys(range(1, 6), ("cults",)))


def vengeance_god(kingdom: Kingdom, turn: Turn) -> None:
    for_now(turn, economy_checks=2, loyalty_checks=2)
    kingdom.stir(not missing_facts.buildings(kingdom, turn, "dance_hall", "luxury_store", town=capital(kingdom)))


def ale_god(kingdom: Kingdom, turn: Turn) -> None:
    kingdom.treasury += missing_facts.buildings(kingdom, turn, "brewery", "inn", "tavern", town=capital(kingdom))


def star_god(kingdom: Kingdom, turn: Turn) -> None:
    for_now(turn, loyalty_checks=missing_facts.buildings(kingdom, turn, "academy", "monument", "observatory"))


def war_god(kingdom: Kingdom, turn: Turn) -> None:
    turn.affect("war_omen", until=next_event_phase(turn, 3), note="Armies cost half, and have +2 on Morale checks")


def spite_god(kingdom: Kingdom, turn: Turn) -> None:
    kingdom.stir(2)
    for_now(turn, loyalty_checks=-2, stability_checks=-2)


def river_god(kingdom: Kingdom, turn: Turn) -> None:
    note = "A cup of running water heals 1d8+1 hp, if drunk within a minute"
    turn.remind(note, until=next_event_phase(turn))


def poison_god(kingdom: Kingdom, turn: Turn) -> None:
    for_now(turn, stability=-6)
    if missing_facts.buildings(kingdom, turn, "alchemist", "herbalist"):
        turn.affect(
            "poison_omen", until=next_event_phase(turn), note="Alchemists and Herbalists have one more minor slot"
        )
    else:
        kingdom.stir(1)


# Each function is named for its deity's label.
OMENS: list[Callable[[Kingdom, Turn], None]] = [
    vengeance_god,
    ale_god,
    star_god,
    war_god,
    spite_god,
    river_god,
    poison_god,
]


@events.add(25, "Faithful Omens", themes=("religion",), needs=A_SETTLEMENT)
def faithful_omens(kingdom: Kingdom, turn: Turn) -> None:
    """A sign appears that even the doubters cannot explain, and pilgrims choke the roads.

    A d8 names the deity and the effect. Unrest +1, unless that deity has a Temple here.
    """
    roll = WHOSE_OMEN.roll(turn, "Whose omen")
    holy = [b for town in kingdom.towns.values() for b in town.buildings.values() if b.kind in ("temple", "cathedral")]
    housed = {slug(building.deity): building.deity for building in holy if building.deity}
    if roll <= len(OMENS):
        deity = kingdom.labels[OMENS[roll - 1].__name__]
        turn.tell(f"It is the sign of {deity}.")
        OMENS[roll - 1](kingdom, turn)
    else:
        deity = turn.choose("deity", "Whose sign is it?", {"other": "A deity with no Temple here"} | housed, to=GM)
        turn.tell(f"It is the sign of {housed.get(deity, 'a god of this country')}. The GM may add an effect.")
    kingdom.stir(slug(deity) not in housed)


@events.add(26, "New Religion", themes=("religion",), needs=A_SETTLEMENT)
def new_religion(kingdom: Kingdom, turn: Turn) -> None:
    """Unfamiliar hymns are heard after dark.

    A d20 brings a secret cult, a half-price Temple (perhaps for a seat), or a free Monastery for the Marshal's seat.
    """
    roll, price = WHICH_FAITH.roll(turn, "Which faith", secret=True), half(kingdom.tables.buildings["temple"].cost)
    if roll <= 5:
        turn.tell("Nobody will say who is singing.")
        turn.remind("An evil cult is putting down roots", to=GM)
    elif roll <= 11:
        turn.tell("A worldly priesthood would share the cost of a Temple, for a seat on the council.")
        if offer_building(kingdom, turn, "temple", price, town=capital(kingdom), terms=", and give up a seat"):
            succession.seat_newcomer(kingdom, turn, person_name(kingdom), suggested="high_priest")
    elif roll <= 18:
        turn.tell("A kindly faith would share the cost of a Temple.")
        offer_building(kingdom, turn, "temple", price)
    else:
        turn.tell("Monks would raise a Monastery, if their abbot may be Marshal.")
        if offer_building(kingdom, turn, "monastery", terms=", and give up the Marshal's seat"):
            succession.seat_newcomer(kingdom, turn, person_name(kingdom), "marshal")


def accusable(leader: Leader) -> bool:
    return any(calling in (leader.calling or "").lower() for calling in ACCUSED_CALLINGS)


A_WITCH: Need[Kingdom] = Need(
    "a witch or sorcerer on the council",
    lambda kingdom: any(leader.calling is None or accusable(leader) for leader in kingdom.leaders.values()),
)


def accused(kingdom: Kingdom, turn: Turn) -> dict[str, int]:
    """The level of each witch and sorcerer on the council."""
    unsure = {role: name for role, name in roster(kingdom).items() if kingdom.leaders[role].calling is None}
    found = missing_facts.name_them(turn, "calling", "Which of these leaders is a witch or a sorcerer?", unsure)
    for role in unsure if found is not None else ():
        kingdom.leaders[role].calling = "witch or sorcerer" if role in (found or ()) else ""
    return {
        role: missing_facts.number(turn, leader, "level", f"{named(kingdom, role)} is of what level?", range(1, 31), 5)
        for role, leader in kingdom.leaders.items()
        if accusable(leader)
    }


@events.add(27, "Witch Finder", themes=("persecution",), needs=A_WITCH)
def witch_finder(kingdom: Kingdom, turn: Turn) -> None:
    """A preacher on a barrel knows exactly whose spells have bewitched the council.

    The Magister rolls Diplomacy against 18 + the accused's level. Half the shortfall, up to 6, is Unrest.
    """
    levels = accused(kingdom, turn)
    if not levels:
        raise NoTarget
    role = max(levels, key=levels.__getitem__)
    turn.tell(f"The finger points at {named(kingdom, role)}.")
    if serving(kingdom, "magister"):
        kingdom.stir(min(WORST_PANIC, diplomacy(kingdom, turn, "magister", 18 + levels[role]).short_by // 2))
    else:
        turn.tell("There is no Magister to answer the charge.")
        kingdom.stir(WORST_PANIC)
