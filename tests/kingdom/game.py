"""A kingdom to test rules on, played with scripted dice and answers."""

import json
from contextlib import contextmanager
from random import Random

from demesne import dice as real_dice
from demesne.campaign.founding import found
from demesne.engine import effects, play
from demesne.engine.silent import SilentTurn
from demesne.engine.state import Move
from demesne.errors import Refusal
from demesne.exchange.yaml_form import parse_form
from demesne.systems.kingdom import SYSTEM
from demesne.systems.kingdom.checks import kingdom_test
from demesne.systems.kingdom.tables import SCORES

PASS, FAIL = 20, 1


def npc(name, **more):
    return {
        "name": name,
        "modifier": 2,
        "pc": False,
        "class": "expert",
        "level": 5,
        "diplomacy": 5,
        "married": False,
    } | more


#      C     D     E
#     C3          E3
#     C4    D3    E4
#     C5    D4    E5
#           D5
HEXES = {
    "D4": "plains, river, road",  # Stagfall
    "D3": "plains, river, farm, road",
    "C4": "plains, farm",
    "C5": "hills, mine",
    "D5": "forest",
    "E4": "plains",  # Oxford
    "E5": "plains, unclaimed",
    "E3": "forest, unclaimed",
    "C3": "hills, unexplored",
}
# Size 6 and two districts make DC 28. With scores of 20 and Unrest 3, every check needs an 11.
SHEET = {
    "name": "Testmark",
    "turn": 13,
    "complete": True,
    "alignment": "NG",
    "party_level": 5,
    "economy": 20,
    "loyalty": 20,
    "stability": 20,
    "unrest": 3,
    "treasury": 40,
    "event_last_month": False,
    "leaders": {
        "ruler": npc("Ada", pc=True, modifier=4, diplomacy=10),
        **{
            role: npc(role.title())
            for role in (
                "councilor",
                "general",
                "grand_diplomat",
                "high_priest",
                "magister",
                "marshal",
                "spymaster",
                "treasurer",
                "warden",
            )
        },
    },
    "hexes": HEXES,
    "settlements": {
        "Stagfall": {"hex": "D4", "buildings": {"house": "a1", "inn": "b1"}},
        "Oxford": {"hex": "E4", "buildings": {"house": "a1"}},
    },
    "neighbours": {
        "Brevoy": {"size": 20, "economy": 50, "stability": 40, "alignment": "NG"},
        "Pitax": {"size": 10, "economy": 30, "stability": 20, "alignment": "CN"},
    },
}


def towns(capital=None, other=None):
    """The two settlements with these buildings instead, as in `towns({"temple": "c3-d3"})`."""
    return {"Stagfall": {"hex": "D4", "buildings": capital or {}}, "Oxford": {"hex": "E4", "buildings": other or {}}}


class Script(SilentTurn):
    """Every roll and every question must be scripted. A pick that is not takes the first option."""

    def __init__(self, world, dice, answers, picks):
        super().__init__(SYSTEM, world, Random(0))
        self.dice, self.answers, self.picks = list(dice), list(answers), list(picks)
        self.rolled, self.checks, self.questions, self.lines = [], [], [], []

    def throw(self, expression, purpose, secret=False, test=None):
        assert self.dice, f"no die is scripted for {purpose} ({expression})"
        self.rolled.append(expression)
        if test:
            self.checks.append(test)
        return real_dice.parse(expression).total_when(self.dice.pop(0))

    def draw(self, options, purpose):
        chosen = self.picks.pop(0) if self.picks else next(iter(options))
        assert chosen in options, f"{purpose}: {chosen} is not among {list(options)}"
        return chosen

    def ask(self, question):
        assert self.answers, f"no answer is scripted for {question.prompt} {question.options}"
        self.questions.append(question)
        return question.understand(str(self.answers.pop(0)))

    def tell(self, text, *, to="", kind="story"):
        self.lines.append(text)


