"""Edict step 6: armies, as far as they are upkeep. Battles are fought at the table."""

from collections.abc import Mapping
from typing import Annotated

from demesne.engine.fields import Chosen, amount, by_name, choice, flag, words
from demesne.engine.lines import NOTABLE
from demesne.engine.state import free_id
from demesne.engine.turn import Turn
from demesne.engine.typed import a
from demesne.systems.kingdom.actions.base import GmTool, KingdomAction
from demesne.systems.kingdom.derived.holdings import built, holdings
from demesne.systems.kingdom.rules import missing_facts
from demesne.systems.kingdom.state import Army, Kingdom
from demesne.systems.kingdom.tables import SCORES, TABLES

QUARTERS = ("watchtower", "barracks", "castle", "garrison")  # each can hold whatever those before it can

OurArmy = Annotated[str, by_name("Which army", lambda kingdom: kingdom.armies)]
ArmyName = Annotated[str, words("The army's name")]
ArmySize = Annotated[str, choice("Its size", list(TABLES.army_sizes))]
Rating = Annotated[int, amount("Its ACR", 1, 50)]
Equipment = Annotated[int, amount("Extra Consumption for its equipment", 0, 1000)]
Outlay = Annotated[int, amount("BP that the GM asks for it")]


def quarters_objection(kingdom: Kingdom, size: str, but: str = "") -> str | None:
    """Each reserve army needs a building of its own, large enough."""
    sizes = [army.size for name, army in kingdom.armies.items() if not (army.deployed or army.hired or name == but)]
    needs = [kingdom.tables.army_sizes[each].quarters for each in [*sizes, size]]
    if not needs[-1]:
        return f"{a(size, capital=True)} army is too large for any quarters, and must be deployed."
    for rank in range(QUARTERS.index(needs[-1]) + 1):
        large_enough = QUARTERS[rank:]
        unsure = any(missing_facts.unsure_of(kingdom.towns.values(), kind) for kind in large_enough)
        towers = holdings(kingdom)["working:watchtower"] if rank == 0 else 0
        if sum(need in large_enough for need in needs) > built(kingdom, *large_enough) + towers and not unsure:
            return f"In reserve, it needs a free {kingdom.tables.names[needs[-1]]} or better."
    return None


class ArmyAction(KingdomAction, frozen=True):
    menu_heading = "Armies"


class RaiseArmy(ArmyAction, frozen=True):
    """Raise an army. Deployed, it costs its Consumption every week; in reserve, once a turn."""

    name: ArmyName
    size: ArmySize
    acr: Rating
    equipment: Equipment = 0
    deployed: Annotated[bool, flag("Deploy it at once?")] = False
    bp: Outlay = 0

    def price(self, kingdom: Kingdom) -> int:
        return self.bp

    def allowance(self, kingdom: Kingdom) -> str:
        return "settlements"

    def objection(self, kingdom: Kingdom) -> str | None:
        return None if self.deployed else quarters_objection(kingdom, self.size)

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        army = Army(name=self.name, size=self.size, acr=self.acr, equipment=self.equipment, deployed=self.deployed)
        kingdom.armies[free_id(self.name, kingdom.armies)] = army
        turn.highlight(f"An army is raised: {self.name}.", NOTABLE)


class RefitArmy(ArmyAction, frozen=True):
    """Enlarge, equip or restore an army."""

    army: OurArmy
    size: ArmySize = ""
    acr: Annotated[int | None, amount("Its new ACR", 1, 50)] = None
    equipment: Annotated[int | None, amount("Extra Consumption for its equipment", 0, 1000)] = None
    bp: Outlay = 0

    @classmethod
    def today(cls, kingdom: Kingdom, chosen: Chosen) -> Mapping[str, object]:
        army = kingdom.armies[chosen["army"]]
        return {"size": army.size, "acr": army.acr, "equipment": army.equipment}

    def price(self, kingdom: Kingdom) -> int:
        return self.bp

    def allowance(self, kingdom: Kingdom) -> str:
        return "settlements"

    def objection(self, kingdom: Kingdom) -> str | None:
        army = kingdom.armies[self.army]
        return None if army.deployed or army.hired else quarters_objection(kingdom, self.size or army.size, self.army)

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        army = kingdom.armies[self.army]
        army.size, army.acr = self.size or army.size, self.acr or army.acr
        army.equipment = army.equipment if self.equipment is None else self.equipment
        turn.tell(f"An army is refitted: {army.name}.")


class Deploy(ArmyAction, frozen=True):
    """Send an army into the field, or bring it back into reserve."""

    army: OurArmy
    deployed: Annotated[bool, flag("Into the field?")] = True

    def objection(self, kingdom: Kingdom) -> str | None:
        army = kingdom.armies[self.army]
        return None if self.deployed or army.hired else quarters_objection(kingdom, army.size, self.army)

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        army = kingdom.armies[self.army]
        army.deployed = self.deployed
        turn.tell(f"{'Into the field' if self.deployed else 'Back to quarters'}: {army.name}.")


class Disband(ArmyAction, frozen=True):
    """Send an army home for good."""

    army: OurArmy

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        turn.tell(f"Paid off and sent home: {kingdom.armies.pop(self.army).name}.")


class ArmyDefeated(GmTool, frozen=True):
    """Record a defeat, which lowers the kingdom's scores by the army's size."""

    army: OurArmy
    destroyed: Annotated[bool, flag("Is the army gone?")] = False

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        army = kingdom.armies.pop(self.army) if self.destroyed else kingdom.armies[self.army]
        turn.source = f"Defeat of {army.name}"
        turn.highlight(f"Bad news from the field: the defeat of {army.name}.")
        for score in SCORES:
            if loss := getattr(kingdom.tables.army_sizes[army.size], score):
                turn.affect(score, loss)
