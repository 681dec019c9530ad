"""Helps a system to find the names in its state that point at nothing, as a GM's edit can leave them."""

from collections.abc import Collection, Iterable, Iterator

from demesne.errors import Refusal, lookup


def strays(names: Iterable[str], known: Collection[str], what: str) -> Iterator[str]:
    for name in names:
        if name not in known:
            try:
                yield f"write the {what} '{name}' as '{lookup(name, known, what)}'"
            except Refusal as refusal:
                yield str(refusal).rstrip(".")
