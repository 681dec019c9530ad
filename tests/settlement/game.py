"""Settlements to test rules on, played with scripted dice and answers."""

from contextlib import contextmanager

from demesne.systems.settlement import SYSTEM
from demesne.systems.settlement.tables import PRIMARY
from tests.scripted import ScriptedGame

QUIET = 100  # on the d100 of the weekly chance
PLAIN = dict.fromkeys(PRIMARY, 10) | {"traits": "none", "treasury": 20_000}
NO_MINING = {"mines.iron.rate": 0}


class Game(ScriptedGame):
    """Home, at tier 1 with every stat at 10, in week 1's Orders. Keywords are sections of its sheet.

    Market has no sheet. `rival` gives the sections of a second settlement. Only natural 1s bring events.
    """

    system = SYSTEM
    unwatched = ("wealth", "output")

    def __init__(self, rules=None, rival=None, week=1, catalogue=None, **sections):
        settlements = {"Home": PLAIN | sections}
        if rival is not None:
            settlements["Rival"] = PLAIN | {"owner": "them"} | rival
        sheet = {"week": week, "settlements": settlements, "catalogue": catalogue}
        rules = {
            name: str(value)
            for name, value in ({"event_chance.weekly": 0, "outsiders": "wait"} | (rules or {})).items()
        }
        super().__init__(sheet | {"outsiders": {"Market": {"defense": 15, "tier": 3}}}, rules)
        self.home, self.rival = self.domain, self.world.domains.get("rival")
        self.play()

    def declare(self, *orders, by=None, overrule=False):
        """Each order is written as on the command line: `build item=shrine`."""
        with self.as_(by or self.home):
            for order in orders:
                action, fields = _read(order)
                self.do(action, overrule=overrule, **fields)

    def objection(self, order):
        action, fields = _read(order)
        return self.refusal(action, **fields)

    def week(self, *orders, dice=(), theirs=(), then=(), answers=(), picks=(), chance=None):
        """Play a week, and open the next. `dice` come before the weekly chance, and `then` after it."""
        self.declare(*orders)
        self.declare(*theirs, by=self.rival)
        chance = [QUIET for each in self.world.domains.values() if not each.ended] if chance is None else chance
        moved = self.play([*dice, *chance, *then], answers, picks)
        self.last = self.script
        if not self.world.over:
            self.play()
        return moved

    def idle(self, weeks):
        for _ in range(weeks):
            self.week()

    def bonus(self, order, dice=(2,), **more):
        """What an order adds to its d20."""
        self.week(order, dice=dice, **more)
        return self.last.checks[0].bonus

    def strike(self, roll, *dice):
        """An event at the end of this week. Leaves the next week's Orders open."""
        self.stand_at("roll_for_events")
        moved = self.event(roll, dice)
        if not self.world.over:
            self.play([QUIET])
            self.play()
        return moved

    @property
    def checks(self):
        """The bonus and DC of each of last week's checks."""
        return [(test.bonus, test.dc) for test in self.last.checks]

    @property
    def story(self):
        return " ".join(self.last.lines)

    @contextmanager
    def as_(self, settlement):
        self.domain = settlement
        try:
            yield
        finally:
            self.domain = self.home


def _read(order):
    action, *fields = order.split()
    return action, dict(field.split("=") for field in fields)
