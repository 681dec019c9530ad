import pytest

from demesne.engine.stats import total
from demesne.systems.kingdom.derived import armies
from demesne.systems.kingdom.rules.war.muster import ready_made
from demesne.systems.kingdom.tables import TABLES
from tests.kingdom.game import Game

# Where the book's figures break its own formulas, what the formulas give: hp, DV, OM and Consumption.
BY_FORMULA = {
    "centaur_army": (16, 15, 5, 1),
    "drow_army": (5, 11, 1, 1),
    "elite_army_commandos": (16, 14, 4, 4),
    "ghoul_army": (4, 13, 1, 1),
    "gnome_stalkers": (5, 11, 1, 1),
    "hobgoblin_army": (5, 12, 2, 4),
    "svirfneblin_army": (5, 12, 2, 1),
    "tarrasque": (93, 27, 17, 8),
}


def figures(kingdom, army):
    dv, om = total(armies.dv_parts(kingdom, army)), total(armies.om_parts(kingdom, army))
    return army.hp, dv, om, armies.weekly(kingdom, army)


@pytest.mark.parametrize("ruling", ["as_printed", "recomputed"])
def test_ready_made_armies_have_their_printed_figures_or_the_formulas(ruling):
    kingdom = Game({"printed_armies": ruling}).kingdom
    printed = {name: (row.hp, row.dv, row.om, row.consumption) for name, row in TABLES.armies.items()}
    expected = printed | (BY_FORMULA if ruling == "recomputed" else {})
    assert {name: figures(kingdom, ready_made(kingdom, name)) for name in printed} == expected
