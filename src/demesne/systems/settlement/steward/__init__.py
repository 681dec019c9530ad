"""The steward: it mends, guards and studies when there is need, keeps one project going, and mines harder otherwise.

Of other settlements it reads only what any rival could: never their orders, their spies or the GM's secret modifiers.
"""

from collections.abc import Iterator

from demesne.engine.actions import Action
from demesne.engine.state import STEWARD
from demesne.engine.steward import Steward
from demesne.systems.settlement.actions.abroad import EstablishConnection, Invade, Raid, SellProduct, Spy
from demesne.systems.settlement.actions.base import uncommitted
from demesne.systems.settlement.actions.home import Build, Craft, Defend, Produce, Recover, TechEnhancement, Train
from demesne.systems.settlement.actions.visitors import Reply
from demesne.systems.settlement.rules.projects import obstacle
from demesne.systems.settlement.rules.rolls import best_stat, known_bonus, known_defense
from demesne.systems.settlement.state import Outsider, Settlement
from demesne.systems.settlement.steward.policies import POLICIES, WORKING_CAPITAL, WORST_ROLL_NEEDED, Policy
from demesne.systems.settlement.steward.visitors import accepts
from demesne.systems.settlement.tables import CULTURE, INFLUENCE, MONTH

Proposals = Iterator[Action[Settlement]]

PRODUCE = Produce()
MAKERS = {"building": Build, "infrastructure": Build, "equipment": Craft}
TRADE_GOODS = ("jewellery", "ironware")


class SettlementSteward(Steward[Settlement]):
    def proposals(self, domain: Settlement, window: str) -> Proposals:
        """In order of priority. What is proposed when no action is left is refused, so it may stop early."""
        orders, week, totals = domain.orders, domain.week, domain.totals
        policy, spare = POLICIES[orders.focus], domain.treasury - orders.reserve
        if domain.visit and not domain.visit.answer:
            yield Reply("accept" if accepts(domain, domain.visit) else "refuse")
        if domain.stock >= orders.sell_at or spare < WORKING_CAPITAL:
            yield SellProduct(None, _best_market(domain))
        most = totals.max_population
        if domain.effects:
            most -= domain.secret_bonus("max_population")
        if domain.population * 100 < most * orders.recover_below:
            yield Recover()
        if (domain.attacked or orders.defend == "always") and _on_guard(domain):
            yield Defend()
        if orders.stance != "peaceful" and domain.population * 2 > most:
            yield from _campaign(domain)
        rank = domain.ranks.get(policy.field, 0) + 1
        if rank <= domain.tier and spare >= rank * domain.tables.enhancement.cost_per_rank:
            yield TechEnhancement(policy.field)
        if spare > 0 and week.actions < totals.actions and (project := _next_project(domain, policy)):
            yield project
        if week.actions >= totals.actions:
            return
        if not domain.connections and spare >= domain.tables.connections["trade_route"].cost + WORKING_CAPITAL:
            yield from _open_route(domain)
        if orders.focus == "trade" and spare > 0:
            yield _trade_goods(domain)
        if week.actions < totals.actions:
            yield PRODUCE
        if week.actions < totals.actions:
            yield from _pastimes(domain, policy)


def _pastimes(settlement: Settlement, policy: Policy) -> Proposals:
    reserve = settlement.orders.reserve
    if settlement.treasury > reserve:
        yield _trade_goods(settlement)
    fees = settlement.tables.train.cost_per_tier * settlement.tier
    if uncommitted(settlement) - reserve > 2 * WORKING_CAPITAL + fees:
        yield Train(policy.stat)
        yield Train(CULTURE)


def _on_guard(settlement: Settlement) -> bool:
    vigilance, attacked = settlement.orders.defend, settlement.attacked
    if vigilance in ("never", "always"):
        return vigilance == "always"
    last = attacked.get("invade") if vigilance == "after_invasion" else max(attacked.values())
    return last is not None and last >= settlement.world.now - MONTH


def _campaign(settlement: Settlement) -> Proposals:
    """Spy on the softest target, and strike once the report is in."""
    action = "raid" if settlement.orders.stance == "raider" else "invade"
    needed = {}
    for name, place in settlement.world.places.items():
        if not place.ended and (place.hostile if isinstance(place, Outsider) else _is_rival(settlement, place)):
            stat = best_stat(settlement, action, name)
            needed[name] = known_defense(place, action, stat) - known_bonus(settlement, action, stat, name)
    target = min(needed, key=needed.__getitem__, default=None)
    if target is None or needed[target] > WORST_ROLL_NEEDED:
        return
    if target not in settlement.spies:
        yield Spy(target)
    else:
        yield Raid(target) if action == "raid" else Invade(target)


def _is_rival(settlement: Settlement, other: Settlement) -> bool:
    """Settlements of one side are allies. Those left to the steward are each on their own."""
    return other is not settlement and (other.owner != settlement.owner or other.owner == STEWARD)


def _next_project(settlement: Settlement, policy: Policy) -> Action[Settlement] | None:
    """What was begun comes first, whoever began it."""
    catalogue = settlement.world.catalogue
    for name in settlement.projects:
        if catalogue[name].kind != "trade_good":
            return MAKERS[catalogue[name].kind](name)
    metal = settlement.tables.mines[settlement.mine].metal
    for name in policy.wishes:
        useful = name not in settlement.holdings and (metal or "metal_output" not in catalogue[name].gives)
        if useful and not obstacle(settlement, name):
            return MAKERS[catalogue[name].kind](name)
    return None


def _trade_goods(settlement: Settlement) -> Action[Settlement]:
    catalogue = settlement.world.catalogue
    begun = (name for name in settlement.projects if catalogue[name].kind == "trade_good")
    return Craft(next(begun, None) or max(TRADE_GOODS, key=lambda name: getattr(settlement, catalogue[name].stat)))


def _open_route(settlement: Settlement) -> Proposals:
    for name, outsider in settlement.world.outsiders.items():
        if not (outsider.hostile or outsider.ended):
            yield EstablishConnection("trade_route", name)
            return


def _best_market(settlement: Settlement) -> str:
    if not (settlement.connections or settlement.goodwill):
        return ""
    partners = [
        name for name in {**settlement.connections, **settlement.goodwill} if not settlement.world.place(name).ended
    ]
    if len(partners) < 2:
        return partners[0] if partners else ""
    return max(partners, key=lambda name: known_bonus(settlement, "sell_product", INFLUENCE, name))
