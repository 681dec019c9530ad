"""What the charter's actions have in common: a price in RU, and the things they choose among."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from demesne.engine.actions import Action
from demesne.engine.fields import choice
from demesne.engine.turn import Turn
from demesne.errors import Refusal
from demesne.systems.charter import projects
from demesne.systems.charter.land import called
from demesne.systems.charter.moments import PROJECTS
from demesne.systems.charter.state import Charter, Plan

Chosen = Mapping[str, Any]


class Order(Action[Charter], frozen=True):
    def price(self, charter: Charter) -> int:
        return 0

    def obstacle(self, charter: Charter) -> str | None:
        """Why it cannot be done at all. Not even the GM overrules this."""
        return None

    def objection(self, charter: Charter) -> str | None:
        """Why the rules forbid it, price aside."""
        return None

    def carry_out(self, charter: Charter, turn: Turn) -> None:
        raise NotImplementedError

    def cost(self, domain: Charter) -> Mapping[str, int]:
        price = self.price(domain)
        return {"RU": price} if price else {}

    def refusal(self, domain: Charter) -> str | None:
        if reason := self.obstacle(domain) or self.objection(domain):
            return reason
        price, stock = self.price(domain), domain.resource_units
        return f"That costs {price} RU, and the charter has {stock}." if price > stock else None

    def apply(self, domain: Charter, turn: Turn) -> None:
        if obstacle := self.obstacle(domain):
            raise Refusal(obstacle)
        domain.spend(self.price(domain))
        self.carry_out(domain, turn)


class Undertaking(Order, frozen=True):
    """A basic or an advanced project."""

    windows: ClassVar[tuple[str, ...]] = (PROJECTS,)

    def plan(self, charter: Charter, turn: Turn) -> Plan:
        raise NotImplementedError

    def carry_out(self, charter: Charter, turn: Turn) -> None:
        projects.choose(charter, turn, self.plan(charter, turn))


class GmTool(Order, frozen=True):
    gm_only: ClassVar[bool] = True


def held_hexes(charter: Charter, chosen: Chosen) -> dict[str, str]:
    return {name: called(charter, name) for name in charter.territory}


def scouted_hexes(charter: Charter, chosen: Chosen) -> dict[str, str]:
    return {name: called(charter, name) for name, hex in charter.hexes.items() if hex.scouted}


HeldHex = Annotated[str, choice("Which hex", held_hexes, "hex")]
KnownHex = Annotated[str, choice("Which hex", scouted_hexes, "hex")]
