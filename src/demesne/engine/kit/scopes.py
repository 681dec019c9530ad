"""Confining a modifier to one settlement, or some other place."""

from demesne.engine.state import Domain
from demesne.errors import Refusal, lookup


def confined(domain: Domain, target: str, place: str) -> str:
    """The target of an effect that counts only in a place, as someone typed it."""
    if not place:
        return target
    system = domain.world.system
    scopes = system.scopes(domain)
    if target not in scopes:
        able = ", ".join(scopes)
        others = f" These can be confined: {able}." if able else ""
        raise Refusal(f"A modifier to {system.targets[target]} counts everywhere, so it takes no place.{others}")
    return f"{target}:{lookup(place, scopes[target], 'place called')}"
