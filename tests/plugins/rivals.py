"""A tiny rule system from outside the package, with what a kingdom lacks: several domains on one clock,
sealed orders, a domain left to the steward, 2d6 checks, and a choice after the dice."""

from typing import Annotated, Literal

from msgspec import Struct, field

from demesne.engine.actions import Action
from demesne.engine.events import CONTINUES, ENDED, Course, EventTable
from demesne.engine.fields import choice
from demesne.engine.rulings import ruling
from demesne.engine.sheet import Stats, Table
from demesne.engine.state import STEWARD, Domain, World
from demesne.engine.stats import Part, Stat, modifiers
from demesne.engine.steps import point, step, window
from demesne.engine.steward import Steward
from demesne.engine.system import Example, System
from demesne.engine.tables import adjusted
from demesne.engine.turn import Test as Trial


class Clan(Domain, kw_only=True):
    cattle: int = 10
    target: str = ""


class Rulings(Struct):
    loot: Annotated[Literal["one", "two"], ruling("How many cattle does a raid take?", one="One.", two="Two.")] = "one"


class Tables(Struct):
    raid_dc: int = 8


class Glen(World[Clan], kw_only=True):
    rulings: Rulings = field(default_factory=Rulings)


class Raid(Action[Clan], frozen=True):
    """Plan a raid, in secret."""

    windows = ("orders",)
    target: Annotated[
        str, choice("Whom", lambda clan, chosen: {k: c.name for k, c in clan.world.domains.items() if c is not clan})
    ]

    def apply(self, domain, turn):
        if turn.confirm("sure", f"Raid {self.target}?"):
            domain.target = self.target
            turn.tell(f"We ride against {self.target}.")


def resolve_raids(clan, turn):
    if clan.target:
        victim, clan.target = turn.world.domains[clan.target], ""
        hidden = clan.secret_bonus("might")
        raid = Trial(
            "Raid", 1 + clan.use("might"), adjusted(Tables(), turn.world.tables).raid_dc, "2d6", secret_bonus=hidden
        )
        if turn.check(raid).passed and turn.confirm("loot", "Drive off their cattle?"):
            taken = 1 if turn.world.rulings.loot == "one" else 2
            clan.cattle, victim.cattle = clan.cattle + taken, victim.cattle - taken
            victim.ended = "starved" if victim.cattle <= 0 else victim.ended


events = EventTable("1d2")


@events.add(1, "Scouts")
def scouts(clan, turn):
    """A path is found.

    +2 on the next raid, within two turns.
    """
    turn.affect("might", 2, once=True, until=turn.next("dusk", 2))


@events.add(2, "Murrain", themes=("disease",), course=Course(meanwhile={"might": -1}, ends="A 4 or more on a d6."))
def murrain(clan, turn, sickness):
    """The herd coughs.

    Might -1, until a 4 or more on a d6.
    """
    return ENDED if turn.roll("1d6", "Recovery") >= 4 else CONTINUES


def roll_events(clan, turn):
    events.carry_on(clan, turn)
    if turn.roll("1d6", "An event on a 6", secret=True) == 6:
        events.bring(turn, events.draw(clan, turn))


class Reiver(Steward):
    def proposals(self, domain, window):
        others = {name: clan.cattle for name, clan in domain.world.domains.items() if clan is not domain}
        if not domain.target:
            yield Raid(max(others, key=others.get))


def three_clans(glen, turn):
    for name, owner in {"red": "ann", "blue": "bob", "grey": STEWARD}.items():
        glen.admit(name, Clan(name=name.title(), owner=owner))


def hide(glen, side):
    for clan in glen.domains.values():
        clan.target = clan.target if clan.owner == side else ""


SYSTEM = System(
    id="rivals",
    title="Cattle raids",
    world=Glen,
    tables=Tables(),
    steps=[
        window("Orders", "orders", "Plan your raids."),
        step("Night", "Raids", resolve_raids),
        step("Night", "Events", roll_events),
        point("Night", "dusk", "dusk"),
    ],
    actions=[Raid],
    events=events,
    stats=[
        Stat("cattle", "Cattle", lambda clan: clan.cattle, headline=True),
        Stat("might", "Might", lambda c: 1 + c.bonus("might"), lambda c: [Part("Base", 1), *modifiers(c, "might")]),
    ],
    targets={"might": "Might"},
    sheet=lambda clan: [Stats("", ["cattle", "might"]), Table("Plans", [], [["Raid", clan.target]])],
    outlook=lambda clan: [],
    steward=Reiver(),
    examples={"three": Example("Three clans", three_clans)},
    move_in=lambda glen, sheet, turn: three_clans(glen, turn),
    faults=lambda clan: [],
    hide=hide,
    date=lambda glen, turn: f"Night {turn}",
)
