"""The checks that each system's `faults` is made of. Each yields what is wrong with a state, in words."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from demesne.engine.state import EVERYONE, Domain
from demesne.errors import Refusal, lookup


def unknown(names: Iterable[str], known: Collection[str], what: str) -> Iterator[str]:
    for name in names:
        if name not in known:
            try:
                yield f"write the {what} '{name}' as '{lookup(name, known, what)}'"
            except Refusal as refusal:
                yield str(refusal).rstrip(".")


def unknown_if_set(names: Iterable[str | None], known: Collection[str], what: str) -> Iterator[str]:
    return unknown(filter(None, names), known, what)


def below_one(names: Iterable[str], numbers: Mapping[str, int]) -> Iterator[str]:
    return (f"{name} must be at least 1" for name in names if numbers[name] < 1)


def ownerless(domain: Domain) -> Iterator[str]:
    if domain.owner in ("", EVERYONE):
        yield f"{domain.name} needs one side as its owner"
