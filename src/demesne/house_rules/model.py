"""A pack, as it is written and as a campaign keeps it."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, field

from demesne.engine.caching import cached
from demesne.errors import Refusal, slug
from demesne.house_rules.script import (
    Condition,
    Dice,
    EventName,
    Figure,
    Plain,
    Prose,
    Rolls,
    Step,
    Title,
    about,
    span,
    word,
)

Weight = Annotated[int, Meta(ge=0, le=1000)]
Whole = Annotated[int, Meta(ge=-(10**15), le=10**15)]
ActionName = Annotated[str, word("action")]
StepName = Annotated[str, word("step")]
Row = Annotated[dict[str, Any], word("row")]
Was = Annotated[Prose, about("To rename it: what it was called. It then stays the same thing")]

WAS = "was"
RULE_SECTIONS = ("events", "actions", "every_turn")


class Rule(Plain, frozen=True):
    title: Annotated[Title, about("Its name")]
    was: Was = ""

    @property
    def id(self) -> str:
        """Within its pack. It is made from its first title, and outlasts any change of that."""
        return slug(self.was or self.title)


class HouseEvent(Rule, frozen=True):
    """An event"""

    text: Annotated[Prose, about("What is read to the table")] = ""
    rule: Annotated[Prose, about("Its steps in your own words, for the GM")] = ""
    weight: Annotated[Weight | None, about("How many faces it adds to the table's die; 1 if nothing is said")] = None
    replaces: Annotated[Annotated[str, word("existing_event")], about("The event whose rolls it takes")] = ""
    rolls: Annotated[Rolls, about("The rolls that it takes, such as 7 or 1-3")] = ""
    needs: Annotated[Condition, about("It is rolled again unless this holds")] = ""
    themes: Annotated[list[Annotated[str, word("theme")]], about("Tags by which a table can leave it out")] = []
    continues: Annotated[bool, about("It acts every turn until a step ends it")] = False
    first: Annotated[list[Step], about("Once, when it begins")] = []
    do: Annotated[list[Step], about("What happens. With no steps, the GM is asked")] = []
    table: Annotated[dict[Rolls, EventName], about("Or it is only the way to these events")] = {}
    dice: Annotated[Dice, about("What that table is rolled on, if not one die")] = ""

    def __post_init__(self) -> None:
        if (self.weight is not None) + bool(self.replaces) + bool(self.rolls) > 1:
            raise Refusal("Give only one of 'weight', 'replaces' and 'rolls'.")
        if self.dice and not self.table:
            raise Refusal("An event's 'dice' are for its 'table'. For a roll within an event, use a 'roll' step.")
        if self.table and (self.do or self.first or self.continues):
            raise Refusal("An event with a 'table' only leads to others, so it has no steps of its own.")

    @property
    def table_dice(self) -> str:
        return self.dice or f"1d{max([1, *(span(rolls)[-1] for rolls in self.table)])}"


class HouseField(Plain, frozen=True):
    """Something chosen when the action is taken"""

    help: Annotated[Title, about("What is asked")] = ""
    low: Annotated[Whole, about("The least")] = 1
    high: Annotated[Whole | None, about("The most")] = None
    options: Annotated[dict[Title, Whole], about("Or a choice, each option standing for a number")] = {}

    def __post_init__(self) -> None:
        if self.high is not None and self.high < self.low:
            raise Refusal("'high' cannot be less than 'low'.")


class HouseAction(Rule, frozen=True):
    """An action"""

    title: Annotated[Title, about("Its name. With the name of one of the system's, it replaces that")]
    text: Annotated[Prose, about("What it is")] = ""
    rule: Annotated[Prose, about("Its steps in your own words")] = ""
    fields: Annotated[dict[Annotated[str, word("field")], HouseField], about("Numbers that its amounts can use")] = {}
    cost: Annotated[Figure, about("Its price")] = ""
    needs: Annotated[Condition, about("It is refused unless this holds")] = ""
    phases: Annotated[list[Annotated[str, word("window")]], about("When it can be taken, if not the usual time")] = []
    per_turn: Annotated[int, Meta(ge=1, le=100), about("How often it can be taken in a turn")] = 1
    wait: Annotated[int, Meta(ge=0, le=10_000), about("How many turns must then go by")] = 0
    do: Annotated[list[Step], about("What happens. With no steps, the GM is asked")] = []


class Routine(Rule, frozen=True):
    """An every-turn effect"""

    after: Annotated[Annotated[str, word("moment")], about("The step that it follows, if not the turn's last")] = ""
    replaces: Annotated[StepName, about("The step that it is done instead of")] = ""
    needs: Annotated[Condition, about("It is skipped unless this holds")] = ""
    do: Annotated[list[Step], about("What happens. With no steps, the GM is asked")] = []

    def __post_init__(self) -> None:
        if self.after and self.replaces:
            raise Refusal("Give only one of 'after' and 'replaces'.")


class Without(Plain, frozen=True):
    """What is switched off"""

    events: list[Annotated[str, word("existing_event")]] = []
    actions: list[ActionName] = []
    steps: list[StepName] = []
    entries: Annotated[list[Annotated[str, word("path")]], about("No more of these can be had: buildings.inn")] = []


class Pack(Plain, frozen=True, dict=True):
    """A pack of house rules for Demesne"""

    name: Annotated[Title, about("What the pack is called")]
    was: Was = ""
    system: Annotated[str, word("system"), about("The rule system that it is for")] = ""
    text: Annotated[Prose, about("What it is, and who made it")] = ""
    catalogue: Annotated[
        dict[Annotated[str, word("catalogue")], dict[Annotated[str, word("id")], Row]],
        about("New or changed entries, by catalogue. 'like' names an entry to start from"),
    ] = {}
    rules: Annotated[
        dict[Annotated[str, word("rule")], Annotated[str, word("setting")]], about("Rulings and table values")
    ] = {}
    formulas: Annotated[
        dict[Annotated[str, word("formula")], Figure], about("In each, 'usual' is what the rules would give")
    ] = {}
    dice: Annotated[Dice, about("If given, the pack's events are rolled on these, in place of the usual table")] = ""
    events: list[HouseEvent] = []
    weights: Annotated[dict[EventName, Weight], about("How many faces of the table's die an event has")] = {}
    actions: list[HouseAction] = []
    every_turn: list[Routine] = []
    without: Without = field(default_factory=Without)

    @property
    def id(self) -> str:
        return slug(self.was or self.name)

    def id_of(self, rule: Rule) -> str:
        """Of one of its events or every-turn effects. The colon keeps it apart from any system's own."""
        return f"{self.id}:{rule.id}"

    def entries(self, catalogue: str) -> dict[str, str]:
        """The present id of each, by the one that it had at first."""
        return {row.get(WAS, name): name for name, row in self.catalogue.get(catalogue, {}).items()}

    @cached
    def fingerprint(self) -> bytes:
        return msgspec.json.encode(self)


def is_from_pack(name: str) -> bool:
    return ":" in name
