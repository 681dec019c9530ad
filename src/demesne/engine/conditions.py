"""Something said of a domain that is true or false, such as `size >= 25 and not anarchy`."""

import operator
import re
from collections.abc import Callable
from typing import Any

from demesne.engine.system import Fate, System
from demesne.engine.typed import whole_number
from demesne.errors import Refusal, lookup

Condition = Callable[[Any], object]

ENDED = "ended"
LONGEST = 300
COMPARISONS = {
    ">=": operator.ge,
    "≥": operator.ge,
    "<=": operator.le,
    "≤": operator.le,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}
SIGN = re.compile(f"({'|'.join(COMPARISONS)})")


def fates(system: System[Any]) -> dict[str, Fate]:
    return {**system.fates, ENDED: Fate("Ended, for any reason", operator.attrgetter("ended"))}


def find_stat(system: System[Any], typed: str) -> str:
    return lookup(typed.strip(), {stat.id: stat.title for stat in system.stats}, "stat")


def condition(system: System[Any], text: str) -> Condition:
    """Comparisons of stats, and fates by name, joined by `or`, `and` and `not`, which bind in that order."""
    if len(text) > LONGEST:
        raise Refusal(f"A condition can be at most {LONGEST} characters long.")
    words = " ".join(text.lower().split())
    try:
        ways = [[_clause(system, clause) for clause in way.split(" and ")] for way in words.split(" or ")]
    except Refusal as refusal:
        raise Refusal(f"Cannot read the condition '{text}'. {refusal}") from None
    if len(ways) == len(ways[0]) == 1:
        return ways[0][0]
    return lambda domain: any(all(clause(domain) for clause in way) for way in ways)


def _clause(system: System[Any], words: str) -> Condition:
    if words.startswith("not "):
        opposite = _clause(system, words.removeprefix("not "))
        return lambda domain: not opposite(domain)
    match SIGN.split(words):
        case [left, sign, right]:
            one, compare, other = _side(system, left), COMPARISONS[sign], _side(system, right)
            return lambda domain: compare(one(domain), other(domain))
        case [name] if name in fates(system) or name not in system.stats_by_id:
            known = fates(system)
            return known[lookup(name, {name: fate.title for name, fate in known.items()}, "outcome")].holds
    raise Refusal(f"Compare one stat with a number, as in '{system.stats[0].id} >= 10'.")


def _side(system: System[Any], words: str) -> Callable[[Any], int]:
    if words.strip()[:1].isalpha():
        return system.stats_by_id[find_stat(system, words)].value
    number = whole_number(words, "What a stat is compared with")
    return lambda domain: number
