"""The table itself: when it is rolled on, what cancels a result, and how an event runs on from month to month."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from typing import Any

from demesne.engine.events import ENDED, Course, Event, EventTable, Outcome
from demesne.engine.lines import Announced
from demesne.engine.state import Ongoing
from demesne.engine.turn import NoTarget, Turn
from demesne.systems.colony.derived import armour
from demesne.systems.colony.events import errands
from demesne.systems.colony.rules.ships.harbour import CUT_OFF
from demesne.systems.colony.state import Colony

FROM_HOME = (19, 20, 21, 34, 41, 47, 48, 55, 57, 59, 69, 78, 88, 89, 91, 98)
DISASTERS = range(1, 34)
FOREWARNED = "forewarned"
FADING_MONTHS = 6
ATTENDED = "A leadership check, by an officer who is set to deal with it."  # what ends several troubles


@dataclass(frozen=True)
class Lasting(Course[Colony]):
    """The event's own function is what happens when it is rolled, and `monthly` what happens at each later step 1.

    Rolled again while it runs, its function runs again, but unless it stacks nothing else does.
    """

    monthly: Callable[[Colony, Turn, Ongoing], Outcome | None] | None = None
    errands: tuple[str, ...] = ()  # the first is the steward's


class ColonyEvents(EventTable[Colony]):
    """Added events on it run as they do on any table."""

    def worded(self, text: str, domain: Colony, named: Mapping[str, str] | None = None) -> str:
        is_ours = armour.descends(domain) and any(text == event.rule for event in self.origin)
        return super().worded(armour.in_a_rule(domain, text) if is_ours else text, domain, named)

    def lasting(self, event: str) -> Lasting | None:
        course = self.by_id[event].course if event in self.by_id else None
        return course if isinstance(course, Lasting) else None

    def among(self, event: Event[Colony], rolls: Container[int]) -> bool:
        """An added event that has taken one of these rolls does not count."""
        return event.low in rolls and event.id in self.origin.by_id

    def errands(self, ongoing: Ongoing) -> dict[str, str]:
        """What can be done about a running event, in words. The first is what a steward does."""
        course = self.lasting(ongoing.event) or Lasting()
        return {errand: errands.ERRANDS[errand] for errand in (*course.errands, errands.LEAVE)}

    def refusal(self, event: Event[Colony], domain: Colony) -> str | None:
        again = self.lasting(event.id) and domain.running(event.id)
        return super().refusal(replace(event, course=None) if again else event, domain)

    def occur(self, event: Event[Colony], domain: Colony, turn: Turn) -> None:
        """What the GM brings on is never cancelled."""
        domain.quiet_months, drawn = 0, turn.move.details.get("drawn")
        if drawn and self.among(event, FROM_HOME) and domain.has(CUT_OFF):
            turn.tell(f"{event.title} comes to nothing, since home has forgotten the colony.")
        elif drawn and self.among(event, DISASTERS) and domain.has(FOREWARNED):
            domain.lift(FOREWARNED)
            turn.record("", Announced("The oracle's warning averts a disaster", f"{event.title}."))
        else:
            super().occur(event, domain, turn)

    def begin(self, event: Event[Colony], domain: Colony, turn: Turn, **memory: Any) -> Ongoing:
        course = self.lasting(event.id)
        if course and not course.stacks and (running := domain.running(event.id)):
            return running[0]
        return super().begin(event, domain, turn, **memory)

    def act(self, ongoing: Ongoing, domain: Colony, turn: Turn) -> None:
        """Its age counts months. One that the GM brings on before step 1 has its first month still to come."""
        age, order = ongoing.age, turn.system.order
        super().act(ongoing, domain, turn)
        if self.lasting(ongoing.event) and (age or order[turn.world.step] < order["old_troubles"]):
            ongoing.age = age

    def go_on(self, ongoing: Ongoing, domain: Colony, turn: Turn) -> None:
        if domain.ended:
            return
        if (course := self.lasting(ongoing.event)) is None:
            super().go_on(ongoing, domain, turn)
            return
        ongoing.age += 1
        monthly = course.monthly if ongoing.age > 1 else None
        try:
            over = errands.settles(domain, turn, ongoing) or (monthly and monthly(domain, turn, ongoing) is ENDED)
        except NoTarget:
            over = True
        if over:
            self.end(ongoing, domain, turn)

    def end(self, ongoing: Ongoing, domain: Colony, turn: Turn) -> None:
        domain.errands.pop(ongoing.id, None)
        super().end(ongoing, domain, turn)


events = ColonyEvents("1d100")


def check_for_event(colony: Colony, turn: Turn) -> None:
    if colony.rulings.colony_events == "off":
        return
    needed = colony.tables.numbers.event_roll - colony.quiet_months
    if turn.roll("2d6", f"An event on {needed} or more" if turn.heard else "") >= needed:
        events.bring(turn, events.draw(colony, turn))
    else:
        colony.quiet_months += 1


def fade_morale(colony: Colony, turn: Turn) -> None:
    """Twice a year, the morale that events have left for good moves 1 towards 0. The oldest memory goes first."""
    if turn.world.now % FADING_MONTHS:
        return
    titles = {event.title.casefold() for event in turn.system.events.by_id.values()}
    memories = {
        name: effect
        for name, effect in colony.effects.items()
        if effect.target == "morale" and effect.source.casefold() in titles and not (effect.until or effect.event)
    }
    total = sum(effect.amount for effect in memories.values())
    for name, effect in memories.items():
        if effect.amount * total > 0:
            effect.amount += -1 if total > 0 else 1
            colony.forget("morale")
            if not effect.amount:
                colony.remove_effect(name)
            turn.tell(f"The memory of {effect.source} fades.")
            return
