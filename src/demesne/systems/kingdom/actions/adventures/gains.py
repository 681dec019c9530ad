"""Reads what the GM lists as joining the kingdom."""

import re
from collections.abc import Iterator
from typing import Annotated

from demesne.engine.fields import NONE, Field, amount, id_of, names_of
from demesne.engine.kit.maps.fields import LONGEST_NOTE
from demesne.engine.typed import a, plural, titled, whole_number
from demesne.errors import Refusal, lookup, slug
from demesne.systems.kingdom.derived.geography import rivals, town_in
from demesne.systems.kingdom.moving_in.towns import MOST_DISTRICTS, OTHER_NAMES
from demesne.systems.kingdom.rules.map_entry import hex_or_cavern
from demesne.systems.kingdom.rules.missing_facts import MOST_OF_A_KIND
from demesne.systems.kingdom.rules.options.annexation import Gains, Town, off_map
from demesne.systems.kingdom.rules.war.muster import ready_made
from demesne.systems.kingdom.state import Army, Kingdom

MOST_HEXES = 1000


def listing(help: str, example: str = "Unnamed") -> Field:
    return Field("text", help, high=LONGEST_NOTE, example=example)


Hexes = Annotated[
    str, listing("Which hexes, such as E5, E6; or a neighbour's name, 3 hexes off the map, or none", "1 hex")
]
Towns = Annotated[str, listing("Settlements, as in Varnhold in E5: 2 houses, inn; Nivakta in E6")]
Improvements = Annotated[str, listing("Improvements, as in farm in E5, mine in E6; off the map, 2 farms")]
Armies = Annotated[str, listing("Armies, foreign or ready-made, with semicolons between")]
Bp = Annotated[int, amount("BP for the Treasury", 0, 10**9)]


def pieces(text: str, between: str = ",;") -> list[str]:
    return [] if slug(text) == NONE else [piece.strip() for piece in re.split(f"[{between}]", text) if piece.strip()]


def hex_count(text: str) -> int:
    """The 3 of "3 hexes". A bare number may be a hex's name."""
    found = re.fullmatch(r"(?i)(\d+) *hex(?:es)?", text)
    return whole_number(found[1], "The number of hexes", 1, MOST_HEXES) if found else 0


def read_gains(kingdom: Kingdom, hexes: str, towns: str, improvements: str, armies: str, bp: int) -> Gains:
    land = _hexes(kingdom, hexes)
    joining = [_army(kingdom, name) for name in pieces(armies, ";")]
    if len(on_record := [key for key, _ in joining if key]) > len(set(on_record)):
        raise Refusal("An army is listed twice.")
    return Gains(land, _towns(kingdom, towns, land), list(_improvements(kingdom, improvements, land)), joining, bp)


def _hexes(kingdom: Kingdom, text: str) -> list[str]:
    names: list[str] = []
    count = 0
    for piece in pieces(text):
        if number := hex_count(piece):
            count += number
        elif realm := id_of(piece, kingdom.neighbours):
            names += _land_of(kingdom, realm)
        elif ":" in piece:  # a block, of which the kingdom may hold some
            block = kingdom.atlas.layout.read_many(piece)
            names += [name for name in block if name in kingdom.hexes and name not in kingdom.territory]
        else:
            names += [hex_or_cavern(kingdom, each) for each in piece.split() if each.lower() != "and"]
    for name in names:
        if name not in kingdom.hexes:
            raise Refusal(f"The map has no hex {name}. Chart it first.")
        if kingdom.hexes[name].claimed:
            raise Refusal(f"{name} is the kingdom's already.")
    return [*dict.fromkeys(names), *off_map(kingdom, count)]


def _land_of(kingdom: Kingdom, realm: str) -> list[str]:
    if land := [name for name in kingdom.atlas.land_of(realm) if name not in kingdom.territory]:
        return land
    raise Refusal(f"None of {kingdom.neighbours[realm].name}'s land is on the map. List the hexes, or say how many.")


def _placed(kingdom: Kingdom, text: str, land: list[str]) -> tuple[str, str]:
    """Splits "Varnhold in E5". The "in" of "Stow in the Wold" is part of its name."""
    if not (found := re.fullmatch(r"(?i)(.+) (?:in|at) (\S*\d\S*)", text)):
        return text, ""
    if (hex := hex_or_cavern(kingdom, found[2])) not in land:
        raise Refusal(f"{hex}, given for {found[1]}, is not among the hexes that join.")
    return found[1].strip(), hex


def _counted(text: str, most: int) -> tuple[int, str]:
    number = re.fullmatch(r"(\d+) *[x×]? +(.+)", text)
    return (whole_number(number[1], f"The number of {number[2]}", 1, most), number[2]) if number else (1, text)


def _towns(kingdom: Kingdom, text: str, land: list[str]) -> list[Town]:
    typed = []
    for piece in pieces(text, ";" if ":" in text else ",;"):
        head, _, contents = piece.partition(":")
        typed.append((*_placed(kingdom, head.strip(), land), contents))
    free = [name for name in land if not town_in(kingdom, name)]
    towns: list[Town] = []
    for name, hex, contents in sorted(typed, key=lambda town: not town[1]):
        if (known := id_of(name, kingdom.settlements)) and kingdom.settlements[known].hex in land and not contents:
            continue
        if known or not name or any(slug(town.name) == slug(name) for town in towns):
            raise Refusal(f"There is already a settlement called {name}." if name else "A settlement needs a name.")
        if hex not in free if hex else not free:
            raise Refusal(f"{name} needs a hex of its own among those that join.")
        hex = hex or max(free, key=lambda each: each in kingdom.hexes and "free_city" in kingdom.hexes[each].features)
        free.remove(hex)
        towns.append(_town(kingdom, name, hex, contents))
    return towns


def _town(kingdom: Kingdom, name: str, hex: str, contents: str) -> Town:
    kinds = {**kingdom.tables.names, "district": "District"}
    also = OTHER_NAMES | {plural(title): kind for kind, title in kinds.items()}
    parts = [_counted(piece, min(MOST_OF_A_KIND, MOST_DISTRICTS)) for piece in pieces(contents)]
    every = [lookup(typed, kinds, "building", also) for count, typed in parts for _ in range(count)]
    return Town(name, hex, every.count("district") or 1, tuple(kind for kind in every if kind != "district"))


def _improvements(kingdom: Kingdom, text: str, land: list[str]) -> Iterator[tuple[str, str]]:
    kinds = list(kingdom.tables.improvements)
    taken: set[tuple[tuple[str, ...], str]] = set()
    for piece in pieces(text):
        words, hex = _placed(kingdom, piece, land)
        count, typed = _counted(words, MOST_HEXES)
        kind = lookup(typed, kinds, "improvement", {plural(titled(kind)): kind for kind in kinds})
        room = [name for name in ([hex] if hex else land) if (rivals(kind), name) not in taken]
        if len(room) < count:
            raise Refusal(f"The hexes that join have no room for {piece if count > 1 or hex else a(piece)}.")
        taken |= {(rivals(kind), name) for name in room[:count]}
        yield from ((kind, name) for name in room[:count])


def _army(kingdom: Kingdom, name: str) -> tuple[str, Army]:
    """One of the catalogue can be given a name, as in "Varn Guard: militia"."""
    if key := id_of(name, kingdom.enemies):
        return key, kingdom.enemies[key]
    kinds = names_of(kingdom.tables.armies)
    title, _, kind = name.rpartition(":")
    return "", ready_made(kingdom, lookup(kind.strip(), kinds, "foreign or ready-made army"), title.strip())
