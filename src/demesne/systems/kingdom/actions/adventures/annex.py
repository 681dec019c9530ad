"""Annexation by the GM's grant. The rule is ours."""

from collections.abc import Iterator
from typing import Annotated

from demesne.engine.effects import as_known
from demesne.engine.fields import by_name, flag
from demesne.engine.kit.grants import HEADING, Reason, with_reason
from demesne.engine.kit.hexes import reach
from demesne.engine.lines import HISTORIC
from demesne.engine.turn import Turn
from demesne.engine.typed import listed
from demesne.errors import Refusal
from demesne.systems.kingdom.actions.adventures.gains import Armies, Bp, Hexes, Improvements, Towns, read_gains
from demesne.systems.kingdom.actions.base import GmTool
from demesne.systems.kingdom.derived.geography import mapped, neighbours, partly_unmapped
from demesne.systems.kingdom.derived.scores import consumption, control_dc
from demesne.systems.kingdom.rules.options import annexation, subjugation
from demesne.systems.kingdom.state import Kingdom

HEXES_AN_UNREST = 5


class Joining(GmTool, frozen=True):
    """Something that brings land in."""

    previewed = True

    def gains(self, kingdom: Kingdom) -> annexation.Gains:
        raise NotImplementedError

    def obstacle(self, kingdom: Kingdom) -> str | None:
        try:
            self.gains(kingdom)
        except Refusal as refusal:
            return str(refusal)
        return None

    def warnings(self, kingdom: Kingdom) -> Iterator[str]:
        if self.obstacle(kingdom) or not kingdom.territory or partly_unmapped(kingdom):
            return
        hexes = self.gains(kingdom).hexes
        if not all(map(mapped, hexes)):
            yield "With hexes off the map, Demesne can no longer tell what lies next to the kingdom."
            return
        joined = reach(list(kingdom.territory), lambda name: neighbours(kingdom, name), {*kingdom.territory, *hexes})
        if apart := [name for name in hexes if name not in joined]:
            yield f"This does not touch the kingdom: {listed(apart)}."

    def tell_burden(self, kingdom: Kingdom, turn: Turn, before: tuple[int, int]) -> None:
        (dc, due), (old_dc, old_due) = burden(kingdom), before
        if (dc, due) == before:
            turn.tell(f"The Control DC stays {dc}, and Consumption {due}.")
        else:
            turn.tell(f"The Control DC is now {dc} (it was {old_dc}), and Consumption {due} (it was {old_due}).")


def burden(kingdom: Kingdom) -> tuple[int, int]:
    with as_known(kingdom):
        return control_dc(kingdom), consumption(kingdom)


class Annex(Joining, frozen=True):
    """Hexes, settlements, BP and armies join at once, for nothing. Unless willing, they bring Unrest and checks."""

    menu_heading = HEADING
    hexes: Hexes
    settlements: Towns = ""
    improvements: Improvements = ""
    armies: Armies = ""
    bp: Bp = 0
    willing: Annotated[bool, flag("They join willingly")] = False
    neighbour: Annotated[str, by_name("The neighbour that loses them, if any", lambda k: k.neighbours)] = ""
    reason: Reason = ""

    def gains(self, kingdom: Kingdom) -> annexation.Gains:
        found = read_gains(kingdom, self.hexes, self.settlements, self.improvements, self.armies, self.bp)
        if not any(found):
            raise Refusal("Say what joins: hexes, armies or BP.")
        return found

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        joining, before, towns = self.gains(kingdom), burden(kingdom), set(kingdom.towns)
        size, loser = len(joining.hexes), kingdom.neighbours.get(self.neighbour)
        what = annexation.take_in(kingdom, joining, self.neighbour) + (f" from {loser.name}" if loser else "")
        conquered = bool(size or joining.towns) and not self.willing  # BP and armies alone have nobody to hold down
        verb = "annexes" if conquered else "welcomes" if self.willing else "gains"
        turn.highlight(with_reason(f"{kingdom.name} {verb} {what}", self.reason), HISTORIC)
        self.tell_burden(kingdom, turn, before)
        if conquered:
            kingdom.stir(max(1, size // HEXES_AN_UNREST))
            name = next((town.name for town in kingdom.towns.values() if town.id not in towns), "the annexed land")
            subjugation.begin(kingdom, turn, name, size)
