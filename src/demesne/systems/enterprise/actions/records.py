"""How the referee puts planets, owners, rivals and going concerns on record."""

from typing import Annotated, ClassVar, get_args

from msgspec import structs

from demesne.engine.fields import amount, choice, words
from demesne.engine.state import free_id
from demesne.engine.turn import Turn
from demesne.engine.typed import listed
from demesne.errors import Refusal
from demesne.systems.enterprise.actions.order import (
    AtLevel,
    Chosen,
    GmTool,
    Name,
    named,
    owner_names,
    planet_names,
)
from demesne.systems.enterprise.actions.owners import Found
from demesne.systems.enterprise.planets import HIGHEST_POPULATION, MOST_INHABITANTS, Focus, Planet, charted
from demesne.systems.enterprise.state import Enterprise, Owner, Rival
from demesne.systems.enterprise.tables import cr

SKILLS = {"none": "No expertise"} | {str(level): f"Administration {level}" for level in range(10)}


class Chart(GmTool, frozen=True):
    """Add a planet, from its UWP or from plain figures; or change the one of that name."""

    lasting = True

    name: Name
    uwp: Annotated[str, words("Its profile, such as A788899-C")] = ""
    pbg: Annotated[str, words("Its PBG, whose first digit multiplies the population")] = ""
    hex: Annotated[str, words("Its hex, such as 0102")] = ""
    population: Annotated[int | None, amount("Its population level", 0, HIGHEST_POPULATION)] = None
    inhabitants: Annotated[int | None, amount("How many people, exactly", 0, MOST_INHABITANTS)] = None
    tech_level: Annotated[int | None, amount("Its tech level")] = None
    codes: Annotated[str, words("Any of Ag, Na, In, Ni, Ri and Po, or none")] = ""
    focus: Annotated[str, choice("The focus of its economy", get_args(Focus))] = ""

    def planet(self, enterprise: Enterprise) -> tuple[str, Planet]:
        planets, figures = enterprise.sector.planets, structs.asdict(self)
        id = named(figures.pop("name"), planets) or free_id(self.name, planets)
        return id, charted(planets.get(id, Planet(name=self.name)), **figures)

    def obstacle(self, enterprise: Enterprise) -> str | None:
        try:
            id, planet = self.planet(enterprise)
        except Refusal as refusal:
            return str(refusal)
        for each in enterprise.sector.domains.values():
            if id in each.sites and planet.unknown(as_headquarters=id == each.sites[0]):
                return f"{each.name} is on {planet.name}, so its figures must stay known."
        return None

    def carry_out(self, enterprise: Enterprise, turn: Turn) -> None:
        id, planet = self.planet(enterprise)
        enterprise.sector.planets[id] = planet
        people = "population unknown" if planet.inhabitants is None else f"{planet.inhabitants:,} people"
        tech_level = f"tech level {'unknown' if planet.tech_level is None else planet.tech_level}"
        turn.tell(f"{planet.name} is charted: {', '.join([people, tech_level, *planet.codes])}.")


class RecordOwner(GmTool, frozen=True):
    """Add an owner, or change the one of that name."""

    name: Annotated[str, words("Their name")]
    purse: Annotated[int | None, amount("Their credits")] = None
    administration: Annotated[str, choice("Their Administration skill", SKILLS)] = ""
    side: Annotated[str, choice("Who decides for them", ("players", "gm", "steward"))] = ""

    def carry_out(self, enterprise: Enterprise, turn: Turn) -> None:
        sector = enterprise.sector
        id = named(self.name, sector.owners) or free_id(self.name, sector.owners)
        owner = sector.owners.setdefault(id, Owner(name=self.name))
        if self.purse is not None:
            owner.purse = self.purse
        if self.administration:
            owner.administration = None if self.administration == "none" else int(self.administration)
        if self.side:
            owner.side = self.side
            for theirs in (each for each in sector.domains.values() if each.controller == id):
                theirs.owner = self.side
        turn.tell(f"{owner.name} has {cr(owner.purse)} and {owner.expertise}.")


class RecordEnterprise(Found, frozen=True):
    """Put on record an enterprise that already exists. It costs nothing, and can be of any level."""

    gm_only: ClassVar[bool] = True
    owner: Annotated[str, choice("Who owns it, if not this one's owner", owner_names)] = ""

    def price(self, enterprise: Enterprise) -> int:
        return 0

    def objection(self, enterprise: Enterprise) -> str | None:
        return None


class AddRival(GmTool, frozen=True):
    """Add a competitor that never rolls. Name it again to change its level or add a planet."""

    lasting = True

    name: Name
    level: AtLevel
    planet: Annotated[str, choice("Where, if not at this enterprise's headquarters", planet_names)] = ""
    field: Annotated[str, words("Its line of business, if not this enterprise's")] = ""

    def carry_out(self, enterprise: Enterprise, turn: Turn) -> None:
        sector = enterprise.sector
        id = named(self.name, sector.rivals) or free_id(self.name, sector.rivals)
        planet = self.planet or enterprise.sites[0]
        rival = sector.rivals.setdefault(id, Rival(name=self.name, field=enterprise.field, level=0, sites=[planet]))
        rival.level, rival.field = self.level, self.field or rival.field
        if self.planet and self.planet not in rival.sites:
            rival.sites.append(self.planet)
        places = listed(sector.planets[name].name for name in rival.sites)
        turn.tell(f"{rival.name} is in {rival.field} on {places}, at level {rival.level}.")


def rival_names(enterprise: Enterprise, chosen: Chosen) -> dict[str, str]:
    return {name: rival.name for name, rival in enterprise.sector.rivals.items()}


class RemoveRival(GmTool, frozen=True):
    """Put a competitor that never rolls out of business."""

    rival: Annotated[str, choice("Which rival", rival_names)]

    def carry_out(self, enterprise: Enterprise, turn: Turn) -> None:
        turn.tell(f"{enterprise.sector.rivals.pop(self.rival).name} is out of business.")
