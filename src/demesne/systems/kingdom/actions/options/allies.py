"""Pacts in war: attacking a partner, and what allies ask of each other."""

from collections.abc import Iterator
from typing import Annotated

from demesne.engine.fields import flag
from demesne.engine.lines import NOTABLE
from demesne.engine.turn import Turn
from demesne.systems.kingdom.actions.base import AnyTime, GmTool, Realm
from demesne.systems.kingdom.actions.options.base import OptionalAction
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.rules.diplomacy import gain_renown
from demesne.systems.kingdom.rules.options import pacts
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.tables import LOYALTY


class AtWar(OptionalAction, AnyTime, frozen=True):
    ruling = "pacts_at_war"
    neighbour: Realm


class AttackPartner(AtWar, frozen=True):
    """Attack a realm where you have an embassy or a pact. It brings Infamy, and Unrest unless Loyalty holds."""

    menu_heading = "Foreign"

    def obstacle(self, kingdom: Kingdom) -> str | None:
        realm = kingdom.neighbours[self.neighbour]
        return f"Nothing binds the kingdom to {realm.name}." if realm.relation == "none" else None

    def warnings(self, kingdom: Kingdom) -> Iterator[str]:
        if dice := pacts.BETRAYALS.get(kingdom.neighbours[self.neighbour].relation):
            yield f"Infamy and Unrest each rise by {dice[0]}, or by {dice[1]} if a Loyalty check fails."
        else:
            yield "Infamy rises by 1, and so does Unrest if a Loyalty check fails."

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        pacts.attack_partner(kingdom, turn, self.neighbour)


class WithAlly(AtWar, GmTool, frozen=True):
    menu_heading = GmTool.menu_heading

    def obstacle(self, kingdom: Kingdom) -> str | None:
        realm = kingdom.neighbours[self.neighbour]
        return None if realm.relation == "alliance" else f"{realm.name} is no ally."


class AllyAttacks(WithAlly, frozen=True):
    """An ally attacks the kingdom, whose leaders may then end every pact with it at no cost."""

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        realm = kingdom.neighbours[self.neighbour]
        turn.highlight(f"{realm.name} turns on its ally, {kingdom.name}.")
        if turn.confirm("pacts_end", f"End every pact with {realm.name}? It costs no Unrest."):
            pacts.fall_back(kingdom, realm, "none")
            turn.tell(f"All relations with {realm.name} are broken off.")


class StationAlly(WithAlly, frozen=True):
    """An ally's army is stationed in the kingdom: a Loyalty check or Unrest +1d2, unless it was called for."""

    called: Annotated[bool, flag("Was it called to the kingdom's defence?")] = False

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        turn.tell(f"An army of {kingdom.neighbours[self.neighbour].name} is stationed in {kingdom.name}.")
        if not (self.called or check(kingdom, turn, LOYALTY, purpose="for foreign troops").passed):
            kingdom.stir(turn.roll("1d2", "Unrest"))


class IgnoreAlly(WithAlly, frozen=True):
    """The kingdom has ignored an ally's call for help: Infamy +1d4."""

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        turn.highlight(f"{kingdom.neighbours[self.neighbour].name} calls for help, and none comes.", NOTABLE)
        gain_renown(kingdom, "infamy", turn.roll("1d4", "Infamy"))
