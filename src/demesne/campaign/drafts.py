"""The shared draft of orders. It lies beside the state, and becomes play only when it is carried out."""

import secrets

from demesne.campaign import acting, playing
from demesne.campaign.commands import Act, Answer, Approve, Commit, Draft, Shelve, Strike, Unshelve
from demesne.campaign.orders import Order, in_order, next_chance
from demesne.campaign.rehearsal import Rehearsal
from demesne.campaign.sitting import Sitting
from demesne.engine.actions import DONE
from demesne.engine.secrets import redacted
from demesne.engine.typed import counted
from demesne.errors import Refusal, Stale

MOST_ORDERS = 100  # in one domain's draft and plans together
LONGEST_NAME = 60


def add(sitting: Sitting, command: Draft) -> None:
    waiting, draft = _waiting(sitting), sitting.draft()
    kind, actor = acting.action_called(sitting, command.action), sitting.actor
    if kind.gm_only:
        raise Refusal(f"'{kind.id()}' is one of the GM's tools, which take effect at once.")
    if len(draft) + sum(1 for order in waiting if order.plan) >= MOST_ORDERS:
        raise Refusal(f"A draft and its plans hold {MOST_ORDERS} orders at most. Commit or discard some first.")
    approved = not actor.needs_approval(sitting.world.settings)
    name, domain = secrets.token_hex(4), sitting.domain_id
    order = Order(name, domain, kind.id(), command.fields, actor.name, approved, command.overrule, command.why)
    # A draft changes nothing, so the sitting's own world must not be the one rehearsed on.
    known = redacted(sitting.system, sitting.world, actor.side).clone()
    rehearsal = Rehearsal(sitting.system.under(known), known, domain, actor.side)
    rehearsal.reach_window()
    *_, seen = map(rehearsal.try_out, [*sorted(draft, key=lambda each: not each.approved), order])
    if seen.refusal and not seen.overruled:
        raise Refusal(seen.refusal)
    _put_last(sitting, order, proposed=not approved, words=", ".join(seen.terms))
    _record(sitting, f"drafting {sitting.orders[name].title(sitting.system)}")


def strike(sitting: Sitting, command: Strike) -> None:
    if command.turn is None:
        orders = [_find(sitting, command.order)]
        label = f"taking out {orders[0].title(sitting.system)}"
    else:
        draft = sitting.draft()
        orders = [each for each in _waiting(sitting) if each.turn == command.turn and not (each.plan or each in draft)]
        label = f"taking out the orders for turn {command.turn}"
    if not orders:
        raise Stale(f"No orders are waiting for turn {command.turn}.")
    _take_out(sitting, orders)
    _record(sitting, label)


def shelve(sitting: Sitting, command: Shelve) -> None:
    waiting, draft, name = _waiting(sitting), sitting.draft(), " ".join(command.name.split())
    if not draft:
        raise Refusal("The draft is empty, so there is nothing to set aside.")
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Give the plan a name of at most {LONGEST_NAME} characters.")
    if any(order.plan == name for order in waiting):
        raise Refusal(f"There is already a plan named '{name}'.")
    _may_move(sitting, draft)
    for order in draft:
        sitting.amend(order, plan=name)
    _record(sitting, f"setting aside “{name}”")


def unshelve(sitting: Sitting, command: Unshelve) -> None:
    """Its orders go to the end of the draft, and a player who only proposes needs them approved again."""
    plan = [order for order in _waiting(sitting) if order.plan and order.plan == command.name]
    if not plan:
        raise Stale(f"No plan named '{command.name}' is set aside.")
    _may_move(sitting, plan)
    proposes = sitting.actor.needs_approval(sitting.world.settings)
    if command.discard:
        _take_out(sitting, plan)
    for order in () if command.discard else plan:
        _put_last(sitting, order, plan="", approved=order.approved and not proposes, reason="")
    _record(sitting, f"{'discarding' if command.discard else 'taking up'} “{command.name}”")


def approve(sitting: Sitting, command: Approve) -> None:
    """An answer is given at once, since the turn is waiting for it."""
    orders = [_find(sitting, name) for name in command.orders]
    for order in orders:
        sitting.amend(order, approved=True, fate="given" if order.question else "")
    answers = [order for order in orders if order.question]
    for order in answers:
        playing.answer(sitting, Answer(str(order.fields["choice"]), order.question, why=order.why), order.by)
    if orders and not answers:
        what = orders[0].title(sitting.system) if len(orders) == 1 else counted(len(orders), "order")
        _record(sitting, f"approving {what}")


def commit(sitting: Sitting, command: Commit) -> None:
    """All the approved orders for this window, or none. If one stops to ask, those after it stay in the draft."""
    acting.must_own(sitting)
    acting.must_be_trusted(sitting)
    ready = acting.due(sitting, sitting.domain_id)
    if command.orders is not None and command.orders != [order.id for order in ready]:
        raise Stale("Someone changed the draft just now, so nothing was done. Look again.")
    if not (ready or command.done):
        raise Refusal("The draft has no approved order for this moment.")
    sitting.label = f"carrying out {counted(len(ready), 'order')}" if ready else ""
    for number, order in enumerate(ready, 1):
        try:
            acting.carry_out(sitting, order)
            sitting.catch_up()
        except Refusal as refusal:
            what = order.action.replace("_", " ")
            raise Refusal(f"Nothing was done, because of order {number} ({what}): {refusal}") from None
        if sitting.desk.asking(sitting.domain_id):
            return
    if command.done:
        playing.act(sitting, Act(DONE))


def _waiting(sitting: Sitting) -> list[Order]:
    """The domain's orders that have met no fate: in the draft, in plans, or for later turns."""
    acting.must_own(sitting)
    return in_order(each for each in sitting.orders.values() if each.domain == sitting.domain_id and not each.fate)


def _find(sitting: Sitting, name: str) -> Order:
    order = next((order for order in _waiting(sitting) if order.id == name and not order.plan), None)
    if order is None:
        raise Stale("That order is no longer in the draft.")
    return order


def _put_last(sitting: Sitting, order: Order, **values: object) -> None:
    place = max((each.place for each in sitting.orders.values()), default=0) + 1
    turn = next_chance(sitting.system, sitting.world, order.domain, order.action)
    sitting.amend(order, place=place, turn=turn, **values)


def _take_out(sitting: Sitting, orders: list[Order]) -> None:
    """Whoever gave an order is told if someone else takes it out."""
    _may_move(sitting, orders)
    name, now = sitting.actor.name, sitting.world.now
    for order in orders:
        if order.by == name:
            sitting.amend(order, fate="struck", turn=now)
        else:
            sitting.amend(order, fate="turned_down", turn=now, reason=sitting.verdict)


def _may_move(sitting: Sitting, orders: list[Order]) -> None:
    if any(order.by != sitting.actor.name for order in orders):
        acting.must_be_trusted(sitting)


def _record(sitting: Sitting, label: str) -> None:
    sitting.label = label
    sitting.write(sitting.entry("Draft", kind="draft"))
