"""The group's calendar: the date, month, season and festivals of each turn.

A system has one if its world has a `calendar`. Years are counted through 0, which is the first year before the era.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from demesne.engine.state import World

ENGLISH = "January February March April May June July August September October November December"
SEASONS = ("Winter", "Spring", "Summer", "Autumn")
WEEKS = 52

Place = Annotated[int, Meta(ge=1)]


class Festival(Struct, frozen=True):
    month: Place
    day: Annotated[int, Meta(ge=0)] = 0  # none, for a day between this month and the next


class Calendar(Struct, kw_only=True):
    months: list[str]  # a calendar of weeks or years may have none
    first_month: int = 1  # of turn 1
    first_year: int = 1
    first_week: int = 1
    unit: Literal["week", "month", "year"] = "month"  # how long a turn is
    era: str = ""
    era_before: str = ""  # its years count down
    seasons: dict[str, Place] = {}  # the month that each begins with; by default the year begins in midwinter
    festivals: dict[str, Festival] = {}

    def __post_init__(self) -> None:
        if self.unit == "month" and not self.months:
            raise ValueError("a calendar needs at least one month")
        named = [*self.seasons.values(), *(festival.month for festival in self.festivals.values())]
        if max(named, default=0) > len(self.months):
            raise ValueError("a season or a festival lies beyond the last month")

    @property
    def turns_a_year(self) -> int:
        return {"week": WEEKS, "month": len(self.months), "year": 1}[self.unit]

    def locate(self, turn: int) -> tuple[int, int]:
        """Its year, and how many turns of that year come before it."""
        first = self.first_week if self.unit == "week" else self.first_month
        years, place = divmod(first + turn - 2, self.turns_a_year)
        return self.first_year + years, place

    def turn_at(self, year: int, place: int) -> int:
        first_year, first = self.locate(1)
        return (year - first_year) * self.turns_a_year + place - first + 1

    def set_date(self, turn: int, year: int, place: int) -> None:
        self.first_year, first = divmod(year * self.turns_a_year + place - turn + 1, self.turns_a_year)
        self.first_week, self.first_month = (first + 1, 1) if self.unit == "week" else (1, first + 1)

    def date(self, turn: int) -> str:
        year, place = self.locate(turn)
        if self.unit == "year":
            return f"Year {self.year_name(year)}"
        if not self.months:
            return f"Week {place + 1} of year {self.year_name(year)}"
        week = f"Week {self.places_in(self._month_at(place)).index(place) + 1} of " if self.unit == "week" else ""
        return f"{week}{self.month(turn)} {self.year_name(year)}"

    def year_name(self, year: int) -> str:
        return f"{1 - year} {self.era_before}" if year < 1 and self.era_before else f"{year} {self.era}".strip()

    def month(self, turn: int) -> str:
        """Empty if the calendar has no months."""
        return self.months[self._month_at(self.locate(turn)[1]) - 1] if self.months else ""

    def season(self, turn: int) -> str:
        """Empty if a turn is a year."""
        return self.season_at(self.locate(turn)[1])

    def festivals_in(self, turn: int) -> list[str]:
        place = self.locate(turn)[1]
        return [name for name, festival in self.festivals.items() if self.place_of(festival) == place]

    def season_at(self, place: int) -> str:
        if self.unit == "year":
            return ""
        if not self.seasons:
            return SEASONS[(place * 12 // self.turns_a_year + 1) // 3 % 4]
        month = self._month_at(place)
        return min(self.seasons, key=lambda name: (month - self.seasons[name]) % len(self.months))

    def places_in(self, month: int) -> list[int]:
        return [place for place in range(self.turns_a_year) if self._month_at(place) == month]

    def place_of(self, festival: Festival) -> int:
        places = self.places_in(festival.month)
        return places[min((festival.day - 1) // 7, len(places) - 1)]

    def day_name(self, festival: Festival) -> str:
        return f"{festival.day or 'after'} {self.months[festival.month - 1]}"

    def times_of_year(self) -> dict[str, list[int]]:
        """The seasons, festivals and months by name, each with the places in the year that it covers."""
        seasons: dict[str, list[int]] = {}
        for place in range(self.turns_a_year) if self.unit != "year" else ():
            seasons.setdefault(self.season_at(place), []).append(place)
        festivals = {name: [self.place_of(festival)] for name, festival in self.festivals.items()}
        return seasons | festivals | {name: self.places_in(month) for month, name in enumerate(self.months, 1)}

    def _month_at(self, place: int) -> int:
        return place * len(self.months) // self.turns_a_year + 1


def calendar_of(world: World[Any]) -> Calendar | None:
    calendar = getattr(world, "calendar", None)
    return calendar if isinstance(calendar, Calendar) else None


def month_now(world: World[Any]) -> str:
    """Of the turn being played, or next to be. Empty if the system has none, and so for the season."""
    return calendar.month(world.now) if (calendar := calendar_of(world)) else ""


def season_now(world: World[Any]) -> str:
    return calendar.season(world.now) if (calendar := calendar_of(world)) else ""
