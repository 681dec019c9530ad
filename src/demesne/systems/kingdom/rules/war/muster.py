"""Making armies, and putting them on the books or on the map."""

from collections.abc import Mapping

from demesne.engine.state import free_id
from demesne.engine.stats import total
from demesne.errors import Refusal
from demesne.systems.kingdom.derived.armies import dv_parts, every_army, om_parts, stepped, weekly_parts
from demesne.systems.kingdom.state import Army, Kingdom, Rating

PRINTED = ("hp", "dv", "om", "consumption")


def acr_of(kingdom: Kingdom, cr: Rating | str, size: str) -> Rating:
    acr = stepped(cr, kingdom.tables.army_sizes[size].steps)
    if acr is None:
        raise Refusal(f"So few soldiers of CR {cr} are no army: at {size.title()} size their ACR is below 1/8.")
    return acr


def ready_made(kingdom: Kingdom, kind: str, name: str = "", size: str = "") -> Army:
    """An army of the catalogue. At another size than its own, its figures come from the formulas."""
    row = kingdom.tables.armies[kind]
    army = Army(
        name=name or row.name,
        size=size or row.size,
        acr=acr_of(kingdom, row.cr, size or row.size),
        creature=row.creature,
        alignment=row.alignment,
        hit_die=row.hit_die,
        speed=row.speed,
        ranged=row.ranged,
        tactics=list(row.tactics),
        resources={each: row.resources.count(each) for each in row.resources},
        abilities=list(row.abilities),
    )
    if army.size == row.size and kingdom.rulings.printed_armies == "as_printed":
        keep_printed(kingdom, army, {figure: getattr(row, figure) for figure in PRINTED})
    return army


def keep_printed(kingdom: Kingdom, army: Army, figures: Mapping[str, int | None]) -> None:
    """Make its full hp, DV, OM or Consumption come out as given. What it gains later is added on top."""
    unhurt = army.hp == army.full_hp
    worked_out = {
        "hp": army.full_hp,
        "dv": total(dv_parts(kingdom, army)),
        "om": total(om_parts(kingdom, army)),
        "consumption": total(weekly_parts(kingdom, army)),
    }
    for figure, given in figures.items():
        if given is not None and given != worked_out[figure]:
            army.printed[figure] = army.printed.get(figure, 0) + given - worked_out[figure]
    army.hp = army.full_hp if unhurt else min(army.hp, army.full_hp)


def enlist(kingdom: Kingdom, army: Army) -> str:
    """Make an army ours, and return its id. Unless it stands somewhere already, it starts at the capital."""
    if not army.hex and kingdom.capital:
        army.hex = kingdom.settlements[kingdom.capital].hex
    name = free_id(army.name, every_army(kingdom))
    kingdom.armies[name] = army
    return name


def place_enemy(kingdom: Kingdom, army: Army, hex: str, realm: str = "") -> str:
    """Put an enemy army, such as a `ready_made` one, on the map, and return its id."""
    army.hex, army.realm, army.deployed = hex, realm, True
    name = free_id(army.name, every_army(kingdom))
    kingdom.enemies[name] = army
    return name
