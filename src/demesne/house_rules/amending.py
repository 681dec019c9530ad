"""Turns a system and its packs into another `System`, which the rest of the program plays like any."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import msgspec

from demesne.engine.actions import Action
from demesne.engine.questions import Question
from demesne.engine.run.secrets import as_known
from demesne.engine.state import Domain, Move
from demesne.engine.stats import Part, Stat
from demesne.engine.steps import Step
from demesne.engine.steward import Steward
from demesne.engine.system import System
from demesne.engine.tables import adjusted
from demesne.engine.turn import Turn
from demesne.engine.vocabulary import USUAL
from demesne.errors import slug
from demesne.house_rules.amounts import Scope
from demesne.house_rules.homebrew import ACTED, Homebrew, action_of, event_of, step_of, worthwhile
from demesne.house_rules.interpreter import TOPIC
from demesne.house_rules.model import Pack, is_homebrew
from demesne.house_rules.names import Names
from demesne.house_rules.table import TableDraft
from demesne.house_rules.wording import Wording

RUNNING = ":running_events"

Actions = dict[str, type[Action[Any]]]


def amended(system: System[Any], packs: Sequence[Pack]) -> System[Any]:
    return _amended(system, *[pack.fingerprint for pack in packs]) if packs else system


@lru_cache(maxsize=64)
def _amended(system: System[Any], *fingerprints: bytes) -> System[Any]:
    """Nothing here reads an amount or needs a name to exist, so a campaign opens whatever its packs say."""
    packs = [msgspec.json.decode(fingerprint, type=Pack) for fingerprint in fingerprints]
    glossary, table = Names(system), TableDraft(system.events)
    titles = {event.id: event.title for event in system.events}
    titles |= {pack.id_of(event): event.title for pack in packs for event in pack.events}
    wording, steps, actions = Wording(glossary, titles), list(system.steps), dict(system.actions_by_id)
    formulas: dict[str, tuple[Pack, str]] = {}
    for pack in packs:
        names = {pack.id_of(event): event for event in pack.events}
        table.amend(pack, {name: event_of(glossary, wording, name, event) for name, event in names.items()})
        _amend_steps(glossary, steps, pack)
        actions = _amended_actions(glossary, wording, actions, pack)
        formulas |= {name: (pack, text) for name, text in pack.formulas.items()}
    if any(event.continues for pack in packs for event in pack.events):
        place = _usual_place(glossary, steps)
        steps.insert(place, Step(RUNNING, steps[place - 1].phase, "Running events", _carry_on, _yet_to_act))
    return replace(
        system,
        original=system,
        tables=adjusted(system.tables, {}, packs),
        steps=steps,
        actions=list(actions.values()),
        events=table.finished(),
        stats=[_explained(stat, *formulas[stat.id]) if stat.id in formulas else stat for stat in system.stats],
        formulas={name: partial(_work_out, glossary, name, text) for name, (_, text) in formulas.items()},
        steward=HouseSteward(system.steward, actions.values()),
        assumptions=partial(_assumptions, system.assumptions, packs),
    )


def _amended_actions(glossary: Names, wording: Wording, earlier: Actions, pack: Pack) -> Actions:
    """An action takes the place of an earlier one that has its id, or the id that its title would give."""
    earlier = {name: action for name, action in earlier.items() if name not in pack.without.actions}
    namesakes = {slug(action.title) for action in pack.actions if action.was}
    actions = {name: action for name, action in earlier.items() if name not in namesakes}
    for action in pack.actions:
        old = earlier.get(action.id) or earlier.get(slug(action.title))
        actions[action.id] = action_of(glossary, wording, action, old.windows if old else ())
    return actions


def _usual_place(glossary: Names, steps: list[Step[Any]]) -> int:
    """Before the turn's last point, at which the turn's effects end; but never first."""
    return max((place for place, step in enumerate(steps) if place and step.id in glossary.points), default=len(steps))


def _amend_steps(glossary: Names, steps: list[Step[Any]], pack: Pack) -> None:
    # A step that is switched off keeps its place, since a saved turn may stand at it.
    steps[:] = [replace(step, when=lambda domain: False) if step.id in pack.without.steps else step for step in steps]
    for routine in pack.every_turn:
        order = {step.id: place for place, step in enumerate(steps)}
        if routine.replaces in order:
            old = steps[order[routine.replaces]]
            steps[order[old.id]] = step_of(glossary, old.id, old.phase, routine, old)
            continue
        place = order[routine.after] + 1 if routine.after in order else _usual_place(glossary, steps)
        while place < len(steps) and is_homebrew(steps[place].id):
            place += 1
        steps.insert(place, step_of(glossary, pack.id_of(routine), steps[place - 1].phase, routine, None))


def _yet_to_act(domain: Domain) -> list[str]:
    """Not every system has a step that carries running events on."""
    now = domain.world.now
    return [name for name, each in domain.events.items() if is_homebrew(each.event) and each.tally.get(ACTED) != now]


def _carry_on(domain: Domain, turn: Turn) -> None:
    turn.queue(*[Move("ongoing", name, domain.id) for name in _yet_to_act(domain)])


def _work_out(glossary: Names, name: str, text: str, domain: Domain, terms: dict[str, int]) -> int:
    """A formula that comes to need itself, however indirectly, finds the usual figure there."""
    busy = domain.__dict__.setdefault("_formulas", set())
    if name in busy:
        return terms[USUAL]
    busy.add(name)
    try:
        return glossary.amount(text, Scope(domain, terms))
    finally:
        busy.remove(name)


def _explained(stat: Stat[Any], pack: Pack, text: str) -> Stat[Any]:
    def parts(domain: Domain) -> list[Part]:
        usual = stat.explain(domain)
        return [*usual, Part(f"{pack.name}: {text}", stat.value(domain) - sum(part.amount for part in usual))]

    return replace(stat, parts=parts)


def _assumptions(usual: Callable[[Any], list[str]], packs: list[Pack], domain: Domain) -> list[str]:
    return [
        *usual(domain),
        f"House rules are in force ({', '.join(pack.name for pack in packs)}). The steward goes by what their choices "
        "bring on average, and what they leave to the GM changes nothing.",
    ]


class HouseSteward(Steward[Any]):
    """Takes the homebrew that pays, and then plays as the system's own steward would."""

    def __init__(self, usual: Steward[Any], actions: Iterable[type[Action[Any]]]) -> None:
        self.usual, self.allowed = usual, dict.fromkeys(actions)
        self.homebrew = [action for action in self.allowed if issubclass(action, Homebrew)]

    def proposals(self, domain: Domain, window: str) -> Iterator[Action[Any]]:
        for kind in self.homebrew:
            for _ in range(kind._rule.per_turn if window in kind.windows else 0):
                with as_known(domain):
                    action = worthwhile(kind, domain)
                if action is None:
                    break
                yield action
        yield from (action for action in self.usual.proposals(domain, window) if type(action) in self.allowed)

    def answer(self, domain: Domain, question: Question) -> str:
        """Homebrew's questions come with the best answer as their stand-in."""
        return question.default if question.topic.startswith(TOPIC) else self.usual.answer(domain, question)
