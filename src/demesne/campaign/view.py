"""A campaign at one moment, as one person may see it. A player's view is made from a redacted world."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from demesne.campaign.desk import Desk
from demesne.campaign.ledger import Line, known_lines
from demesne.campaign.sitting import find_domain
from demesne.engine import actions, effects
from demesne.engine.actions import DONE, Action, Offer
from demesne.engine.fields import Field
from demesne.engine.questions import Question
from demesne.engine.secrets import redacted
from demesne.engine.sheet import Block, Table
from demesne.engine.state import GM, Domain, World, sees
from demesne.engine.stats import Part
from demesne.engine.system import System
from demesne.errors import lookup

WINDOW = "window"  # the topic of the question that an open window asks


class Explanation(Struct):
    stat: str
    title: str
    value: int
    parts: list[dict[str, Any]]


class View:
    def __init__(self, system: System[Any], world: World[Any], desk: Desk, side: str, domain: str = "") -> None:
        self._side = side
        self._system = system
        self._world = redacted(system, world, side)
        self.id = find_domain(self._world, domain)
        self._domain: Domain = self._world.domains[self.id]
        self._held = desk.asking(self.id)
        self._window = system.window(world) if self.id in world.waiting else None

        self.system = system.id
        self.name = self._domain.name
        self.turn = self._world.turn
        self.date = system.date(self._world, self._world.now)
        self.phase = system.step(self._world.step).phase if self._world.step else None
        self.ended = self._domain.ended
        self.domains = [domain.name for domain in self._world.domains.values()]
        self.stat_titles = {stat.id: stat.title for stat in system.stats}
        self.minor_stats = [stat.id for stat in system.stats if stat.minor]
        self.dice = desk.dice if side == GM else []

    @property
    def stats(self) -> dict[str, int]:
        return self._system.figures(self._domain)

    @property
    def state(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self._world))

    @property
    def question(self) -> Question | None:
        """What play is waiting for: an answer, or actions until `done`."""
        if self._held and self._held.question:
            return self._held.question if sees(self._side, self._held.question.to) else None
        if self._window and sees(self._side, self._domain.owner):
            options = {action.id(): action.title() for action in self._actions() if action.windows} | {DONE: "Done"}
            prompt, to = self._window.title, self._domain.owner
            return Question(topic=WINDOW, prompt=prompt, to=to, domain=self.id, options=options, default=DONE)
        return None

    @property
    def so_far(self) -> list[Line]:
        """What the move that is asking has told up to its question."""
        return known_lines(self._held.lines, self._side) if self._held else []

    def date_of(self, turn: int) -> str:
        return self._system.date(self._world, turn)

    def outlook(self) -> list[str]:
        return self._system.outlook(self._domain)

    def sheet(self) -> list[Block]:
        blocks = [*self._system.sheet(self._domain), self._running_events(), self._running_effects()]
        return [block for block in blocks if not isinstance(block, Table) or block.rows]

    def why(self, stat: str) -> Explanation:
        stats = self._system.stats_by_id
        found = stats[lookup(stat, {name: stat.title for name, stat in stats.items()}, "stat")]
        parts = [_plain(part) for part in found.explain(self._domain)]
        return Explanation(found.id, found.title, found.value(self._domain), parts)

    def actions(self) -> list[Offer]:
        """The actions for this moment, each with the reason if there is no legal way to take it."""
        return [actions.offer(action, self._domain, {}, action.id(), action.title()) for action in self._actions()]

    def fields(self, action: str) -> list[Field]:
        return list(self._action(action).fields().values())

    def options(self, action: str, field: str, chosen: dict[str, Any] | None = None) -> list[Offer]:
        """The values of one field, given the earlier ones, with costs and refusals."""
        kind = self._action(action)
        fields = kind.fields()
        return actions.offers(kind, self._domain, chosen or {}, fields[lookup(field, fields, "field")])

    def next_choice(self, action: str, typed: Mapping[str, object]) -> tuple[str, list[Offer]]:
        """What the first field not yet typed asks, and its values; or, if there is none, the action itself."""
        kind = self._action(action)
        chosen = kind.read_some(self._domain, typed)
        field = next((field for field in kind.fields().values() if field.options and field.name not in chosen), None)
        if field is None:
            return kind.help(), [actions.offer(kind, self._domain, chosen, kind.id(), kind.title())]
        return f"{field.name}: {field.help}", actions.offers(kind, self._domain, chosen, field)

    def help(self, action: str) -> str:
        return self._action(action).help()

    def price(self, action: str, fields: dict[str, Any]) -> Offer:
        """What an action would cost, and whether the rules allow it."""
        made = self._action(action).read(self._domain, fields)
        return Offer(made.id(), made.title(), made.cost(self._domain), made.refusal(self._domain))

    def suggestion(self) -> str | tuple[str, dict[str, Any]] | None:
        """What the steward would do now: an answer, or an action and its fields."""
        question, steward = self.question, self._system.steward
        if question is None or question.topic != WINDOW:
            return steward.answer(self._domain, question) if question else None
        proposals = steward.proposals(self._domain, self._world.step)
        action = next((action for action in proposals if action.refusal(self._domain) is None), None)
        return (action.id(), msgspec.structs.asdict(action)) if action else DONE

    def as_json(self) -> dict[str, Any]:
        keys = ("system", "name", "turn", "date", "phase", "ended", "stats", "question", "so_far", "domains", "state")
        return {key: msgspec.to_builtins(getattr(self, key)) for key in keys}

    def _action(self, name: str) -> type[Action[Any]]:
        return self._system.actions_by_id[lookup(name, list(self._system.actions_by_id), "action")]

    def _actions(self) -> list[type[Action[Any]]]:
        window = self._window.id if self._window and not self._held else ""
        allowed = [action for action in self._system.actions if self._side == GM or not action.gm_only]
        return [action for action in allowed if not action.windows or window in action.windows]

    def _running_events(self) -> Table:
        titles = self._system.events.titles(self._domain)
        rows = [
            [titles[event.event], " ".join(filter(None, [event.kind, event.place])), str(event.age), name]
            for name, event in self._domain.events.items()
        ]
        return Table("Running events", ["Event", "About", "Turns so far", "Id"], rows)

    def _running_effects(self) -> Table:
        shown = [effect for effect in self._domain.effects.values() if effect.amount or effect.note]
        shown.sort(key=lambda e: (e.until.turn, 0) if e.until else (10**9, not (e.event or e.once)))
        rows = [
            [effect.source + (" (secret)" if effect.audience == GM else ""), *effects.describe(self._system, effect)]
            for effect in shown
        ]
        return Table("Effects", ["Source", "Effect", "Lasts"], rows)


def _plain(part: Part) -> dict[str, Any]:
    return {"label": part.label, "amount": part.amount, "parts": [_plain(detail) for detail in part.details]}