class Game:
    """Stands in the Event phase of turn 13. Keywords replace sections of SHEET, and None leaves one out."""

    def __init__(self, rules=None, **sections):
        sheet = {name: section for name, section in (SHEET | sections).items() if section is not None}
        self.form = parse_form(json.dumps(sheet), "sheet")
        self.world = found(SYSTEM, 0, sheet=self.form, rules={"preview_events": "no"} | (rules or {}), skip_themes=())
        self.kingdom = self.world.domains["kingdom"]
        self.kingdom.orders.adventurers = "never"
        self.world.step, self.world.waiting = "take_stock", ["kingdom"]
        self.script = None  # the latest, with its `rolled`, `checks`, `questions` and `lines`

    # Looking

    @property
    def stats(self):
        """The stats, and under `economy_checks` and so on, the modifier on each kind of check."""
        figures = SYSTEM.figures(self.kingdom)
        assert figures == SYSTEM.figures(self.world.clone().domains["kingdom"]), "a cache is stale"
        bonuses = {name: kingdom_test(self.kingdom, name).bonus - figures[name] + figures["unrest"] for name in SCORES}
        return figures | {f"{name}_checks": bonus for name, bonus in bonuses.items()}

    @property
    def running(self):
        return [ongoing.event for ongoing in self.kingdom.events.values()]

    @property
    def notes(self):
        return [effect.note for effect in self.kingdom.effects.values() if effect.note]

    def buildings(self, town="stagfall"):
        return sorted(building.kind for building in self.kingdom.settlements[town].buildings.values())

    def can_happen(self, roll):
        return SYSTEM.events.refusal(SYSTEM.events.by_roll[roll], self.kingdom) is None

    def refusal(self, action, **fields):
        return SYSTEM.actions_by_id[action].read(self.kingdom, fields).refusal(self.kingdom)

    # Playing. Each of these returns how far every stat moved, leaving out population and those that did not.

    def event(self, roll, dice=(), answers=(), picks=()):
        self.world.agenda.insert(0, Move("event", SYSTEM.events.by_roll[roll].id, "kingdom"))
        with self._scripted(dice, answers, picks) as moved:
            self._finish_agenda()
        return moved

    def do(self, action, /, dice=(), answers=(), picks=(), overrule=False, **fields):
        """Take an action, whatever the phase."""
        made = SYSTEM.actions_by_id[action].read(self.kingdom, fields)
        if (refusal := made.refusal(self.kingdom)) and not overrule:
            raise Refusal(refusal)
        with self._scripted(dice, answers, picks) as moved:
            play.perform(made.as_move("kingdom"), self.script)
        return moved

    def skip_to(self, step):
        """Go to the next time that a step is about to run. On the way effects end and limits renew, and no more."""
        with self._scripted() as moved:
            self._pass()
            while self.world.step != step:
                self._pass()
        return moved

    def step(self, step, dice=(), answers=(), picks=()):
        """Skip to a step, unless it is next already, and run it. The result leaves out the skipping."""
        if self.world.step != step:
            self.skip_to(step)
        with self._scripted(dice, answers, picks) as moved:
            play.perform(Move("step", step, "kingdom"), self.script)
            self._finish_agenda()
        return moved

    def month(self, dice=(), answers=(), picks=()):
        """Skip to the next Event phase, in which nothing new happens. The result includes what wore off."""
        before = self.stats
        self.step("roll_for_event", [100, *dice], answers, picks)
        return _difference(before, self.stats)

    def _pass(self):
        if not self.world.step:
            play.begin_turn(SYSTEM, self.world)
            return
        move = Move("step", self.world.step, "kingdom")
        if SYSTEM.step(move.rule).run is effects.expire or move.rule == "set_limits":
            play.perform(move, self.script)
        else:
            play.pass_over(SYSTEM, self.world, move)

    def _finish_agenda(self):
        while self.world.agenda:
            play.perform(self.world.agenda[0], self.script)

    @contextmanager
    def _scripted(self, dice=(), answers=(), picks=()):
        self.script, before, moved = Script(self.world, dice, answers, picks), self.stats, {}
        yield moved
        unused = self.script.dice, self.script.answers, self.script.picks
        assert not any(unused), f"scripted, but not used: {unused}"
        moved.update(_difference(before, self.stats))


def _difference(before, after):
    return {name: after[name] - was for name, was in before.items() if after[name] != was and name != "population"}
