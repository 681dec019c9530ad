"""What house rules can say to an enterprise."""

from importlib.resources import files

from demesne.engine.turn import Turn
from demesne.engine.vocabulary import Deed, Vocabulary
from demesne.systems.enterprise.derived import markets
from demesne.systems.enterprise.events.table import set_threat
from demesne.systems.enterprise.state import Enterprise
from demesne.systems.enterprise.steps import INCOME, LOSSES


def _resize(enterprise: Enterprise, turn: Turn, levels: int) -> None:
    """Never to nothing, since only debts bring a collapse."""
    if not enterprise.ended:
        highest = max(enterprise.level, enterprise.tables.numbers.highest_level)
        enterprise.resize(max(1, min(enterprise.level + levels, highest)))


def _count(enterprise: Enterprise, code: str) -> int:
    """How many of its planets have a trade code."""
    sector = enterprise.sector
    held = (markets.codes(sector.planets[name], enterprise.tables, sector.rulings) for name in enterprise.sites)
    return sum(code.lower() in map(str.lower, codes) for codes in held)


def _worth(enterprise: Enterprise) -> dict[str, float]:
    """A level is worth about what it would cost to found."""
    struck = 1 - enterprise.orders.threats_dealt_with / 100
    in_bac = {
        "level": enterprise.tables.numbers.founding_cost,
        "maximum_level": enterprise.level >= enterprise.maximum,
        "income": 1,
        "losses": -1,
        "threat": -struck,
        "reward": 1 - struck,
        "survival": 0.1,
    }
    return {"purse": 1} | {name: worth * enterprise.bac for name, worth in in_bac.items()}


VOCABULARY: Vocabulary[Enterprise] = Vocabulary(
    values={"purse": lambda enterprise, turn, credits: enterprise.earn(credits), "level": _resize},
    terms={
        "planets": lambda enterprise: len(enterprise.sites),
        "administration": lambda enterprise: enterprise.holder.administration or 0,
    },
    deeds={"threat": Deed("it is the year's threat", lambda enterprise, turn, *_: set_threat(enterprise, turn.source))},
    formulas=(INCOME, LOSSES),
    catalogues=("codes",),
    count=_count,
    places=lambda enterprise: {name: enterprise.sector.planets[name].name for name in enterprise.sites},
    place_noun="site",
    unit="credits",
    worth=_worth,
    spare=lambda enterprise: max(0, enterprise.holder.purse - enterprise.orders.reserve),
    examples=files(__package__) / "packs",
)
