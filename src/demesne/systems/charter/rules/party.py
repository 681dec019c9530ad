"""The characters, and their weeks of downtime. With none on record, there is always someone free."""

from demesne.systems.charter.state import SOMEONE, Charter
from demesne.systems.charter.tables import DIETITIAN, HOSPITAL


def has_feat(charter: Charter, who: str, feat: str) -> bool:
    return who in charter.characters and feat in charter.characters[who].feats


def has_a_week(charter: Charter, who: str) -> bool:
    return not charter.characters or charter.month.weeks.get(who, 0) < charter.numbers["weeks_per_turn"]


def volunteer(charter: Charter, feat: str = "") -> str:
    """Whoever has a week to spare, and if possible the feat."""
    if not charter.characters:
        return SOMEONE
    return max(charter.characters, key=lambda who: (has_a_week(charter, who), has_feat(charter, who, feat)))


def spend_week(charter: Charter, who: str) -> None:
    if who in charter.characters:
        charter.month.weeks[who] = charter.month.weeks.get(who, 0) + 1


def name_of(charter: Charter, who: str) -> str:
    return charter.characters[who].name if who in charter.characters else "The party"


def on_duty(charter: Charter) -> str:
    """Who performs the administrative duties of this turn, or between turns of the next."""
    who = charter.month.administrator or charter.administrator
    return volunteer(charter, DIETITIAN) if who == SOMEONE and charter.characters else who


def dietitians_saving(charter: Charter, due: int) -> int:
    who = on_duty(charter)
    if has_feat(charter, who, DIETITIAN) and charter.holdings.counts[HOSPITAL]:
        return max(0, min(charter.characters[who].wisdom, due - 1))
    return 0
