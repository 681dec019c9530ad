"""Dates and calendars as people type them."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from demesne.engine.form import Blank, Form
from demesne.engine.kit.calendar import ENGLISH, WEEKS, Calendar, Festival, calendar_of
from demesne.engine.state import World
from demesne.engine.typed import whole_number
from demesne.errors import Refusal, lookup, slug

ERA_KEYS = ("era", "era_before")
CALENDAR_KEYS = ("date", "months", "seasons", "festivals", *ERA_KEYS)  # of a sheet
CALENDAR_BLANKS = (
    Blank("months", "Your own months, with commas between"),
    Blank("festivals", "Festival days, each as name: day month"),
)
ERAS_AFTER = {"bc": "AD", "bce": "CE", "bby": "ABY"}  # the eras that are known to count down, and what follows each
LONGEST_NAME = 60

_NUMERIC = re.compile(r"(\d{3,6})[-/.](\d{1,2})(?:[-/.](\d{1,2}))?")
_TURN = re.compile(r"turn_(\d{1,9})")
_WEEK = re.compile(r"(?i)week (\d{1,2})(?:,? (?:of )?|$)")
_DAY = re.compile(r"(?i)(?:the )?(\d{1,2})(?:st|nd|rd|th)? (?:of )?")
_YEAR = re.compile(r"(?i)(.*?),? ?(?:\bof )?(?:\byear )?(?<![\w-])(-?\d{1,6})(?: ?([^\W\d]\D*))?")


class Date(NamedTuple):
    """What a typed date says. It may leave out the year, or the time of year."""

    year: int | None
    places: list[int]  # in the year
    era: str = ""  # as it was typed


def read(calendar: Calendar, typed: str, *, any_era: bool = False) -> Date:
    """A month, season, festival, week or year, or one of these in a year: "Gozran", "spring 44 BC", "4715-04"."""
    text = re.sub(r"(?<!\d)(\d{1,3}),(\d{3})\b", r"\1\2", " ".join(typed.split())).removesuffix(".0")
    if (found := _NUMERIC.fullmatch(text)) and calendar.months:
        month = whole_number(found[2], "The month", 1, len(calendar.months))
        day = [calendar.place_of(Festival(month, int(found[3])))] if found[3] else []
        return Date(int(found[1]), day or calendar.places_in(month))
    if (
        slug(text) in map(slug, calendar.times_of_year())
        or _WEEK.fullmatch(text)
        or not (found := _YEAR.fullmatch(text))
    ):
        return Date(None, _places(calendar, text))
    time, year, era = found[1], int(found[2]), found[3] or ""
    if time.lower() in ("", "the", "week") and _is_month(calendar, era):  # "15th of Gozran"
        return Date(None, _places(calendar, text))
    *before, last = time.split() or [""]
    if not era and _era(last) in {*map(_era, (calendar.era, calendar.era_before)), "ad"} - {""}:  # "May AD 1066"
        time, era = " ".join(before), last
    counts_down = bool(era) and _era(era) == _era(calendar.era_before)
    if era and not counts_down and _era(era) != _era(calendar.era):
        if not any_era:
            raise Refusal(f"The calendar has no era '{era}'. Write a date as in '{calendar.date(1)}'.")
        counts_down = _era(era) in ERAS_AFTER
    return Date(1 - year if counts_down else year, _places(calendar, time), era)


def _era(name: str) -> str:
    return slug(name).replace("_", "")


def _is_month(calendar: Calendar, name: str) -> bool:
    return slug(re.sub("^(st |nd |rd |th )?(of )?", "", name)) in map(slug, calendar.months)


def _places(calendar: Calendar, text: str) -> list[int]:
    times = calendar.times_of_year()
    if not text:
        return list(range(calendar.turns_a_year))
    if calendar.unit == "week" and (week := _WEEK.match(text)):
        within = _places(calendar, text[week.end() :])
        return [within[whole_number(week[1], "The week", 1, len(within)) - 1]]
    if (day := _DAY.match(text)) and calendar.months and text not in times:
        return [calendar.place_of(Festival(_month(calendar, text[day.end() :]), int(day[1])))]
    if not times:
        raise Refusal(f"Cannot read the date '{text}'. Write a year, as in '{calendar.date(1)}'.")
    return times[lookup(text, times, "month" if calendar.months else "season", {"fall": "Autumn"})]


def _month(calendar: Calendar, typed: str) -> int:
    return calendar.months.index(lookup(typed, calendar.months, "month")) + 1


def turns_meant(world: World[Any], typed: str, among: Iterable[int]) -> list[int]:
    """Those of some turns that a typed date means, "turn 7" included. None, if it is not a date."""
    if found := _TURN.fullmatch(slug(typed)):
        return [turn for turn in among if turn == int(found[1])]
    if (calendar := calendar_of(world)) is None or not typed.strip():
        return [turn for turn in among if slug(world.system.date(world, turn)) == slug(typed)]
    try:
        date = read(calendar, typed)
    except Refusal:
        return []
    located = ((turn, *calendar.locate(turn)) for turn in among)
    return [turn for turn, year, place in located if date.year in (None, year) and place in date.places]


def next_turn_on(world: World[Any], typed: str, first: int) -> int:
    """The soonest turn from `first` on that a typed date means; or, if they are all past, the last of them."""
    if found := _TURN.fullmatch(slug(typed)):
        return int(found[1])
    if (calendar := calendar_of(world)) is None:
        raise Refusal("These rules have no calendar. Give a turn.")
    date, this_year = read(calendar, typed), calendar.locate(first)[0]
    years = (this_year, this_year + 1) if date.year is None else (date.year,)
    turns = [calendar.turn_at(year, place) for year in years for place in date.places]
    return next((turn for turn in turns if turn >= first), turns[-1])


def is_now(world: World[Any], name: str) -> bool:
    """Whether the turn being played, or next to be, lies in the month, season or festival of this name."""
    if (calendar := calendar_of(world)) is None:
        return False
    now = calendar.month(world.now), calendar.season(world.now), *calendar.festivals_in(world.now)
    return bool({slug(name), "autumn" if slug(name) == "fall" else None} & {slug(each) for each in now if each})


def read_date(world: World[Any], calendar: Calendar, sheet: Form) -> None:
    """A sheet's calendar, and the `turn` and `date` to be played next."""
    world.turn = sheet["turn"].number(1, low=1, high=100_000) - 1
    read_calendar(calendar, sheet, world.now, sheet["date"])


