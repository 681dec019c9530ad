"""Makes a pack's events, actions and every-turn effects into the same things as a system's own."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar

import msgspec

from demesne.engine.actions import Action
from demesne.engine.events import CONTINUES, ENDED, Course, Event, Need, Outcome
from demesne.engine.fields import amount, choice
from demesne.engine.state import Domain, Ongoing, Use
from demesne.engine.steps import Step
from demesne.engine.turn import Turn
from demesne.engine.typed import counted
from demesne.engine.vocabulary import ACTION
from demesne.errors import slug
from demesne.house_rules import script
from demesne.house_rules.amounts import Scope
from demesne.house_rules.interpreter import Interpreter, note_use
from demesne.house_rules.model import HouseAction, HouseEvent, HouseField, Routine
from demesne.house_rules.names import Names
from demesne.house_rules.redaction import with_known_steps
from demesne.house_rules.script import span
from demesne.house_rules.valuation import Valuation
from demesne.house_rules.wording import Wording

ACTED = "acted in"  # in a running event's tally, where no name of the pack's can have a space
MOST_WAYS = 50  # of filling in an action, that the steward weighs


def steps_of(rule: HouseEvent | HouseAction | Routine) -> list[script.Step]:
    if rule.do or getattr(rule, "first", None):
        return rule.do
    return [script.Gm(f"{rule.title}: {getattr(rule, 'text', '')} What does it change?".replace("  ", " "))]


def event_of(names: Names, wording: Wording, name: str, event: HouseEvent) -> Event[Any]:
    steps = steps_of(event)

    def happen(domain: Domain, turn: Turn) -> None:
        Interpreter(names, domain, turn).play([*event.first, *steps])

    def go_on(domain: Domain, turn: Turn, ongoing: Ongoing) -> Outcome:
        ongoing.tally[ACTED] = turn.world.now
        ended = Interpreter(names, domain, turn, ongoing=ongoing, again=steps).play(
            steps if ongoing.age else [*event.first, *steps]
        )
        return ENDED if ended else CONTINUES

    def lead_on(domain: Domain, turn: Turn) -> None:
        events = turn.system.events
        events.bring(turn, events.follow(events.by_id[name], domain, turn))

    rule = event.rule or _summed_up(wording, event)
    rows = "; ".join(f"{rolls} {wording.events.get(other, other)}" for rolls, other in event.table.items())
    need: Need[Any] = Need(event.needs, lambda domain: names.holds(event.needs, Scope(domain, {})))
    return Event(
        id=name,
        low=0,
        high=0,
        title=event.title,
        text=event.text,
        rule=f"Roll again: {rows}." if rows else rule,
        run=lead_on if rows else go_on if event.continues else happen,
        themes=tuple(event.themes),
        needs=need if event.needs else None,
        course=Course() if event.continues else None,
        leads_to={roll: other for rolls, other in event.table.items() for roll in span(rolls)},
        dice=event.table_dice,
        secret=True,
        players_rule=_summed_up(wording, with_known_steps(event, ())),
    )


def _summed_up(wording: Wording, event: HouseEvent) -> str:
    each_turn = "Each turn: " * (event.continues and bool(steps_of(event)))
    return f"{wording.sentences(event.first)} {each_turn}{wording.sentences(steps_of(event))}".strip()


def step_of(names: Names, name: str, phase: str, routine: Routine, instead: Step[Any] | None) -> Step[Any]:
    steps, usual = steps_of(routine), instead and instead.when

    def run(domain: Domain, turn: Turn) -> None:
        Interpreter(names, domain, turn).play(steps)

    def when(domain: Domain) -> object:
        return not domain.ended and (not usual or usual(domain)) and names.holds(routine.needs, Scope(domain, {}))

    return Step(name, phase, routine.title, run, when if routine.needs or usual else None)


class PackAction(Action[Any], frozen=True):
    menu_heading = "House rules"
    # No field's name can begin with an underscore.
    _names: ClassVar[Names]
    _rule: ClassVar[HouseAction]
    _help: ClassVar[str]

    @classmethod
    def id(cls) -> str:
        return cls._rule.id

    @classmethod
    def title(cls) -> str:
        return cls._rule.title

    @classmethod
    def help(cls) -> str:
        return cls._help

    def cost(self, domain: Domain) -> Mapping[str, int]:
        price = self._names.amount(self._rule.cost, Scope(domain, self._named()))
        return {self._names.unit: price} if price > 0 else {}

    def refusal(self, domain: Domain) -> str | None:
        names, rule, now = self._names, self._rule, domain.world.now
        last = domain.rule_uses.get(self.id(), Use())
        if last.turn == now and last.times >= rule.per_turn:
            return (
                f"{rule.title} can be taken only {'once' if last.times == 1 else counted(last.times, 'time')} a turn."
            )
        if last.times and last.turn < now <= last.turn + rule.wait:
            return f"{rule.title} cannot be taken again before turn {last.turn + rule.wait + 1}."
        if reason := names.vocabulary.bar(domain):
            return reason
        if not names.holds(rule.needs, Scope(domain, self._named())):
            return f"{rule.title} needs {rule.needs}."
        if (price := sum(self.cost(domain).values())) and price > (funds := names.funds(domain)):
            return f"That costs {price:,} {names.unit}, and {domain.name} has {funds:,} to spend."
        return None

    def apply(self, domain: Domain, turn: Turn) -> None:
        interpreter = Interpreter(self._names, domain, turn, self._named())
        note_use(domain, self.id())
        turn.tell(f"{self._rule.title}: {self._rule.text}" if self._rule.text else f"{self._rule.title}.")
        interpreter.pay(self._rule.cost)
        self._names.vocabulary.exert(domain, turn)
        interpreter.play(steps_of(self._rule))

    def _named(self) -> dict[str, int]:
        named = {}
        for name, field in self._rule.fields.items():
            options = {slug(option): number for option, number in field.options.items()}
            named[name] = options[getattr(self, name)] if options else getattr(self, name)
        return named


def action_of(names: Names, wording: Wording, action: HouseAction, windows: tuple[str, ...]) -> type[PackAction]:
    usual = names.vocabulary.window or next(iter(names.windows), "")
    terms = [
        f"It costs {action.cost} {names.unit}." * bool(action.cost),
        f"It needs {action.needs}." * bool(action.needs),
    ]
    known = {
        "windows": tuple(filter(names.windows.__contains__, action.phases or windows or [usual])),
        "_names": names,
        "_rule": action,
        "_help": " ".join(filter(None, [action.text, *terms, action.rule or wording.sentences(steps_of(action))])),
    }
    fields = [(name, _annotation(name, field)) for name, field in action.fields.items()]
    return msgspec.defstruct("PackAction", fields, bases=(PackAction,), namespace=known, frozen=True)  # type: ignore[return-value]


def _annotation(name: str, field: HouseField) -> Any:
    asked = field.help or name.replace("_", " ").capitalize()
    if field.options:
        return Annotated[str, choice(asked, {slug(option): option for option in field.options})]
    return Annotated[int, amount(asked, field.low, field.high)]


def best_way(kind: type[PackAction], domain: Domain) -> PackAction | None:
    """The best way to take an action, if any is allowed, within the steward's means, and worth more than it costs."""
    names, best, most = kind._names, None, 0.0
    spare = names.vocabulary.spare or names.funds
    for action in itertools.islice(_ways(kind), MOST_WAYS):
        if action.refusal(domain) is None and not (
            (cost := action.cost(domain)) and sum(cost.values()) > spare(domain)
        ):
            valuation = Valuation(names, domain, action._named())
            effort = valuation.prices.get(ACTION, 0) if valuation.prices else 0
            if (worth := valuation.net(kind._rule.cost, kind._rule.do).worth - effort) > most:
                best, most = action, worth
    return best


def _ways(kind: type[PackAction]) -> Iterator[PackAction]:
    def values(field: HouseField) -> list[Any]:
        high = 100 * max(1, field.low) if field.high is None else field.high
        spread = {field.low + (high - field.low) // share for share in (1, 2, 4, 10, 30)}
        return [*map(slug, field.options)] or sorted({field.low, *spread})

    return itertools.starmap(kind, itertools.product(*map(values, kind._rule.fields.values())))
