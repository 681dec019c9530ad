"""The corporation, and the ships that sail between it and its colonies."""

from typing import Literal

from msgspec import Struct, field

from demesne.systems.colony.tables import Count, Positive, Quality

Goods = Literal["officers", "settlers", "mercenaries", "food", "materials", "mules", "equipment", "treasure"]
Market = Literal["food", "materials", "population"]


class Corporation(Struct, kw_only=True):
    name: str
    wealth: int
    experience: Count = 0
    level: Positive = 1
    modifiers: dict[Market, int] = field(default_factory=lambda: {"food": 0, "materials": 0, "population": 0})
    points: Count = 0  # from levels, and not yet put into a modifier


class Lot(Struct, frozen=True):
    """Goods or people, on order or in a hold."""

    goods: Goods
    amount: Count
    quality: Quality = "average"
    kind: str = ""  # an officer's calling, a sort of mercenary, or the name of a piece of equipment
    rarity: int = 0
    pounds: Count = 0  # of one piece of equipment


class Fate(Struct, frozen=True):
    """How a voyage goes. Only the GM knows it before the ship is due."""

    weeks: int
    raids: Count = 0
    wrecked: bool = False

    @property
    def lost(self) -> bool:
        return self.wrecked or self.raids > 1


class Voyage(Struct, kw_only=True):
    bound: Literal["out", "home"]
    left: int  # the week
    distance: str
    cargo: list[Lot] = []
    shortcut: int = 0  # weeks
    delay: int = 0
    founds: str = ""  # the name of the colony that it is to found
    fate: Fate | None = None  # None until rolled
    ship: str = ""  # its name
    character: str = ""


class Venture(Struct, frozen=True):
    """A further colony, for a ship to found."""

    name: str
    distance: str
