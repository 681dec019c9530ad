"""The small records that a settlement and its world are made of."""

from typing import Literal

from msgspec import Struct

from demesne.systems.settlement.tables import Count, Percent, Positive

Stance = Literal["peaceful", "raider", "conqueror"]
Focus = Literal["mining", "trade", "defense"]
Vigilance = Literal["never", "after_invasion", "after_attack", "always"]


class DeclaredOrder(Struct, frozen=True, gc=False, omit_defaults=True):
    """An action that has been declared, and waits for its step of the week."""

    action: str
    subject: str = ""  # the item, form of connection, field or stat that it is about
    target: str = ""
    stat: str = ""  # which of two to roll; if empty, the better
    amount: Count = 0  # of stock to sell; if 0, all of it
    gp: Count = 0  # set aside for it, and paid when it is carried out


class StandingOrders(Struct, kw_only=True):
    stance: Stance = "peaceful"
    focus: Focus = "mining"
    defend: Vigilance = "after_invasion"
    reserve: Count = 200
    recover_below: Percent = 96
    sell_at: Count = 1000


class Project(Struct, gc=False):
    cost: Positive
    dc: Positive
    progress: Count = 0
    began: int = 0  # the week
    prepaid: bool = False


class Holding(Struct, gc=False):
    cost: Count
    since: int  # the week in which it was finished


class Threat(Struct, frozen=True):
    """An attack that the GM has ordered for someone with no sheet."""

    action: Literal["raid", "invade"]
    bonus: int
    week: int


class Outsider(Struct, kw_only=True):
    """A market, a lair or a neighbour that has no sheet."""

    name: str
    defense: int
    tier: Count = 1
    hostile: bool = False  # the steward attacks only those who are, and trades with the rest
    losses: Count = 0  # the population damage done to it so far
    ended: str | None = None  # how, once the GM says that it is no more


class Week(Struct, gc=False):
    """What the week's actions have done so far, which is forgotten as it ends."""

    actions: Count = 0  # how many have been declared
    surge: Count = 0  # Produce's percent
    strain: int = 0  # and its penalty on later rolls
    cuts: list[Percent] = []  # from output
    mishaps: list[str] = []  # the stat of each natural 1
