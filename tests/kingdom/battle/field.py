"""Armies to fight with, and a battle between them on scripted dice."""

import re

from demesne.systems.kingdom.rules.battle import lineup, phases
from demesne.systems.kingdom.rules.battle.fight import Fight
from demesne.systems.kingdom.rules.battle.state import Orders
from demesne.systems.kingdom.rules.war import muster
from demesne.systems.kingdom.state import Army, Commander
from tests.kingdom.game import Game
from tests.scripted import Script

OPEN_GROUND = "C4"
_WORLD = Game().world


def foot(*abilities, boons=(), level=1, resources=(), acr=4, **more):
    """22 hp, DV 14 and OM +4, before whatever it is given."""
    commander, held = Commander(boons=list(boons), level=level), {each: resources.count(each) for each in resources}
    return Army(name="", acr=acr, abilities=list(abilities), commander=commander, resources=held, **more)


class Field(Game):
    """An army is a `foot`, or the id of a ready-made one. A side is one army, Us or Them, or several by name."""

    def __init__(self, ours=None, theirs=None, rules=None, hex=OPEN_GROUND, sections=None, **conditions):
        if rules or sections:
            super().__init__(rules, **(sections or {}))
        else:
            self.world = _WORLD.clone()
            self.kingdom = self.domain = self.world.domains["kingdom"]
        for side, usual in ((ours, "Us"), (theirs, "Them")):
            for name, army in (side if isinstance(side, dict) else {usual: side or foot()}).items():
                army = muster.ready_made(self.kingdom, army) if isinstance(army, str) else army
                army.name, army.hex = name, hex
                (self.kingdom.armies if usual == "Us" else self.kingdom.enemies)[name.lower()] = army
        self.kingdom.battle = self.battle = lineup.line_up(self.kingdom, self.kingdom.armies, self.kingdom.enemies, hex)
        for name, value in conditions.items():
            setattr(self.battle.conditions, name, value)
        self.us, self.them = self.battle.armies.get("us"), self.battle.armies.get("them")

    def order(self, army="us", *uses, **orders):
        self.battle.armies[army].orders = Orders(uses=list(uses), **orders)
        return self

    def phase(self, *dice):
        """One phase, with no aftermath. Every die must be used."""
        self.script = Script(self.system, self.world, dice, (), ())
        self.script.domain = self.kingdom
        phases.fight_phase(Fight(self.battle, self.kingdom.rulings, self.script))
        assert not self.script.dice, f"scripted, but not used: {self.script.dice}"
        lineup.write_back(self.kingdom, self.battle)
        return self

    @property
    def hp(self):
        return tuple(army.hp for army in self.battle.armies.values())

    @property
    def fates(self):
        return tuple(army.fate for army in self.battle.armies.values())

    @property
    def blows(self):
        """The OM and the DV of each Offense check that the log has just named."""
        found = (re.search(r"\+ OM (-?\d+).* against DV (-?\d+)", line) for line in self.script.lines)
        return [(int(each[1]), int(each[2])) for each in found if each]
