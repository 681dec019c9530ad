"""What people type about an army: its soldiers, ratings, tactics, resources and abilities."""

import re
from collections.abc import Iterable, Mapping

from demesne.engine.fields import NONE, Named, names_of
from demesne.engine.tables import every_entry
from demesne.engine.typed import whole_number
from demesne.errors import Refusal, lookup, slug
from demesne.systems.kingdom.derived.armies import BASIC_TACTICS, FRACTIONS, stepped
from demesne.systems.kingdom.state import Kingdom, Rating

HIGHEST_RATING, HIGHEST_LEVEL, MOST_ENGINES = 50, 20, 100
# What a spreadsheet makes of a fraction.
_DECIMALS = {"0.5": "1/2", "0.33": "1/3", "0.25": "1/4", "0.16": "1/6", "0.17": "1/6", "0.12": "1/8", "0.13": "1/8"}
_GLYPHS = dict(zip("⅛⅙¼⅓½", FRACTIONS, strict=True))


def rating(typed: str, what: str) -> Rating:
    text = "".join(typed.split()).replace(",", ".")
    text = _GLYPHS.get(text) or _DECIMALS.get(text[:4].rstrip("0")) or text.removesuffix(".0")
    if (text in FRACTIONS or (text.isdecimal() and 0 < int(text) <= HIGHEST_RATING)) and (found := stepped(text, 0)):
        return found
    raise Refusal(f"{what} must be {', '.join(FRACTIONS)} or a whole number from 1 to {HIGHEST_RATING}, not '{typed}'.")


def class_and_level(kingdom: Kingdom, typed: str) -> tuple[str, int]:
    """As in "fighter 3". With no level, the first."""
    name, level = re.fullmatch(r"(.*?)\s*(?:level\s*)?(\d*)", typed.strip(), re.I | re.S).groups()  # type: ignore[union-attr]
    return lookup(name, list(kingdom.tables.classes), "class"), whole_number(level or "1", "A level", 1, HIGHEST_LEVEL)


def items(typed: str) -> list[str]:
    return [each.strip() for each in re.split("[,;]", typed) if each.strip().lower() not in ("", NONE)]


def one_of(typed: str, catalogue: Mapping[str, Named], what: str) -> str:
    return lookup(typed, names_of(every_entry(catalogue)), what)


def tactics(kingdom: Kingdom, typed: Iterable[str]) -> list[str]:
    names = dict.fromkeys(one_of(each, kingdom.tables.tactics, "tactic") for each in typed)
    return [name for name in names if name not in BASIC_TACTICS]


def boons(kingdom: Kingdom, typed: Iterable[str]) -> list[str]:
    names = [one_of(each, kingdom.tables.boons, "boon") for each in typed]
    return [name for n, name in enumerate(names) if name not in names[:n] or kingdom.tables.boons[name].repeatable]


def resources(kingdom: Kingdom, typed: Iterable[str]) -> dict[str, int]:
    """As in "mounts", "2 siege engines" or "siege engines ×2"."""
    rows, found = kingdom.tables.resources, {}
    for each in typed:
        count = re.search(r"^(\d+)\s*[x×]?\s|\s[x×]?\s*(\d+)$", each)
        words = each.replace(count[0], "").strip() if count else each
        name = one_of(words + "s" * (slug(words) + "s" in rows), rows, "resource")
        found[name] = whole_number(count[1] or count[2], f"How many {words}", 1, MOST_ENGINES) if count else 1
        if found[name] > 1 and not rows[name].each:
            raise Refusal(f"An army has {rows[name].name.lower()} or has not, so give no number.")
    return {name: count for name, count in found.items() if name not in (rows[other].replaces for other in found)}


def abilities(kingdom: Kingdom, typed: Iterable[str]) -> list[str]:
    """As in "darkvision", "bravery +1" or "immunity (fear)"."""
    return list(dict.fromkeys(_ability(kingdom, each) for each in typed))


def _ability(kingdom: Kingdom, typed: str) -> str:
    rows = kingdom.tables.abilities
    parts = None if slug(typed) in rows else re.fullmatch(r"(.+?)\s*(?:\((.+)\)|:(.+)|\+?(\d+))", typed)
    name = one_of(parts[1] if parts else typed, rows, "special ability")
    detail, row = slug(parts[2] or parts[3] or parts[4]) if parts else "", rows[name]
    if row.takes == "number":
        return f"{name}:{whole_number(detail, f'The number after {row.name}', 1, 1000)}"
    if detail and not row.takes:
        raise Refusal(f"{row.name} takes nothing after its name.")
    if name == "immunity":
        detail = one_of(detail, rows, "ability to be immune to")
    return f"{name}:{detail}" if detail else name
