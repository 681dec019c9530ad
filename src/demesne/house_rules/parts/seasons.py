"""What a pack can say of the calendar: `month >= 10`, `month = Kuthona`, `season = winter`, or just `winter`."""

import operator
import re
from collections.abc import Callable

from demesne.engine.conditions import COMPARISONS, Condition
from demesne.engine.kit.calendar import SEASONS, Calendar
from demesne.engine.state import Domain
from demesne.errors import Refusal, lookup, slug

MONTH, SEASON, FESTIVAL = KINDS = ("month", "season", "festival")
USUAL_SEASONS = [*map(slug, SEASONS), "fall"]


def _calendar(domain: Domain) -> tuple[Calendar, int]:
    return domain.world.calendar, domain.world.now  # type: ignore[attr-defined]


def _year(domain: Domain) -> int:
    calendar, now = _calendar(domain)
    return calendar.locate(now)[0]


def _month(domain: Domain) -> int:
    calendar, now = _calendar(domain)
    return calendar.months.index(calendar.month(now)) + 1 if calendar.months else 0


FIGURES: dict[str, Callable[[Domain], int]] = {"year": _year, MONTH: _month}


def words_now(domain: Domain) -> dict[str, str]:
    """What fills the calendar's {blanks}."""
    calendar, now = _calendar(domain)
    words = {"year": calendar.year_name(_year(domain)), MONTH: calendar.month(now), SEASON: calendar.season(now)}
    return words | {FESTIVAL: ", ".join(calendar.festivals_in(now))}


def named_times(calendar: Calendar, kind: str) -> list[str]:
    seasons = list(calendar.seasons or SEASONS) * (calendar.unit != "year")
    return {MONTH: calendar.months, SEASON: seasons, FESTIVAL: list(calendar.festivals)}[kind]


def _spelt(name: str) -> str:
    return "autumn" if slug(name) == "fall" else slug(name)


def is_named(calendar: Calendar, kind: str, typed: str) -> bool:
    return _spelt(typed) in map(_spelt, named_times(calendar, kind))


def named_in(condition: str) -> list[tuple[str, str]]:
    found = re.findall(r"(?i)\b(month|season|festival) *[<>=!≤≥]+ *([^\W\d][\w'’ -]*?)(?= and | or |$)", condition)
    return [(kind.lower(), name) for kind, name in found if " -" not in name]


def time_is(kind: str, sign: str, typed: str, known: Calendar | None, *, checked: bool) -> Condition:
    """A condition on a domain. On reading, the name is `checked` against any `known` calendar."""
    compare, name = COMPARISONS[sign], _spelt(typed)
    if checked and kind != MONTH and compare not in (operator.eq, operator.ne):
        raise Refusal(f"Compare a {kind} with = or !=.")
    if checked and known and not is_named(known, kind, typed):
        lookup(typed.strip(), named_times(known, kind), f"{kind} in the calendar called")

    def holds(domain: Domain) -> object:
        calendar, now = _calendar(domain)
        if kind == MONTH:
            months = [*map(_spelt, calendar.months)]
            return compare(_month(domain), months.index(name) + 1) if name in months else compare is operator.ne
        current = calendar.festivals_in(now) if kind == FESTIVAL else [calendar.season(now)]
        return compare(name in map(_spelt, current), True)

    return holds
