"""Events 53 to 62: markets and money."""

from demesne.engine.events import CONTINUES, ENDED, Course, Need, Outcome
from demesne.engine.state import Ongoing
from demesne.engine.tables import bracket
from demesne.engine.turn import Turn
from demesne.engine.typed import a, plural
from demesne.systems.kingdom.derived.prices import half
from demesne.systems.kingdom.events.offers import homes_for, put_up
from demesne.systems.kingdom.events.table import A_SETTLEMENT, capital, events, for_now, gain, offer, strike_at
from demesne.systems.kingdom.moments import next_event_phase, next_upkeep
from demesne.systems.kingdom.rules import missing_facts
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import LOYALTY, STABILITY

PREMISES = ("smithy", "trade_shop", "shop", "luxury_store")
WORKPLACES = ("academy", "military_academy", "garrison", "jail", "arena", "bank", "mint", "town_hall", "waterfront")
FINDS = {"2": "minor", "6": "medium", "9": "major"}
WHAT_IS_FOUND = events.sub_table("1d10", {1: ("curses",)})


@events.add(53, "Economic Boom")
def economic_boom(kingdom: Kingdom, turn: Turn) -> None:
    """Everything sells, even the things that never do.

    2d4 BP, and +2 on Economy checks until the next Event phase.
    """
    gain(kingdom, turn, "2d4")
    for_now(turn, economy_checks=2)


@events.add(54, "Entrepreneur", needs=A_SETTLEMENT)
def entrepreneur(kingdom: Kingdom, turn: Turn) -> None:
    """A master of the craft is tired of the road, and will go halves on a roof.

    A Luxury Store, Shop, Smithy or Trade Shop at half price.
    """
    prices = {kind: half(kingdom.tables.buildings[kind].cost) for kind in PREMISES if homes_for(kingdom, kind)}
    options = {kind: offer(kingdom, price, kingdom.tables.names[kind]) for kind, price in prices.items()}
    kind = turn.choose("premises", "What is to be built?", options | {"none": "Nothing"})
    if kind == "none":
        turn.tell("The master moves on.")
    else:
        kingdom.treasury -= prices[kind]
        put_up(kingdom, turn, kind, homes_for(kingdom, kind))


@events.add(55, "Fell off a Wagon")
def fell_off_a_wagon(kingdom: Kingdom, turn: Turn) -> None:
    """The smiths have come by a load of something rare, and would rather not say how.

    For a turn, the PCs' commissions get up to 2d4 x 2,000 gp of one special material free.
    """
    worth = turn.roll("2d4x2000", "gp of material")
    note = f"The party's commissions get {worth:,} gp of a special material free (the GM names it)"
    turn.remind(note, until=next_event_phase(turn))


@events.add(56, "Food Shortage")
def food_shortage(kingdom: Kingdom, turn: Turn) -> None:
    """Under the top layer of good grain, the bins are all weevil.

    Stability, or the next Consumption is doubled.
    """
    if not check(kingdom, turn, STABILITY).passed:
        turn.affect("harvest", 1, until=next_upkeep(turn), note="Consumption is doubled")


@events.add(57, "Food Surplus")
def food_surplus(kingdom: Kingdom, turn: Turn) -> None:
    """The barn doors will not shut.

    The next Consumption is halved.
    """
    turn.affect("harvest", -1, until=next_upkeep(turn), note="Consumption is halved")


@events.add(58, "Magic Item Sale", needs=A_SETTLEMENT)
def magic_item_sale(kingdom: Kingdom, turn: Turn) -> None:
    """Two wand-sellers start a price war, and the whole trade is dragged in.

    For a turn, magic items cost 80%, and none can be sold.
    """
    turn.affect("item_sale", until=next_event_phase(turn), note="Magic items cost 80%, and cannot be sold")


@events.add(59, "Outstanding Success")
def outstanding_success(kingdom: Kingdom, turn: Turn) -> None:
    """One of your own has made a marvel, and people cross borders to gape at it.

    1d6 BP, Unrest -2, and +4 on Economy checks until the next Event phase.
    """
    gain(kingdom, turn, "1d6")
    for_now(turn, economy_checks=4)
    kingdom.stir(-2)


@events.add(60, "Trend Setter")
def trend_setter(kingdom: Kingdom, turn: Turn) -> None:
    """A courtier's absurd hat is suddenly required wear in three countries.

    1d4 BP, and +2 on Economy checks until the next Event phase.
    """
    gain(kingdom, turn, "1d4")
    for_now(turn, economy_checks=2)


def down_tools(kingdom: Kingdom, turn: Turn, walkout: Ongoing) -> None:
    town = capital(kingdom)
    missing_facts.buildings(kingdom, turn, *WORKPLACES, town=town)
    kind = strike_at(walkout, turn, {k: kingdom.tables.names[k] for k in WORKPLACES if town.count(k)}, "Who strikes")
    missing_facts.buildings(kingdom, turn, kind)
    walkout.tally["price"] = walkout.tally.get("price") or turn.roll("3d4", "BP that they ask")
    turn.affect(f"idle:{kind}", during=walkout, note=f"All {plural(kingdom.tables.names[kind])} stand idle")


A_WORKPLACE: Need[Kingdom] = Need(
    "a large employer in the capital", lambda k: k.capital and missing_facts.might_have(k, *WORKPLACES, town=capital(k))
)


@events.add(
    61,
    "Strike",
    needs=A_WORKPLACE,
    course=Course(onset=down_tools, ends="Meeting their terms, or a Loyalty check at -4."),
)
def strike(kingdom: Kingdom, turn: Turn, walkout: Ongoing) -> Outcome:
    """Tools go down in the capital, and braziers are lit at the gates.

    One kind of building stops, for Unrest +1 a turn. Pay 3d4 BP, or try Loyalty at -4 (Unrest +2 if it fails).
    """
    price = walkout.tally["price"]
    options = {
        "pay": offer(kingdom, price, "Meet their terms"),
        "persuade": "Loyalty check at -4",
        "wait": "Sit it out",
    }
    match turn.choose("strike", "How does the council answer the strikers?", options, price=price):
        case "pay":
            kingdom.treasury -= price
            return ENDED
        case "persuade":
            if check(kingdom, turn, LOYALTY, -4).passed:
                return ENDED
            kingdom.stir(2)
    kingdom.stir(1)
    return CONTINUES


@events.add(62, "Unexpected Find")
def unexpected_find(kingdom: Kingdom, turn: Turn) -> None:
    """A ploughshare turns up a box, and something inside it is humming.

    On a d10, a magic item is for sale at half price; on a 1 it is cursed, and takes a Stability check.
    """
    roll = WHAT_IS_FOUND.roll(turn, "What is found")
    if roll > 1:
        note = f"For sale at half price: {a(bracket(FINDS, roll))} magic item, no potion or scroll"
        turn.remind(note, until=next_event_phase(turn))
        return
    turn.tell("It is cursed, in a manner of the GM's choosing.")
    if not check(kingdom, turn, STABILITY).passed:
        kingdom.stir(2)
        for_now(turn, loyalty=-2)
