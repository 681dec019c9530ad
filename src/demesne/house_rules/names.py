"""What the words of a pack mean in one rule system."""

import typing
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from msgspec import inspect

from demesne.engine import conditions
from demesne.engine.state import Domain
from demesne.engine.system import System
from demesne.engine.tables import branch_at, every_entry
from demesne.engine.turn import Turn
from demesne.engine.typed import titled
from demesne.errors import Refusal, lookup, slug
from demesne.house_rules.amounts import Parser, Scope, Term, whole
from demesne.house_rules.shapes import shape_of

AGE = "age"  # how many turns an event has already acted in


class Names:
    def __init__(self, system: System[Any]) -> None:
        self.system, self.vocabulary = system, system.vocabulary
        self.values = self.vocabulary.values or _kept_values(system)
        self.figures: dict[str, Callable[[Any], int]] = {
            "turn": lambda domain: domain.world.now,
            **{stat.id: stat.value for stat in system.stats},
            **self.vocabulary.terms,
        }
        self.titles = {name: titled(name) for name in (*self.figures, *self.values)}
        self.titles |= {**system.targets, **{stat.id: stat.title for stat in system.stats}}
        self.currency = self.vocabulary.currency or next(iter(self.values), "")
        self.unit = self.vocabulary.unit or self.titles.get(self.currency, "")
        self.windows = {step.id: step.phase for step in system.steps if step.run is None}
        self.points = system.points
        self.entries = {path: [*every_entry(branch_at(system.tables, path))] for path in self.vocabulary.catalogues}
        self._amounts: dict[str, Term] = {}
        self._conditions: dict[str, conditions.Condition] = {}

    def funds(self, domain: Domain) -> int:
        return max(0, (self.vocabulary.funds or self.figures[self.currency])(domain))

    def choices(self) -> dict[str, dict[str, str]]:
        """For each kind of word that is one of a list: the ids, with their titles."""
        system, vocabulary, events = self.system, self.vocabulary, self.system.events
        steps = {step.id: step.title if step.run else f"{step.phase} actions" for step in system.steps}
        listed = {event.id: event.title for event in events}
        return {
            "value": {name: self.titles[name] for name in (*self.values, *system.targets)},
            "target": dict(system.targets),
            "check": {name: titled(name) for name in vocabulary.checks},
            "deed": {name: deed.words for name, deed in vocabulary.deeds.items()},
            "formula": {formula.id: formula.title for formula in vocabulary.formulas},
            "catalogue": {path: titled(path.replace(".", ": ")) for path in vocabulary.catalogues},
            "existing_event": listed | {name: "" for name in events.by_id if name not in listed},
            "action": {action.id(): action.title() for action in system.actions},
            "moment": steps,
            "step": {name: title for name, title in steps.items() if name not in {**self.windows, **self.points}},
            "window": self.windows,
            "point": self.points,
        }

    # In play. A pack was checked when it was added, so a name that is not the system's is one of its own.

    def term(self, text: str) -> Term:
        if text not in self._amounts:
            self._amounts[text] = self.read_amount(text or "0", None, may_roll=True)
        return self._amounts[text]

    def amount(self, text: str, scope: Scope) -> int:
        return whole(self.term(text)(scope))

    def holds(self, text: str, scope: Scope) -> bool:
        if text and text not in self._conditions:
            self._conditions[text] = self.read_condition(text, None)
        return not text or bool(self._conditions[text](scope))

    # On reading. `named` holds the pack's own names that can be used there.

    def read_amount(self, text: str, named: Collection[str] | None, *, may_roll: bool) -> Term:
        return Parser(text, partial(self._name, named), partial(self._count, named is not None), may_roll).amount()

    def read_condition(self, text: str, named: Collection[str] | None) -> conditions.Condition:
        def side(words: str) -> Term:
            return self.read_amount(words, named, may_roll=False)

        def alone(words: str) -> conditions.Condition:
            if (fate := self.system.fates.get(slug(words))) and slug(words) not in self.figures:
                return lambda scope: fate.holds(scope.domain)
            term = side(words)
            return lambda scope: term(scope) > 0

        return conditions.compound(text, side, alone)

    def _name(self, named: Collection[str] | None, typed: str) -> Term:
        known = {name: self.titles[name] for name in self.figures} | dict.fromkeys(named or (), "")
        try:
            name = lookup(typed, known, "stat or name")
        except Refusal:
            if named is not None:
                raise
            name = slug(typed)
        if figure := self.figures.get(name):
            return lambda scope: figure(scope.domain)
        return lambda scope: scope.named.get(name, 0)

    def _count(self, checked: bool, typed: str) -> Term:
        count, known = self.vocabulary.count, [name for names in self.entries.values() for name in names]
        if count is None:
            raise Refusal(f"The {self.system.id} rules have nothing to count.")
        name = lookup(typed.strip(), known, "catalogue entry") if checked else slug(typed)
        return lambda scope: count(scope.domain, name)


def _kept_values(system: System[Any]) -> Mapping[str, Callable[[Any, Turn, int], None]]:
    """For a system that names none: the stats that are plain numbers in its domain, held within their limits."""
    worlds = typing.cast(inspect.StructType, shape_of(system.world))
    domains: Any = next(field.type for field in worlds.fields if field.name == "domains")
    kept = {field.name: field.type for field in getattr(domains.value_type, "fields", ())}
    return {
        stat.id: partial(_add, stat.id, kind.ge, kind.le)
        for stat in system.stats
        if stat.parts is None and isinstance(kind := kept.get(stat.id), inspect.IntType)
    }


def _add(name: str, low: int | None, high: int | None, domain: Domain, turn: Turn, amount: int) -> None:
    total = getattr(domain, name) + amount
    total = total if low is None else max(low, total)
    setattr(domain, name, total if high is None else min(high, total))
    domain.recalculate()
