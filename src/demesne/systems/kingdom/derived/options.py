"""What forms of government and holy sites add, under their optional rules."""

from demesne.systems.kingdom.state import Building, Government, Kingdom
from demesne.systems.kingdom.tables import SCORES, Scores

GOVERNMENTS: dict[Government, dict[str, int]] = {
    "feudal_monarchy": {},
    "autocracy": {},
    "magocracy": {"lore": 2, "productivity": -1, "society": -1},
    "oligarchy": {"corruption": 1, "law": -1, "lore": -1, "society": 1},
    "overlord": {"corruption": 1, "crime": -1, "law": 1, "society": -1},
    "republic": {"crime": -1, "law": -1, "productivity": 1, "society": 1},
    "secret_syndicate": {"corruption": 1, "crime": 1, "law": -3, "productivity": 1},
    "theocracy": {"corruption": -1, "law": 1, "lore": 1, "society": -1},
}
AXES = {"L": "lawful", "C": "chaotic", "G": "good", "E": "evil", "N": "neutral"}
AXIS_MODIFIERS = {"lawful": "law", "chaotic": "crime", "good": "society", "evil": "corruption", "neutral": "lore"}
HOLY_POINTS = {"shrine": 1, "temple": 4, "cathedral": 8}


def axes(alignment: str | None) -> list[str]:
    """True neutral is neutral twice."""
    return [AXES[letter] for letter in ("NN" if alignment == "N" else alignment or "")]


def alignment_scores(kingdom: Kingdom, alignment: str | None) -> dict[str, int]:
    rows = [kingdom.tables.alignments[axis] for axis in axes(alignment)]
    return {name: sum(getattr(row, name) for row in rows) for name in SCORES}


def government_modifier(kingdom: Kingdom, name: str) -> int:
    """In each settlement."""
    return GOVERNMENTS[kingdom.government].get(name, 0) if kingdom.rulings.governments == "on" else 0


def holy_scores(kingdom: Kingdom, building: Building) -> Scores | None:
    """What a holy site gives in place of its usual Economy, Loyalty and Stability."""
    if kingdom.rulings.holy_sites == "off" or building.kind not in HOLY_POINTS:
        return None
    if building.portfolio or not building.faith or building.kind == "shrine":
        return building.portfolio
    times = 2 if building.kind == "cathedral" else 1
    return Scores(**{name: times * bonus for name, bonus in alignment_scores(kingdom, building.faith).items()})