def read_calendar(calendar: Calendar, sheet: Form, now: int, date: Form) -> None:
    """Change what the sheet gives. Unless it gives a `date`, turn `now` keeps its year and its place in it."""
    year, place = calendar.locate(now)
    if sheet["months"]:
        _read_months(calendar, sheet["months"])
    elif calendar.unit != "year" and set(ENGLISH.split()) & set(date.text("").title().replace(",", " ").split()):
        calendar.months = calendar.months if set(ENGLISH.split()) & set(calendar.months) else ENGLISH.split()
    if sheet["seasons"]:
        calendar.seasons = {name: day.month for name, day in _read_days(calendar, sheet["seasons"]).items()}
    if sheet["festivals"]:
        calendar.festivals = _read_days(calendar, sheet["festivals"])
    for name, month in [*calendar.seasons.items(), *((name, day.month) for name, day in calendar.festivals.items())]:
        if month > len(calendar.months):
            sheet["months"].fail(f"{name} lies in month {month}, which would be gone. Move it, or take it out.")
    for key in ERA_KEYS:
        if sheet[key]:
            setattr(calendar, key, "" if sheet[key].says("none", "") else _name(sheet[key], sheet[key].text()))
    # With `era: BC`, a bare year is one of that era.
    counts_down = _era(calendar.era) in ERAS_AFTER
    if counts_down:
        _adopt_era(calendar, calendar.era)
    if date:
        with date.blamed():
            year, place = _read_today(calendar, date.text(), now)
    year = 1 - year if counts_down and year > 0 else year
    calendar.set_date(now, year, min(place, calendar.turns_a_year - 1))


def _read_today(calendar: Calendar, text: str, now: int) -> tuple[int, int]:
    date = read(calendar, text, any_era=True) if re.search(r"\d", text) else Date(None, [])
    if date.year is None or (calendar.unit == "month" and len(date.places) > 1):
        wanted = "a month and a year" if calendar.months else "a year"
        raise Refusal(f"Cannot read the date '{text}'. Write {wanted}, as in '{calendar.date(now)}'.")
    if _era(date.era) not in ("", _era(calendar.era), _era(calendar.era_before)):
        _adopt_era(calendar, date.era)
    return date.year, date.places[0]


def _adopt_era(calendar: Calendar, era: str) -> None:
    if after := ERAS_AFTER.get(_era(era)):
        calendar.era, calendar.era_before = after if calendar.era in ("", era) else calendar.era, era
    else:
        calendar.era = era


def _read_months(calendar: Calendar, form: Form) -> None:
    months = [_name(month, month.text()) for month in form.entries()]
    if len(months) > WEEKS:
        form.fail(f"A year can have at most {WEEKS} months.")
    for place, month in enumerate(months):
        if slug(month) in map(slug, months[:place]):
            form.fail(f"Two months are called '{month}'.")
    calendar.months = months or (calendar.months if calendar.unit == "month" else [])


def _read_days(calendar: Calendar, form: Form) -> dict[str, Festival]:
    """Each is `name: 15 Rova`, `name: Rova` or `name: after Rova`, on a line of its own or between commas."""
    if isinstance(form.value, str):
        pairs = [(*entry.text().rpartition(":")[::2], entry) for entry in form.entries()]
    else:
        pairs = [(name, entry.text(""), entry) for name, entry in form.named_entries()]
    days = {}
    for name, text, entry in pairs:
        name, text = name.strip(), text.strip()
        if not calendar.months:
            entry.fail("The calendar needs its months first.")
        if not (name and text):
            entry.fail(
                f"Give '{name or text}' as a name, a colon and its date, as in 'Harvest: {calendar.months[-1]}'."
            )
        with entry.blamed():
            days[_name(entry, name)] = _read_day(calendar, text)
    return days


def _read_day(calendar: Calendar, text: str) -> Festival:
    if text.lower().startswith("after "):
        return Festival(_month(calendar, text[6:]))
    if slug(text) not in map(slug, calendar.months):
        if day := _DAY.match(text):
            return Festival(_month(calendar, text[day.end() :]), int(day[1]))
        if day := re.search(r" (\d{1,2})(?:st|nd|rd|th)?$", text):
            return Festival(_month(calendar, text[: day.start()]), int(day[1]))
    return Festival(_month(calendar, text), 1)


def _name(form: Form, text: str) -> str:
    if not 0 < len(text.strip()) <= LONGEST_NAME:
        form.fail(f"A name in the calendar must be from 1 to {LONGEST_NAME} characters long.")
    return text.strip()
