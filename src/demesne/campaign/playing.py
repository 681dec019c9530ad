"""The commands that move play forward."""

from typing import Any

from demesne.campaign.commands import Act, Answer, Batch, BringEvent, Note, Play, Rolling
from demesne.campaign.desk import OpenMove
from demesne.campaign.ledger import Line
from demesne.campaign.sitting import Sitting
from demesne.engine.actions import DONE, Action
from demesne.engine.conditions import condition
from demesne.engine.secrets import redacted
from demesne.engine.state import EVERYONE, GM, Domain, Move, sees
from demesne.engine.typed import listed
from demesne.errors import Refusal, Stale, lookup

MOST_TURNS = 100_000


def play(sitting: Sitting, command: Play) -> None:
    must_be_trusted(sitting)
    if not 1 <= command.turns <= MOST_TURNS:
        raise Refusal(f"The number of turns must be from 1 to {MOST_TURNS:,}.")
    if sitting.world.over and not sitting.world.step:
        raise Refusal(
            f"{sitting.domain.name} has ended: {sitting.domain.ended}. The GM can undo that, or set it right."
        )
    _take_dice(sitting, command)
    if command.until:
        _play_until(sitting, command)
    else:
        sitting.play(command.turns, command.auto)
    _put_dice_away(sitting, keep=bool(sitting.world.step))


def _play_until(sitting: Sitting, command: Play) -> None:
    holds, goal = condition(sitting.system, command.until), sitting.world.turn + command.turns
    while (before := sitting.world.turn) < goal:
        sitting.play(1, command.auto)
        if sitting.world.turn == before:
            return
        if holds(redacted(sitting.system, sitting.world, sitting.actor.side).domains[sitting.domain_id]):
            sitting.stopped = True
            return


def act(sitting: Sitting, command: Act, who: str = "") -> None:
    """`who` gave the order, if that was not the actor."""
    must_own(sitting)
    must_be_trusted(sitting)
    _take_dice(sitting, command)
    name = lookup(command.action, [*sitting.system.actions_by_id, DONE], "action")
    if name == DONE:
        _close_window(sitting, command)
        return
    kind = sitting.system.actions_by_id[name]
    _begin_turn_for(sitting, kind)
    if sitting.actor.side != GM:
        if kind.gm_only:
            raise Refusal(f"Only the GM can {kind.title().lower()}.")
        # A player's refusal comes from what they know, or its wording could give a secret away.
        known = redacted(sitting.system, sitting.world, sitting.actor.side).domains[sitting.domain_id]
        if reason := _refusal(sitting, kind.read(known, command.fields), known):
            raise Refusal(reason)
    action = kind.read(sitting.domain, command.fields)
    reason = _refusal(sitting, action, sitting.domain)
    if reason and not command.overrule:
        raise Refusal(reason if sitting.actor.side == GM else "That cannot be done. Ask the GM.")
    why = f"{command.why} (against: {reason})".strip() if reason else command.why
    move = action.as_move(sitting.domain_id)
    sitting.attempt(OpenMove(move, who or sitting.actor.name, why, bool(reason)), command.auto)
    sitting.catch_up()
    _put_dice_away(sitting, keep=bool(sitting.desk.open or (sitting.world.step and not command.dice)))


def _begin_turn_for(sitting: Sitting, kind: type[Action[Any]]) -> None:
    """Where a turn opens with the action's window, nothing can happen on the way there."""
    world, first = sitting.world, sitting.system.steps[0]
    between_turns = not (world.step or world.agenda or sitting.desk.open or sitting.domain.ended)
    if between_turns and first.id in kind.windows and (not first.when or first.when(sitting.domain)):
        sitting.begin_turn()


def batch(sitting: Sitting, command: Batch) -> None:
    for each in command.acts:
        act(sitting, each)


def _refusal(sitting: Sitting, action: Action[Any], domain: Domain) -> str | None:
    if action.windows:
        if domain.ended:
            return f"{domain.name} has ended: {domain.ended}."
        _must_have_answered(sitting)
        window = sitting.system.window(sitting.world)
        if not window or window.id not in action.windows or sitting.domain_id not in sitting.world.waiting:
            phases = listed([sitting.system.step(name).phase for name in action.windows], "or")
            now = f"This is the {window.phase} phase." if window else "Play the turn on to get there."
            return f"'{action.id()}' belongs in the {phases} phase. {now}"
    return action.refusal(domain)


