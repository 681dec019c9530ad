"""What is looked for in each future: the system's fates, the user's goals, and an aim to rank by."""

import re
from typing import Any, Literal, NamedTuple

from demesne.engine.conditions import Condition, condition, fates, find_stat
from demesne.engine.system import System
from demesne.errors import Refusal, slug

LOWER = ("low", "lower", "min", "minimise", "minimize", "least", "less")
HIGHER = ("high", "higher", "max", "maximise", "maximize", "most", "more")


class Goal(NamedTuple):
    name: str
    title: str
    holds: Condition
    when: Literal["ever", "never", "last"]  # at the end of any turn, of none, or of the last with the domain standing


def goals_of(system: System[Any], typed: list[str]) -> list[Goal]:
    goals = {name: Goal(name, fate.title, fate.holds, "ever") for name, fate in fates(system).items()}
    for name in map(tidy, typed):
        first, _, rest = name.partition(" ")
        if first in ("ever", "never"):
            goals[name] = Goal(name, name, condition(system, rest), "ever" if first == "ever" else "never")
        elif name not in goals:
            goals[name] = Goal(name, name, condition(system, name), "last")
    return list(goals.values())


def tidy(text: str) -> str:
    return re.sub("^avoid ", "never ", " ".join(text.lower().split()))


class Aim(NamedTuple):
    """A stat to raise or lower, or a goal to make likely."""

    name: str
    is_goal: bool = False
    sign: int = 1


def read_aim(system: System[Any], typed: str) -> Aim:
    words = re.sub("^- ?", "low ", tidy(typed) or system.aim or system.stats[0].id)
    first, _, rest = words.partition(" ")
    sign, subject = (-1, rest) if first in LOWER else (1, rest if first in HIGHER else words)
    try:
        return Aim(find_stat(system, subject), sign=sign)
    except Refusal:
        if slug(subject) in fates(system) and subject == words:
            raise Refusal(f"Say which way: 'never {subject}' or 'ever {subject}'.") from None
        if slug(subject) == subject and subject not in fates(system):
            raise
    goals_of(system, [subject])
    return Aim(subject, is_goal=True, sign=sign)
