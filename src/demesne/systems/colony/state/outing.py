"""A trip that is under way, and what earlier trips have left behind."""

from msgspec import Struct

from demesne.systems.colony.tables import Count, Positive


class Outing(Struct, kw_only=True):
    days: Positive  # that it has food for
    food: Count  # which fills slots until it is home
    hex: str
    day: Count = 0  # days gone
    units: list[Count] = []  # the hit points left to each
    treasure: Count = 0
    # Its course.
    stops: list[str] = []  # the hexes that it is making for, in order
    goal: str = ""  # a site
    wandering: bool = False  # any fresh ground will do, so it cannot be lost
    searching: bool = False  # it was sent to search, and not to a site
    homeward: bool = False
    # What the days so far do to its rolls.
    fatigue: Count = 0  # off every roll
    resting: bool = False  # its last action was a rest
    vigour: Count = 0  # on the next travel roll
    bearings: Count = 0  # on the next navigation roll
    # Its story.
    latest: list[str] = []  # what happened on the last day that the players led
    tale: list[str] = []
    feats: list[str] = []  # each follows "The company"


class Searched(Struct, frozen=True):
    finds: Count
    turn: int  # of the latest
