"""A campaign of any system to test rules on, played with scripted dice and answers."""

import json
from contextlib import contextmanager
from random import Random

from demesne import dice as real_dice
from demesne.campaign.founding import found
from demesne.campaign.handlers.house_rules import with_pack_added
from demesne.campaign.presenter import worded
from demesne.engine.run import play
from demesne.engine.run.silent import SilentTurn
from demesne.engine.state import Move
from demesne.errors import Refusal
from demesne.exchange.yaml_form import parse_form


class Script(SilentTurn):
    """Every roll and every question must be scripted. A pick that is not takes the first option."""

    heard = True
    by_steward = False

    def __init__(self, system, world, dice, answers, picks):
        super().__init__(system, world, Random(0))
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

    def record(self, subject, figures, *, to=""):
        self.tell(worded(subject, figures)[1])

    def announce(self, effect, ended=False):
        pass


class ScriptedGame:
    """Starts from a sheet, whose sections that are None are left out, or from an example. Set `system` to use it."""

    system = None
    never_skipped = ()  # steps that run even when skipped over, as the points do
    unwatched = ()  # stats whose movements are left out

    def __init__(self, sheet=None, rules=None, example=""):
        typed = {name: section for name, section in (sheet or {}).items() if section is not None}
        self.form = parse_form(json.dumps(typed), "sheet") if sheet else None
        rules = {"preview_events": "no"} | (rules or {})
        self.world = found(self.system, 0, example=example, sheet=self.form, rules=rules, skip_themes=())
        self.domain = next(iter(self.world.domains.values()))  # the one looked at and acted for
        self.script = None  # the latest, with its `rolled`, `checks`, `questions` and `lines`

    def adopt(self, pack):
        """Add a pack of house rules, as YAML or as what `read_pack` gives."""
        form = parse_form(pack, "pack") if isinstance(pack, str) else pack
        self.world, _ = with_pack_added(self.world, form)
        self.system, self.domain = self.world.system, self.world.domains[self.domain.id]
        return self

    # Looking

    @property
    def stats(self):
        figures = self.system.figures(self.domain)
        assert figures == self.system.figures(self.world.clone().domains[self.domain.id]), "a cache is stale"
        return figures

    @property
    def running(self):
        return [ongoing.event for ongoing in self.domain.events.values()]

    @property
    def notes(self):
        return [effect.note for effect in self.domain.effects.values() if effect.note]

    def can_happen(self, roll):
        return self.system.events.refusal(self.system.events.by_roll[roll], self.domain) is None

    def refusal(self, action, /, **fields):
        return self.system.actions_by_id[action].read(self.domain, fields).refusal(self.domain)

    # Playing. Each of these returns how far every stat moved, leaving out those that did not.

    def event(self, roll, dice=(), answers=(), picks=()):
        """By its roll, or by its title."""
        self.world.agenda.insert(0, Move("event", self.system.events.find(str(roll), self.domain).id, self.domain.id))
        with self.scripted(dice, answers, picks) as moved:
            self._finish_agenda()
        return moved

    def do(self, action, /, dice=(), answers=(), picks=(), overrule=False, **fields):
        """Take an action, whatever the phase."""
        made = self.system.actions_by_id[action].read(self.domain, fields)
        if (refusal := made.refusal(self.domain)) and not overrule:
            raise Refusal(refusal)
        with self.scripted(dice, answers, picks) as moved:
            play.perform(made.as_move(self.domain.id), self.script)
        return moved

    def stand_at(self, step):
        """Make a step the next, with nothing happening on the way."""
        self.world.step, self.world.waiting = step, list(self.world.domains)

    def skip_to(self, step):
        """Go to the next time that a step is about to run. On the way effects begin and end, and no more."""
        with self.scripted() as moved:
            self._pass()
            for _ in range(2 * len(self.system.steps)):
                if self.world.step != step:
                    self._pass()
        assert self.world.step == step, f"the turn never comes to {step}"
        return moved

    def step(self, step, dice=(), answers=(), picks=()):
        """Skip to a step, unless it is next already, and run it for every domain. The result omits the skipping."""
        if self.world.step != step:
            self.skip_to(step)
        with self.scripted(dice, answers, picks) as moved:
            while self.world.step == step:
                play.perform(Move("step", step, self.world.waiting[0]), self.script)
                self._finish_agenda()
        return moved

    def play(self, dice=(), answers=(), picks=()):
        """Close any open window, and play on to the next window or the end of the turn."""
        with self.scripted(dice, answers, picks) as moved:
            if not self.world.step:
                play.begin_turn(self.system, self.world)
            elif self.system.window(self.world):
                for name in list(self.world.waiting):
                    play.perform(Move("done", self.world.step, name), self.script)
            for move in play.moves(self.system, self.world, auto=False):
                play.perform(move, self.script)
        return moved

    @contextmanager
    def scripted(self, dice=(), answers=(), picks=()):
        """Inside, `script` is a turn to hand to any rule."""
        self.script, before, moved = Script(self.system, self.world, dice, answers, picks), self.stats, {}
        self.script.take_up(Move("step", self.world.step, self.domain.id), "A test")
        yield moved
        unused = self.script.dice, self.script.answers, self.script.picks
        assert not any(unused), f"scripted, but not used: {unused}"
        moved.update(difference(before, self.stats, self.unwatched))

    def _pass(self):
        if not self.world.step:
            play.begin_turn(self.system, self.world)
            return
        for move in [Move("step", self.world.step, name) for name in self.world.waiting]:
            if move.rule in self.system.points or move.rule in self.never_skipped:
                play.perform(move, self.script)
            else:
                play.pass_over(self.system, self.world, move)

    def _finish_agenda(self):
        while self.world.agenda:
            play.perform(self.world.agenda[0], self.script)


def difference(before, after, unwatched=()):
    return {name: after[name] - was for name, was in before.items() if after[name] != was and name not in unwatched}
