"""What a battle remembers from one phase to the next."""

from typing import Final, Literal

from msgspec import Struct, field, structs

from demesne.engine.caching import cached
from demesne.systems.kingdom.rules.battle.profile import Profile

OURS: Final = "ours"
THEIRS: Final = "theirs"
STANDARD, WITHDRAW = "standard", "withdraw"
FIGHTING, DEFEATED, ROUTED, WITHDRAWN = "fighting", "defeated", "routed", "withdrawn"

Light = Literal["bright", "normal", "dim", "dark"]
Weather = Literal["clear", "fog", "rain", "snow", "sandstorm"]
Wind = Literal["calm", "strong", "severe", "windstorm", "hurricane", "tornado"]

Side = Literal["", "ours", "theirs"]

STRATEGIES = {"defensive": -2, "cautious": -1, STANDARD: 0, "aggressive": 1, "reckless": 2}  # steps along the track


class Orders(Struct, kw_only=True, omit_defaults=True):
    """For the coming phase. Whatever is empty stays as it is."""

    tactic: str = ""
    strategy: str = ""
    target: str = ""
    uses: list[str] = []
    ally: str = ""


class Combatant(Struct, kw_only=True, dict=True):
    id: str
    name: str
    side: Literal["ours", "theirs"]
    hp: int
    full_hp: int
    engines: int = 0
    fate: Literal["fighting", "defeated", "routed", "withdrawn"] = "fighting"
    tactic: str = STANDARD
    strategy: str = STANDARD
    orders: Orders | None = None
    target: str = ""
    marks: list[str] = []  # what holds for this phase only, such as "afraid"
    coming: list[str] = []  # the next phase's marks
    lasting: dict[str, str] = {}  # what holds from now on, such as "rage", each with its object if it has one
    tally: dict[str, int] = {}  # how often something has been used or suffered
    modifier: int = 0  # the GM's, to OM and DV
    last_stand: int = 0  # with ferocity, the Melee phase after which it falls or flees

    @cached
    def profile(self) -> Profile:
        raise LookupError(f"{self.name} has not been given its stat block")

    def count(self, what: str, times: int = 1) -> None:
        self.tally[what] = self.tally.get(what, 0) + times

    def has(self, trait: str) -> bool:
        return trait in self.profile.traits

    def afflicts(self, target: "Combatant", trait: str) -> list[str]:
        """Its abilities that count as this one, less those that the target is immune to."""
        return [source for source in self.profile.traits.get(trait, ()) if source not in target.profile.immune]


class Conditions(Struct, kw_only=True):
    """The field, the light and the weather."""

    terrain: str = ""
    light: Light = "normal"
    weather: Weather = "clear"
    wind: Wind = "calm"
    high_ground: Side = ""  # the side with advantageous terrain
    home_ground: Side = ""  # the side with battlefield advantage
    ambush: Side = ""
    trapped: Side = ""  # the side with no way out
    fortified: Side = ""
    defense: int = 0
    walls: int = 0  # the parts of that Defense which are City Walls, and Moats
    moats: int = 0
    keep: int = 0  # its strongest single fortification
    ranged_phases: int = 1
    afloat: list[str] = []  # the armies in water, or aboard
    piercing: list[str] = []  # the armies that can pierce a significant defense


class Battle(Struct, kw_only=True):
    place: str  # in words
    hex: str = ""
    armies: dict[str, Combatant]
    conditions: Conditions = field(default_factory=Conditions)
    phases: int = 0  # fought
    melees: int = 0  # how many of them were Melee phases
    wear: int = 0  # the Defense that siege engines have knocked down
    heroes: int = 0  # what the heroes' deeds add to our OM and DV
    over: bool = False
    turn: int = 0  # in which it ended

    def copy(self) -> "Battle":
        """It shares the armies' stat blocks."""
        armies = {}
        for name, army in self.armies.items():
            marks, lasting, tally = [*army.marks], {**army.lasting}, {**army.tally}
            armies[name] = twin = structs.replace(army, marks=marks, coming=[], lasting=lasting, tally=tally)
            twin.__dict__.update(army.__dict__)
        return structs.replace(self, armies=armies, conditions=structs.replace(self.conditions))

    def standing(self, side: str = "") -> list[Combatant]:
        return [army for army in self.armies.values() if army.fate == FIGHTING and side in ("", army.side)]

    def enemies(self, army: Combatant) -> list[Combatant]:
        return [other for other in self.armies.values() if other.fate == FIGHTING and other.side != army.side]

    def attackers(self, army: Combatant) -> list[Combatant]:
        return [other for other in self.armies.values() if other.fate == FIGHTING and other.target == army.id]

    @property
    def sides_left(self) -> set[str]:
        return {army.side for army in self.armies.values() if army.fate == FIGHTING}

    @property
    def victor(self) -> str:
        """The side that has the field to itself, if one has."""
        left = self.sides_left
        return left.pop() if len(left) == 1 else ""
