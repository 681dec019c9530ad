"""Names for turns that are a month long."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from demesne.engine.form import Form
from demesne.engine.state import World
from demesne.engine.typed import whole_number
from demesne.errors import Refusal, lookup

ENGLISH = "January February March April May June July August September October November December"


class Calendar(Struct, kw_only=True):
    months: Annotated[list[str], Meta(min_length=1)]
    first_month: int = 1  # of turn 1
    first_year: int = 1

    def date(self, turn: int) -> str:
        years, month = divmod(self.first_month + turn - 2, len(self.months))
        return f"{self.months[month]} {self.first_year + years}"


def read_date(world: World[Any], calendar: Calendar, sheet: Form) -> None:
    """A sheet's `months`, and the `turn` and `date` to be played next."""
    world.turn = sheet["turn"].number(1, low=1, high=100_000) - 1
    months = calendar.months = [month.text() for month in sheet["months"].entries()] or calendar.months
    if not sheet["date"]:
        return
    text = sheet["date"].text()
    with sheet["date"].blamed():
        if found := re.fullmatch(r"(\d{3,6})[-/.](\d{1,2})(?:[-/.]\d{1,2})?", text):
            year, month = int(found[1]), whole_number(found[2], "The month", 1, len(months)) - 1
        elif found := re.fullmatch(r"(?:\d{1,2} )?(\D+?),? (\d{1,6})(?: ?[A-Za-z]+)?", text):
            if found[1].title() in ENGLISH.split() and not sheet["months"]:
                months = calendar.months = ENGLISH.split()
            year, month = int(found[2]), months.index(lookup(found[1], months, "month"))
        else:
            example = calendar.date(world.now)
            raise Refusal(f"Cannot read the date '{text}'. Write a month and a year, as in '{example}' or '4715-04'.")
    calendar.first_year, first = divmod(year * len(months) + month - world.turn, len(months))
    calendar.first_month = first + 1
