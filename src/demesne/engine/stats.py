"""Named numbers that can say what they are made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple

from demesne.engine.state import D, Domain


class Part(NamedTuple):
    label: str
    amount: int
    details: tuple["Part", ...] = ()


@dataclass(frozen=True)
class Stat(Generic[D]):
    """`value` is the quick way to the number; `parts` is the long way, and must arrive at the same."""

    id: str
    title: str
    value: Callable[[D], int]
    parts: Callable[[D], Iterable[Part]] | None = None  # None for a number that is simply kept
    headline: bool = False  # shown in a turn's one-line summary
    minor: bool = False  # the log leaves out its changes, unless asked for details
    better: Literal["higher", "lower"] = "higher"  # which way a forecast ranks by it
    secret: bool = False  # only the GM knows of it, so the system of a redacted world has no such stat
    put: Callable[[D, int], None] | None = None  # sets one that is kept, but not in a field of its name

    def explain(self, domain: D) -> list[Part]:
        if self.parts is None:
            return [Part("On the books", self.value(domain))]
        return [part for part in self.parts(domain) if part.amount or part.details]


def total(parts: Iterable[Part]) -> int:
    return sum(part.amount for part in parts)


def at_least(floor: int, *parts: Part) -> list[Part]:
    return [*parts, Part(f"Never below {floor}", max(0, floor - total(parts)))]


def group(label: str, parts: Iterable[Part]) -> Part:
    details = tuple(part for part in parts if part.amount)
    return Part(label, total(details), details)


def modifiers(domain: Domain, target: str) -> list[Part]:
    return [Part(effect.source, effect.amount) for effect in domain.effects_on(target)]
