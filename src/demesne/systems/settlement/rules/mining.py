"""The mine's output, the push for more, and its sale."""

from demesne.engine.tables import bracket
from demesne.engine.turn import Turn
from demesne.engine.vocabulary import Formula
from demesne.systems.settlement import targets
from demesne.systems.settlement.rules.rolls import attempt, known_bonus, margin, open_roll
from demesne.systems.settlement.state import DeclaredOrder, Settlement
from demesne.systems.settlement.tables import FLEXIBILITY, INFLUENCE

OUTPUT = Formula("output", "The week's output, in gp")
PRICE = Formula(
    "price", "The percent of its value that stock fetches", {"total": "the roll", "goods": "the gp on sale"}
)


def miners(settlement: Settlement) -> int:
    return settlement.population * settlement.tables.mining.miners_percent // 100


def output(settlement: Settlement, uncut: bool = False, as_written: bool = False) -> int:
    """The week's output. It is reckoned in parts of a gp, so that it is rounded only once."""
    totals, week = settlement.totals, settlement.week
    dug, parts = miners(settlement) * totals.rate * (totals.percent + week.surge) + 100 * totals.extra_output, 100
    if (week.cuts or "output_cut" in totals.modifiers) and not uncut:
        for cut in _cuts(settlement):
            dug, parts = dug * max(0, 100 - cut), parts * 100
    usual = dug // parts if dug > 0 else 0
    return max(0, OUTPUT(settlement, usual)) if settlement.world.formulas and not as_written else usual


def _cuts(settlement: Settlement) -> list[int]:
    cuts = [*settlement.week.cuts, *(part.amount for part in targets.parts(settlement, "output_cut"))]
    ruling = settlement.rulings.output_cuts
    return cuts if ruling == "multiply" else [sum(cuts) if ruling == "add" else max(cuts, default=0)]


def mine(settlement: Settlement, turn: Turn) -> None:
    dug = output(settlement)
    settlement.stock += dug
    if turn.heard:
        turn.tell(f"{settlement.name} brings up {dug:,} gp of {settlement.mine}.")


def produce(settlement: Settlement, turn: Turn, order: DeclaredOrder) -> None:
    rule, week = settlement.tables.produce, settlement.week
    week.surge = margin(attempt(settlement, turn, "produce", rule.dc + settlement.tier, FLEXIBILITY))
    week.strain = rule.strain
    if turn.heard:
        gain = f"raise output by {week.surge}%" if week.surge else "yield nothing but blisters"
        turn.tell(f"Double shifts {gain}, and the week's other rolls take {-week.strain:+}.")


def sell_product(settlement: Settlement, turn: Turn, order: DeclaredOrder) -> None:
    goods = min(order.amount or settlement.stock, settlement.stock)
    if not goods:
        turn.tell(f"{settlement.name} has nothing to sell.")
        return
    if goods < order.amount:
        turn.tell(f"{settlement.name} has only {goods:,} gp of the {order.amount:,} that it was to sell.")
    bonus = known_bonus(settlement, "sell_product", INFLUENCE, order.target) if turn.heard else 0
    roll = open_roll(settlement, turn, "sell_product", INFLUENCE, "Sell Product", order.target)
    price = bracket(settlement.tables.prices, roll.total if roll.passed else 0)
    if settlement.world.formulas:
        price = max(0, PRICE(settlement, price, total=roll.total, goods=goods))
    takings = goods * price // 100
    if settlement.rulings.sales == "may_refuse":
        offer = f"Buyers offer {takings:,} gp for {goods:,} gp of stock. Sell?"
        if not turn.confirm("sale", offer, default=price >= 100):
            turn.tell(f"{settlement.name} turns down a price of {price}%.")
            return
    settlement.stock -= goods
    settlement.treasury += takings
    if turn.heard:
        where = f"to {settlement.world.place(order.target).name}" if order.target else "on the open market"
        sale = f"{goods:,} gp of stock {where} at {price}% (a roll of {roll.natural}{bonus:+})"
        turn.tell(f"{settlement.name} sells {sale}, for {takings:,} gp.")
