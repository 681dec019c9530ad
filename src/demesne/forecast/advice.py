"""The options that advice weighs: the answers to the open question, or the actions on offer."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from demesne.campaign.play.tape import LET_IT_ROLL
from demesne.campaign.snapshot import Snapshot
from demesne.campaign.views.action_forms import terms
from demesne.engine.actions import DONE, Action, completions
from demesne.engine.questions import Question
from demesne.engine.run import play
from demesne.engine.run.silent import SilentTurn
from demesne.engine.state import Domain
from demesne.errors import Refusal, lookup
from demesne.forecast.planned_actions import PlannedAction
from demesne.forecast.plans import Plan

MOST_OPTIONS = 24
NUMBERS_TRIED = 7
LONGEST_SEARCH = 2000  # ways of filling in an action that are tried for a legal one
STEWARDS_WAY = Plan("Leave it to the steward")


def answers(question: Question) -> list[Plan]:
    if LET_IT_ROLL.items() <= question.options.items():
        raise Refusal("The open question asks for dice, so there is nothing to choose.")
    options = dict(question.options)
    if question.low is not None and question.high is not None:
        steps = (question.low + (question.high - question.low) * n // (NUMBERS_TRIED - 1) for n in range(NUMBERS_TRIED))
        usual = [] if question.default in options else [int(question.default)]
        options |= {str(number): f"{number:,}" for number in sorted({*steps, *usual})}
    return _told_apart([(Plan(words, answer=option), option) for option, words in options.items()])


def at_next_window(snapshot: Snapshot, sample: SilentTurn) -> tuple[Domain, str]:
    """The domain in one future, when it can next act, and that window; or as it is, if this turn has none."""
    system, world = sample.system, sample.world
    if not world.step and not world.agenda:
        play.begin_turn(system, world)
    for move in play.moves(system, world, auto=True):
        if move.domain == snapshot.domain_id and system.window(world):
            return world.domains[move.domain], world.step
        play.perform(move, sample)
    return snapshot.domain, ""


def one_of_each_action(snapshot: Snapshot, domain: Domain, window: str) -> list[Plan]:
    """Each as the steward would fill it in, or else in the first legal way."""
    system = snapshot.system
    proposals = itertools.islice(system.steward.proposals(domain, window), MOST_OPTIONS) if window else ()
    found = {type(action): action for action in reversed(list(proposals)) if action.refusal(domain) is None}
    offered = [kind for kind in system.actions if not kind.gm_only and (window in kind.windows or not kind.windows)]
    legal = (found.get(kind) or (_first_legal(kind, domain, {}) if _all_choices(kind) else None) for kind in offered)
    nothing = (
        [Plan(f"Do nothing more in the {system.step(window).phase} phase", orders=[PlannedAction(DONE, {})])]
        if window
        else []
    )
    return [STEWARDS_WAY, *nothing, *_plans(filter(None, legal), domain)]


def ways_to_take(snapshot: Snapshot, domain: Domain, action: str, typed: Mapping[str, object]) -> list[Plan]:
    """One for each legal value of the first field that is not typed."""
    actions = snapshot.system.actions_by_id
    kind = actions[lookup(action, [name for name in actions if not actions[name].gm_only], "action")]
    chosen = kind.read_some(domain, typed)
    field = next((field for field in kind.fields().values() if field.options and field.name not in chosen), None)
    starts: Iterator[dict[str, Any]] = (
        ({**chosen, field.name: value} for value in field.trials(domain, chosen)) if field else iter([chosen])
    )
    plans = _plans(filter(None, (_first_legal(kind, domain, start) for start in starts)), domain)
    if not plans:
        raise Refusal(f"There is no legal way to take '{kind.id()}' now. `actions` gives the reasons.")
    return [STEWARDS_WAY, *plans]


def _all_choices(kind: type[Action[Any]]) -> bool:
    """A name or an amount cannot be guessed."""
    return all(field.options for field in kind.fields().values() if field.required)


def _first_legal(kind: type[Action[Any]], domain: Domain, chosen: dict[str, Any]) -> Action[Any] | None:
    ways = itertools.islice(completions(kind, domain, chosen), LONGEST_SEARCH)
    return next((action for action in ways if action.refusal(domain) is None), None)


def _plans(actions: Iterable[Action[Any]], domain: Domain) -> list[Plan]:
    plans = [_plan(action, domain) for action in actions]
    return _told_apart([(plan, str(plan.orders[0])) for plan in plans])


def _told_apart(plans: list[tuple[Plan, str]]) -> list[Plan]:
    """Plans that read alike also get what would be typed for them."""
    names = Counter(plan.name for plan, _ in plans)
    return [replace(plan, name=f"{plan.name} ({typed})") if names[plan.name] > 1 else plan for plan, typed in plans]


def _plan(action: Action[Any], domain: Domain) -> Plan:
    fields = action.fields()
    given = msgspec.structs.asdict(action).items()
    order = PlannedAction(action.id(), {name: value for name, value in given if value != fields[name].default})
    words = ", ".join(terms(action, domain))
    return Plan(f"{action.title()}: {words}" if words else action.title(), orders=[order])
