"""The sheet's armies, ours and the enemy's. Whatever is left out of a stat block is worked out."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, get_args

from demesne.engine.fields import names_of
from demesne.engine.form import Form
from demesne.errors import slug
from demesne.systems.kingdom.derived.armies import BEST_MORALE
from demesne.systems.kingdom.moving_in.council import alignment
from demesne.systems.kingdom.rules.map_entry import hex_or_cavern, put_on_map
from demesne.systems.kingdom.rules.war import muster, reading, reorganising
from demesne.systems.kingdom.state import Army, Commander, Hex, Kingdom, Rating
from demesne.systems.kingdom.tables import HitDie

T = TypeVar("T")

# fmt: off
DETAILS = (
    "size", "acr", "equipment", "deployed", "morale", "hired", "cr", "hit_die", "soldier", "kind", "creature",
    "alignment", "hp", "current_hp", "dv", "om", "consumption", "speed", "ranged", "tactics", "resources", "mount_cr",
    "abilities", "commander", "boons", "hex", "routed",
)
# fmt: on
ENEMY_DETAILS = ("realm", "aim", "spotted", "studied")
SYNONYMS = {
    **dict.fromkeys(("special", "specials", "special_abilities"), "abilities"),
    "hd": "hit_die",
    "class": "soldier",
    "type": "creature",
    "max_hp": "hp",
    "location": "hex",
}
COMMANDER_DETAILS = ("name", "cha", "level", "ranks", "leadership", "pc", "boons")


def read(kingdom: Kingdom, ours: Form, theirs: Form) -> None:
    for name, entry in ours.named_entries():
        muster.enlist(
            kingdom, _army(kingdom, name, entry.spread("kind").among(DETAILS, "detail of an army called", SYNONYMS))
        )
    for name, entry in theirs.named_entries():
        form = entry.among((*DETAILS, *ENEMY_DETAILS), "detail of an army called", SYNONYMS)
        army = _army(kingdom, name, form)
        aim: Any = form["aim"].choice(("invade", "raid", "hold"), "aim", army.aim)
        army.aim, army.spotted, army.studied = aim, form["spotted"].flag(), form["studied"].flag()
        realm = form["realm"].choice(names_of(kingdom.neighbours), "neighbour", "")
        muster.place_enemy(kingdom, army, _hex(kingdom, form["hex"]), realm)


def _army(kingdom: Kingdom, name: str, form: Form) -> Army:
    army = _soldiers(kingdom, name, form)
    army.creature, army.alignment = form["creature"].text(army.creature), alignment(form["alignment"]) or army.alignment
    army.equipment, army.morale = (
        form["equipment"].number(0, low=0),
        form["morale"].number(0, -BEST_MORALE, BEST_MORALE),
    )
    army.deployed, army.hired, army.routed = (form[each].flag() for each in ("deployed", "hired", "routed"))
    army.speed, army.ranged = form["speed"].number(army.speed, 1, 100), form["ranged"].flag(army.ranged)
    army.tactics = list(dict.fromkeys(army.tactics + _listed(kingdom, form["tactics"], reading.tactics)))
    muster.add_abilities(army, _listed(kingdom, form["abilities"], reading.abilities))
    mount_cr = _rating(form["mount_cr"]) if form["mount_cr"] else 1
    for resource, count in _listed(kingdom, form["resources"], reading.resources).items():
        reorganising.give_resource(kingdom, army, resource, count, mount_cr)
    if form["acr"]:
        army.acr = _rating(form["acr"])
    army.hp, army.hex = army.full_hp, _hex(kingdom, form["hex"]) if form["hex"] else ""
    army.commander = _commander(kingdom, form["commander"], form["boons"])
    lowest = {"hp": 1, "dv": None, "om": None, "consumption": 0}
    muster.keep_printed(kingdom, army, {figure: form[figure].number_if_given(lowest[figure]) for figure in lowest})
    army.hp = form["current_hp"].number(army.full_hp, 1, army.full_hp)
    return army


def _soldiers(kingdom: Kingdom, name: str, form: Form) -> Army:
    """A ready-made army, or one of a described soldier, or one known only by its ACR."""
    kinds, given = kingdom.tables.armies, [each for each in ("kind", "soldier", "cr", "acr") if form[each]]
    die: Any = form["hit_die"].choice(get_args(HitDie), "hit die", "", {die[1:]: die for die in get_args(HitDie)})
    kind = form["kind"].choice(
        names_of(kinds), "ready-made army", slug(name) if not given and slug(name) in kinds else ""
    )
    size = form["size"].choice(kingdom.tables.army_sizes, "army size", kinds[kind].size if kind else None)
    if kind:
        with form["size"].blamed():
            army = muster.ready_made(kingdom, kind, name, size)
    elif not given:
        form.fail(f"{name} needs a soldier's cr, or its acr, or a soldier such as fighter 2.")
    elif given[0] == "acr":
        army = Army(name=name, size=size, acr=_rating(form["acr"]))
    else:
        with form[given[0]].blamed():
            army = muster.described(kingdom, name, size, form[given[0]].text(), form["creature"].text(""))
    if form["cr"]:
        with form["cr"].blamed():
            army.acr = muster.acr_of(kingdom, _rating(form["cr"]), size)
    army.hit_die = die or army.hit_die
    army.hp = army.full_hp
    return army


def _rating(form: Form) -> Rating:
    text = form.text()
    with form.blamed("1"):
        return reading.rating(text, form.name)


def _listed(kingdom: Kingdom, form: Form, read: Callable[[Kingdom, Iterable[str]], T]) -> T:
    typed = [each for entry in form.entries() for each in reading.items(entry.text())]
    with form.blamed("none"):
        return read(kingdom, typed)


def _hex(kingdom: Kingdom, form: Form) -> str:
    """A hex, or a settlement's name. A hex that the sheet's map lacks is added to it."""
    text = form.text()
    if town := next((town for town in kingdom.settlements.values() if slug(town.name) == slug(text)), None):
        return town.hex
    with form.blamed():
        name = hex_or_cavern(kingdom, text)
    if name not in kingdom.hexes:
        put_on_map(kingdom, {name: Hex()})
    return name


def _commander(kingdom: Kingdom, entry: Form, boons: Form) -> Commander:
    """A leader is given by role or by name."""
    form = entry.spread("name").among(COMMANDER_DETAILS, "detail of a commander called", {"charisma": "cha"})
    name = form["name"].text("")
    role = next((role for role, each in kingdom.leaders.items() if name and slug(name) in (role, slug(each.name))), "")
    if role and any(army.commander.role == role for army in kingdom.armies.values()):
        form["name"].fail(f"{name} commands another army already.")
    return Commander(
        name=kingdom.leaders[role].name if role else name,
        role=role,
        charisma=form["cha"].number(0, -5, 30),
        level=form["level"].number(1, 1, 50),
        ranks=form["ranks"].number(0, 0, 50),
        leadership=form["leadership"].flag(),
        pc=form["pc"].flag(),
        boons=_listed(kingdom, form["boons"] or boons, reading.boons),
    )
