"""Takes actions and plays the turn on. A window never closes before the drafted orders for it have been tried."""

from collections.abc import Mapping
from typing import Any

from demesne.campaign.desk import OpenMove
from demesne.campaign.ledger import Line
from demesne.campaign.orders import Order
from demesne.campaign.sitting import Sitting
from demesne.campaign.tape import WrongDie
from demesne.engine.actions import Action
from demesne.engine.secrets import redacted
from demesne.engine.state import GM, STEWARD, Domain, sees
from demesne.engine.typed import listed
from demesne.errors import Refusal, lookup

ASK_THE_GM = "That cannot be done. Ask the GM."


def play_on(sitting: Sitting, turns: int, auto: bool = False) -> None:
    """Finish what is unfinished, then play until `turns` more are over or someone must be asked."""
    goal = sitting.world.turn + turns
    if auto and sitting.catch_up(auto) and sitting.world.step and not sitting.system.window(sitting.world):
        for domain in list(sitting.world.domains):  # no window may be left in this turn
            carry_out_draft(sitting, domain, auto)
    while sitting.catch_up(auto) and sitting.world.turn < goal:
        if not sitting.world.step:
            if sitting.world.over:
                return
            sitting.begin_turn()
        if not _play_turn(sitting, auto):
            return


def finish_turn(sitting: Sitting, auto: bool = False) -> None:
    play_on(sitting, 1 if sitting.world.step else 0, auto)


def _play_turn(sitting: Sitting, auto: bool) -> bool:
    """False if it waits for someone."""
    moves, tried = sitting.moves(auto), set()
    while move := next(moves, None):
        window = sitting.world.step, move.domain
        if move.kind in ("action", "done") and window not in tried and due(sitting, move.domain):
            tried.add(window)
            if not carry_out_draft(sitting, move.domain, auto):
                return False
            moves = sitting.moves(auto)  # the steward thinks again
        elif not sitting.attempt(sitting.opened(move), auto):
            return False
    return not sitting.world.step


def due(sitting: Sitting, domain: str) -> list[Order]:
    return [order for order in sitting.draft(domain) if order.is_due(sitting.system, sitting.world)]


def carry_out_draft(sitting: Sitting, domain: str, auto: bool) -> bool:
    """An order that is refused stays in the draft, with the reason. False if one stops to ask."""
    for order in due(sitting, domain):
        try:
            carry_out(sitting, order, auto)
        except WrongDie:
            raise
        except Refusal as refusal:
            _hold_back(sitting, order, str(refusal))
        sitting.catch_up(auto)
        if sitting.desk.asking(domain):
            return False
    return True


def carry_out(sitting: Sitting, order: Order, auto: bool = False) -> None:
    # Only the GM can draft an order that overrules, so it does whoever carries it out.
    held = allowed(sitting, order.domain, order.action, order.fields, order.why, order.overrule)
    held.who, held.order = order.by, order.id
    sitting.amend(order, fate="given", turn=sitting.world.now, reason="")
    sitting.attempt(held, auto)


def _hold_back(sitting: Sitting, order: Order, reason: str) -> None:
    owner = sitting.world.domains[order.domain].owner
    known = reason if owner in (GM, STEWARD) else _refusal_as_known(sitting, order, owner)
    sitting.amend(order, reason=known)
    if known != order.reason:
        text = f"{order.title(sitting.system)} could not be carried out, and stays in the draft. "
        line = Line("story", text + reason, owner, text + known if known != reason else "")
        sitting.record(sitting.entry("Order", domain=order.domain, who=order.by, audience=owner, lines=[line]))
        sitting.notices.append(line.text)


def _refusal_as_known(sitting: Sitting, order: Order, side: str) -> str:
    known = redacted(sitting.system, sitting.world, side).domains[order.domain]
    try:
        return _refusal(sitting, action_called(sitting, order.action).read(known, order.fields), known) or ASK_THE_GM
    except Refusal as refusal:
        return str(refusal)


def action_called(sitting: Sitting, name: str) -> type[Action[Any]]:
    return sitting.system.actions_by_id[lookup(name, sitting.system.action_titles, "action")]


def allowed(
    sitting: Sitting, domain_id: str, name: str, fields: Mapping[str, object], why: str, overrule: bool
) -> OpenMove:
    """The move that takes an action; or its refusal."""
    kind, domain, side = action_called(sitting, name), sitting.world.domains[domain_id], sitting.actor.side
    if side != GM and kind.gm_only:
        raise Refusal(f"Only the GM can {kind.title().lower()}.")
    if side != GM and not overrule:
        # A player's refusal comes from what they know, or its wording could give a secret away.
        known = redacted(sitting.system, sitting.world, domain.owner).domains[domain_id]
        if reason := _refusal(sitting, kind.read(known, fields), known):
            raise Refusal(reason)
    action = kind.read(domain, fields)
    reason = _refusal(sitting, action, domain)
    if reason and not overrule:
        raise Refusal(reason if side == GM else ASK_THE_GM)
    why = f"{why} (against: {reason})".strip() if reason else why
    return OpenMove(action.as_move(domain_id), sitting.actor.name, why, bool(reason))


def _refusal(sitting: Sitting, action: Action[Any], domain: Domain) -> str | None:
    if action.windows:
        if domain.ended:
            return f"{domain.name} has ended: {domain.ended}."
        must_have_answered(sitting, domain.id)
        window = sitting.system.window(sitting.world)
        if not window or window.id not in action.windows or domain.id not in sitting.world.waiting:
            phases = listed([sitting.system.step(name).phase for name in action.windows], "or")
            now = f"This is the {window.phase} phase." if window else "Play the turn on to get there."
            return f"'{action.id()}' belongs in the {phases} phase. {now}"
    return action.refusal(domain)


def must_be_trusted(sitting: Sitting) -> None:
    if sitting.actor.needs_approval(sitting.world.settings):
        raise Refusal("Your orders go into the draft, for the GM to approve and carry out.")


def must_own(sitting: Sitting) -> None:
    if not sees(sitting.actor.side, sitting.domain.owner):
        raise Refusal(f"{sitting.domain.name} is not yours to run.")


def must_have_answered(sitting: Sitting, domain: str) -> None:
    if sitting.desk.asking(domain):
        raise Refusal("A question is open, and must be answered first.")
