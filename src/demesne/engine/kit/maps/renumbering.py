"""Giving hexes their names in another numbering, wherever the state mentions them."""

import re
from string import ascii_lowercase

from msgspec import Struct

from demesne.engine.kit.hexes import Layout
from demesne.engine.state import Domain

_WORD = re.compile(r"[-\w]+(?:\.-?[0-9]\w*)?")


class Renumbering(Struct, frozen=True):
    old: Layout
    new: Layout

    def __call__(self, name: str) -> str:
        """Small letters may follow a hex's name, as a cavern's does. What names no hex stays as it is."""
        hex = name.rstrip(ascii_lowercase)
        return self.new.name(*at) + name.removeprefix(hex) if (at := self.old.position(hex)) else name

    def within(self, text: str, hexes: list[str]) -> str:
        """Only these hexes, since 1200 may be a hex or a price."""
        return _WORD.sub(lambda word: self(word[0]) if word[0] in hexes else word[0], text)

    def rename_in_effects_and_events(self, domain: Domain) -> None:
        for effect in domain.effects.values():
            domain.forget(effect.target)
            parts = effect.target.split(":")
            effect.target, effect.note = ":".join(map(self, parts)), self.within(effect.note, parts)
        for event in domain.events.values():
            hexes = [event.place, *(value for blank, value in event.named.items() if blank.endswith(" id"))]
            event.place, event.tally = self(event.place), {self(name): count for name, count in event.tally.items()}
            event.named = {blank: self.within(words, hexes) for blank, words in event.named.items()}
