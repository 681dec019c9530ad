"""What forms of government and holy sites add, under their optional rules."""

from demesne.systems.kingdom.state import Building, Kingdom
from demesne.systems.kingdom.tables import SCORES, Scores

AXES = {"L": "lawful", "C": "chaotic", "G": "good", "E": "evil", "N": "neutral"}
AXIS_MODIFIERS = {"lawful": "law", "chaotic": "crime", "good": "society", "evil": "corruption", "neutral": "lore"}


def axes(alignment: str | None) -> list[str]:
    """True neutral is neutral twice."""
    return [AXES[letter] for letter in ("NN" if alignment == "N" else alignment or "")]


def alignment_scores(kingdom: Kingdom, alignment: str | None) -> dict[str, int]:
    rows = [kingdom.tables.alignments[axis] for axis in axes(alignment)]
    return {name: sum(getattr(row, name) for row in rows) for name in SCORES}


def government_modifier(kingdom: Kingdom, name: str) -> int:
    """In each settlement."""
    return getattr(kingdom.tables.governments[kingdom.government], name) if kingdom.rulings.governments == "on" else 0


def holy_scores(kingdom: Kingdom, building: Building) -> Scores | None:
    """What a holy site gives in place of its usual Economy, Loyalty and Stability."""
    if kingdom.rulings.holy_sites == "off" or building.kind not in kingdom.tables.holy_points:
        return None
    if building.portfolio or not building.faith or building.kind == "shrine":
        return building.portfolio
    times = 2 if building.kind == "cathedral" else 1
    return Scores(**{name: times * bonus for name, bonus in alignment_scores(kingdom, building.faith).items()})
