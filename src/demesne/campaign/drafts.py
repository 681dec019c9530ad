"""The shared draft of orders. It lies beside the state and the ledger, and becomes history only when committed."""

import secrets

from demesne.campaign import playing
from demesne.campaign.commands import Act, Approve, Commit, Draft, Shelve, Strike, Unshelve
from demesne.campaign.rehearsal import Order, Rehearsal
from demesne.campaign.sitting import Sitting
from demesne.campaign.store import Store
from demesne.engine.actions import DONE
from demesne.engine.secrets import redacted
from demesne.engine.state import GM
from demesne.errors import Refusal, Stale, lookup

MOST_ORDERS = 100  # in one domain's draft and plans together
LONGEST_NAME = 60


def pending(store: Store) -> list[Order]:
    """Every domain's. Undoing a commit puts its orders back, so that one wrong line does not cost the other twenty."""
    return _pending(store, store.aside("drafts", list[Order]))


def add(sitting: Sitting, command: Draft) -> None:
    orders, draft = _open(sitting)
    system, actor = sitting.system, sitting.actor
    kind = system.actions_by_id[lookup(command.action, list(system.actions_by_id), "action")]
    if kind.gm_only:
        raise Refusal(f"'{kind.id()}' is one of the GM's tools, which take effect at once.")
    if len(draft) + len(_shelved(sitting, orders)) >= MOST_ORDERS:
        raise Refusal(f"A draft and its plans hold {MOST_ORDERS} orders at most. Commit or discard some first.")
    order = Order(
        secrets.token_hex(4),
        sitting.domain_id,
        kind.id(),
        command.fields,
        actor.name,
        not actor.needs_approval(sitting.world.settings),
        command.overrule,
        command.why,
    )
    # A draft changes nothing, so the sitting's own world must not be the one rehearsed on.
    known = sitting.world.clone() if actor.side == GM else redacted(system, sitting.world, actor.side)
    rehearsal = Rehearsal(system, known, sitting.domain_id, actor.side)
    rehearsal.reach_window()
    *_, seen = [rehearsal.try_out(each) for each in [*draft, order]]
    if seen.refusal and not seen.overruled:
        raise Refusal(seen.refusal)
    _keep(sitting, [*orders, order])


def strike(sitting: Sitting, command: Strike) -> None:
    orders, draft = _open(sitting)
    order = _find(draft, command.order)
    _may_move(sitting, [order])
    _keep(sitting, [other for other in orders if other is not order])


def shelve(sitting: Sitting, command: Shelve) -> None:
    orders, draft = _open(sitting)
    name = " ".join(command.name.split())
    if not draft:
        raise Refusal("The draft is empty, so there is nothing to set aside.")
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Give the plan a name of at most {LONGEST_NAME} characters.")
    if any(order.plan == name for order in _shelved(sitting, orders)):
        raise Refusal(f"There is already a plan named '{name}'.")
    _may_move(sitting, draft)
    for order in draft:
        order.plan, order.committed = name, None
    _keep(sitting, orders)


def unshelve(sitting: Sitting, command: Unshelve) -> None:
    """Its orders go to the end of the draft, and a player who only proposes needs them approved again."""
    orders, _ = _open(sitting)
    plan = [order for order in _shelved(sitting, orders) if order.plan == command.name]
    if not plan:
        raise Stale(f"No plan named '{command.name}' is set aside.")
    _may_move(sitting, plan)
    for order in plan:
        orders.remove(order)
        order.plan = ""
        order.approved &= not sitting.actor.needs_approval(sitting.world.settings)
    _keep(sitting, orders if command.discard else [*orders, *plan])


def approve(sitting: Sitting, command: Approve) -> None:
    orders, draft = _open(sitting)
    for name in command.orders:
        _find(draft, name).approved = True
    _keep(sitting, orders)


def commit(sitting: Sitting, command: Commit) -> None:
    """All the approved orders for this window, or none. If one stops to ask, those after it stay in the draft."""
    orders, draft = _open(sitting)
    playing.must_be_trusted(sitting)
    ready = [order for order in draft if order.is_due(sitting.system, sitting.world)]
    if command.orders is not None and command.orders != [order.id for order in ready]:
        raise Stale("Someone changed the draft just now, so nothing was done. Look again.")
    if not (ready or command.done):
        raise Refusal("The draft has no approved order for this moment.")
    for number, order in enumerate(ready, 1):
        order.committed = sitting.world.now, sitting.store.ledger.next_id()
        overrule = order.overrule and sitting.actor.side == GM
        try:
            playing.act(sitting, Act(order.action, order.fields, overrule, why=order.why), order.by)
        except Refusal as refusal:
            what = order.action.replace("_", " ")
            raise Refusal(f"Nothing was done, because of order {number} ({what}): {refusal}") from None
        if sitting.desk.asking(sitting.domain_id):
            break
    if command.done and not (ready and sitting.desk.asking(sitting.domain_id)):
        playing.act(sitting, Act(DONE))
    _keep(sitting, orders)


def _open(sitting: Sitting) -> tuple[list[Order], list[Order]]:
    """All the orders that are kept, and of those the draft of the sitting's domain."""
    playing.must_own(sitting)
    orders = sitting.store.aside("drafts", list[Order])
    own = [order for order in _pending(sitting.store, orders) if order.domain == sitting.domain_id]
    return orders, [order for order in own if not order.plan]


def _shelved(sitting: Sitting, orders: list[Order]) -> list[Order]:
    return [order for order in orders if order.plan and order.domain == sitting.domain_id]


def _may_move(sitting: Sitting, orders: list[Order]) -> None:
    if any(order.by != sitting.actor.name for order in orders):
        playing.must_be_trusted(sitting)


def _pending(store: Store, orders: list[Order]) -> list[Order]:
    return [order for order in orders if not order.committed or store.ledger.is_undone(order.committed[1])]


def _find(draft: list[Order], name: str) -> Order:
    order = next((order for order in draft if order.id == name), None)
    if order is None:
        raise Stale("That order is no longer in the draft.")
    return order


def _keep(sitting: Sitting, orders: list[Order]) -> None:
    """What was carried out is remembered until the turn after next."""
    fresh = [
        order
        for order in orders
        if not order.committed
        or order.committed[0] >= sitting.world.turn
        or sitting.store.ledger.is_undone(order.committed[1])
    ]
    sitting.store.set_aside("drafts", fresh)
