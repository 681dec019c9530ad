"""Trade expeditions, and the routes that they open."""

from demesne.engine.lines import NOTABLE
from demesne.engine.turn import Turn
from demesne.engine.typed import titled
from demesne.systems.kingdom.derived.holdings import size
from demesne.systems.kingdom.derived.town_figures import modifier
from demesne.systems.kingdom.moments import YEAR, next_event_phase
from demesne.systems.kingdom.rules import missing_facts
from demesne.systems.kingdom.rules.checks import successes
from demesne.systems.kingdom.rules.diplomacy import edict_bonus, gain_renown
from demesne.systems.kingdom.state import Expedition, Kingdom
from demesne.systems.kingdom.tables import ECONOMY, SCORES

STAKE = 5  # BP: the least investment, and the unit in which returns are reckoned
CARGO_NEEDS = {
    "food": ("granary", "stockyard"),
    "goods": ("guildhall",),
    "luxuries": ("luxury_store",),
    "raw_materials": (),
}
PASSAGE_NEEDS = {"land": (), "river": ("pier", "waterfront"), "sea": ("waterfront",)}


def route_modifier(length: int) -> int:
    return length // 10


def length_modifier(kingdom: Kingdom, length: int) -> int:
    excess = length - size(kingdom)
    return max(0, excess if kingdom.rulings.route_length == "corrected" else -excess)


def expeditions_arrive(kingdom: Kingdom, turn: Turn) -> None:
    for cargo in [cargo for cargo, expedition in kingdom.expeditions.items() if expedition.arrives <= turn.world.now]:
        _arrive(kingdom, turn, kingdom.expeditions.pop(cargo))


def _arrive(kingdom: Kingdom, turn: Turn, expedition: Expedition) -> None:
    town, market = kingdom.settlements[expedition.settlement], kingdom.neighbours[expedition.neighbour].name
    turn.source = f"{titled(expedition.cargo)} trade with {market}"
    turn.highlight(f"The traders from {town.name} reach {market}.", NOTABLE)
    distance = route_modifier(expedition.length)
    graft = modifier(kingdom, town, "corruption") - modifier(kingdom, town, "productivity")
    harder = distance + length_modifier(kingdom, expedition.length) + graft
    bonus = expedition.modifier + edict_bonus(kingdom, expedition.neighbour)
    passed = successes(kingdom, turn, *SCORES, modifier=bonus, harder=harder)
    if not passed:
        turn.tell("The venture is a total loss.")
        gain_renown(kingdom, "fame", -1)
        kingdom.stir(1)
        return
    stakes = expedition.investment // STAKE
    returns = turn.roll(f"{stakes}d4" if passed == 1 else f"{2 * stakes}d4+{distance * stakes}", "BP from the venture")
    premium = min(100, 5 * missing_facts.buildings(kingdom, turn, "foreign_quarter"))
    kingdom.treasury += returns * (100 + premium) // 100
    if passed == 1:
        turn.tell("The cargo is sold, but no route comes of it.")
        return
    year = next_event_phase(turn, YEAR)
    turn.affect(ECONOMY, passed - 1, until=year)
    turn.affect(f"route:{expedition.cargo}", until=year, note=f"The route from {town.name} is open")
    kingdom.exports[expedition.cargo] = town.id
    gain_renown(kingdom, "fame", passed - 2)
