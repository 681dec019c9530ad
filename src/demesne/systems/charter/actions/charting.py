"""The GM's map."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import structs

from demesne.engine.fields import NONE, Chosen, Field, choice, flag
from demesne.engine.kit.amendments import amended
from demesne.engine.kit.maps import actions as kit
from demesne.engine.kit.maps import grid
from demesne.engine.kit.maps.fields import Note, PlaceName, Secret
from demesne.engine.kit.maps.renumbering import Renumbering
from demesne.engine.state import GM
from demesne.engine.turn import Turn
from demesne.engine.typed import a, listed, titled
from demesne.errors import Refusal
from demesne.systems.charter.rules import land
from demesne.systems.charter.state import Charter, Hex
from demesne.systems.charter.tables import TERRAINS


def unmapped_hexes(charter: Charter, chosen: Chosen) -> dict[str, str]:
    return {name: land.called(charter, name) for name in charter.territory if not charter.atlas.layout.position(name)}


class Chart(kit.Painting, frozen=True):
    """Put hexes on the map, or repaint them. A hex stays a secret until it is scouted."""

    terrain: Annotated[str, choice("Its terrain", TERRAINS)] = ""
    scouted: Annotated[bool | None, flag("The party has scouted it")] = None
    threat: Annotated[bool | None, flag("It holds a threat")] = None
    name: PlaceName = ""
    note: Note = ""
    secret: Secret = ""
    realm: Annotated[str, Field("text", "The foreign power whose land it is, or none", empty=NONE)] = ""
    was: Annotated[str, choice("The claimed hex off the map that this is", unmapped_hexes)] = ""

    @classmethod
    def today(cls, charter: Charter, chosen: Chosen) -> Mapping[str, object]:
        name = charter.atlas.layout.named(chosen.get("hex", "")) or ""
        hex = charter.hexes.get(name)
        return {**structs.asdict(hex), **kit.written(charter.atlas, name)} if hex else {}

    def check(self, charter: Charter) -> None:
        if self.was and len(self.named(charter)) > 1:
            raise Refusal("A claimed hex has one place on the map.")
        super().check(charter)

    def conflict(self, charter: Charter, name: str) -> str | None:
        held = name in charter.territory or any(plan.hex == name for plan in charter.month.plans)
        if held and self.was:
            return f"{name} is claimed already."
        if not (held or self.was):
            return None
        if self.scouted is False:
            return f"The charter holds {name}, and a claimed hex is always scouted."
        if self.realm.lower() not in ("", NONE) and self.realm != charter.atlas.realms.get(name):
            return f"The charter holds {name}, so it is no foreign land. `lose_hex` gives it up."
        if self.terrain and charter.hexes[self.was or name].terrain not in ("", self.terrain):
            for kind in charter.holdings.at[self.was or name]:
                row = charter.tables.projects.get(kind)
                if row and row.terrain and self.terrain not in row.terrain:
                    return f"{name} has {a(titled(kind))}, which needs {listed(row.terrain, 'or')}."
        return None

    def warnings(self, charter: Charter) -> Iterator[str]:
        if self.refusal(charter):
            return
        yield from super().warnings(charter)
        old = {name: charter.hexes.get(name, Hex(scouted=False)) for name in self.painted(charter)}
        if self.was:
            ((name, hex),) = old.items()
            terrain = self.terrain or charter.hexes[self.was].terrain
            if terrain and hex.terrain not in ("", terrain):
                yield f"{name} was charted as {hex.terrain}, and becomes {terrain}."
            if hex.threat and self.threat is None:
                yield f"This takes the threat off {name}."
        elif self.threat is False and not (self.terrain or self.scouted):
            for name in [name for name, hex in old.items() if not (hex.terrain or hex.scouted)][:1]:
                yield f"Until {name} has a terrain, scouting it may still turn up a threat."

    def carry_out(self, charter: Charter, turn: Turn) -> None:
        names = self.painted(charter)
        if self.was:
            land.put_on_map(charter, self.was, names[0])
        for name in names:
            hex = charter.hexes.get(name, Hex(scouted=False))
            charter.hexes[name] = amended(hex, terrain=self.terrain, scouted=self.scouted, threat=self.threat)
            kit.write(charter.atlas, name, self.realm, name=self.name, note=self.note, secret=self.secret)
        is_news = self != Chart(self.hex, secret=self.secret)  # a secret note is not announced
        seen = [name for name in names if charter.hexes[name].scouted and is_news]
        told = set(seen)
        for some, audience in ((seen, ""), ([name for name in names if name not in told], GM)):
            if len(some) == 1:
                hex = charter.hexes[some[0]]
                facts = listed([hex.terrain or "no terrain", "a threat" if hex.threat else "no threat"])
                turn.tell(f"{some[0]} is charted, with {facts}.", to=audience)
            elif some:
                turn.tell(f"The GM charts {kit.some_of(some)}.", to=audience)


class SetGrid(grid.SetGrid, frozen=True):
    """Make the map's hexes lie, and be numbered, like those of your own."""

    def in_play(self, charter: Charter) -> list[str]:
        return [*charter.territory, *(plan.hex for plan in charter.month.plans)]

    def rename(self, charter: Charter, renamed: Renumbering) -> None:
        charter.hexes = {renamed(name): hex for name, hex in charter.hexes.items()}
        charter.territory = {renamed(name): since for name, since in charter.territory.items()}
        for town in charter.settlements.values():
            town.hex = renamed(town.hex)
        for project in charter.projects.values():
            project.hex = renamed(project.hex)
        for plan in charter.month.plans:
            plan.hex = renamed(plan.hex)
        charter.invalidate_totals()


MAP_ACTIONS = (Chart, kit.DrawPath, kit.ErasePath, kit.PlaceMarker, kit.RemoveMarker, SetGrid)
