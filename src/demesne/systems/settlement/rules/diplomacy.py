"""Establish Connection and Spy. Each is one-way, and tied to one place."""

from demesne.engine.lines import NOTABLE
from demesne.engine.turn import Turn
from demesne.systems.settlement.rules.growth import pay_for
from demesne.systems.settlement.rules.rolls import attempt, spend
from demesne.systems.settlement.state import DeclaredOrder, Outsider, Settlement
from demesne.systems.settlement.tables import MONTH
from demesne.systems.settlement.targets import worded


def last_week(settlement: Settlement, weeks: int) -> int:
    """The week gained counts as the first. What lasts for good has no last week."""
    return settlement.world.now + weeks - 1 if weeks else 0


def establish_connection(settlement: Settlement, turn: Turn, order: DeclaredOrder) -> None:
    form, partner = settlement.tables.connections[order.subject], settlement.world.place(order.target)
    check = attempt(settlement, turn, "establish_connection", form.dc, target=order.target)
    pay_for(settlement, order, check)
    if not check.passed:
        turn.tell(f"{form.name} to {partner.name}: nothing comes of it.")
        return
    last = settlement.connections.setdefault(order.target, {})[order.subject] = last_week(settlement, form.weeks)
    if turn.heard:
        lasting = f", through week {last}" if last else ""
        turn.tell(f"{form.name} to {partner.name}: {worded(form.gives)} there{lasting}.")
        turn.weigh(NOTABLE, f"{settlement.name} has a new tie with {partner.name}: {form.name.lower()}.")


def spy_dc(settlement: Settlement, place: Settlement | Outsider) -> int:
    secrecy = place.totals.modifiers.get("secrecy", 0) if isinstance(place, Settlement) else 0
    return settlement.tables.spy.dc + place.tier + secrecy


def spy(settlement: Settlement, turn: Turn, order: DeclaredOrder) -> None:
    place = settlement.world.place(order.target)
    dc, secret = spy_dc(settlement, place), 0
    if isinstance(place, Settlement):
        secret = place.secret_bonus("secrecy")
        spend(place, ("secrecy",))
    if attempt(settlement, turn, "spy", dc, order.stat, order.target, secret).passed:
        last = settlement.spies[order.target] = last_week(settlement, MONTH)
        turn.tell(f"The spies find the weak points of {place.name}, good for one attack through week {last}.")
    else:
        turn.tell(f"The spies learn nothing of {place.name}.")


def review_ties(settlement: Settlement, turn: Turn) -> None:
    """Renew or end what has had its last week."""
    now = settlement.world.now
    due = []
    for partner, held in settlement.connections.items():
        for name in held:
            if 0 < held[name] <= now:
                due.append((partner, name))
    for partner, name in due:
        _review(settlement, turn, partner, name)
    for target in [*settlement.spies] if settlement.spies else ():
        if settlement.spies[target] <= now:
            del settlement.spies[target]
            turn.tell(f"The spies' report on {settlement.world.place(target).name} has gone stale.")


def _review(settlement: Settlement, turn: Turn, partner: str, name: str) -> None:
    form, place = settlement.tables.connections[name], settlement.world.place(partner)
    tie = f"{form.name} to {place.name}"
    possible = form.renewed and settlement.treasury >= form.cost and not place.ended
    if possible and turn.confirm(f"renew {name} {partner}", f"{tie}: renew it for {form.cost:,} gp?", price=form.cost):
        settlement.treasury -= form.cost
        settlement.connections[partner][name] = settlement.world.now + form.weeks
        turn.tell(f"{tie}: renewed for {form.cost:,} gp.")
    else:
        settlement.disconnect(partner, name)
        turn.tell(f"{tie}: {'closed' if form.renewed else 'the news has gone stale'}.")
