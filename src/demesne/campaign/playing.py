"""The commands that move play forward."""

from typing import Any

from demesne.campaign import proposals
from demesne.campaign.acting import (
    allowed,
    carry_out_draft,
    finish_turn,
    must_be_trusted,
    must_have_answered,
    must_own,
    play_on,
)
from demesne.campaign.commands import Act, Answer, Batch, BringEvent, DropDice, Play, Rolling
from demesne.campaign.desk import OpenMove
from demesne.campaign.ledger import Line
from demesne.campaign.sitting import Sitting
from demesne.engine.actions import DONE, Action
from demesne.engine.conditions import condition
from demesne.engine.secrets import redacted
from demesne.engine.state import GM, Move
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
    sitting.label = f"the rest of turn {sitting.world.now}"
    _take_dice(sitting, command)
    if command.until:
        _play_until(sitting, command)
    else:
        play_on(sitting, command.turns, command.auto)
    _put_dice_away(sitting, keep=bool(sitting.world.step))


def _play_until(sitting: Sitting, command: Play) -> None:
    holds, goal = condition(sitting.system, command.until), sitting.world.turn + command.turns
    while (before := sitting.world.turn) < goal:
        play_on(sitting, 1, command.auto)
        if sitting.world.turn == before:
            return
        if holds(redacted(sitting.system, sitting.world, sitting.actor.side).domains[sitting.domain_id]):
            sitting.stopped = True
            return


def act(sitting: Sitting, command: Act) -> None:
    must_own(sitting)
    must_be_trusted(sitting)
    _take_dice(sitting, command)
    name = lookup(command.action, sitting.system.action_titles | {DONE: ""}, "action")
    if name == DONE:
        _close_window(sitting, command)
        return
    kind = sitting.system.actions_by_id[name]
    _begin_turn_for(sitting, kind)
    sitting.label = sitting.label or kind.title()
    sitting.attempt(
        allowed(sitting, sitting.domain_id, name, command.fields, command.why, command.overrule), command.auto
    )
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


def _close_window(sitting: Sitting, command: Rolling) -> None:
    must_have_answered(sitting, sitting.domain_id)
    window = sitting.system.window(sitting.world)
    if not window or sitting.domain_id not in sitting.world.waiting:
        raise Refusal("No window for actions is open. Play the turn on first.")
    sitting.label = sitting.label or f"ending the {window.phase} phase"
    if not carry_out_draft(sitting, sitting.domain_id, command.auto):
        return
    # An order can end the domain, and its window with it.
    if sitting.world.step == window.id and sitting.domain_id in sitting.world.waiting:
        sitting.attempt(OpenMove(Move("done", window.id, sitting.domain_id), sitting.actor.name))
    _finish_turn(sitting, command)


def answer(sitting: Sitting, command: Answer, who: str = "") -> None:
    """`who` proposed the answer, if that was not the actor."""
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
    reply = asked.reply(command.choice, who or sitting.actor.name)
    if sitting.actor.needs_approval(sitting.world.settings) and proposals.is_costly(sitting, asked, reply):
        proposals.propose(sitting, question, reply, command.why)
        return
    sitting.label = f"the answer “{question.options.get(reply.value, reply.value)}”"
    # Newer rules may ask something else here, and the answer must not land on the wrong question.
    sitting.catch_up()
    held = sitting.desk.holding(asked.move)
    if not (held and held.question and held.question.topic == question.topic):
        sitting.notices.append("The rules have changed since that was asked, so the move has started again.")
        return
    held.tape.append(held.reply(command.choice, reply.by))
    held.why = held.why or command.why
    _take_dice(sitting, command)
    _finish_turn(sitting, command)


def _finish_turn(sitting: Sitting, command: Rolling) -> None:
    finish_turn(sitting, command.auto)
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
    earlier, sitting.label = len(world.agenda), f"bringing on {title}"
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


def drop_dice(sitting: Sitting, command: DropDice) -> None:
    if not sitting.desk.dice:
        raise Refusal("No dice are waiting.")
    sitting.label = "dropping the dice"
    _put_dice_away(sitting, keep=False)


def _take_dice(sitting: Sitting, command: Rolling) -> None:
    if command.dice:
        sitting.desk.dice, sitting.fresh_dice = list(command.dice), True


def _put_dice_away(sitting: Sitting, *, keep: bool) -> None:
    """Typed dice wait through the questions of what they were typed for, but not beyond it."""
    if sitting.desk.dice and not keep:
        sitting.notices.append(f"These dice were not needed: {', '.join(map(str, sitting.desk.dice))}.")
        sitting.desk.dice = []
    sitting.record(sitting.entry("Dice"))