def _close_window(sitting: Sitting, command: Rolling) -> None:
    _must_have_answered(sitting)
    window = sitting.system.window(sitting.world)
    if not window or sitting.domain_id not in sitting.world.waiting:
        raise Refusal("No window for actions is open. Play the turn on first.")
    sitting.attempt(OpenMove(Move("done", window.id, sitting.domain_id), sitting.actor.name))
    _finish_turn(sitting, command)


def answer(sitting: Sitting, command: Answer) -> None:
    must_own(sitting)
    asked = sitting.desk.asking(sitting.domain_id)
    if not (asked and asked.question):
        if command.question:
            raise Stale("That question is no longer open.")
        if not sitting.system.window(sitting.world):
            raise Refusal("No question is open.")
        act(sitting, Act(command.choice, dice=command.dice, auto=command.auto))
        return
    question = asked.question
    if not sitting.actor.may_answer(question):
        raise Refusal("That question is for someone else to answer.")
    if command.question and command.question != question.id:
        raise Stale("That question is no longer open.")
    # Newer rules may ask something else here, and the answer must not land on the wrong question.
    sitting.catch_up()
    held = sitting.desk.holding(asked.move)
    if not (held and held.question and held.question.topic == question.topic):
        sitting.notices.append("The rules have changed since that was asked, so the move has started again.")
        return
    held.tape.append(held.reply(command.choice, sitting.actor.name))
    held.why = held.why or command.why
    _take_dice(sitting, command)
    _finish_turn(sitting, command)


def _finish_turn(sitting: Sitting, command: Rolling) -> None:
    sitting.play(1 if sitting.world.step else 0, command.auto)
    _put_dice_away(sitting, keep=bool(sitting.world.step or sitting.desk.open))


def bring_event(sitting: Sitting, command: BringEvent) -> None:
    events, world = sitting.system.events, sitting.world
    event = events.find(command.event, sitting.domain)
    title, reason = events.worded(event.title, sitting.domain), events.refusal(event, sitting.domain)
    if reason and not command.overrule:
        raise Refusal(f"{title} cannot happen now: it {reason}.")
    move = Move("event", event.id, sitting.domain_id, {"preview": command.preview})
    if move in world.agenda:
        raise Refusal(f"{title} is already waiting for an answer.")
    earlier = len(world.agenda)
    world.agenda.insert(0, move)
    text = f"The GM brings on {title}" + (f", although it {reason}." if reason else ".")
    sitting.record(sitting.entry("Event", why=command.why, lines=[Line("override", text, GM)]))
    _take_dice(sitting, command)
    # The steward and the dice are for this event, and not for a question that was open before it.
    while len(sitting.world.agenda) > earlier:
        if not sitting.attempt(sitting.opened(sitting.world.agenda[0]), command.auto):
            return
    _put_dice_away(sitting, keep=not command.dice)
    sitting.catch_up()


def note(sitting: Sitting, command: Note) -> None:
    audience = sitting.actor.side if command.secret else EVERYONE
    line = Line("story", f"Note by {sitting.actor.name}: {command.text}", audience)
    sitting.record(sitting.entry("Note", audience=audience, lines=[line]))


def must_be_trusted(sitting: Sitting) -> None:
    if sitting.actor.needs_approval(sitting.world.settings):
        raise Refusal("Your orders go into the draft, for the GM to approve and carry out.")


def must_own(sitting: Sitting) -> None:
    if not sees(sitting.actor.side, sitting.domain.owner):
        raise Refusal(f"{sitting.domain.name} is not yours to run.")


def _must_have_answered(sitting: Sitting) -> None:
    if sitting.desk.asking(sitting.domain_id):
        raise Refusal("A question is open, and must be answered first.")


def _take_dice(sitting: Sitting, command: Rolling) -> None:
    if command.dice:
        sitting.desk.dice = list(command.dice)


def _put_dice_away(sitting: Sitting, *, keep: bool) -> None:
    """Typed dice wait through the questions of what they were typed for, but not beyond it."""
    if sitting.desk.dice and not keep:
        sitting.notices.append(f"These dice were not needed: {', '.join(map(str, sitting.desk.dice))}.")
        sitting.desk.dice = []
    sitting.record(sitting.entry("Dice"))
