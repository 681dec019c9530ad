"""An army's stat block, laid out for a battle to read quickly. It is worked out afresh, and never saved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Rule(NamedTuple):
    """One figure of a tactic, boon, resource or ability, and the situations that it needs."""

    source: str
    label: str
    needs: tuple[str, ...]
    amount: int
    dice: str = ""


@dataclass(frozen=True, kw_only=True, slots=True)
class Profile:
    acr: int  # 0 if it is a fraction
    size: int  # steps from Medium
    dv: int  # these three include whatever always counts
    om: int
    morale: int
    armor: int  # the part of its DV that armor gives
    engines_om: int
    role: str  # the leader who commands it
    traits: Mapping[str, tuple[str, ...]]  # all that it has or counts as, each with the abilities that make it so
    numbers: Mapping[str, int]  # such as the 40 of regeneration 40
    words: Mapping[str, frozenset[str]]  # such as the "orc" of favored enemy, in the singular
    kinds: frozenset[str]  # of creature, in the singular
    immune: frozenset[str]
    rules: Mapping[str, Mapping[str, list[Rule]]]  # by each tactic that it can use, and then by figure
    once: Mapping[str, str]  # what it can call on once a battle, and whether that lasts a "phase" or the "battle"
    in_shape: Callable[[str], "Profile"]  # in a wild shape, or with none in its own
