"""A charter to test rules on, played with scripted dice and answers."""

from demesne.systems.charter import SYSTEM
from demesne.systems.charter.tables import TRAITS
from tests.scripted import ScriptedGame

QUIET = 100  # on the d100 of an event check

# A row of hexes from the settlement in C3 to G3, which is 4 away, and a few to either side.
MAP = {
    "C3": "plains",
    "C2": "hill",
    "C4": "aquatic",
    "D3": "plains",
    "E3": "forest, node",
    "F3": "plains",
    "G3": "plains",
    "B2": "desert, unclaimed",
    "B3": "marsh, unclaimed",
    "A3": "plains, unclaimed",
    "D2": "forest, threat",
    "D4": "mountain, unscouted",
}


class Game(ScriptedGame):
    """Stands just before turn 10. Traits are written as in 4/2/3/5/2; keywords are sections of the sheet."""

    system = SYSTEM
    never_skipped = ("end_month", "finish_projects")
    unwatched = ("upkeep",)

    def __init__(self, traits="2/2/2/2/2", rules=None, **sections):
        scores = dict(zip(TRAITS, traits.split("/"), strict=True))
        super().__init__({"turn": 10, "resource_units": 10} | scores | sections, rules)
        self.charter = self.domain

    @classmethod
    def building(cls, traits="12/12/12/12/12", **more):
        """On MAP, with RU to spare, in the Projects window."""
        game = cls(traits, **{"hexes": MAP, "settlements": {"Landfall": "C3"}, "resource_units": 200} | more)
        game.stand_at("projects")
        return game

    @property
    def traits(self):
        return "/".join(str(self.stats[trait]) for trait in TRAITS)

    @property
    def standing(self):
        return self.charter.resource_units, self.charter.unrest

    @property
    def timed(self):
        """Each timed effect's target, amount and last turn."""
        return [(each.target, each.amount, each.until.turn) for each in self.charter.effects.values() if each.until]

    def strike(self, roll, *dice):
        """An event, in this turn's Event phase."""
        if self.world.step != "check_for_event":
            self.skip_to("check_for_event")
        return self.event(roll, dice)

    def finish(self):
        """Close the Projects window, and skip to the next."""
        self.stand_at("finish_projects")
        moved = self.step("finish_projects")
        self.skip_to("projects")
        return moved

    def build(self, project, at=None, **more):
        self.do("build", project=project, at=at, **more)
        return self.finish()

    def month(self, dice, projects=(), event=(QUIET,), upkeep=(), answers=()):
        """A whole turn. Returns its income."""
        income = self.play(dice, answers).get("resource_units", 0)
        self.play(upkeep)
        for action, fields in projects:
            self.do(action, **fields)
        self.play(event)
        assert not self.world.step
        return income

    def income(self, *dice, answers=()):
        """Skip to the next Resource Collection, and say what it brings."""
        return self.step("collect_resources", dice, answers).get("resource_units", 0)
