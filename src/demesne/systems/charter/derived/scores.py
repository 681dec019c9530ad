"""The numbers that the rules work out from a charter."""

from demesne.engine.stats import Part
from demesne.engine.vocabulary import Formula
from demesne.systems.charter.rules.party import dietitians_saving
from demesne.systems.charter.state import Charter
from demesne.systems.charter.tables import NODE, TRADE_DEAL, UPGRADED_NODE

# The target of a loss of income that follows the TN. Its amount is one of these.
SHORTFALL = "shortfall"
HALF, WHOLE = 1, 2

THRESHOLD = Formula("threshold", "The TN, before modifiers")
INCOME = Formula("income", "What the dice bring in, before modifiers")
UPKEEP = Formula("upkeep", "Upkeep, before modifiers and feats")


def size(charter: Charter) -> int:
    return len(charter.territory)


def threshold(charter: Charter, more_hexes: int = 0) -> int:
    usual = -(-(len(charter.territory) + more_hexes) // charter.numbers["hexes_per_tn"])
    return (THRESHOLD(charter, usual) if charter.world.formulas else usual) + charter.bonuses.get("threshold", 0)


def share_of_threshold(charter: Charter, share: int) -> int:
    whole = max(0, threshold(charter))
    return whole if share == WHOLE else (whole + (charter.rulings.half_tn == "up")) // 2


def project_score(charter: Charter, trait: str) -> int:
    return charter.scores[trait] + charter.month.bolstered.get(trait, 0)


def event_score(charter: Charter, trait: str) -> int:
    return project_score(charter, trait) - (charter.numbers["anarchy_penalty"] if charter.anarchy else 0)


def meets_threshold(charter: Charter, trait: str, bonus: int = 0) -> bool:
    return event_score(charter, trait) + bonus >= threshold(charter)


def resource_dice(charter: Charter) -> list[tuple[int, int]]:
    """How many dice, and of how many sides: the plain nodes', then the upgraded ones'."""
    counts, numbers = charter.holdings.counts, charter.numbers
    upgraded = counts[UPGRADED_NODE]
    return [(counts[NODE] - upgraded, numbers["node_die"]), (upgraded, numbers["upgraded_node_die"])]


def shortfalls(charter: Charter) -> list[Part]:
    return [Part(loss.source, -share_of_threshold(charter, loss.amount)) for loss in charter.effects_on(SHORTFALL)]


def income_modifier(charter: Charter) -> int:
    bonuses = charter.bonuses
    lost = sum(part.amount for part in shortfalls(charter)) if SHORTFALL in bonuses else 0
    return bonuses.get("income", 0) + lost


def average_roll(charter: Charter) -> int:
    """Of all the charter's dice, without rerolls, and rounded down."""
    return charter.holdings.pips // 2


def income(charter: Charter, rolled: int | None = None) -> int:
    """What a collection brings, on these dice or on average."""
    if rolled is None:
        rolled = average_roll(charter)
    if charter.world.formulas:
        rolled = INCOME(charter, rolled)
    if charter.bonuses:
        rolled += income_modifier(charter)
    return rolled if rolled > 0 else 0


def upkeep(charter: Charter) -> int:
    due = len(charter.territory) * charter.numbers["upkeep_per_hex"]
    if "upkeep" in charter.bonuses or charter.world.formulas:
        due = max(0, UPKEEP(charter, due) + charter.bonus("upkeep"))
    return due - dietitians_saving(charter, due) if charter.characters else due


def rerolls(charter: Charter) -> int:
    deals = charter.holdings.counts[TRADE_DEAL]
    if deals and charter.rulings.trade_rerolls == "one_in_all":
        deals = 1
    return deals + charter.bonuses.get("rerolls", 0)
