"""A lighthouse, a month at a time: buy oil, keep the lamp lit, and bring the ships past the rocks."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field

from demesne.engine.actions import Action
from demesne.engine.events import CONTINUES, ENDED, Course, EventTable, Outcome
from demesne.engine.fields import amount
from demesne.engine.form import Form
from demesne.engine.rulings import ruling
from demesne.engine.sheet import Block, Progress, Stats
from demesne.engine.state import Domain, Ongoing, World
from demesne.engine.stats import Part, Stat, modifiers
from demesne.engine.steps import Step, point, step, window
from demesne.engine.steward import Steward
from demesne.engine.system import Example, Fate, System
from demesne.engine.tables import adjusted
from demesne.engine.turn import Test, Turn

# State


class Tables(Struct, frozen=True):
    oil_price: int = 2
    fee: int = 3
    rocks: int = 6
    last_wreck: int = 6


class Rulings(Struct):
    dark_nights: Annotated[
        Literal["risky", "fatal"],
        ruling("What if the lamp is out?", risky="The ship is on its own.", fatal="The ship is wrecked."),
    ] = "risky"


class Lighthouse(Domain, kw_only=True):
    crowns: int = 6
    oil: Annotated[int, Meta(ge=0)] = 1
    wrecks: int = 0

    @property
    def tables(self) -> Tables:
        return adjusted(Tables(), self.world.tables)


class Coast(World[Lighthouse], kw_only=True):
    rulings: Rulings = field(default_factory=Rulings)


# Stats


def beam_parts(light: Lighthouse) -> list[Part]:
    return [Part("The lamp", 2 if light.oil else 0), *modifiers(light, "beam")]


def beam(light: Lighthouse) -> int:
    return sum(part.amount for part in beam_parts(light))


STATS: list[Stat[Lighthouse]] = [
    Stat("crowns", "Crowns", lambda light: light.crowns, headline=True),
    Stat("oil", "Oil", lambda light: light.oil, headline=True),
    Stat("wrecks", "Wrecks", lambda light: light.wrecks, headline=True, better="lower"),
    Stat("beam", "Beam", beam, beam_parts),
]

# Actions


class BuyOil(Action[Lighthouse], frozen=True):
    """Buy oil from the supply boat. The lamp burns a cask a month."""

    windows: ClassVar[tuple[str, ...]] = ("supplies",)

    casks: Annotated[int, amount("How many casks", low=1)]

    def cost(self, light: Lighthouse) -> Mapping[str, int]:
        return {"crowns": self.casks * light.tables.oil_price}

    def refusal(self, light: Lighthouse) -> str | None:
        price = self.cost(light)["crowns"]
        return f"That costs {price} crowns, and the keeper has {light.crowns}." if price > light.crowns else None

    def apply(self, light: Lighthouse, turn: Turn) -> None:
        light.crowns -= self.cost(light)["crowns"]
        light.oil += self.casks
        turn.tell("The oil is hauled up the steps.")


# Events

events: EventTable[Lighthouse] = EventTable("1d6")


@events.add((1, 3), "Fog")
def fog(light: Lighthouse, turn: Turn) -> None:
    """The sea and the sky turn the same grey.

    Beam -2 next month.
    """
    turn.affect("beam", -2, until=turn.next("dawn"))


@events.add((4, 5), "Smugglers", themes=("crime",))
def smugglers(light: Lighthouse, turn: Turn) -> None:
    """A boat with muffled oars would like the lamp turned low.

    1d6 crowns for Beam -1 over two months, if the keeper agrees.
    """
    if turn.confirm("bribe", "Take the smugglers' money?", default=False):
        light.crowns += turn.roll("1d6", "The bribe")
        turn.affect("beam", -1, until=turn.next("dawn", 2))


@events.add(6, "Cracked Lens", course=Course(meanwhile={"beam": -1}, ends="A glazier, on a 5 or 6 each month."))
def cracked_lens(light: Lighthouse, turn: Turn, crack: Ongoing) -> Outcome:
    """A gannet comes through the glass.

    Beam -1 until a glazier calls, on a 5 or 6 in a later month.
    """
    return ENDED if crack.age and turn.roll("1d6", "A glazier on 5 or more") >= 5 else CONTINUES


# The turn


def keep_watch(light: Lighthouse, turn: Turn) -> None:
    doomed = not light.oil and turn.world.rulings.dark_nights == "fatal"
    passage = Test("Passing the rocks", beam(light), light.tables.rocks, "2d6", secret_bonus=light.secret_bonus("beam"))
    light.oil = max(0, light.oil - 1)
    if not doomed and turn.check(passage).passed:
        light.crowns += light.tables.fee
        return
    turn.highlight("There are timbers on the beach in the morning.")
    light.wrecks += 1
    if light.wrecks >= light.tables.last_wreck:
        light.ended = "dismissed"


def check_for_event(light: Lighthouse, turn: Turn) -> None:
    if turn.roll("1d6", "An event on 5 or more", secret=True) >= 5:
        events.bring(turn, events.draw(light, turn))
    events.carry_on(light, turn)


STEPS: list[Step[Lighthouse]] = [
    window("Day", "supplies", "The supply boat is in."),
    step("Night", "The watch", keep_watch),
    point("Night", "dawn", "dawn"),
    step("Event", "Event check", check_for_event),
]

# The steward


class Keeper(Steward[Lighthouse]):
    def proposals(self, light: Lighthouse, window: str) -> Iterator[BuyOil]:
        if not light.oil:
            yield BuyOil(casks=1)


# The system


def sheet(light: Lighthouse) -> list[Block]:
    patience = Progress("Wrecks", light.wrecks, light.tables.last_wreck, "then the keeper is dismissed")
    return [Stats("", [stat.id for stat in STATS]), patience]


def move_in(coast: Coast, form: Form, turn: Turn) -> None:
    form = form.among(("name", "crowns", "oil", "wrecks"), "section called")
    light = coast.admit("light", Lighthouse(name=form["name"].text()))
    light.crowns, light.oil, light.wrecks = (form[name].number(0, low=0) for name in ("crowns", "oil", "wrecks"))


SYSTEM: System[Lighthouse] = System(
    id="lighthouse",
    title="Lighthouse keeping",
    world=Coast,
    tables=Tables(),
    steps=STEPS,
    actions=[BuyOil],
    events=events,
    stats=STATS,
    targets={"beam": "Beam"},
    sheet=sheet,
    outlook=lambda light: [f"Crowns {light.crowns}, oil {light.oil}."],
    steward=Keeper(),
    examples={"new": Example("A new keeper", lambda coast, turn: coast.admit("light", Lighthouse(name="Gannet Rock")))},
    move_in=move_in,
    faults=lambda light: [],
    hide=lambda coast, side: None,
    date=lambda coast, turn: f"Month {turn}",
    fates={"dark": Fate("No oil, and no money for any", lambda it: not it.oil and it.crowns < it.tables.oil_price)},
)
